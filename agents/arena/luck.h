// Measures the luck of a game, so that it can be taken out of the result.
//
// The luck of a step is a judge's value after it, less the mean of that value over other dice. It
// averages zero however wrong the judge is. So taking it from each result leaves the expected score
// alone, and with a good judge removes much of the noise.

#ifndef ORTONA_AGENTS_ARENA_LUCK_H_
#define ORTONA_AGENTS_ARENA_LUCK_H_

#include <cstdint>

#include "agents/api/evaluator.h"
#include "env/model/action.h"
#include "env/model/game.h"

namespace ortona {

// Of the step from `before` to `after`, for blue, where a win is 1 and a loss -1. `seed` decides
// the other dice, and must have nothing to do with the real ones.
float LuckOf(const Game& game, Evaluator& judge, const State& before, Action action,
             const State& after, uint64_t seed);

}  // namespace ortona

#endif  // ORTONA_AGENTS_ARENA_LUCK_H_
