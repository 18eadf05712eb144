// The value that a plan can expect, one activation ahead.

#ifndef ORTONA_AGENTS_SEARCH_EXPECTATION_H_
#define ORTONA_AGENTS_SEARCH_EXPECTATION_H_

#include <deque>
#include <utility>

#include "agents/search/evaluator.h"

namespace ortona {

// Whether they differ in nothing but how many dice were thrown to reach them.
bool IsSameOutcome(const State& a, const State& b);

// Values the ways that one choice may turn out, each only once. So the evaluator must roll
// no dice of its own.
class Outcomes {
 public:
  Outcomes(Planner& planner, Evaluator& evaluator) : planner_(planner), evaluator_(evaluator) {}

  float ValueOf(const State& state);  // For blue.

 private:
  Planner& planner_;
  Evaluator& evaluator_;
  std::deque<std::pair<State, float>> known_;
};

// For blue: the mean over the first `count` of `Dice::Stratified(seed, ...)`, as `Outcomes`.
float ExpectedValue(Planner& planner, const State& state, const ActionList& legal, const Plan& plan,
                    Evaluator& evaluator, uint64_t seed, int count);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SEARCH_EXPECTATION_H_
