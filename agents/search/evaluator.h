// What a search asks about a position, and who answers.

#ifndef ORTONA_AGENTS_SEARCH_EVALUATOR_H_
#define ORTONA_AGENTS_SEARCH_EVALUATOR_H_

#include <cstdint>
#include <span>
#include <vector>

#include "agents/scripted/planner.h"

namespace ortona {

struct Query {
  Planner* planner = nullptr;
  const State* state = nullptr;
  std::span<const Candidate> candidates;  // Empty if only the value is wanted.
  uint64_t luck = 0;                      // Seeds any dice that the evaluator rolls.

  float value = 0;            // The answer, for blue, from -1 to 1;
  std::vector<float> logits;  // and one for each candidate.
};

class Evaluator {
 public:
  virtual ~Evaluator() = default;

  // Answers queries from any number of games at once.
  virtual void Evaluate(std::span<Query* const> queries) = 0;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SEARCH_EVALUATOR_H_
