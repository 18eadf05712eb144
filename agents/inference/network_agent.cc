#include "agents/inference/network_agent.h"

#include <memory>
#include <utility>

#include "agents/inference/inference.h"
#include "agents/search/search_agent.h"

namespace ortona {

Judge JudgeOf(const Network& network) {
  const auto inference = std::make_shared<const Inference>(network);
  return {[inference] { return std::make_unique<NetworkEvaluator>(inference); }};
}

AgentMaker NetworkAgent(const Judge& judge, ProposerMaker proposer, SearchOptions defaults,
                        Fields& options) {
  defaults.batches = judge.is_batched;
  return SearchAgent(std::move(proposer), judge.evaluator, defaults, options);
}

}  // namespace ortona
