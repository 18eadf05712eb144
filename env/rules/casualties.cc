#include "env/rules/casualties.h"

#include "env/rules/blast.h"
#include "env/rules/morale.h"

namespace ortona {

void Inflict(Referee& referee, int firer, int target, Wounds wounds) {
  const Piece piece = referee.piece(target);
  const int strength = piece.strength();
  if (piece.unit.IsVehicle() && wounds.plain > 0)
    return Destroy(referee, target, Fate::kKnockedOut, firer);
  const bool team_is_lost = piece.unit.is_team && wounds.picked > 0;
  if (team_is_lost) referee.Report(EventKind::kExceptional, firer, target, Role::kGunner);
  if (team_is_lost || wounds.plain + wounds.picked >= strength) {
    referee.Report(EventKind::kCasualties, target, firer, strength, 0);
    return Destroy(referee, target, Fate::kKilled, firer);
  }
  referee.Push({.kind = TaskKind::kAftermath,
                .side = static_cast<uint8_t>(SideOf(firer)),
                .unit = static_cast<UnitId>(firer),
                .target = piece.id,
                .amount = static_cast<uint8_t>(wounds.plain),
                .strength = static_cast<uint8_t>(strength)});
  if (wounds.picked == 0) return;
  // After friendly fire, it is the opponent who picks.
  referee.Push({.kind = TaskKind::kCasualty,
                .side = static_cast<uint8_t>(Other(piece.side())),
                .unit = static_cast<UnitId>(firer),
                .target = piece.id,
                .amount = static_cast<uint8_t>(wounds.picked)});
}

FigureSet Survivors(FigureSet figures, int count) {
  for (; count > 0 && figures != 0; --count) Erase(figures, Highest(figures));
  return figures;
}

void Destroy(Referee& referee, int unit, Fate fate, int by) {
  if (!referee.IsInPlay(unit)) return;
  referee.Report(EventKind::kDestroyed, unit, by, fate);
  State& state = referee.edit();
  UnitState& now = state.units[unit];
  now = {.rolls = now.rolls, .spot = now.spot, .facing = now.facing};
  Erase(state.in_play, unit);
  Erase(state.on_table, unit);
  Erase(state.waiting, unit);
  SpoilRanging(referee, unit);
  const UnitId spotter = referee.game().unit(unit).spotter;
  if (spotter != kNoUnit) Destroy(referee, spotter, Fate::kWithdrawn);
}

void ListCasualties(const View& view, const Task& task, ActionList& options) {
  for (int index = 0; index < kCount<Role>; ++index) {
    const auto role = static_cast<Role>(index);
    if (PickOf(view.piece(task.target), role) != 0) options.push_back(Say(role));
  }
}

void PickCasualty(Referee& referee, const Task& task, Action role) {
  referee.edit(task.target).figures &= ~PickOf(referee.piece(task.target), ToRole(role));
  referee.Report(EventKind::kExceptional, task.unit, task.target, ToRole(role));
  if (task.amount <= 1) return;
  Task next = task;
  --next.amount;
  referee.Push(next);
}

void ResolveAftermath(Referee& referee, const Task& task) {
  const Piece target = referee.piece(task.target);
  referee.edit(target.id).figures = Survivors(target.now.figures, task.amount);
  const int lost = task.strength - target.strength();
  if (lost > 0)
    referee.Report(EventKind::kCasualties, target.id, task.unit, lost, target.strength());
  if (target.now.figures == 0) return Destroy(referee, target.id, Fate::kKilled, task.unit);
  if (Routs(referee, target.id, task.unit)) return;
  const bool must_test = referee.state().shooting.scorched != 0 ||
                         LossesForceTest(referee.rules(), lost, task.strength);
  if (must_test && !PassesMoraleTest(referee, target.id))
    Destroy(referee, target.id, Fate::kBroken, task.unit);
}

}  // namespace ortona
