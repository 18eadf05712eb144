#include "env/rules/orders/turn.h"

#include "env/rules/artillery/drift.h"
#include "env/rules/artillery/tempo.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/missions/deployment.h"
#include "env/rules/missions/mission.h"
#include "env/rules/morale/morale.h"
#include "env/rules/orders/extra_orders.h"
#include "env/rules/orders/officers.h"

namespace ortona {
namespace {

void ForgetActivation(UnitState& now) {
  for (const Status status : {Status::kSnapped, Status::kTestPassed, Status::kCharging,
                              Status::kFacingFear, Status::kTurnedInPlace})
    now.Set(status, false);
}

// Forgets all that lasts for only one activation.
void ClearAway(Referee& referee) {
  State& state = referee.edit();
  if (state.actor != kNoUnit && state.units[state.actor].statuses != 0) {
    // An officer who has placed orders has yet to carry out his own.
    UnitState& actor = state.units[state.actor];
    if (actor.Is(Status::kOrderPlaced)) {
      state.actor = kNoUnit;
    } else {
      ForgetActivation(actor);
    }
  }
  EndActivation(referee);
  state.move = {};
  state.shooting = {};
  state.ruling = {};
}

void EndTurn(Referee& referee) {
  State& state = referee.edit();
  if (state.phase == Phase::kOrders) {
    for (const OnClose& hook : Rule::book().on_close) hook.run(referee);
    if (IsDecided(referee) || IsLastTurn(referee)) return EndGame(referee);
    ReportScore(referee);
  }
  state.phase = Phase::kEndOfTurn;
  for (const OnTurnEnd& hook : Rule::book().on_turn_end) hook.run(referee);
  for (const int id : Members(state.in_play)) {
    // Damage may have cost it an order that was placed.
    ForgetActivation(state.units[id]);
    Order& order = state.units[id].order;
    if (referee.IsOnTable(referee.BearerOf(id)) &&
        (order == Order::kAmbush || order == Order::kDown)) {
      Insert(state.waiting, id);
    } else {
      order = Order::kNone;
    }
  }
  referee.Push({.kind = TaskKind::kNextTurn});
}

}  // namespace

static void ListBegin(const View&, const Task&, ActionList& options) {
  options.push_back(Say(Word::kBegin));
}

static void BeginGame(Referee& referee, const Task&, Action) {
  if (referee.state().activations > 0) return;  // It goes on after a correction.
  for (const int id : Members(referee.state().on_table)) {
    const Piece piece = referee.piece(id);
    referee.Report(EventKind::kDeploy, id, kNoUnit, piece.now.spot);
    if (piece.unit.has_facing) referee.Report(EventKind::kFace, id, kNoUnit, piece.now.facing);
  }
  for (const int id : Members(referee.state().in_play & ~referee.state().on_table)) {
    if (referee.IsAboard(id)) referee.Report(EventKind::kBoard, id, referee.piece(id).now.carrier);
  }
  BeginSetUp(referee);
}

void DrawNextDie(Referee& referee) {
  State& state = referee.edit();
  ClearAway(referee);
  if (IsDecided(referee)) return EndGame(referee);
  if (AsksForNextOrder(referee)) return;
  if (state.waiting == 0) {
    const bool closes = state.phase == Phase::kOrders && HasLastActions(referee.game());
    return closes ? referee.Push({.kind = TaskKind::kClosing}) : EndTurn(referee);
  }

  const Side side = referee.Draw(Count(state.waiting & AllOf(0)), Count(state.waiting & AllOf(1)));
  ++state.activations;
  referee.Report(EventKind::kDraw, kNoUnit, kNoUnit, side);
  referee.Push({.kind = state.phase == Phase::kDeployment ? TaskKind::kDeployUnit : TaskKind::kUnit,
                .side = static_cast<uint8_t>(side)});
}

static void CloseTurn(Referee& referee, const Task& task) {
  ClearAway(referee);
  if (IsDecided(referee)) return EndGame(referee);
  const UnitSet left = referee.state().on_table & ~FirstN<UnitSet>(task.amount);
  if (left == 0) return EndTurn(referee);
  referee.Push({.kind = TaskKind::kClosing, .amount = static_cast<uint8_t>(Lowest(left) + 1)});
  OfferLastActions(referee, Lowest(left));
}

static void KeepOrder(Referee& referee, const Task& task, Action answer) {
  Erase(referee.edit().waiting, task.unit);
  Order& order = referee.edit(task.unit).order;
  if (answer == Say(Word::kNo)) {
    order = Order::kNone;
    return;
  }
  referee.Report(EventKind::kOrder, task.unit, kNoUnit, order, Reason::kKept);
  GainAim(referee, task.unit, order);
  if (order == Order::kDown)
    ShedPins(referee, task.unit,
             referee.Sum(Purpose::kRally, task.unit, referee.rules().pins.shed_by_staying_down));
}

static void NextTurn(Referee& referee, const Task& task) {
  State& state = referee.edit();
  if (state.waiting != 0) {
    referee.Push(task);
    return referee.Push(TaskKind::kKeepOrder, Lowest(state.waiting));
  }
  ++state.turn;
  state.phase = Phase::kOrders;
  state.rolls = {};
  for (const int id : Members(referee.game().units())) state.units[id].rolls = {};
  for (const int id : Members(state.in_play & referee.game().combatants())) {
    if (state.units[id].order == Order::kNone) Insert(state.waiting, id);
  }
  referee.Report(EventKind::kTurn, kNoUnit, kNoUnit, state.turn);
  for (const OnTurnStart& hook : Rule::book().on_turn_start) hook.run(referee);
}

const Rule kTurnRule(
    Choice{.kind = TaskKind::kBegin,
           .operands = Operands::kNone,
           .list = ListBegin,
           .apply = BeginGame,
           .question = "Begin the game."},
    Choice{.kind = TaskKind::kKeepOrder,
           .list = ListNoOrYes,
           .apply = KeepOrder,
           .question = "Does {unit} keep its {order} order for the next turn?",
           .labels = {{{Word::kYes, "Keep it"}, {Word::kNo, "Return the die"}}},
           .safe_answer = Word::kNo,
           .standing = {"Stay Down or in Ambush", Word::kYes, Word::kNo}},
    Procedure{.kind = TaskKind::kClosing, .operands = Operands::kNone, .run = CloseTurn},
    Procedure{.kind = TaskKind::kNextTurn, .operands = Operands::kNone, .run = NextTurn},
    EventType{.kind = EventKind::kTurn, .fields = {{{"turn"}}}, .sentence = "Turn {turn}"},
    EventType{.kind = EventKind::kDraw, .fields = {{{"side", FieldType::kSide}}}});

}  // namespace ortona
