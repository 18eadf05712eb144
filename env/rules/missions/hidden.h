// Hidden set-up, and being found (rule 12.7).

#ifndef ORTONA_ENV_RULES_MISSIONS_HIDDEN_H_
#define ORTONA_ENV_RULES_MISSIONS_HIDDEN_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// Whether its mission or its army list lets the unit start hidden.
bool MayHide(const Game& game, int unit);

// Whether a unit of `side` that starts on `spot` has anything to hide in or behind.
bool IsHidingPlace(const View& view, Side side, SpotId spot);

// For anything that gives a unit away, if it is hidden. `by` may be kNoUnit.
void Reveal(Referee& referee, int unit, int by = kNoUnit);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MISSIONS_HIDDEN_H_
