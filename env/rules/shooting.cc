#include "env/rules/shooting.h"

#include "env/rules/handlers.h"
#include "env/rules/orders.h"

namespace ortona {
namespace {

UnitSet TargetsOf(const View& view, const Piece& firer, ArmSet arms, bool first_only = false) {
  UnitSet targets = 0;
  for (const int id : Members(view.Enemies(firer))) {
    if (!Within(view.At(firer), view.At(id), firer.unit.longest_range)) continue;
    if ((Bearing(view, firer, view.piece(id)).Any() & arms) == 0) continue;
    Insert(targets, id);
    if (first_only) break;
  }
  return targets;
}

// Those of `arms` that have someone left to fire them.
ArmSet Manned(const View& view, const Piece& firer, ArmSet arms) {
  for (const int arm : Members(arms)) {
    if ((firer.Carriers(firer.unit.arms[arm]) & ~view.state().shooting.busy) == 0) Erase(arms, arm);
  }
  return arms;
}

// A Fire order must shoot at something.
bool MayHoldFire(const View& view, const Piece& firer, int volley) {
  if (firer.HasAdvanced() || view.state().shooting.targets != Shooting::kNoTargets) return true;
  ArmSet later = 0;
  for (size_t next = volley + 1; next < firer.unit.volleys.size(); ++next)
    later |= firer.unit.volleys[next];
  return later != 0 && TargetsOf(view, firer, later, true) != 0;
}

void Declare(Referee& referee, const Piece& firer, int target, ArmSet arms) {
  Shooting& shooting = referee.edit().shooting;
  for (const int index : Members(arms)) {
    const Arm& arm = firer.unit.arms[index];
    shooting.targets[index] = static_cast<UnitId>(target);
    if (arm.weapon.one_shot && firer.unit.IsTroops()) shooting.busy |= arm.carriers;
  }
}

}  // namespace

bool HasTarget(const View& view, const Piece& firer) {
  return TargetsOf(view, firer, firer.unit.AllArms(), true) != 0;
}

void BeginShooting(Referee& referee, int unit) {
  if (referee.game().unit(unit).arms.empty()) return;
  referee.Push(TaskKind::kOpenFire, unit);
  referee.Push(TaskKind::kTarget, unit);
}

void ShootAt(Referee& referee, int unit, int target, ArmSet direct, ArmSet indirect) {
  referee.edit().shooting = {.indirect = indirect};
  Declare(referee, referee.piece(unit), target, direct | indirect);
  referee.Push(TaskKind::kOpenFire, unit);
}

void ShootDirectlyAt(Referee& referee, int unit, int target) {
  ShootAt(referee, unit, target,
          Bearing(referee, referee.piece(unit), referee.piece(target)).direct, 0);
}

FigureSet BusyElsewhere(const View& view, const Piece& firer, ArmSet arms) {
  FigureSet busy = view.state().shooting.busy;
  for (const int index : Members(arms)) {
    const Arm& arm = firer.unit.arms[index];
    if (arm.weapon.one_shot) busy &= ~arm.carriers;
  }
  return busy;
}

void ListTargets(const View& view, const Task& task, ActionList& options) {
  const Piece firer = view.piece(task.unit);
  if (firer.now.order != Order::kFire && firer.now.order != Order::kAdvance) return;
  const ArmSet arms = Manned(view, firer, firer.unit.volleys[task.amount]);
  const UnitSet targets = arms == 0 ? 0 : TargetsOf(view, firer, arms);
  if (targets == 0 || MayHoldFire(view, firer, task.amount))
    options.push_back(Say(Word::kHoldFire));
  ListUnits(task.side, targets, options);
}

void DeclareTarget(Referee& referee, const Task& task, Action target) {
  const Piece firer = referee.piece(task.unit);
  if (task.amount + 1 < std::ssize(firer.unit.volleys)) {
    referee.Push(TaskKind::kTarget, task.unit, kNoUnit, task.amount + 1);
  }
  if (!IsUnit(target)) return;
  const UnitId id = ToUnit(task.side, target);
  const ArmSet volley = Manned(referee, firer, firer.unit.volleys[task.amount]);
  const ArmsBearing bearing = Bearing(referee, firer, referee.piece(id));
  Declare(referee, firer, id, volley & bearing.Any());
  referee.edit().shooting.indirect |= volley & bearing.indirect & ~bearing.direct;
  if (const ArmSet either = volley & bearing.direct & bearing.indirect; either != 0) {
    referee.Push(TaskKind::kTrajectory, task.unit, id, 0, either);
  }
}

void ListTrajectories(const View&, const Task&, ActionList& options) {
  options.push_back(Say(Word::kDirect));
  options.push_back(Say(Word::kIndirect));
}

void ChooseTrajectory(Referee& referee, const Task& task, Action trajectory) {
  if (trajectory == Say(Word::kIndirect)) referee.edit().shooting.indirect |= task.arms;
}

void OpenFire(Referee& referee, const Task& task) {
  Shooting& shooting = referee.edit().shooting;
  UnitId target = kNoUnit;
  ArmSet arms = 0;
  for (const int arm : Members(referee.game().unit(task.unit).AllArms())) {
    if (shooting.targets[arm] == kNoUnit) continue;
    if (arms == 0) target = shooting.targets[arm];
    if (shooting.targets[arm] != target) continue;
    // Direct and indirect shots at one target are separate attacks.
    if (arms != 0 && Has(shooting.indirect, arm) != Has(shooting.indirect, Lowest(arms))) continue;
    Insert(arms, arm);
    shooting.targets[arm] = kNoUnit;
  }
  if (arms == 0) {
    shooting = {};
    return;
  }
  referee.Push(task);
  referee.Push(TaskKind::kAttack, task.unit, target, 0, arms);
  if (CanGoDown(referee, referee.piece(target)))
    referee.Push(TaskKind::kGoDown, target, task.unit, 0, arms);
}

void GoDown(Referee& referee, const Task& task) {
  SetOrder(referee, task.unit, Order::kDown, Reason::kReaction);
}

}  // namespace ortona
