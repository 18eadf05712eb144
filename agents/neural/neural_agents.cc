#include "agents/neural/neural_agents.h"

#include "agents/arena/roster.h"
#include "agents/core/spec.h"
#include "agents/neural/inference.h"
#include "agents/neural/weights.h"
#include "agents/search/search_agent.h"

namespace ortona {
namespace {

constexpr SearchOptions kNoSearch{.simulations = 0};
constexpr SearchOptions kZeroSearch{.simulations = 32};

EvaluatorMaker EvaluatorOf(const Network& weights) {
  return [network = std::make_shared<const Inference>(weights)] {
    return std::make_unique<NetworkEvaluator>(network);
  };
}

}  // namespace

AgentMaker PolicyAgent(const Network& network) {
  const Node none = Node::Table();
  Fields options(none);
  return SearchAgent(EvaluatorOf(network), kNoSearch, options);
}

absl::StatusOr<AgentMaker> FindNeuralAgent(std::string_view spec,
                                           const std::filesystem::path& default_weights) {
  const absl::StatusOr<AgentSpec> parsed = Guarded([&] { return ParseAgentSpec(spec); });
  if (!parsed.ok()) return parsed.status();
  const bool searches = parsed->name == Name(AgentKind::kZero);
  if (!searches && parsed->name != Name(AgentKind::kPolicy)) return FindAgent(spec);
  return Guarded([&] {
    Fields options(parsed->options);
    const Node* weights = options.Optional("weights");
    const std::filesystem::path path =
        weights != nullptr ? std::filesystem::path(weights->AsText()) : default_weights;
    AgentMaker maker = SearchAgent(EvaluatorOf(*NetworkFrom(ReadWeights(path), path)),
                                   searches ? kZeroSearch : kNoSearch, options);
    options.Finish();
    return maker;
  });
}

}  // namespace ortona
