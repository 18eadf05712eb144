// Laying smoke, and what becomes of smoke and gas (rules 6.3, 6.8 and 10.3).

#ifndef ORTONA_ENV_RULES_ARTILLERY_SMOKE_H_
#define ORTONA_ENV_RULES_ARTILLERY_SMOKE_H_

#include "env/model/action.h"
#include "env/rules/artillery/aim_points.h"
#include "env/rules/kernel/referee.h"
#include "env/rules/shooting/shot.h"

namespace ortona {

FieldOfFire SmokeField(const View& view, const Piece& firer, const Arm& arm);

// The first of `arms` that can lay smoke without a blast token now, or none.
ArmSet SmokeLayer(const View& view, const Piece& firer, ArmSet arms);

// How far the opponent moves a round that misses. 0 where smoke needs no roll.
Length SmokeStray(const Ruleset& rules);
// The roll for one round on `spot`, where it needs one.
Salvo PlanSmoke(const View& view, const Piece& firer, int arm, SpotId spot);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ARTILLERY_SMOKE_H_
