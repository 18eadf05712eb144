#include "env/rules/movement/movement.h"

#include <algorithm>

#include "env/rules/assault/assault.h"
#include "env/rules/buildings/barricades.h"
#include "env/rules/kernel/handlers.h"
#include "env/rules/kernel/tempo.h"
#include "env/rules/missions/mission.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/movement/steering.h"
#include "env/rules/movement/transports.h"
#include "env/rules/orders/orders.h"
#include "env/rules/reactions/ambush.h"
#include "env/rules/shooting/blast.h"
#include "env/rules/shooting/breaches.h"
#include "env/rules/shooting/shooting.h"

namespace ortona {
namespace {

void Turn(Referee& referee, int unit, Facing facing) {
  referee.edit(unit).facing = facing;
  referee.Report(EventKind::kFace, unit, kNoUnit, facing);
}

void Steer(Referee& referee, int unit, Order order, SpotId to) {
  const Facing heading = Heading(referee, referee.piece(unit), order, to);
  if (heading != referee.piece(unit).now.facing) Turn(referee, unit, heading);
}

void ReportGroups(Referee& referee, int unit) {
  if (!Has(referee.state().split, unit)) return;
  for (const Group& group : referee.GroupsOf(referee.piece(unit)))
    referee.Report(EventKind::kGroup, unit, kNoUnit, group.spot, Count(group.figures));
}

void SetOff(Referee& referee, int unit, SpotId from, const Route& route, const Placement& ends,
            Manner manner) {
  Move& move = referee.edit().move;
  const int16_t hole = move.hole;
  move = MoveAlong(referee.piece(unit), from, route, ends);
  move.hole = hole;
  SpoilRanging(referee, unit);
  referee.Push(TaskKind::kMove, unit, kNoUnit, Index(manner));
}

// Leaves each figure where it has got to. Failing that, gathers them as near as can be.
void ComeToRest(Referee& referee, int unit) {
  const Piece piece = referee.piece(unit);
  const Occupancy occupancy(referee, piece);
  const Placement reached = PlacementOf(referee, piece);
  if (referee.IsSplit(piece) && occupancy.Fits(reached) &&
      IsInFormation(referee, piece.now.figures, reached))
    return Shift(referee, unit, reached, Manner::kHalt);
  if (const std::optional<Placement> here = occupancy.Lodge(piece.now.spot))
    return Shift(referee, unit, *here, Manner::kHalt);
  Displace(referee, unit, referee.At(piece), Manner::kHalt);
}

void Arrive(Referee& referee, int unit, Manner manner) {
  Move& move = referee.edit().move;
  const Piece piece = referee.piece(unit);
  Put(referee.game(), referee.edit(), unit, PlacementAtEnd(move));
  move.unit = kNoUnit;
  if (manner == Manner::kExit) return LeaveTable(referee, unit);
  if (manner == Manner::kBoard && Embark(referee, unit)) return;
  // An ambush may have wrecked the place, or driven someone else into it.
  if ((move.asked != 0 || manner == Manner::kBoard) &&
      !Occupancy(referee, piece).Fits(PlacementOf(referee, piece)))
    return ComeToRest(referee, unit);

  if (manner != Manner::kClose) ReportGroups(referee, unit);
}

void SpreadOut(Referee& referee, int unit) {
  const Piece piece = referee.piece(unit);
  const Placement before = PlacementOf(referee, piece);
  const Placement after = Occupancy(referee, piece).Spread().value_or(before);
  referee.Report(EventKind::kSpread, unit, kNoUnit);
  ClearBarricadesBetween(referee, unit, before, after);
  Put(referee.game(), referee.edit(), unit, after);
  SpoilRanging(referee, unit);
  CountActions(referee, unit, 1);
  ReportGroups(referee, unit);
}

}  // namespace

void BeginMove(Referee& referee, int unit, MoveMode mode, SpotId to, Manner manner) {
  const Piece piece = referee.piece(unit);
  SpotId from = referee.IsOnTable(unit) ? piece.now.spot : to;
  if (referee.IsAboard(unit)) from = referee.piece(piece.now.carrier).now.spot;
  const bool is_watched = Ambushers(referee, piece) != 0;
  const bool passes_rooms =
      referee.board().IsRoom(from) || referee.board().IsRoom(to) || referee.IsSplit(piece);
  std::optional<Journey> journey;
  if (is_watched || passes_rooms) journey = JourneyTo(referee, piece, mode, to, is_watched);
  if (!journey) {
    // It turns where it stands, or nobody cares how it gets there.
    const bool stays = referee.IsOnTable(unit) && to == piece.now.spot;
    journey = Journey{stays ? PlacementOf(referee, piece) : Placement::Together(to)};
    if (is_watched && !stays) journey->route.push_back({to, piece.now.figures});
    if (is_watched && stays) {
      for (const Group& group : referee.GroupsOf(piece)) {
        if (!journey->route.full()) journey->route.push_back(group);
      }
    }
  }

  if (referee.IsAboard(unit)) Dismount(referee, unit);
  referee.Report(EventKind::kMove, unit, kNoUnit, from, to, manner);
  Steer(referee, unit, mode.order, to);
  ClearBarricades(referee, unit, *journey);
  CountMovement(referee, unit, from, to);
  referee.edit(unit).spot = from;
  Insert(referee.edit().on_table, unit);
  SetOff(referee, unit, from, journey->route, journey->placement, manner);
}

void BeginCharge(Referee& referee, int unit, const Journey& charge) {
  const Piece piece = referee.piece(unit);
  Route route = charge.route;
  if (!route.empty()) route.pop_back();
  Steer(referee, unit, piece.now.order, charge.placement.spot);
  SetOff(referee, unit, piece.now.spot, route, PlacementOf(referee, piece), Manner::kClose);
}

void ContinueMove(Referee& referee, const Task& task) {
  if (referee.state().move.unit != task.unit) return;
  const Piece mover = referee.piece(task.unit);
  const auto manner = static_cast<Manner>(task.amount);
  // Damage stops a vehicle where it is.
  if (mover.now.immobilised || (mover.now.order == Order::kDown && manner != Manner::kReverse))
    return CutShort(referee, task.unit, Check::kStopped);
  if (const std::optional<AmbushChance> ambush = NextAmbush(referee, mover)) {
    referee.Push(task);
    return OfferAmbush(referee, task.unit, *ambush);
  }
  Arrive(referee, task.unit, manner);
}

void AfterMove(Referee& referee, const Task& task) {
  const Check check = referee.state().move.check;
  const bool may_shoot = check == Check::kHalted || (check == Check::kNone && task.amount == 0);
  if (may_shoot && referee.piece(task.unit).HasAdvanced()) BeginShooting(referee, task.unit);
}

void CutShort(Referee& referee, int unit, Check check) {
  Move& move = referee.edit().move;
  if (move.unit != unit) return;
  move.unit = kNoUnit;
  move.check = check;
  if (move.asked != 0) ComeToRest(referee, unit);
}

bool HasGoneBeyondAdvance(const View& view, const Piece& mover) {
  const Move& move = view.state().move;
  if (mover.HasAdvanced()) return false;
  if (move.hole >= 0) return true;
  if (move.asked == 0) return false;  // It is shot at where it starts.
  const auto passers = std::span(move.passers).first(move.step);
  const auto first = std::ranges::find_if(
      passers, [&](FigureSet figures) { return (figures & move.passers[move.step]) != 0; });
  if (first == passers.end()) return false;
  UnitState start = mover.now;
  start.spot = move.route[first - passers.begin()];
  return !JourneyTo(view, mover.As(start), {Order::kAdvance}, move.route[move.step]);
}

void Shift(Referee& referee, int unit, const Placement& placement, Manner manner) {
  const SpotId from = referee.piece(unit).now.spot;
  Put(referee.game(), referee.edit(), unit, placement);
  referee.Report(EventKind::kMove, unit, kNoUnit, from, referee.piece(unit).now.spot, manner);
  ReportGroups(referee, unit);
  SpoilRanging(referee, unit);
}

void Dash(Referee& referee, int unit, MoveMode mode, SpotId to, Manner manner) {
  const std::optional<Journey> journey = JourneyTo(referee, referee.piece(unit), mode, to);
  if (!journey) return;
  const Facing heading = Heading(referee, referee.piece(unit), mode.order, to);
  Shift(referee, unit, journey->placement, manner);
  if (heading != referee.piece(unit).now.facing) Turn(referee, unit, heading);
  ClearBarricades(referee, unit, *journey);
}

void Displace(Referee& referee, int unit, Point from, Manner manner) {
  Move& move = referee.edit().move;
  if (move.unit == unit) {
    move.unit = kNoUnit;
    move.check = Check::kStopped;
  }
  const std::optional<SpotId> spot = Occupancy(referee, referee.piece(unit)).NearestFreeSpot(from);
  if (!spot) return Destroy(referee, unit, Fate::kWithdrawn);
  Shift(referee, unit, Placement::Together(*spot), manner);
}

void MakeWay(Referee& referee, int unit, FigureSet figures) {
  const Piece piece = referee.piece(unit);
  const std::optional<Placement> joined = Occupancy(referee, piece).Rejoined(figures);
  if (!joined || referee.state().move.unit == unit)
    return Displace(referee, unit, referee.At(piece), Manner::kEvade);
  Shift(referee, unit, *joined, Manner::kEvade);
}

void ListMoves(const View& view, const Piece& piece, MoveMode mode, ActionList& options) {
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

void ListDestinations(const View& view, const Task& task, ActionList& options) {
  const Piece piece = view.piece(task.unit);
  ListMoves(view, piece, MoveModeOf(view, piece), options);
}

void ChooseDestination(Referee& referee, const Task& task, Action destination) {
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
                 FinalFacings(referee, piece, mode.order, ToSpot(destination)));
  }
  Manner manner = mode.order == Order::kRun ? Manner::kRun : Manner::kAdvance;
  if (!referee.IsOnTable(task.unit) && !referee.IsAboard(task.unit)) manner = Manner::kEnter;
  BeginMove(referee, task.unit, mode, ToSpot(destination), manner);
}

void ListFacings(const View& view, const Task& task, ActionList& options) {
  if (view.piece(task.unit).now.order == Order::kDown) return;
  for (const int facing : Members(task.amount)) options.push_back(Say(static_cast<Facing>(facing)));
}

void Face(Referee& referee, const Task& task, Action facing) {
  Turn(referee, task.unit, ToFacing(facing));
}

}  // namespace ortona
