#include "env/rules/orders/orders.h"

#include <algorithm>

#include "env/rules/artillery/drift.h"
#include "env/rules/buildings/barricades.h"
#include "env/rules/morale/morale.h"
#include "env/rules/movement/movement.h"
#include "env/rules/movement/retreat.h"
#include "env/rules/orders/fubar.h"
#include "env/rules/shooting/shooting.h"

namespace ortona {
namespace {

bool MayEnter(const View& view, const Piece& piece) {
  return piece.unit.arrival != Arrival::kReserve ||
         view.state().turn >= view.rules().mission.reserve_turn;
}

bool CanTakeOrderOffTable(const View& view, const Piece& piece, Order order) {
  const bool is_move = order == Order::kAdvance || order == Order::kRun;
  if (view.IsAboard(piece.id))
    return order == Order::kDown || (is_move && CanMove(view, piece, order));
  const auto can_enter = [&](Order move) {
    return MayEnter(view, piece) && CanMove(view, piece, move);
  };
  if (is_move) return can_enter(order);
  return order == Order::kDown && (piece.unit.arrival == Arrival::kReserve ||
                                   !(can_enter(Order::kAdvance) || can_enter(Order::kRun)));
}

// The modifier on the test that `piece` takes, if it takes one.
std::optional<int> TestToObey(const View& view, const Piece& piece, Order order) {
  if (order == Order::kDown) return std::nullopt;
  if (!view.IsOnTable(piece.id) && !view.IsAboard(piece.id) &&
      piece.unit.arrival == Arrival::kReserve) {
    return view.rules().mission.reserve_test;
  }
  return piece.now.pins == 0 ? std::nullopt : std::optional(0);
}

void CarryOut(Referee& referee, int unit, Order order) {
  if (order == Order::kRally) {
    ShedPins(referee, unit, referee.Sum(Purpose::kRally, unit, referee.rules().pins.shed_by_rally));
  }
  GainAim(referee, unit, order);
  if (order == Order::kFire) BeginShooting(referee, unit);
  if (order == Order::kAdvance || order == Order::kRun) referee.Push(TaskKind::kDestination, unit);
}

}  // namespace

void SetOrder(Referee& referee, int unit, Order order, Reason reason) {
  referee.edit(unit).order = order;
  Erase(referee.edit().waiting, unit);
  referee.Report(EventKind::kOrder, unit, kNoUnit, order, reason);
}

bool CanTakeOrder(const View& view, const Piece& piece, Order order) {
  if (!view.IsOnTable(piece.id)) return CanTakeOrderOffTable(view, piece, order);
  switch (order) {
    case Order::kFire:
      return HasTarget(view, piece);
    case Order::kAdvance:
    case Order::kRun:
      return CanMove(view, piece, order);
    case Order::kAmbush:
      return view.IsManned(piece) && std::ranges::any_of(piece.unit.arms, [&](const Arm& arm) {
               return (arm.weapon.direct || arm.weapon.ordnance > 0) && piece.Carriers(arm) != 0;
             });
    case Order::kRally:
      return piece.now.pins > 0;
    case Order::kDown:
      return true;
    case Order::kNone:
      break;
  }
  return false;
}

std::optional<int> ValueToObey(const View& view, const Piece& piece, Order order) {
  const std::optional<int> modifier = TestToObey(view, piece, order);
  if (!modifier) return std::nullopt;
  return TestValue(view, piece, TraitRoll::kOrderTest, *modifier);
}

bool PassesOrderTest(Referee& referee, int unit, int modifier) {
  const auto [rolled, passed] = RollTest(referee, unit, TraitRoll::kOrderTest, modifier);
  if (passed && rolled != kDoubleSix) return true;
  if (rolled == kDoubleSix && referee.rules().fubar && referee.IsOnTable(unit)) {
    Fubar(referee, unit);
  } else {
    SetOrder(referee, unit, Order::kDown, Reason::kFailedTest);
    if (referee.game().unit(unit).IsVehicle() && referee.IsOnTable(unit)) BackAway(referee, unit);
  }
  return false;
}

void ChooseUnit(Referee& referee, const Task& task, Action unit) {
  const UnitId id = ToUnit(task.side, unit);
  Erase(referee.edit().waiting, id);
  referee.Push(TaskKind::kOrder, id);
}

void ListOrders(const View& view, const Task& task, ActionList& options) {
  const Piece piece = view.piece(task.unit);
  for (int index = Index(Order::kFire); index < kCount<Order>; ++index) {
    const auto order = static_cast<Order>(index);
    if (CanTakeOrder(view, piece, order)) options.push_back(Say(order));
  }
}

void GiveOrder(Referee& referee, const Task& task, Action order) {
  referee.edit().actor = task.unit;
  SetOrder(referee, task.unit, ToOrder(order), Reason::kGiven);
  if (MayBarricade(referee, referee.piece(task.unit)))
    referee.Push(TaskKind::kBarricade, task.unit);
  if (const std::optional<int> modifier =
          TestToObey(referee, referee.piece(task.unit), ToOrder(order))) {
    if (!PassesOrderTest(referee, task.unit, *modifier)) return;
    ShedPins(referee, task.unit, referee.rules().pins.shed_by_obeying);
  }
  CarryOut(referee, task.unit, ToOrder(order));
}

}  // namespace ortona
