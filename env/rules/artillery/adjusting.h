// Moving a blast token before it is fired at (rule 10.10).

#ifndef ORTONA_ENV_RULES_ARTILLERY_ADJUSTING_H_
#define ORTONA_ENV_RULES_ARTILLERY_ADJUSTING_H_

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

// Whether one adjustment can bring a token to where `gun` can fire at it.
bool CanBringTokenIn(const View& view, const Piece& firer, const Arm& gun);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ARTILLERY_ADJUSTING_H_
