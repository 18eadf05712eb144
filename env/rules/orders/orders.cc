#include "env/rules/orders/orders.h"

#include <algorithm>

#include "env/model/setting.h"
#include "env/rules/artillery/tempo.h"
#include "env/rules/buildings/barricades.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/arrivals.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"
#include "env/rules/morale/morale.h"
#include "env/rules/orders/charges.h"
#include "env/rules/orders/fear.h"
#include "env/rules/orders/moves.h"
#include "env/rules/orders/officers.h"
#include "env/rules/orders/reasons.h"
#include "env/rules/reactions/failed_orders.h"
#include "env/rules/shooting/shooting.h"

namespace ortona {
namespace {

// In place of the one for obeying. With no dice, a double one is like any other pass.
const DiceSetting kShedByDoubleOne("pins.shed_by_double_one", /*if_absent=*/{});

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

// Returns whether it must test afterwards, even with no pin left.
bool SteadyItself(Referee& referee, const Piece& piece) {
  const Effect* perk = piece.now.order == Order::kDown ? nullptr : MaySteadyItself(referee, piece);
  if (perk == nullptr) return false;
  if (referee.Die(Purpose::kNerve, piece.id) >= perk->amount) {
    referee.Report(EventKind::kSteadied, piece.id, kNoUnit);
    ShedPins(referee, piece.id, 1);
  }
  return HasPerk(piece, Perk::kTestsAfterShedding);
}

bool PassesAnyTest(Referee& referee, int unit) {
  const Piece piece = referee.piece(unit);
  const bool must_test = SteadyItself(referee, piece);
  const std::optional<int> modifier = TestToObey(referee, piece, piece.now.order);
  if (!modifier && !must_test) return true;
  const TestResult test = ChargesBlindly(piece)
                              ? TestResult{kDoubleOne, true}
                              : TakeOrderTest(referee, unit, modifier.value_or(0));
  if (!test.passed) return false;
  const DiceSum lucky = kShedByDoubleOne(referee.rules());
  const bool is_lucky = test.rolled == kDoubleOne && lucky.Max() > 0 && piece.now.pins > 0;
  ShedPins(
      referee, unit,
      is_lucky ? referee.Sum(Purpose::kRally, unit, lucky) : referee.rules().pins.shed_by_obeying);
  return true;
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
      return view.IsManned(piece) && !HasPerk(piece, Perk::kNonCombatant) &&
             std::ranges::any_of(piece.unit.arms, [&](const Arm& arm) {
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

std::optional<int> TestToObey(const View& view, const Piece& piece, Order order) {
  if (order == Order::kDown) return std::nullopt;
  if (!view.IsOnTable(piece.id) && !view.IsAboard(piece.id) && IsInReserve(view, piece))
    return ModifierToEnter(view, piece);
  if (piece.now.Is(Status::kCharging) && HasPerk(piece, Perk::kChargesUntested))
    return std::nullopt;
  const bool tests = piece.now.pins > 0 || HasPerk(piece, Perk::kAlwaysTests) ||
                     (order == Order::kAdvance && HasPerk(piece, Perk::kTestsToAdvance)) ||
                     FearedBy(view, piece) != 0;
  return tests ? std::optional(0) : std::nullopt;
}

std::optional<int> ValueToObey(const View& view, const Piece& piece, Order order) {
  const std::optional<int> modifier = TestToObey(view, piece, order);
  if (!modifier) return std::nullopt;
  UnitState ordered = piece.now;
  ordered.order = order;
  return TestValue(view, piece.As(ordered), Trigger::kOrderTest, *modifier);
}

const Effect* MaySteadyItself(const View& view, const Piece& piece) {
  const Effect* perk = FindPerk(piece, Perk::kShedsPin);
  if (perk == nullptr || piece.now.pins == 0 || !view.IsOnTable(piece.id)) return nullptr;
  for (const int id : Members(view.Enemies(piece))) {
    if (view.AreWithin(piece, view.piece(id), perk->distance)) return perk;
  }
  return nullptr;
}

void Activate(Referee& referee, int unit) {
  referee.edit().actor = static_cast<UnitId>(unit);
  const Piece piece = referee.piece(unit);
  if (MayBarricade(referee, piece)) referee.Push(TaskKind::kBarricade, unit);
  if (piece.now.Is(Status::kTestPassed)) return CarryOut(referee, unit);
  if (MayDeclareCharge(referee, piece)) return referee.Push(TaskKind::kDeclareCharge, unit);
  if (MayFaceFear(referee, piece)) return referee.Push(TaskKind::kFaceFear, unit);
  Obey(referee, unit);
}

void Obey(Referee& referee, int unit) {
  if (!PassesAnyTest(referee, unit)) return;
  LeadCharge(referee, unit);
  if (!SnapsToAction(referee, unit)) CarryOut(referee, unit);
}

void CarryOut(Referee& referee, int unit, bool is_extra) {
  const Piece piece = referee.piece(unit);
  const Order order = piece.now.order;
  if (!is_extra && Has(referee.game().with(Trigger::kActed), unit))
    referee.Push(TaskKind::kActed, unit);
  if (order == Order::kRally) {
    ShedPins(referee, unit, referee.Sum(Purpose::kRally, unit, referee.rules().pins.shed_by_rally));
  }
  for (const OnOrder& hook : Rule::book().on_order) hook.run(referee, unit, order);
  if (order == Order::kFire) BeginShooting(referee, unit);
  if (order == Order::kAdvance || order == Order::kRun) referee.Push(TaskKind::kDestination, unit);
  if (order == Order::kAdvance && piece.unit.type == UnitType::kCavalry &&
      HasPerk(piece, Perk::kMayDismount))
    referee.Push(TaskKind::kDismount, unit);
  OfferChoices(referee, Trigger::kOrdered, unit);
}

static void ChooseUnit(Referee& referee, const Task& task, Action unit) {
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

static void GiveOrder(Referee& referee, const Task& task, Action order) {
  SetOrder(referee, task.unit, ToOrder(order), Reason::kGiven);
  Activate(referee, task.unit);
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
                              .safe_answer = Word::kDown},
                       EventType{.kind = EventKind::kSteadied,
                                 .sentence = "With the enemy so near, {unit} steadies itself."});

}  // namespace ortona
