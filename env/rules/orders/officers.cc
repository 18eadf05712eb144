#include "env/rules/orders/officers.h"

#include "env/rules/artillery/tempo.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/footprints.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/morale.h"
#include "env/rules/movement/reasons.h"
#include "env/rules/orders/orders.h"
#include "env/rules/orders/reasons.h"

namespace ortona {
namespace {

bool HasExtraOrders(const Game& game) {
  for (const int id : Members(game.commanders())) {
    if (game.unit(id).command.orders > 0) return true;
  }
  return false;
}

bool PlacesOrders(const Game& game) {
  return HasExtraOrders(game) || AnyoneHas<Perk::kLeadsCharge>(game);
}

UnitSet UnitsWithOrdersPlaced(const View& view, UnitSet among) {
  UnitSet placed = 0;
  for (const int id : Members(among & view.state().in_play))
    placed |= static_cast<UnitSet>(view.state().units[id].Is(Status::kOrderPlaced)) << id;
  return placed;
}

}  // namespace

UnitSet UnitsToSnap(const View& view, const Piece& officer) {
  const Leadership& command = officer.unit.command;
  if (command.orders <= 0 || !view.IsOnTable(officer.id)) return 0;
  // One who had his own order from an officer passes it only down. So does a command vehicle.
  const bool is_junior = officer.now.Is(Status::kSnapped) || officer.unit.IsVehicle();
  UnitSet units = 0;
  for (const int id : Members(UnitsFreeToAct(view, officer.side()) & view.state().on_table)) {
    const Piece piece = view.piece(id);
    if (is_junior && piece.unit.command.orders > 0 && piece.unit.rank >= officer.unit.rank)
      continue;
    if (Leads(officer, piece) && IsInRangeOf(view, officer, piece, command.range))
      Insert(units, id);
  }
  return units;
}

bool SnapsToAction(Referee& referee, int unit) {
  const Piece officer = referee.piece(unit);
  if (officer.now.order == Order::kDown || UnitsToSnap(referee, officer) == 0) return false;
  referee.Push(TaskKind::kSnap, unit, kNoUnit, officer.unit.command.orders);
  return true;
}

void PlaceOrder(Referee& referee, int officer, int unit, Order order) {
  Erase(referee.edit().waiting, unit);
  UnitState& now = referee.edit(unit);
  now.order = order;
  now.Set(Status::kOrderPlaced);
  now.Set(Status::kSnapped);
  referee.Report(EventKind::kSnap, officer, unit, order);
}

bool AsksForNextOrder(Referee& referee) {
  if ((referee.game().commanders() | referee.game().with(Perk::kLeadsCharge)) == 0) return false;
  const UnitSet placed = UnitsWithOrdersPlaced(referee, ~referee.state().waiting);
  if (placed == 0) return false;
  ++referee.edit().activations;
  referee.Push(
      {.kind = TaskKind::kNextOrder, .side = static_cast<uint8_t>(SideOf(Lowest(placed)))});
  return true;
}

static void ListUnitsToSnap(const View& view, const Task& task, ActionList& options) {
  options.push_back(Say(Word::kNo));
  if (task.amount > 0) ListUnits(task.side, UnitsToSnap(view, view.piece(task.unit)), options);
}

static std::string WhyNotSnap(const View& view, const Task& task, Action action) {
  if (IsWord(action)) return "";
  const Piece officer = view.piece(task.unit);
  const Piece piece = view.piece(ToUnit(task.side, action));
  if (!Has(UnitsFreeToAct(view, task.side), piece.id)) return WhyNotUnit(view, task, action);
  if (!view.IsOnTable(piece.id)) return "It is not on the table.";
  if (!IsInRangeOf(view, officer, piece, officer.unit.command.range))
    return "It is beyond this leader's range of " + InInches(officer.unit.command.range) + ".";
  return "It does not take orders from this leader.";
}

static void Snap(Referee& referee, const Task& task, Action answer) {
  UnitState& officer = referee.edit(task.unit);
  if (IsWord(answer)) {
    if (!officer.Is(Status::kOrderPlaced)) CarryOut(referee, task.unit);
    return;
  }
  officer.Set(Status::kOrderPlaced);
  officer.Set(Status::kTestPassed);
  const UnitId unit = ToUnit(task.side, answer);
  Erase(referee.edit().waiting, unit);
  referee.Push(TaskKind::kSnap, task.unit, kNoUnit, task.amount - 1);
  referee.Push(TaskKind::kPlaceOrder, unit, task.unit);
}

static void ChooseOrderToPlace(Referee& referee, const Task& task, Action order) {
  PlaceOrder(referee, task.target, task.unit, ToOrder(order));
}

static void ListPlacedOrders(const View& view, const Task& task, ActionList& options) {
  ListUnits(task.side, UnitsWithOrdersPlaced(view, AllOf(task.side)), options);
}

static void BeginPlacedOrder(Referee& referee, const Task& task, Action answer) {
  const UnitId unit = ToUnit(task.side, answer);
  UnitState& now = referee.edit(unit);
  // Those who are swept into a charge have passed no test, but need none.
  const bool is_new =
      !now.Is(Status::kTestPassed) || (now.Is(Status::kCharging) && now.Is(Status::kSnapped));
  const StatusSet kept = now.statuses & (Only<StatusSet>(Index(Status::kTestPassed)) |
                                         Only<StatusSet>(Index(Status::kCharging)));
  SetOrder(referee, unit, now.order, is_new ? Reason::kGiven : Reason::kResumed);
  now.statuses |= kept;
  Activate(referee, unit);
}

const Rule kOfficersRule(
    Choice{.kind = TaskKind::kSnap,
           .takes = {.units = true},
           .list = ListUnitsToSnap,
           .apply = Snap,
           .question = "{unit} may give more orders: {amount} left. To whom?",
           .labels = {{{Word::kNo, "No more"}}},
           .why_not = WhyNotSnap,
           .safe_answer = Word::kNo,
           .standing = {"Give extra orders", std::nullopt, Word::kNo},
           .can_arise = HasExtraOrders},
    Choice{.kind = TaskKind::kPlaceOrder,
           .operands = Operands::kUnitAndTarget,
           .list = ListOrders,
           .apply = ChooseOrderToPlace,
           .question = "What order does {other} give {unit}?",
           .why_not = WhyNotOrder,
           .safe_answer = Word::kDown,
           .can_arise = HasExtraOrders},
    Choice{.kind = TaskKind::kNextOrder,
           .operands = Operands::kNone,
           .takes = {.units = true},
           .list = ListPlacedOrders,
           .apply = BeginPlacedOrder,
           .question = "Which unit carries out its order next?",
           .refusal = "It has no order waiting beside it.",
           .can_arise = PlacesOrders},
    StatusType{.kind = Status::kOrderPlaced, .label = "Yet to act", .can_arise = PlacesOrders},
    StatusType{.kind = Status::kTestPassed, .can_arise = PlacesOrders},
    StatusType{.kind = Status::kSnapped, .can_arise = PlacesOrders},
    EventType{.kind = EventKind::kSnap, .fields = {{NamedField<Order>("order")}}});

}  // namespace ortona
