// The ways in which the next stage of a step's rolls can end. A player who rolls at a real table
// names one of them, in place of entering each die.

#ifndef ORTONA_ENV_PLAY_ENDINGS_H_
#define ORTONA_ENV_PLAY_ENDINGS_H_

#include <vector>

#include "env/play/step.h"

namespace ortona {

// A stage is one test, one assault, or all the rolls of one attack on one unit.
struct Ending {
  std::vector<int> rolls;  // Some that lead to it, after those that were given.
  std::vector<Event> events;
  int doomed = 0;  // Men who are killed, but stay until the firer has picked
  int picked = 0;  // so many of them.
  int times = 0;   // How often fair dice came to it, in some hundreds of tries.
};

// Each leaves the game in another state. They are found by trying fair and loaded dice, so one
// that needs several rare rolls may be missing. Empty if the next roll is of no such stage.
std::vector<Ending> EndingsOf(const Game& game, const State& state, Action action,
                              const std::vector<int>& rolls);

}  // namespace ortona

#endif  // ORTONA_ENV_PLAY_ENDINGS_H_
