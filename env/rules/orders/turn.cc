#include "env/rules/orders/turn.h"

#include "env/rules/artillery/barrage.h"
#include "env/rules/artillery/drift.h"
#include "env/rules/artillery/smoke.h"
#include "env/rules/kernel/handlers.h"
#include "env/rules/kernel/tempo.h"
#include "env/rules/kernel/tokens.h"
#include "env/rules/missions/mission.h"
#include "env/rules/morale/morale.h"

namespace ortona {
namespace {

bool IsLastTurn(Referee& referee) {
  const Mission& mission = referee.game().mission();
  const int turn = referee.state().turn;
  if (turn < mission.turns) return false;
  return turn >= mission.MostTurns() ||
         referee.Die(Purpose::kExtraTurn, kNoUnit) < referee.rules().mission.extra_turn;
}

void EndTurn(Referee& referee) {
  State& state = referee.edit();
  if (state.phase == Phase::kOrders) {
    if (IsLastTurn(referee)) return EndGame(referee);
    ReportScore(referee);
  }
  state.phase = Phase::kEndOfTurn;
  state.laid = state.tested = 0;
  state.dial = 0;
  state.may_set_up = 0;
  for (int index = state.num_tokens - 1; index >= 0; --index) {
    if (state.tokens[index].kind == TokenKind::kBlast) RemoveToken(state, index);
  }
  for (const int id : Members(state.in_play)) {
    state.units[id].lost_this_turn = 0;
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

void BeginGame(Referee& referee, const Task&) {
  if (referee.state().activations > 0) return;  // It goes on after a correction.
  for (const int id : Members(referee.state().on_table)) {
    const Piece piece = referee.piece(id);
    referee.Report(EventKind::kDeploy, id, kNoUnit, piece.now.spot);
    if (piece.unit.has_facing) referee.Report(EventKind::kFace, id, kNoUnit, piece.now.facing);
  }
  for (const int id : Members(referee.state().in_play & ~referee.state().on_table)) {
    if (referee.IsAboard(id)) referee.Report(EventKind::kBoard, id, referee.piece(id).now.carrier);
  }
}

void DrawNextDie(Referee& referee) {
  State& state = referee.edit();
  EndActivation(referee);
  state.move = {};
  state.shooting = {};
  if (IsWipedOut(referee, 0) || IsWipedOut(referee, 1)) return EndGame(referee);
  if (state.waiting == 0) return EndTurn(referee);

  const Side side = referee.Draw(Count(state.waiting & AllOf(0)), Count(state.waiting & AllOf(1)));
  ++state.activations;
  referee.Report(EventKind::kDraw, kNoUnit, kNoUnit, side);
  referee.Push({.kind = state.phase == Phase::kDeployment ? TaskKind::kDeployUnit : TaskKind::kUnit,
                .side = static_cast<uint8_t>(side)});
}

void ListWaitingUnits(const View& view, const Task& task, ActionList& options) {
  ListUnits(task.side, view.state().waiting & AllOf(task.side), options);
}

void ListUnitsFreeToAct(const View& view, const Task& task, ActionList& options) {
  ListUnits(task.side, UnitsFreeToAct(view, task.side), options);
}

void KeepOrder(Referee& referee, const Task& task, Action answer) {
  Erase(referee.edit().waiting, task.unit);
  Order& order = referee.edit(task.unit).order;
  if (answer == Say(Word::kNo)) {
    order = Order::kNone;
    return;
  }
  referee.Report(EventKind::kOrder, task.unit, kNoUnit, order, Reason::kKept);
  GainAim(referee, task.unit, order);
  if (order == Order::kDown)
    ShedPins(referee, task.unit, referee.rules().pins.shed_by_staying_down);
}

void NextTurn(Referee& referee, const Task& task) {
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
  if (referee.game().ordnance() != 0) referee.Push({.kind = TaskKind::kCommand});
  if (state.num_tokens == 0) return;
  StirClouds(referee);
  AwaitBarrages(referee);
}

}  // namespace ortona
