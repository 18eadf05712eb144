// Orders that take no die: late fire from Ambush, and those that an ability gives (rule 13.2).

#ifndef ORTONA_ENV_RULES_ORDERS_EXTRA_ORDERS_H_
#define ORTONA_ENV_RULES_ORDERS_EXTRA_ORDERS_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// The D6 that a unit in Ambush needs to shoot as a turn closes. Above 6, it may not try.
int ScoreToFireLate(const Ruleset& rules);

// Whether any unit of the game may act as a turn closes.
bool HasLastActions(const Game& game);

// Pushes whatever `unit` may do then.
void OfferLastActions(Referee& referee, int unit);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ORDERS_EXTRA_ORDERS_H_
