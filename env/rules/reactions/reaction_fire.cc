#include "env/rules/reactions/reaction_fire.h"

#include "env/rules/artillery/ordnance.h"
#include "env/rules/shooting/shooting.h"

namespace ortona {

void ShootDirectlyAt(Referee& referee, int unit, int target) {
  const Piece firer = referee.piece(unit);
  const std::optional<SpotId> shelled = PlaceUnderGun(referee, firer, referee.piece(target));
  ArmSet arms = Bearing(referee, firer, referee.piece(target)).direct;
  if (shelled && Has(GunBearingOn(referee, firer, *shelled), kMainGun))
    arms &= ~CoaxialArms(firer.unit);
  ShootAt(referee, unit, target, arms, 0);
  if (shelled) FireOrdnanceAt(referee, firer, *shelled);
}

}  // namespace ortona
