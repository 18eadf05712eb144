#include "agents/inference/network_agent.h"

#include <memory>
#include <utility>

#include "agents/inference/inference.h"
#include "agents/search/search_agent.h"

namespace ortona {

AgentMaker NetworkAgent(const Network& network, ProposerMaker proposer, SearchOptions defaults,
                        Fields& options) {
  const auto inference = std::make_shared<const Inference>(network);
  return SearchAgent(
      std::move(proposer), [inference] { return std::make_unique<NetworkEvaluator>(inference); },
      defaults, options);
}

}  // namespace ortona
