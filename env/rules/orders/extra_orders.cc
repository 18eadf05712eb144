#include "env/rules/orders/extra_orders.h"

#include "env/model/setting.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"
#include "env/rules/orders/orders.h"
#include "env/rules/orders/reasons.h"
#include "env/rules/shooting/shooting.h"

namespace ortona {
namespace {

constexpr int kNoLateFire = 7;
const NumberSetting kLateFire("ambush.late_fire", {1, kNoLateFire}, /*if_absent=*/kNoLateFire);

bool HasLateFire(const Game& game) { return kLateFire(game.rules()) < kNoLateFire; }

// It takes no test.
void ActOutOfTurn(Referee& referee, int unit, Order order) {
  State& state = referee.edit();
  state.move = {};
  state.shooting = {};
  state.actor = static_cast<UnitId>(unit);
  for (const Status status : {Status::kFacingFear, Status::kTurnedInPlace})
    state.units[unit].Set(status, false);
  SetOrder(referee, unit, order, Reason::kAbility);
}

}  // namespace

int ScoreToFireLate(const Ruleset& rules) { return kLateFire(rules); }

bool HasLastActions(const Game& game) {
  return HasLateFire(game) || game.with(Trigger::kTurnEnd) != 0;
}

void OfferLastActions(Referee& referee, int unit) {
  if (HasLateFire(referee.game()) && referee.piece(unit).now.order == Order::kAmbush)
    referee.Push(TaskKind::kLateFire, unit);
  OfferChoices(referee, Trigger::kTurnEnd, unit);
}

static void ListLateFire(const View& view, const Task& task, ActionList& options) {
  const Piece piece = view.piece(task.unit);
  if (piece.now.order == Order::kAmbush && HasTarget(view, piece)) ListNoOrYes(view, task, options);
}

static void FireLate(Referee& referee, const Task& task) {
  const bool fires = referee.Die(Purpose::kLateFire, task.unit) >= kLateFire(referee.rules());
  referee.Report(EventKind::kLateFire, task.unit, kNoUnit, fires);
  referee.edit(task.unit).order = Order::kFire;  // Either way, its die goes back.
  if (!fires) return;
  ActOutOfTurn(referee, task.unit, Order::kFire);
  BeginShooting(referee, task.unit);
}

static void OfferAfterOrder(Referee& referee, const Task& task) {
  OfferChoices(referee, Trigger::kActed, task.unit);
}

static void ListExtraOrders(const View& view, const Task& task, ActionList& options) {
  if (!view.IsOnTable(task.unit)) return;
  UnitState free = view.piece(task.unit).now;
  free.order = Order::kNone;
  free.Set(Status::kCharging, false);
  for (int index = Index(Order::kFire); index < kCount<Order>; ++index) {
    const auto order = static_cast<Order>(index);
    if (Has(task.amount, index) && CanTakeOrder(view, view.piece(task.unit).As(free), order))
      options.push_back(Say(order));
  }
  options.push_back(Say(Word::kNo));
}

static std::string WhyNotExtraOrder(const View& view, const Task& task, Action action) {
  const bool is_order = action >= Say(Order::kFire) && action <= Say(Order::kDown);
  return is_order && !Has(task.amount, action) ? "The special rule does not give that order."
                                               : WhyNotOrder(view, task, action);
}

static void TakeExtraOrder(Referee& referee, const Task& task, Action order) {
  if (order == Say(Word::kNo)) return;
  referee.Report(EventKind::kExtraOrder, task.unit, kNoUnit);
  ActOutOfTurn(referee, task.unit, ToOrder(order));
  CarryOut(referee, task.unit, /*is_extra=*/true);
}

const Rule kExtraOrdersRule(
    Choice{.kind = TaskKind::kLateFire,
           .list = ListLateFire,
           .apply = IfYes<FireLate>,
           .question = "The turn is ending. Does {unit} try to shoot, and give up its Ambush?",
           .labels = {{{Word::kYes, "Try"}, {Word::kNo, "Wait"}}},
           .safe_answer = Word::kNo,
           .standing = {"Fire late from Ambush", Word::kYes, Word::kNo},
           .can_arise = HasLateFire},
    Choice{.kind = TaskKind::kExtraOrder,
           .list = ListExtraOrders,
           .apply = TakeExtraOrder,
           .question = "A special rule lets {unit} act again. What does it do?",
           .labels = {{{Word::kNo, "Nothing"}}},
           .why_not = WhyNotExtraOrder,
           .safe_answer = Word::kNo,
           .can_arise = [](const Game&) { return false; },
           .can_be_offered = true,
           .takes_orders = true},
    Procedure{.kind = TaskKind::kActed, .run = OfferAfterOrder},
    EventType{.kind = EventKind::kLateFire, .fields = {{{"fires", FieldType::kFlag}}}},
    EventType{.kind = EventKind::kExtraOrder, .sentence = "A special rule lets {unit} act again."});

}  // namespace ortona
