// Turrets that jam, and hatches that are open (rules 7.5 and 7.6).

#ifndef ORTONA_ENV_RULES_SHOOTING_TURRETS_H_
#define ORTONA_ENV_RULES_SHOOTING_TURRETS_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// For a vehicle that has survived damage. `attacker` may be kNoUnit.
void RollToJamTurret(Referee& referee, int vehicle, int attacker);

// `vehicle` has fired `arm` at something on the ground.
void OpenHatchFor(Referee& referee, int vehicle, const Arm& arm);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_TURRETS_H_
