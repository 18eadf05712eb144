#include "env/rules/morale/casualties.h"

#include <algorithm>
#include <utility>

#include "env/rules/kernel/placement.h"
#include "env/rules/kernel/route.h"
#include "env/rules/morale/losses.h"
#include "env/rules/morale/morale.h"
#include "env/rules/movement/transports.h"
#include "env/rules/shooting/blast.h"

namespace ortona {

void FaceLosses(Referee& referee, int unit, int strength_before, int by, bool scorched) {
  const int left = referee.piece(unit).strength();
  if (left < strength_before)
    referee.Report(EventKind::kCasualties, unit, by, strength_before - left, left);
  if (left == 0) return Destroy(referee, unit, Fate::kKilled, by);
  if (!Routs(referee, unit, by)) TestLosses(referee, unit, strength_before, by, scorched);
}

void Inflict(Referee& referee, int firer, int target, Wounds wounds) {
  const Piece piece = referee.piece(target);
  const int strength = piece.strength();
  if (piece.unit.IsVehicle() && wounds.plain > 0)
    return Destroy(referee, target, Fate::kKnockedOut, firer);
  const bool team_is_lost = wounds.picked > 0 && CanLoseItsWeapon(piece.unit, wounds.exposed);
  if (IsLostToExceptionalDamage(piece.unit)) wounds.plain += std::exchange(wounds.picked, 0);
  if (team_is_lost) referee.Report(EventKind::kExceptional, firer, target, Role::kGunner);
  const int exposed = Count(wounds.exposed & piece.now.figures);
  const int lost = std::min(exposed, wounds.plain + wounds.picked + Count(wounds.named));
  if (team_is_lost || lost == strength) {
    referee.Report(EventKind::kCasualties, target, firer, strength, 0);
    return Destroy(referee, target, Fate::kKilled, firer);
  }
  if (lost == exposed)
    wounds = {.plain = lost, .exposed = wounds.exposed, .nearest = wounds.nearest};
  RemoveFigures(referee, target, wounds.named);
  referee.edit().shooting.exposed = wounds.exposed;
  referee.edit().shooting.nearest = wounds.nearest;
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

void LoseFigures(Referee& referee, int unit, FigureSet dead, int by) {
  const int strength = referee.piece(unit).strength();
  RemoveFigures(referee, unit, dead);
  FaceLosses(referee, unit, strength, by);
}

void RemoveFigures(Referee& referee, int unit, FigureSet dead) {
  State& state = referee.edit();
  UnitState& now = state.units[unit];
  dead &= now.figures;
  if (dead == 0) return;
  Placement placement = PlacementOf(referee, referee.piece(unit));
  now.figures &= ~dead;
  if (IsLostToExceptionalDamage(referee.game().unit(unit))) {
    // Whoever is left of a team takes over its weapon, so they close up their numbers.
    int number = 0;
    for (const int figure : Members(now.figures))
      placement.places[number++] = placement.places[figure];
    if (state.move.unit == unit) Renumber(now.figures, state.move);
    now.figures = FirstN<FigureSet>(number);
  }
  if (referee.rules().morale == MoraleSystem::kTenths) now.lost_this_turn += Count(dead);
  if (Has(state.split, unit)) Put(referee.game(), state, unit, placement);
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
  Put(referee.game(), state, unit, Placement::Together(now.spot));
  for (UnitSet* set : {&state.in_play, &state.on_table, &state.waiting, &state.laid, &state.tested})
    Erase(*set, unit);
  SpoilRanging(referee, unit);
  if (Has(referee.game().transports(), unit)) AbandonTransport(referee, unit);
  const UnitId spotter = referee.game().unit(unit).spotter;
  if (spotter != kNoUnit) Destroy(referee, spotter, Fate::kWithdrawn);
}

void ListCasualties(const View& view, const Task& task, ActionList& options) {
  for (int index = 0; index < kCount<Role>; ++index) {
    const auto role = static_cast<Role>(index);
    if (PickOf(view.piece(task.target), role, view.state().shooting.exposed) != 0)
      options.push_back(Say(role));
  }
}

void PickCasualty(Referee& referee, const Task& task, Action role) {
  RemoveFigures(referee, task.target,
                PickOf(referee.piece(task.target), ToRole(role), referee.state().shooting.exposed));
  referee.Report(EventKind::kExceptional, task.unit, task.target, ToRole(role));
  if (task.amount <= 1) return;
  Task next = task;
  --next.amount;
  referee.Push(next);
}

void ResolveAftermath(Referee& referee, const Task& task) {
  const Shooting& shooting = referee.state().shooting;
  const FigureSet alive = referee.piece(task.target).now.figures;
  const FigureSet nearest = alive & shooting.nearest;
  const FigureSet others = alive & shooting.exposed & ~nearest;
  const FigureSet spared =
      Survivors(nearest, task.amount) | Survivors(others, task.amount - Count(nearest));
  RemoveFigures(referee, task.target, (nearest | others) & ~spared);
  FaceLosses(referee, task.target, task.strength, task.unit, shooting.scorched);
}

}  // namespace ortona
