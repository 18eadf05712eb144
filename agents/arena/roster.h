// The agents that need no network, by name.

#ifndef ORTONA_AGENTS_ARENA_ROSTER_H_
#define ORTONA_AGENTS_ARENA_ROSTER_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "agents/core/agent.h"
#include "env/base/names.h"

namespace ortona {

// Those from `policy` on are made in agents/neural/.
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
constexpr auto NamesOf(AgentKind) {
  return Names("random", "greedy", "tactician", "shortlist", "mcts", "policy", "zero", "easy",
               "normal", "hard", "best");
}

// `spec` is a name with any options, such as `mcts:sims=400`.
absl::StatusOr<AgentMaker> FindAgent(std::string_view spec);

}  // namespace ortona

#endif  // ORTONA_AGENTS_ARENA_ROSTER_H_
