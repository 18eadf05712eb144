#include "env/rules/kernel/units.h"

#include <algorithm>
#include <span>

#include "env/model/setting.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/placement.h"
#include "env/rules/kernel/route.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

const FlagSetting kRangingNeedsFire("ranging.needs_fire_orders", /*if_absent=*/false);
const LengthSetting kTargetMayShift("ranging.target_may_shift", {0, 24 * kInch}, /*if_absent=*/0);

bool LeavesWreck(const View& view, int unit, Fate fate) {
  return view.rules().wrecks && view.game().unit(unit).IsVehicle() && view.IsOnTable(unit) &&
         fate != Fate::kExited && fate != Fate::kWithdrawn && fate != Fate::kCutOff;
}

// Has the passengers of a transport that was just lost get out, once the stack allows.
void AbandonTransport(Referee& referee, int transport) {
  const auto pending = std::span(referee.state().pending).first(referee.state().depth);
  if (referee.Passengers(transport) != 0 &&
      std::ranges::count(pending, TaskKind::kUnload, &Task::kind) == 0)
    referee.Push({.kind = TaskKind::kUnload});
}

}  // namespace

void SetOrder(Referee& referee, int unit, Order order, Reason reason) {
  UnitState& now = referee.edit(unit);
  now.order = order;
  Erase(referee.edit().waiting, unit);
  referee.Report(EventKind::kOrder, unit, kNoUnit, order, reason);
  for (const Status status : {Status::kOrderPlaced, Status::kTestPassed, Status::kCharging})
    now.Set(status, false);
  if (now.ranged_on != kNoUnit && order != Order::kFire && kRangingNeedsFire(referee.rules()))
    ForgetRanging(now);
  const bool waits = order == Order::kDown && !referee.IsOnTable(unit);
  if (HasPerk(referee.piece(unit), Perk::kBicycles) && order != Order::kRun && !waits)
    PutOnFoot(referee, unit);
}

void ForgetRanging(UnitState& now) {
  now.ranged_on = kNoUnit;
  now.ranging = 0;
  for (const Status status : {Status::kOnTarget, Status::kSpotterDirects}) now.Set(status, false);
}

void SpoilRanging(Referee& referee, int unit, Length moved) {
  referee.edit(unit).aim = 0;
  for (const int id : Members(referee.game().units())) {
    UnitState& now = referee.edit(id);
    if (now.ranged_on == kNoUnit) continue;
    if (id == unit || (now.ranged_on == unit && moved >= kTargetMayShift(referee.rules())))
      ForgetRanging(now);
  }
}

void PutOnFoot(Referee& referee, int unit) {
  if (referee.piece(unit).now.Is(Status::kOnFoot)) return;
  referee.edit(unit).Set(Status::kOnFoot);
  referee.Report(EventKind::kOnFoot, unit, kNoUnit);
}

void ReplaceLeader(Referee& referee, int unit) {
  const Effect* perk = FindPerk(referee.piece(unit), Perk::kReplacesLeader);
  if (perk == nullptr) return;
  const bool is_replaced = referee.Die(Purpose::kNewLeader, unit) >= perk->amount;
  referee.edit(unit).Set(Status::kLeaderReplaced, is_replaced);
  referee.Report(EventKind::kNewLeader, unit, kNoUnit, is_replaced);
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
  const FigureSet ncos = referee.game().unit(unit).roles[Role::kNco];
  if ((dead & ncos) != 0 && (now.figures & ncos) == 0 && now.figures != 0)
    ReplaceLeader(referee, unit);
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
  if (LeavesWreck(referee, unit, fate)) {
    now.Set(Status::kWreck);
    Insert(state.wrecks, unit);
  }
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

static bool HasWrecks(const Game& game) { return game.rules().wrecks; }

const Rule kUnitsRule(
    StatusType{.kind = Status::kWreck, .can_arise = HasWrecks, .is_observed = false},
    StatusType{.kind = Status::kOnFoot,
               .label = "On foot",
               .can_arise = AnyoneHas<Perk::kMayDismount, Perk::kBicycles>},
    StatusType{.kind = Status::kLeaderReplaced,
               .label = "New leader",
               .can_arise = AnyoneHas<Perk::kReplacesLeader>},
    EventType{.kind = EventKind::kOnFoot, .sentence = "{unit} goes on foot from here."},
    EventType{.kind = EventKind::kNewLeader, .fields = {{{"replaced", FieldType::kFlag}}}},
    EventType{.kind = EventKind::kOrder,
              .fields = {{NamedField<Order>("order"), NamedField<Reason>("reason")}}},
    EventType{.kind = EventKind::kDestroyed, .fields = {{NamedField<Fate>("fate")}}});

}  // namespace ortona
