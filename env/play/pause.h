// A step that is held up for want of a roll, as a player with real dice meets it.

#ifndef ORTONA_ENV_PLAY_PAUSE_H_
#define ORTONA_ENV_PLAY_PAUSE_H_

#include <optional>
#include <vector>

#include "env/play/step.h"

namespace ortona {

struct Pause {
  State state;                // In the middle of a rule: fit to draw, but not to step.
  std::vector<Event> events;  // So far.
  Roll roll;
  int together = 1;           // How many such dice are rolled, whatever they show.
  std::optional<Event> next;  // What they would lead to if they showed 1s.
};

// Nothing if `rolls` are enough for `action`, or if it or one of them is not allowed.
std::optional<Pause> PauseOf(const Game& game, const State& state, Action action,
                             const std::vector<int>& rolls);

}  // namespace ortona

#endif  // ORTONA_ENV_PLAY_PAUSE_H_
