// Telling a search's best candidates apart by playing on from them.
//
// A network's value errs by more than good candidates differ, and more dice cannot mend that.
// A few activations of its own policy bring much of the error to light. Each adds only its
// surprise, which is the value that it can expect less the value before it. So the luck of
// the playout stays out of the sum, as in backgammon's variance-reduced rollouts.

#ifndef ORTONA_AGENTS_SEARCH_LOOKAHEAD_H_
#define ORTONA_AGENTS_SEARCH_LOOKAHEAD_H_

#include <cstdint>
#include <functional>
#include <span>

#include "agents/api/evaluator.h"
#include "agents/api/proposer.h"

namespace ortona {

struct Finding {
  Plan plan;
  float worth;  // In values, for the side to move. Only the differences mean anything.
};

// How many of a budget's simulations are better spent on `LookAhead` than on one activation.
int SimulationsAhead(int simulations);

// The best of `findings`, which come best first. Each activation of a playout counts as six
// simulations, one for each set of dice. The evaluator must roll none of its own.
Plan LookAhead(Proposer& proposer, const State& state, const ActionList& legal,
               std::span<const Finding> findings, Evaluator& evaluator, int simulations,
               uint64_t seed, const std::function<bool()>& is_late);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SEARCH_LOOKAHEAD_H_
