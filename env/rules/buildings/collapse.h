// When a building falls, and how much of it (rules 9.1, 9.13 and 9.14).

#ifndef ORTONA_ENV_RULES_BUILDINGS_COLLAPSE_H_
#define ORTONA_ENV_RULES_BUILDINGS_COLLAPSE_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// The hits that `shell` must roll to bring down anything but a bunker. It may be beyond any roll.
int HitsToCollapse(const Ruleset& rules, const Shell& shell);

// The figures of `piece` that would be buried if `room` came down.
FigureSet FiguresBuried(const View& view, const Piece& piece, SpotId room);

// Brings down the building that `room` is in, with any that is joined to it (9.11). Of a large one
// only a section falls, and the building may still stand.
void BringDown(Referee& referee, int firer, SpotId room);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_BUILDINGS_COLLAPSE_H_
