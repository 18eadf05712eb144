// Rolling one attack (rules 3.5, 5.2 to 5.4, 6.1 and 6.5).
//
// Dice come in this order: to hit, arm by arm; the hits of each shell; pins;
// then each hit's damage, followed at once by its save and exceptional die.

#ifndef ORTONA_ENV_RULES_ATTACK_H_
#define ORTONA_ENV_RULES_ATTACK_H_

#include "env/rules/referee.h"

namespace ortona {

void ResolveAttack(Referee& referee, const Task& task);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ATTACK_H_
