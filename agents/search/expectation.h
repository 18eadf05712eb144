// The value that a plan can expect, one activation ahead.

#ifndef ORTONA_AGENTS_SEARCH_EXPECTATION_H_
#define ORTONA_AGENTS_SEARCH_EXPECTATION_H_

#include <deque>
#include <utility>

#include "agents/api/evaluator.h"
#include "agents/api/proposer.h"

namespace ortona {

// Whether they differ in nothing but how many dice were thrown to reach them.
bool IsSameOutcome(const State& a, const State& b);

// Values the ways that one choice may turn out, each only once. So the evaluator must roll
// no dice of its own.
class Outcomes {
 public:
  Outcomes(const Game& game, Evaluator& evaluator) : game_(game), evaluator_(evaluator) {}

  float ValueOf(const State& state);  // For blue.

 private:
  const Game& game_;
  Evaluator& evaluator_;
  std::deque<std::pair<State, float>> known_;
};

// For blue: the mean over the first `count` of `Dice::Stratified(seed, ...)`, as `Outcomes`.
float ExpectedValue(Proposer& proposer, const State& state, const ActionList& legal,
                    const Plan& plan, Evaluator& evaluator, uint64_t seed, int count);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SEARCH_EXPECTATION_H_
