// The bag, and the start and end of turns (rules 2.1, 2.4 and 12.1).

#ifndef ORTONA_ENV_RULES_ORDERS_TURN_H_
#define ORTONA_ENV_RULES_ORDERS_TURN_H_

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

// With nothing pending: draws the next die, or ends the turn or the game.
void DrawNextDie(Referee& referee);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ORDERS_TURN_H_
