#include "env/rules/shooting/shooting.h"

#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"
#include "env/rules/morale/morale.h"
#include "env/rules/shooting/reasons.h"
#include "env/rules/shooting/rounds.h"

namespace ortona {
namespace {

UnitSet TargetsOf(const View& view, const Piece& firer, ArmSet arms, bool first_only = false) {
  UnitSet targets = 0;
  for (const int id : Members(PossibleTargets(view, firer))) {
    if ((Bearing(view, firer, view.piece(id)).Any() & arms) == 0) continue;
    Insert(targets, id);
    if (first_only) break;
  }
  return targets;
}

// A Fire order must shoot at something.
bool MayHoldFire(const View& view, const Piece& firer, int group) {
  const Shooting& shooting = view.state().shooting;
  if (firer.HasAdvanced() || shooting.has_fired != 0 || shooting.targets != Shooting::kNoTargets)
    return true;
  ArmSet later = 0;
  for (int next = group + 1; next < std::ssize(firer.unit.weapon_groups); ++next) {
    if (SpecialShots(view, firer, next) != 0) return true;
    later |= firer.unit.weapon_groups[next];
  }
  return later != 0 && TargetsOf(view, firer, later, true) != 0;
}

// A task's `arms` are those that the targets named so far have ruled out (5.1).
void AskForNextTarget(Referee& referee, const Task& task, bool fires) {
  const Unit& unit = referee.game().unit(task.unit);
  const ArmSet barred = fires && task.amount == kMainGun ? CoaxialArms(unit) : task.arms;
  for (int next = task.amount + 1; next < std::ssize(unit.weapon_groups); ++next) {
    if ((unit.weapon_groups[next] & barred) == 0)
      return referee.Push(TaskKind::kTarget, task.unit, kNoUnit, next, barred);
  }
}

void BeginSpecialShot(Referee& referee, const Task& task, Word word) {
  const Piece firer = referee.piece(task.unit);
  for (const SpecialShot& shot : Rule::book().special_shots) {
    if (!Has(shot.offers(referee, firer, task.amount), Index(word))) continue;
    if (shot.replaces_shooting != word) AskForNextTarget(referee, task, true);
    referee.edit().shooting.has_fired = 1;
    return shot.begin(referee, firer, task.amount, word);
  }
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

UnitSet PossibleTargets(const View& view, const Piece& firer) {
  const UnitSet enemies = view.Enemies(firer);
  if (view.IsSplit(firer) || view.state().ruling.firer == firer.id) return enemies;
  const Board& board = view.board();
  // Those in rooms may be next door, however far off their spots are.
  const int first_room = view.IsInside(firer) ? board.first_room() : board.num_spots();
  UnitSet in_range = 0;
  for (const int id : Members(enemies)) {
    const SpotId spot = view.state().units[id].spot;
    in_range |=
        (static_cast<UnitSet>(Within(view.At(firer), board.At(spot), firer.unit.longest_range)) |
         static_cast<UnitSet>(spot >= first_room))
        << id;
  }
  UnitSet seen = firer.unit.lobs ? in_range : 0;
  for (const int id : Members(in_range & ~seen)) {
    seen |= static_cast<UnitSet>(
                board.IsVisible(firer.now.spot, view.state().units[id].spot, view.state().terrain))
            << id;
  }
  return seen | (enemies & view.state().split);
}

ArmSet Manned(const View& view, const Piece& firer, ArmSet arms) {
  for (const int arm : Members(arms)) {
    if ((firer.Carriers(firer.unit.arms[arm]) & ~view.state().shooting.busy) == 0) Erase(arms, arm);
  }
  return arms;
}

WordSet SpecialShots(const View& view, const Piece& firer, int group) {
  WordSet words = 0;
  for (const SpecialShot& shot : Rule::book().special_shots)
    words |= shot.offers(view, firer, group);
  return words;
}

bool ReplacesShooting(Action action) {
  return std::ranges::any_of(Rule::book().special_shots, [&](const SpecialShot& shot) {
    return shot.replaces_shooting && Say(*shot.replaces_shooting) == action;
  });
}

bool HasTarget(const View& view, const Piece& firer) {
  if (TargetsOf(view, firer, firer.unit.AllArms(), true) != 0) return true;
  for (int group = 0; group < std::ssize(firer.unit.weapon_groups); ++group) {
    if (SpecialShots(view, firer, group) != 0) return true;
  }
  return false;
}

void BeginShooting(Referee& referee, int unit) {
  if (referee.game().unit(unit).arms.empty() || !referee.IsOnTable(unit)) return;
  referee.edit().shooting = {};
  referee.Push(TaskKind::kOpenFire, unit);
  referee.Push(TaskKind::kTarget, unit);
}

void ShootAt(Referee& referee, int unit, int target, ArmSet direct, ArmSet indirect) {
  const Piece firer = referee.piece(unit);
  if (Has(indirect, kMainGun)) direct &= ~CoaxialArms(firer.unit);
  referee.edit().shooting = {.indirect = indirect};
  Declare(referee, firer, target, direct | indirect);
  referee.Push(TaskKind::kOpenFire, unit);
}

FigureSet BusyElsewhere(const View& view, const Piece& firer, ArmSet arms) {
  FigureSet busy = view.state().shooting.busy;
  for (const int index : Members(arms)) {
    const Arm& arm = firer.unit.arms[index];
    if (arm.weapon.one_shot) busy &= ~arm.carriers;
  }
  // Among one-shot weapons, those that fire first have the openings.
  if (!firer.unit.arms[Highest(arms)].weapon.one_shot) return busy;
  for (const int index : Members(firer.unit.AllArms())) {
    const Arm& arm = firer.unit.arms[index];
    if (arm.weapon.one_shot && view.state().shooting.targets[index] != kNoUnit)
      busy &= ~arm.carriers;
  }
  return busy;
}

static void ListTargets(const View& view, const Task& task, ActionList& options) {
  const Piece firer = view.piece(task.unit);
  if (firer.now.order != Order::kFire && firer.now.order != Order::kAdvance) return;
  const ArmSet arms = Manned(view, firer, firer.unit.weapon_groups[task.amount]);
  const UnitSet targets = arms == 0 ? 0 : TargetsOf(view, firer, arms);
  if (firer.now.Is(Status::kFacingFear)) {
    if (const UnitSet feared = targets & FearedBy(view, firer); feared != 0)
      return ListUnits(task.side, feared, options);
  }
  const WordSet specials = SpecialShots(view, firer, task.amount);
  if ((targets == 0 && specials == 0) || MayHoldFire(view, firer, task.amount))
    options.push_back(Say(Word::kHoldFire));
  for (const int word : Members(specials)) options.push_back(static_cast<Action>(word));
  ListUnits(task.side, targets, options);
}

static void DeclareTarget(Referee& referee, const Task& task, Action target) {
  const Piece firer = referee.piece(task.unit);
  if (target == Say(Word::kHoldFire)) return AskForNextTarget(referee, task, false);
  if (IsWord(target)) return BeginSpecialShot(referee, task, static_cast<Word>(target));
  AskForNextTarget(referee, task, true);
  const UnitId id = ToUnit(task.side, target);
  const ArmSet arms = Manned(referee, firer, firer.unit.weapon_groups[task.amount]);
  const ArmsBearing bearing = Bearing(referee, firer, referee.piece(id));
  Declare(referee, firer, id, arms & bearing.Any());
  referee.edit().shooting.indirect |= arms & bearing.indirect & ~bearing.direct;
  if (const ArmSet either = arms & bearing.direct & bearing.indirect; either != 0) {
    referee.Push(TaskKind::kTrajectory, task.unit, id, 0, either);
  }
}

static void ListTrajectories(const View&, const Task&, ActionList& options) {
  options.push_back(Say(Word::kDirect));
  options.push_back(Say(Word::kIndirect));
}

static void ChooseTrajectory(Referee& referee, const Task& task, Action trajectory) {
  if (trajectory == Say(Word::kIndirect)) referee.edit().shooting.indirect |= task.arms;
}

static void OpenFire(Referee& referee, const Task& task) {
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
  if (arms == 0 || referee.piece(task.unit).now.order == Order::kDown) {
    shooting = {};
    return;
  }
  shooting.aimed_at = kNoSpot;
  referee.Push(task);
  referee.Push(TaskKind::kAttack, task.unit, target, 0, arms);
  const Piece victim = referee.piece(target);
  if (CanGoDown(referee, victim)) referee.Push(TaskKind::kGoDown, target, task.unit, 0, arms);
  OfferChoices(referee, Trigger::kTargeted, target, task.unit, arms);
  if (!Has(shooting.indirect, Lowest(arms)))
    OfferRound(referee, referee.piece(task.unit), victim, arms);
  // An ambush has picked its place already. In friendly fire it is the opponent who picks.
  const Move& move = referee.state().move;
  if (!referee.IsSplit(victim) || (move.unit == target && move.asked != 0)) return;
  referee.Push({.kind = TaskKind::kAimAt,
                .side = static_cast<uint8_t>(Other(victim.side())),
                .unit = task.unit,
                .target = target,
                .arms = arms});
}

static void ListPlacesToAimAt(const View& view, const Task& task, ActionList& options) {
  const Piece target = view.piece(task.target);
  const bool indirect = (task.arms & view.state().shooting.indirect) != 0;
  SpotSet places(view.board());
  for (const Group& group : view.GroupsOf(target)) {
    const ArmsBearing bearing = BearingAt(view, view.piece(task.unit), target, group.spot);
    if ((task.arms & (indirect ? bearing.indirect : bearing.direct)) != 0)
      places.Insert(group.spot);
  }
  ListSpots(places, options);
}

static void AimAt(Referee& referee, const Task&, Action spot) {
  referee.edit().shooting.aimed_at = ToSpot(spot);
}

void GoDown(Referee& referee, const Task& task) {
  SetOrder(referee, task.unit, Order::kDown, Reason::kReaction);
}

static bool HasWeaponGroup(const Unit& firer, const Task& task) {
  return task.amount < firer.weapon_groups.size();
}

const Rule kShootingRule(
    Choice{.kind = TaskKind::kTarget,
           .takes = {.units = true},
           .list = ListTargets,
           .apply = DeclareTarget,
           .question = "Choose a target for {unit}{weapons}.",
           .why_not = WhyNotTarget,
           .safe_answer = Word::kHoldFire,
           .has_weapons = HasWeaponGroup},
    Choice{.kind = TaskKind::kTrajectory,
           .operands = Operands::kUnitAndTarget,
           .list = ListTrajectories,
           .apply = ChooseTrajectory,
           .question = "Does {unit} fire directly or indirectly at {other}?",
           .safe_answer = Word::kDirect},
    Choice{.kind = TaskKind::kAimAt,
           .operands = Operands::kUnitAndTarget,
           .takes = {.spots = true},
           .list = ListPlacesToAimAt,
           .apply = AimAt,
           .question = "Which part of {other} does {unit} aim at?",
           .refusal = "These weapons bear on none of the target there."},
    Choice{.kind = TaskKind::kGoDown,
           .operands = Operands::kUnitAndFirer,
           .list = ListNoOrYes,
           .apply = IfYes<GoDown>,
           .question = "{other} is about to shoot at {unit}. Go Down, and give up its order?",
           .labels = {{{Word::kYes, "Go Down"}, {Word::kNo, "Stand"}}},
           .safe_answer = Word::kNo,
           .standing = {"Go Down when shot at", Word::kYes, Word::kNo},
           .can_be_offered = true},
    Procedure{.kind = TaskKind::kOpenFire, .run = OpenFire});

}  // namespace ortona
