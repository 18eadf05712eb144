// Weighs the likeliest activations for a person to read. Unlike a search, it
// gives each of them the same effort, so that every figure can be trusted alike.

#ifndef ORTONA_AGENTS_SEARCH_ADVICE_H_
#define ORTONA_AGENTS_SEARCH_ADVICE_H_

#include <optional>
#include <span>
#include <vector>

#include "agents/api/evaluator.h"
#include "agents/api/proposer.h"

namespace ortona {

struct Option {
  Plan plan;
  Factors merits;  // What each factor adds to the proposer's score.
  float prior = 0;
  float value = 0;  // For the side to move, from -1 to 1.
  float error = 0;  // The standard error, from the dice, of its gap to the best.
  bool was_played = false;
};

struct AdviceOptions {
  int count = 8;
  int samples = 64;            // The sets of dice, on all of which each is tried.
  std::optional<Plan> played;  // It is weighed too, whatever its prior.
};

// The best comes first. `state` is at an activation's choice.
std::vector<Option> Advise(Proposer& proposer, const State& position, Evaluator& evaluator,
                           const AdviceOptions& options, uint64_t seed);

struct Decision {
  State state;
  Action action;
};

// What a player meant, from the decisions of one activation.
Plan PlanBehind(const Game& game, std::span<const Decision> decisions);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SEARCH_ADVICE_H_
