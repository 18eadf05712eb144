// Declaring targets, and the reaction to being one (rules 2.6, 5.1 and 9.7).
//
// Each volley of a unit names a target before any die is rolled. All the arms
// that named the same target then make one attack.

#ifndef ORTONA_ENV_RULES_SHOOTING_SHOOTING_H_
#define ORTONA_ENV_RULES_SHOOTING_SHOOTING_H_

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"
#include "env/rules/shooting/engagement.h"

namespace ortona {

// Those of `arms` that have someone left to fire them.
ArmSet Manned(const View& view, const Piece& firer, ArmSet arms);

// Whether a Fire order would have anything to shoot at.
bool HasTarget(const View& view, const Piece& firer);

void BeginShooting(Referee& referee, int unit);

// Shoots at one target without asking.
void ShootAt(Referee& referee, int unit, int target, ArmSet direct, ArmSet indirect);
void ShootDirectlyAt(Referee& referee, int unit, int target);

// The figures of `firer` that are taken up with one-shot weapons other than `arms`.
FigureSet BusyElsewhere(const View& view, const Piece& firer, ArmSet arms);

inline bool CanGoDown(const View& view, const Piece& target) {
  return view.AwaitsOrder(target.id) &&
         (target.unit.type == UnitType::kInfantry || target.unit.type == UnitType::kGun);
}

void ListTargets(const View& view, const Task& task, ActionList& options);
void DeclareTarget(Referee& referee, const Task& task, Action target);
void ListTrajectories(const View& view, const Task& task, ActionList& options);
void ChooseTrajectory(Referee& referee, const Task& task, Action trajectory);
void OpenFire(Referee& referee, const Task& task);
void ListPlacesToAimAt(const View& view, const Task& task, ActionList& options);
void AimAt(Referee& referee, const Task& task, Action spot);
void GoDown(Referee& referee, const Task& task);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_SHOOTING_H_
