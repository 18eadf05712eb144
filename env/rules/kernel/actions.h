// Counting what a unit does in its activation, which moves the counter of rule 10.8.

#ifndef ORTONA_ENV_RULES_KERNEL_ACTIONS_H_
#define ORTONA_ENV_RULES_KERNEL_ACTIONS_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// These count only what the unit whose activation it is does.
void CountActions(Referee& referee, int unit, int actions);
void CountMovement(Referee& referee, int unit, SpotId from, SpotId to);
inline void CountDifficultAction(Referee& referee, int unit) {
  CountActions(referee, unit, referee.rules().tokens.busy_actions);
}

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_KERNEL_ACTIONS_H_
