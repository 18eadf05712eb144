// The built-in agents, by name.

#ifndef ORTONA_AGENTS_ARENA_ROSTER_H_
#define ORTONA_AGENTS_ARENA_ROSTER_H_

#include <filesystem>
#include <string_view>

#include "absl/status/statusor.h"
#include "agents/api/agent.h"
#include "env/base/names.h"

namespace ortona {

class Network;
struct ArrayFile;
struct Judge;

// Those from `policy` on play with a network.
enum class AgentKind : uint8_t {
  kRandom,
  kGreedy,
  kTactician,
  kShortlist,
  kMcts,
  kPolicy,
  kZero,
  kEasy,
  kNormal,
  kHard,
  kBest
};

// Beside the default weights, for `zero:v1` and the like.
inline constexpr std::string_view kFirstWeightsFile = "first.safetensors";

// `spec` is a name with any options, such as `mcts:sims=400`. An agent with a network takes the
// option `weights`, or else reads `default_weights`, such as configs/weights/default.safetensors.
absl::StatusOr<AgentMaker> FindAgent(std::string_view spec,
                                     const std::filesystem::path& default_weights = {});

// For weights of either of the engine's networks. Throws `InputError`, which names `path`.
Judge JudgeOfWeights(ArrayFile file, const std::filesystem::path& path);

// As `FindAgent`, with `network` and `breadth` for any that needs one. Throws `InputError`.
AgentMaker AgentWith(std::string_view spec, const Network& network, Breadth breadth = kBroad);
AgentMaker AgentWith(std::string_view spec, const Judge& judge, Breadth breadth = kBroad);

}  // namespace ortona

#endif  // ORTONA_AGENTS_ARENA_ROSTER_H_
