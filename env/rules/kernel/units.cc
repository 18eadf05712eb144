#include "env/rules/kernel/units.h"

#include <algorithm>
#include <span>

#include "env/rules/kernel/placement.h"
#include "env/rules/kernel/route.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

// Has the passengers of a transport that was just lost get out, once the stack allows.
void AbandonTransport(Referee& referee, int transport) {
  const auto pending = std::span(referee.state().pending).first(referee.state().depth);
  if (referee.Passengers(transport) != 0 &&
      std::ranges::count(pending, TaskKind::kUnload, &Task::kind) == 0)
    referee.Push({.kind = TaskKind::kUnload});
}

}  // namespace

void SetOrder(Referee& referee, int unit, Order order, Reason reason) {
  referee.edit(unit).order = order;
  Erase(referee.edit().waiting, unit);
  referee.Report(EventKind::kOrder, unit, kNoUnit, order, reason);
}

void SpoilRanging(Referee& referee, int unit) {
  referee.edit(unit).aim = 0;
  for (const int id : Members(referee.game().units())) {
    UnitState& now = referee.edit(id);
    if (id != unit && now.ranged_on != unit) continue;
    now.ranged_on = kNoUnit;
    now.ranging = 0;
  }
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
  for (const OnLoss& hook : Rule::book().on_loss) hook.run(referee, unit, fate, by);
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

void LeaveTable(Referee& referee, int unit) {
  for (const int passenger : Members(referee.Passengers(unit))) LeaveTable(referee, passenger);
  Insert(referee.edit().exited, unit);
  Destroy(referee, unit, Fate::kExited);
}

const Rule kUnitsRule(
    EventType{.kind = EventKind::kOrder,
              .fields = {{NamedField<Order>("order"), NamedField<Reason>("reason")}}},
    EventType{.kind = EventKind::kDestroyed, .fields = {{NamedField<Fate>("fate")}}});

}  // namespace ortona
