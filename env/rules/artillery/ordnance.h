// The command phase, and firing at blast tokens (rules 10.1, 10.2 and 10.7).

#ifndef ORTONA_ENV_RULES_ARTILLERY_ORDNANCE_H_
#define ORTONA_ENV_RULES_ARTILLERY_ORDNANCE_H_

#include <optional>

#include "env/model/action.h"
#include "env/rules/artillery/aim_points.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

// The side that goes first in this turn's command phase.
inline Side Priority(const State& state) { return (state.turn + 1) % 2; }

inline bool FiresIndirectly(const View& view, const Piece& firer, const Arm& gun) {
  return !gun.weapon.direct || (Has(view.state().laid, firer.id) && gun.weapon.indirect_from);
}
// Where the gun's tokens may be, either way.
FieldOfFire IndirectField(const Ruleset& rules, const Arm& gun);
FieldOfFire DirectField(const Arm& gun);

int GunsOf(const Piece& piece, ArmSet arms);
// The spots of the tokens that the gun can fire at.
SpotSet TokensInField(const View& view, const Piece& firer, const Arm& gun);

// The first ordnance among `arms` that has a token or a point to fire at, or none.
ArmSet GunReadyToFire(const View& view, const Piece& firer, ArmSet arms);
// The same for direct fire on one spot, from Ambush or at a charge.
ArmSet GunBearingOn(const View& view, const Piece& firer, SpotId spot);
// The first place of `target` that some gun bears on.
std::optional<SpotId> PlaceUnderGun(const View& view, const Piece& firer, const Piece& target);
void FireOrdnanceAt(Referee& referee, const Piece& firer, SpotId spot);

// For a task whose `arms` must all be ordnance, and for one that needs some as well.
inline bool HasOnlyOrdnance(const Unit& firer, const Task& task) {
  return (task.arms & ~firer.ordnance) == 0;
}
inline bool HasGuns(const Unit& firer, const Task& task) {
  return task.arms != 0 && HasOnlyOrdnance(firer, task);
}

// In the command phase, the unit that is choosing how to fire or placing tokens. Otherwise kNoUnit.
UnitId UnitLaying(const State& state);
// That one, and those that come after it.
UnitSet YetToLay(const View& view);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ARTILLERY_ORDNANCE_H_
