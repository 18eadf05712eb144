// Shooting out of turn, from Ambush or at a charge (rules 2.5, 8.1 and 10.7).

#ifndef ORTONA_ENV_RULES_REACTIONS_REACTION_FIRE_H_
#define ORTONA_ENV_RULES_REACTIONS_REACTION_FIRE_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// Every weapon that bears directly shoots at `target`, ordnance included.
void ShootDirectlyAt(Referee& referee, int unit, int target);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_REACTIONS_REACTION_FIRE_H_
