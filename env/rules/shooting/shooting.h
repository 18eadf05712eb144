// Declaring targets, and the reaction to being one (rules 2.6, 5.1 and 9.7).
//
// Each group of a unit's weapons names a target before any die is rolled. All the arms
// that named the same target then make one attack.

#ifndef ORTONA_ENV_RULES_SHOOTING_SHOOTING_H_
#define ORTONA_ENV_RULES_SHOOTING_SHOOTING_H_

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/shooting/engagement.h"

namespace ortona {

// Those of `arms` that have someone left to fire them.
ArmSet Manned(const View& view, const Piece& firer, ArmSet arms);

// Whether a Fire order would have anything to shoot at.
bool HasTarget(const View& view, const Piece& firer);

void BeginShooting(Referee& referee, int unit);

// Shoots at one target without asking.
void ShootAt(Referee& referee, int unit, int target, ArmSet direct, ArmSet indirect);

// The figures of `firer` that are taken up with one-shot weapons other than `arms`.
FigureSet BusyElsewhere(const View& view, const Piece& firer, ArmSet arms);

inline bool CanGoDown(const View& view, const Piece& target) {
  return view.AwaitsOrder(target.id) &&
         (target.unit.type == UnitType::kInfantry || target.unit.type == UnitType::kGun);
}

void GoDown(Referee& referee, const Task& task);

// What one group of weapons may do in place of naming a unit.
WordSet SpecialShots(const View& view, const Piece& firer, int group);

// Whether the unit's other weapons then do not shoot either.
bool ReplacesShooting(Action action);

// At least the enemies that it could shoot at. It is quick.
UnitSet PossibleTargets(const View& view, const Piece& firer);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_SHOOTING_H_
