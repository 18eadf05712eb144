#include "env/rules/orders/orders.h"

#include <algorithm>

#include "env/rules/artillery/tempo.h"
#include "env/rules/buildings/barricades.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/arrivals.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"
#include "env/rules/morale/morale.h"
#include "env/rules/orders/moves.h"
#include "env/rules/orders/reasons.h"
#include "env/rules/reactions/failed_orders.h"
#include "env/rules/shooting/shooting.h"

namespace ortona {
namespace {

bool CanTakeOrderOffTable(const View& view, const Piece& piece, Order order) {
  const bool is_move = order == Order::kAdvance || order == Order::kRun;
  if (view.IsAboard(piece.id))
    return order == Order::kDown || (is_move && CanMove(view, piece, order));
  const auto can_enter = [&](Order move) {
    return MayEnter(view, piece) && !IsForbidden(view, piece, move) && CanMove(view, piece, move);
  };
  if (is_move) return can_enter(order);
  return order == Order::kDown &&
         (IsInReserve(view, piece) || !(can_enter(Order::kAdvance) || can_enter(Order::kRun)));
}

// The modifier on the test that `piece` takes, if it takes one.
std::optional<int> TestToObey(const View& view, const Piece& piece, Order order) {
  if (order == Order::kDown) return std::nullopt;
  if (!view.IsOnTable(piece.id) && !view.IsAboard(piece.id) && IsInReserve(view, piece)) {
    return ModifierToEnter(view, piece);
  }
  return piece.now.pins == 0 ? std::nullopt : std::optional(0);
}

void CarryOut(Referee& referee, int unit, Order order) {
  if (order == Order::kRally) {
    ShedPins(referee, unit, referee.Sum(Purpose::kRally, unit, referee.rules().pins.shed_by_rally));
  }
  for (const OnOrder& hook : Rule::book().on_order) hook.run(referee, unit, order);
  if (order == Order::kFire) BeginShooting(referee, unit);
  if (order == Order::kAdvance || order == Order::kRun) referee.Push(TaskKind::kDestination, unit);
}

}  // namespace

bool CanTakeOrder(const View& view, const Piece& piece, Order order) {
  if (IsForbidden(view, piece, order)) return false;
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
  return TestValue(view, piece, Trigger::kOrderTest, *modifier);
}

static void ChooseUnit(Referee& referee, const Task& task, Action unit) {
  const UnitId id = ToUnit(task.side, unit);
  Erase(referee.edit().waiting, id);
  referee.Push(TaskKind::kOrder, id);
}

static void ListOrders(const View& view, const Task& task, ActionList& options) {
  const Piece piece = view.piece(task.unit);
  for (int index = Index(Order::kFire); index < kCount<Order>; ++index) {
    const auto order = static_cast<Order>(index);
    if (CanTakeOrder(view, piece, order)) options.push_back(Say(order));
  }
}

static void GiveOrder(Referee& referee, const Task& task, Action order) {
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
  OfferChoices(referee, Trigger::kOrdered, task.unit);
}

static void ListUnitsFreeToAct(const View& view, const Task& task, ActionList& options) {
  ListUnits(task.side, UnitsFreeToAct(view, task.side), options);
}

const Rule kOrdersRule(Choice{.kind = TaskKind::kUnit,
                              .operands = Operands::kNone,
                              .takes = {.units = true},
                              .list = ListUnitsFreeToAct,
                              .apply = ChooseUnit,
                              .question = "Your die is drawn. Choose a unit.",
                              .why_not = WhyNotUnit},
                       Choice{.kind = TaskKind::kOrder,
                              .list = ListOrders,
                              .apply = GiveOrder,
                              .question = "What is the order for {unit}?",
                              .why_not = WhyNotOrder,
                              .safe_answer = Word::kDown});

}  // namespace ortona
