#include "env/rules/orders/moves.h"

#include "env/rules/assault/assault.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/movement/movement.h"
#include "env/rules/movement/steering.h"
#include "env/rules/movement/transports.h"
#include "env/rules/orders/charges.h"
#include "env/rules/orders/reasons.h"
#include "env/rules/shooting/breaches.h"
#include "env/rules/shooting/shooting.h"

namespace ortona {

void ListMoves(const View& view, const Piece& piece, MoveMode mode, ActionList& options) {
  if (piece.now.Is(Status::kCharging)) return ListCharges(view, piece, options);
  const bool has_holed = mode.hole >= 0;
  const bool runs = mode.order == Order::kRun && !has_holed;
  if (!has_holed && view.IsOnTable(piece.id)) {
    if (view.IsInside(piece) && Occupancy(view, piece).Spread())
      options.push_back(Say(Word::kSpread));
    if (WayOff(view, piece, mode.order)) options.push_back(Say(Word::kExit));
  }
  if (runs) ListUnits(piece.side(), TransportsToBoard(view, piece), options);
  ListUnits(piece.side(), AssaultTargets(view, piece, mode), options);
  SpotSet spots = Destinations(view, piece, mode);
  if (has_holed) spots.Insert(piece.now.spot);
  ListSpots(spots, options);
  if (runs) ListMouseHoles(view, piece, options);
}

bool CanMove(const View& view, const Piece& piece, Order order) {
  if (HasPlainMove(view, piece, order)) return true;
  ActionList options;
  ListMoves(view, piece, {order}, options);
  return !options.empty();
}

static void ListDestinations(const View& view, const Task& task, ActionList& options) {
  const Piece piece = view.piece(task.unit);
  ListMoves(view, piece, MoveModeOf(view, piece), options);
}

static void ChooseDestination(Referee& referee, const Task& task, Action destination) {
  const Piece piece = referee.piece(task.unit);
  const MoveMode mode = MoveModeOf(referee, piece);
  if (IsOpening(referee.board(), destination))
    return MouseHole(referee, task.unit, ToOpening(referee.board(), destination));
  const UnitId other = IsUnit(destination) ? ToUnit(task.side, destination) : kNoUnit;
  const bool assaults = other != kNoUnit && SideOf(other) != task.side;
  referee.Push(TaskKind::kAfterMove, task.unit, kNoUnit, assaults ? 1 : 0);
  if (assaults) return BeginAssault(referee, task.unit, other);
  if (other != kNoUnit)
    return BeginMove(referee, task.unit, mode, referee.piece(other).now.spot, Manner::kBoard);
  if (destination == Say(Word::kSpread)) return SpreadOut(referee, task.unit);
  if (destination == Say(Word::kExit)) {
    return BeginMove(referee, task.unit, mode,
                     WayOff(referee, piece, mode.order).value_or(piece.now.spot), Manner::kExit);
  }
  if (piece.unit.has_facing) {
    referee.Push(TaskKind::kFacing, task.unit, kNoUnit,
                 FacingsAt(referee, piece, mode, ToSpot(destination)));
  }
  Manner manner = mode.order == Order::kRun ? Manner::kRun : Manner::kAdvance;
  if (!referee.IsOnTable(task.unit) && !referee.IsAboard(task.unit)) manner = Manner::kEnter;
  BeginMove(referee, task.unit, mode, ToSpot(destination), manner);
}

static void AfterMove(Referee& referee, const Task& task) {
  const Check check = referee.state().move.check;
  const bool may_shoot = check == Check::kHalted || (check == Check::kNone && task.amount == 0);
  if (may_shoot && referee.piece(task.unit).HasAdvanced()) BeginShooting(referee, task.unit);
}

const Rule kMovesRule(Choice{.kind = TaskKind::kDestination,
                             .takes = {.units = true, .spots = true, .openings = true},
                             .list = ListDestinations,
                             .apply = ChooseDestination,
                             .question = "Where does {unit} go?",
                             .why_not = WhyNotDestination},
                      Procedure{.kind = TaskKind::kAfterMove, .run = AfterMove});

}  // namespace ortona
