// What a search asks about a position, and who answers.

#ifndef ORTONA_AGENTS_API_EVALUATOR_H_
#define ORTONA_AGENTS_API_EVALUATOR_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "agents/api/candidate.h"

namespace ortona {

struct Query {
  const Game* game = nullptr;
  const State* state = nullptr;
  std::span<const Candidate> candidates;  // Empty if only the value is wanted.
  uint64_t seed = 0;                      // Seeds any dice that the evaluator rolls.

  float value = 0;            // The answer, for blue, from -1 to 1;
  std::vector<float> logits;  // and one for each candidate.
};

class Evaluator {
 public:
  virtual ~Evaluator() = default;

  // Answers queries from any number of games at once.
  virtual void Evaluate(std::span<Query* const> queries) = 0;
};

// Threads may share it.
using EvaluatorMaker = std::function<std::unique_ptr<Evaluator>()>;

}  // namespace ortona

#endif  // ORTONA_AGENTS_API_EVALUATOR_H_
