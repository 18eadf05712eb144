#include "env/rules/movement/retreat.h"

#include <optional>

#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"
#include "env/rules/movement/movement.h"
#include "env/rules/movement/steering.h"

namespace ortona {
namespace {

// The nearest place of any enemy for which `counts(spot)` holds.
template <typename Counts>
std::optional<Point> NearestEnemy(const View& view, const Piece& piece, Counts counts) {
  const Point here = view.At(piece);
  std::optional<Point> nearest;
  for (const int id : Members(view.Enemies(piece))) {
    for (const Group& group : view.GroupsOf(view.piece(id))) {
      const Point there = view.board().At(group.spot);
      if (nearest && SquaredDistance(here, there) >= SquaredDistance(here, *nearest)) continue;
      if (counts(group.spot)) nearest = there;
    }
  }
  return nearest;
}

std::optional<Point> NearestEnemy(const View& view, const Piece& piece) {
  return NearestEnemy(view, piece, [](SpotId) { return true; });
}

std::optional<Point> NearestVisibleEnemy(const View& view, const Piece& piece, bool front_only) {
  return NearestEnemy(view, piece, [&](SpotId there) {
    return (!front_only ||
            QuartersOff(piece.now.facing, view.board().At(there) - view.At(piece)) == 0) &&
           view.FiguresWhere(piece, [&](SpotId here) { return view.IsVisible(here, there); }) != 0;
  });
}

// The one of `spots` that gains most distance from `enemy`.
std::optional<SpotId> Retreat(const View& view, const Piece& piece, Order order,
                              const SpotSet& spots, std::optional<Point> enemy) {
  if (!enemy) return std::nullopt;
  const bool reverses = piece.unit.IsVehicle() && order == Order::kAdvance;
  std::optional<SpotId> best;
  int farthest = SquaredDistance(view.At(piece), *enemy);
  spots.ForEach([&](SpotId spot) {
    const int distance = SquaredDistance(view.board().At(spot), *enemy);
    if (distance <= farthest || (reverses && !CanReverseTo(view, piece, spot))) return;
    farthest = distance;
    best = spot;
  });
  return best;
}

}  // namespace

SpotSet FallBackSpots(const View& view, const Piece& piece, Order order) {
  SpotSet spots = Destinations(view, piece, {order});
  spots.Erase(piece.now.spot);
  const std::optional<Point> nearest = NearestEnemy(view, piece);
  if (!nearest) return spots;
  const int gap = SquaredDistance(view.At(piece), *nearest);
  for (const int id : Members(view.Enemies(piece))) {
    for (const Group& group : view.GroupsOf(view.piece(id))) {
      spots.ForEach([&](SpotId spot) {
        if (SquaredDistance(view.board().At(spot), view.board().At(group.spot)) < gap)
          spots.Erase(spot);
      });
    }
  }
  return spots;
}

void BackAway(Referee& referee, int unit) {
  const Piece piece = referee.piece(unit);
  if (const auto to =
          Retreat(referee, piece, Order::kAdvance, Destinations(referee, piece, {Order::kAdvance}),
                  NearestVisibleEnemy(referee, piece, true)))
    BeginMove(referee, unit, {Order::kAdvance}, *to, Manner::kReverse);
}

bool Flee(Referee& referee, int unit) {
  const Piece piece = referee.piece(unit);
  const auto to = Retreat(referee, piece, Order::kRun, Destinations(referee, piece, {Order::kRun}),
                          NearestVisibleEnemy(referee, piece, false));
  if (!to) return false;
  SetOrder(referee, unit, Order::kRun, Reason::kFubar);
  BeginMove(referee, unit, {Order::kRun}, *to, Manner::kFlee);
  return true;
}

void FallBack(Referee& referee, int unit, Order order) {
  CutShort(referee, unit, Check::kStopped);
  if (!referee.IsOnTable(unit)) return;
  const Piece piece = referee.piece(unit);
  const auto to = Retreat(referee, piece, order, FallBackSpots(referee, piece, order),
                          NearestEnemy(referee, piece));
  // Rough ground lets nobody Run, but they get as far as they can.
  if (!to && order == Order::kRun) return FallBack(referee, unit, Order::kAdvance);
  if (!to) return;
  referee.Report(EventKind::kFallBack, unit, kNoUnit);
  Dash(referee, unit, {order}, *to, Manner::kFallBack);
}

const Rule kRetreatRule(EventType{.kind = EventKind::kFallBack, .sentence = "{unit} falls back."});

}  // namespace ortona
