// The scripted `Evaluator`, and `mcts`, which searches with it.

#ifndef ORTONA_AGENTS_SCRIPTED_PLAYOUT_H_
#define ORTONA_AGENTS_SCRIPTED_PLAYOUT_H_

#include "agents/api/agent.h"
#include "agents/api/evaluator.h"
#include "agents/scripted/planner.h"
#include "env/io/document/fields.h"

namespace ortona {

inline constexpr int kPlayoutActivations = 8;

// Takes priors from the candidates' scores, and values from a short playout by
// a hurried tactician.
class PlayoutEvaluator final : public Evaluator {
 public:
  explicit PlayoutEvaluator(int activations) : activations_(activations) {}

  void Evaluate(std::span<Query* const> queries) override;

 private:
  float Playout(Planner& planner, const Query& query) const;

  int activations_;
  HeuristicWeights heuristics_ = TacticianWeights();
};

inline constexpr int kMctsSimulations = 96;

// Search without a network. It also takes `depth`, the activations in a playout.
AgentMaker MctsAgent(Fields& options);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_PLAYOUT_H_
