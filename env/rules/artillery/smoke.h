// Laying smoke, and what becomes of smoke and gas (rules 6.3 and 10.3).

#ifndef ORTONA_ENV_RULES_ARTILLERY_SMOKE_H_
#define ORTONA_ENV_RULES_ARTILLERY_SMOKE_H_

#include "env/model/action.h"
#include "env/rules/artillery/aim_points.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

FieldOfFire SmokeField(const Piece& firer, const Arm& arm);

// The first of `arms` that can lay smoke without a blast token now, or none.
ArmSet SmokeLayer(const View& view, const Piece& firer, ArmSet arms);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ARTILLERY_SMOKE_H_
