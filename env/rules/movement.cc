#include "env/rules/movement.h"

#include <algorithm>

#include "env/rules/ambush.h"
#include "env/rules/assault.h"
#include "env/rules/blast.h"
#include "env/rules/casualties.h"
#include "env/rules/destinations.h"
#include "env/rules/handlers.h"
#include "env/rules/orders.h"

namespace ortona {
namespace {

void Turn(Referee& referee, int unit, Facing facing) {
  referee.edit(unit).facing = facing;
  referee.Report(EventKind::kFace, unit, kNoUnit, facing);
}

// Damage stops a vehicle where it is.
bool IsHalted(const Piece& mover, Manner manner) {
  return mover.now.immobilised || (mover.now.order == Order::kDown && manner != Manner::kReverse);
}

std::optional<Point> NearestVisibleEnemy(const View& view, const Piece& piece, bool front_only) {
  const Point here = view.At(piece);
  std::optional<Point> nearest;
  for (const int id : Members(view.Enemies(piece))) {
    const Point there = view.At(id);
    if (nearest && SquaredDistance(here, there) >= SquaredDistance(here, *nearest)) continue;
    if (front_only && QuartersOff(piece.now.facing, there - here) != 0) continue;
    if (view.Look(piece.now.spot, view.piece(id).now.spot).visible()) nearest = there;
  }
  return nearest;
}

// The destination that gains most distance from the nearest visible enemy.
std::optional<SpotId> Retreat(const View& view, const Piece& piece, bool reversing) {
  const std::optional<Point> enemy = NearestVisibleEnemy(view, piece, reversing);
  if (!enemy) return std::nullopt;
  std::optional<SpotId> best;
  int farthest = SquaredDistance(view.At(piece), *enemy);
  Destinations(view, piece, reversing ? Order::kAdvance : Order::kRun).ForEach([&](SpotId spot) {
    const int distance = SquaredDistance(view.board().At(spot), *enemy);
    if (distance <= farthest || (reversing && !CanReverseTo(view, piece, spot))) return;
    farthest = distance;
    best = spot;
  });
  return best;
}

}  // namespace

void BeginMove(Referee& referee, int unit, Order order, SpotId to, Manner manner, UnitId enemy) {
  const Piece piece = referee.piece(unit);
  const bool enters = !referee.IsOnTable(unit);
  Move& move = referee.edit().move;
  move = {.from = enters ? to : piece.now.spot, .to = enemy == kNoUnit ? to : piece.now.spot};
  if (Ambushers(referee, piece) != 0) {
    const Route route = RouteTo(referee, piece, order, to, enemy);
    std::ranges::copy(route, move.route.begin());
    move.steps = static_cast<uint16_t>(route.size());
  }
  if (enemy == kNoUnit) referee.Report(EventKind::kMove, unit, kNoUnit, move.from, to, manner);
  if (piece.unit.IsVehicle() && to != move.from &&
      !(order == Order::kAdvance && CanReverseTo(referee, piece, to))) {
    const Facing heading = NearestFacing(referee.board().At(to) - referee.At(piece));
    if (heading != piece.now.facing) Turn(referee, unit, heading);
  }
  if (enters) referee.edit(unit).spot = to;
  Insert(referee.edit().on_table, unit);
  SpoilRanging(referee, unit);
  referee.Push(TaskKind::kMove, unit, kNoUnit, Index(manner));
}

void ContinueMove(Referee& referee, const Task& task) {
  const Piece mover = referee.piece(task.unit);
  if (IsHalted(mover, static_cast<Manner>(task.amount))) {
    return Displace(referee, task.unit, referee.At(mover), Manner::kHalt);
  }
  if (const std::optional<AmbushChance> ambush = NextAmbush(referee, mover)) {
    referee.Push(task);
    return OfferAmbush(referee, task.unit, *ambush);
  }
  referee.edit(task.unit).spot = referee.state().move.to;
}

void Shift(Referee& referee, int unit, SpotId to, Manner manner) {
  referee.Report(EventKind::kMove, unit, kNoUnit, referee.piece(unit).now.spot, to, manner);
  referee.edit(unit).spot = to;
  SpoilRanging(referee, unit);
}

void Displace(Referee& referee, int unit, Point from, Manner manner) {
  const std::optional<SpotId> spot = NearestFreeSpot(referee, referee.piece(unit), from);
  if (!spot) return Destroy(referee, unit, Fate::kWithdrawn);
  Shift(referee, unit, *spot, manner);
}

void BackAway(Referee& referee, int unit) {
  if (const std::optional<SpotId> to = Retreat(referee, referee.piece(unit), true)) {
    BeginMove(referee, unit, Order::kAdvance, *to, Manner::kReverse);
  }
}

bool Flee(Referee& referee, int unit) {
  const std::optional<SpotId> to = Retreat(referee, referee.piece(unit), false);
  if (!to) return false;
  SetOrder(referee, unit, Order::kRun, Reason::kFubar);
  BeginMove(referee, unit, Order::kRun, *to, Manner::kFlee);
  return true;
}

void ListDestinations(const View& view, const Task& task, ActionList& options) {
  const Piece piece = view.piece(task.unit);
  if (piece.now.order == Order::kRun) ListUnits(task.side, AssaultTargets(view, piece), options);
  Destinations(view, piece, piece.now.order).AppendTo(options);
}

void ChooseDestination(Referee& referee, const Task& task, Action destination) {
  if (IsUnit(destination)) return BeginAssault(referee, task.unit, ToUnit(task.side, destination));
  const Piece piece = referee.piece(task.unit);
  const Order order = piece.now.order;
  if (piece.unit.has_facing) {
    referee.Push(TaskKind::kFacing, task.unit, kNoUnit,
                 FinalFacings(referee, piece, order, ToSpot(destination)));
  }
  Manner manner = order == Order::kRun ? Manner::kRun : Manner::kAdvance;
  if (!referee.IsOnTable(task.unit)) manner = Manner::kEnter;
  BeginMove(referee, task.unit, order, ToSpot(destination), manner);
}

void ListFacings(const View& view, const Task& task, ActionList& options) {
  if (view.piece(task.unit).now.order == Order::kDown) return;
  for (const int facing : Members(task.amount)) options.push_back(Say(static_cast<Facing>(facing)));
}

void Face(Referee& referee, const Task& task, Action facing) {
  Turn(referee, task.unit, ToFacing(facing));
}

}  // namespace ortona
