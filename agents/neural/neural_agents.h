// `policy`, the network alone, and `zero`, the network with search; and the
// levels of difficulty, which are settings of those two.

#ifndef ORTONA_AGENTS_NEURAL_NEURAL_AGENTS_H_
#define ORTONA_AGENTS_NEURAL_NEURAL_AGENTS_H_

#include <filesystem>
#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "agents/core/agent.h"
#include "agents/neural/network.h"
#include "agents/scripted/activations.h"

namespace ortona {

// Any agent by name. Those with a network take the option `weights`, or else use `default_weights`.
absl::StatusOr<AgentMaker> FindNeuralAgent(std::string_view spec,
                                           const std::filesystem::path& default_weights);

// The same, with `network` and `breadth` for any that needs one. Throws `InputError`.
AgentMaker AgentWith(std::string_view spec, const Network& network, Breadth breadth = kBroad);

}  // namespace ortona

#endif  // ORTONA_AGENTS_NEURAL_NEURAL_AGENTS_H_
