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

// The ways that one choice may turn out, which are valued together, and each only once. So the
// evaluator must roll no dice of its own.
class Outcomes {
 public:
  // Returns its place among the values.
  int Add(const State& state);
  std::vector<float> Values(const Game& game, Evaluator& evaluator) const;  // For blue.

 private:
  std::deque<State> states_;
};

// For blue, and for each plan: the mean over the first `count` of `Dice::Stratified(seed, ...)`.
std::vector<float> ExpectedValues(Proposer& proposer, const State& state, const ActionList& legal,
                                  std::span<const Plan> plans, Evaluator& evaluator, uint64_t seed,
                                  int count);
inline float ExpectedValue(Proposer& proposer, const State& state, const ActionList& legal,
                           const Plan& plan, Evaluator& evaluator, uint64_t seed, int count) {
  return ExpectedValues(proposer, state, legal, {&plan, 1}, evaluator, seed, count)[0];
}

}  // namespace ortona

#endif  // ORTONA_AGENTS_SEARCH_EXPECTATION_H_
