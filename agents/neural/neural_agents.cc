#include "agents/neural/neural_agents.h"

#include <algorithm>
#include <array>
#include <utility>

#include "agents/arena/roster.h"
#include "agents/core/spec.h"
#include "agents/neural/inference.h"
#include "agents/neural/weights.h"
#include "agents/search/search_agent.h"

namespace ortona {
namespace {

constexpr SearchOptions Searching(int simulations) {
  return {.simulations = simulations, .width = 32, .value_scale = 1.5F};
}

constexpr std::array<std::pair<AgentKind, SearchOptions>, 6> kNetworkAgents = {{
    {AgentKind::kPolicy, {.simulations = 0}},
    {AgentKind::kZero, Searching(96)},
    {AgentKind::kEasy, {.simulations = 0, .noise = 2}},
    {AgentKind::kNormal, {.simulations = 0, .noise = 0.8F}},
    {AgentKind::kHard, Searching(24)},
    {AgentKind::kBest, Searching(768)},
}};

// `network_for(weights)` is given that option, or null.
template <typename NetworkFor>
AgentMaker AnyAgent(std::string_view spec, Breadth breadth, NetworkFor network_for) {
  const AgentSpec parsed = ParseAgentSpec(spec);
  const auto* const found = std::ranges::find(kNetworkAgents, parsed.name,
                                              [](const auto& entry) { return Name(entry.first); });
  if (found == kNetworkAgents.end()) {
    absl::StatusOr<AgentMaker> maker = FindAgent(spec);
    if (!maker.ok()) throw InputError(std::string(maker.status().message()));
    return *std::move(maker);
  }
  Fields options(parsed.options);
  const auto network = std::make_shared<const Inference>(network_for(options.Optional("weights")));
  SearchOptions defaults = found->second;
  defaults.is_steady = true;
  defaults.breadth = breadth;
  AgentMaker maker = SearchAgent([network] { return std::make_unique<NetworkEvaluator>(network); },
                                 defaults, options);
  options.Finish();
  return maker;
}

Network NetworkAt(const std::filesystem::path& path) {
  return *NetworkFrom(ReadWeights(path), path);
}

}  // namespace

AgentMaker AgentWith(std::string_view spec, const Network& network, Breadth breadth) {
  return AnyAgent(spec, breadth, [&](const Node* weights) {
    return weights != nullptr ? NetworkAt(weights->AsText()) : network;
  });
}

absl::StatusOr<AgentMaker> FindNeuralAgent(std::string_view spec,
                                           const std::filesystem::path& default_weights) {
  return Guarded([&] {
    return AnyAgent(spec, kBroad, [&](const Node* weights) {
      return NetworkAt(weights != nullptr ? std::filesystem::path(weights->AsText())
                                          : default_weights);
    });
  });
}

}  // namespace ortona
