// `policy`, the network alone, and `zero`, the network with search; and the
// levels of difficulty, which are settings of those two.

#ifndef ORTONA_AGENTS_INFERENCE_NETWORK_AGENT_H_
#define ORTONA_AGENTS_INFERENCE_NETWORK_AGENT_H_

#include "agents/api/agent.h"
#include "agents/api/guide.h"
#include "agents/inference/network.h"
#include "agents/search/search.h"
#include "env/io/document/fields.h"

namespace ortona {

constexpr SearchOptions ZeroSearch(int simulations) {
  return {.simulations = simulations, .width = 32, .value_scale = 1.5F, .is_steady = true};
}
constexpr SearchOptions PolicyAlone(float noise) {
  return {.simulations = 0, .noise = noise, .is_steady = true};
}

// What gives such an agent its priors and values: one of the engine's networks, or a user's model.
struct Judge {
  EvaluatorMaker evaluator;
  bool is_batched = false;
  GuideMaker guide;  // The second network has this in place of an evaluator.
};
Judge JudgeOf(const Network& network);

// A judge reads the factors of its candidates, so `proposer` must be the one that it was
// trained with. Takes the options of `SearchAgent`.
AgentMaker NetworkAgent(const Judge& judge, ProposerMaker proposer, SearchOptions defaults,
                        Fields& options);

}  // namespace ortona

#endif  // ORTONA_AGENTS_INFERENCE_NETWORK_AGENT_H_
