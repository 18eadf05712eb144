// The speed of the engine in random play, on one core.

#ifndef ORTONA_AGENTS_ARENA_BENCH_H_
#define ORTONA_AGENTS_ARENA_BENCH_H_

#include <cstdint>

#include "env/model/game.h"

namespace ortona {

struct Speed {
  double steps_per_s = 0;  // Real decisions, each with its legal actions and observation.
  double activations_per_s = 0;
  double games_per_s = 0;
  double copy_ns = 0;
  double precompute_ms = 0;  // To fill the tables of sight and routes, beforehand.
};

Speed MeasureSpeed(const Game& game, double seconds, uint64_t seed);

}  // namespace ortona

#endif  // ORTONA_AGENTS_ARENA_BENCH_H_
