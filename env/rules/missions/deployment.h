// Putting units on the table before the first turn (rule 12.1).

#ifndef ORTONA_ENV_RULES_MISSIONS_DEPLOYMENT_H_
#define ORTONA_ENV_RULES_MISSIONS_DEPLOYMENT_H_

#include "env/model/action.h"
#include "env/rules/kernel/placement.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

// The state before anything has happened, or the scenario's own position.
inline State NewState(const Game& game) { return game.start(); }

// The armies at full strength, with those that have a fixed place on it. Whether
// each fits there is for the caller to check.
State Mustered(const Game& game);

// Pushes whatever a mission asks before units deploy. The state may be a position in mid-game.
void BeginSetUp(Referee& referee);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MISSIONS_DEPLOYMENT_H_
