// Order tests, and what a unit does that fails one (rules 3.2 and 3.4).

#ifndef ORTONA_ENV_RULES_REACTIONS_FAILED_ORDERS_H_
#define ORTONA_ENV_RULES_REACTIONS_FAILED_ORDERS_H_

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"
#include "env/rules/morale/morale.h"

namespace ortona {

// Whether a commissar would shoot one of its men for a failed test, and have it roll again.
bool FearsCommissar(const View& view, const Piece& piece);

// Takes an order test. On a failure, does all that follows from it.
TestResult TakeOrderTest(Referee& referee, int unit, int modifier);
inline bool PassesOrderTest(Referee& referee, int unit, int modifier) {
  return TakeOrderTest(referee, unit, modifier).passed;
}

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_REACTIONS_FAILED_ORDERS_H_
