// Order tests, and what a unit does that fails one (rules 3.2 and 3.4).

#ifndef ORTONA_ENV_RULES_REACTIONS_FAILED_ORDERS_H_
#define ORTONA_ENV_RULES_REACTIONS_FAILED_ORDERS_H_

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

// Takes an order test. On a failure, does all that follows from it.
bool PassesOrderTest(Referee& referee, int unit, int modifier);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_REACTIONS_FAILED_ORDERS_H_
