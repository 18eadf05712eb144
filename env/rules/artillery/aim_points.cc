#include "env/rules/artillery/aim_points.h"

#include "env/rules/kernel/footprints.h"
#include "env/rules/shooting/shot.h"

namespace ortona {
namespace {

// Calls `each(run)` for the lattice spots that `Covers` holds for, in rising
// order. Stops once that returns true, and returns whether it did.
template <typename Visit>
bool VisitCovered(const View& view, const Piece& firer, const FieldOfFire& field, Visit each) {
  // Other arcs are rare, and are tried a spot at a time.
  const auto visit = [&](Run run) {
    if (field.arcs == kAllRound || field.arcs == kFrontArc) return each(run);
    for (int spot = run.first; spot < run.end; ++spot) {
      if (Covers(view, firer, field, view.board().At(spot)) && each(Run{spot, spot + 1}))
        return true;
    }
    return false;
  };
  const Lattice& lattice = view.board().lattice();
  const Point from = view.At(firer);
  const Point ahead = Direction(firer.now.facing);
  // The front quarter is where both of these have no negative product with the bearing.
  const std::array<Point, 2> edges = {Point{ahead.x + ahead.y, ahead.y - ahead.x},
                                      Point{ahead.x - ahead.y, ahead.y + ahead.x}};
  const Run rows = lattice.Rows(from.y - field.most, from.y + field.most);
  for (int row = rows.first; row < rows.end; ++row) {
    const Length north = lattice.Y(row) - from.y;
    Length east = Root(field.most * field.most - north * north);
    Length west = -east;
    for (const Point edge : std::span(edges).first(field.arcs == kFrontArc ? 2 : 0)) {
      if (edge.x > 0) west = std::max(west, -edge.y * north);
      if (edge.x < 0) east = std::min(east, edge.y * north);
      if (edge.x == 0 && edge.y * north < 0) east = -2 * field.most - 1;
    }
    if (west > east) continue;
    if (const int short_by = field.least * field.least - north * north; short_by > 0) {
      const Length gap = Root(short_by - 1) + 1;
      if (visit(lattice.Spots(row, from.x + west, from.x + std::min(east, -gap)))) return true;
      west = std::max(west, gap);
    }
    if (visit(lattice.Spots(row, from.x + west, from.x + east))) return true;
  }
  return false;
}

// Whether the firer, or one of its spotters, can see a spot.
class Watch {
 public:
  Watch(const View& view, const Piece& firer, const FieldOfFire& field)
      : view_(view), firer_(firer), field_(field) {}

  bool Sees(int spot) const {
    if (view_.IsVisible(firer_.now.spot, spot))
      return !field_.needs_lane || HasLane(view_, firer_, spot);
    for (const int id : Members(field_.spotters)) {
      if (view_.IsVisible(view_.state().units[id].spot, spot)) return true;
    }
    return false;
  }

  SpotSet Seen(SpotSet spots) const {
    SpotSet seen = spots;
    view_.KeepVisible(firer_.now.spot, seen);
    spots.Remove(seen);
    if (field_.needs_lane) {
      seen.ForEach([&](SpotId spot) {
        if (!HasLane(view_, firer_, spot)) seen.Erase(spot);
      });
    }
    for (const int id : Members(field_.spotters)) {
      SpotSet spotted = spots;
      view_.KeepVisible(view_.state().units[id].spot, spotted);
      seen.Add(spotted);
    }
    return seen;
  }

 private:
  View view_;
  Piece firer_;
  FieldOfFire field_;
};

}  // namespace

bool Covers(const View& view, const Piece& firer, const FieldOfFire& field, Point point) {
  const Point bearing = point - view.At(firer);
  const int squared = Dot(bearing, bearing);
  return squared >= field.least * field.least && squared <= field.most * field.most &&
         (field.arcs & ArcOf(firer.now.facing, bearing)) != 0;
}

bool HasLane(const View& view, const Piece& firer, SpotId spot) {
  return view.board().spot(spot).is_high ||
         FriendInTheWay(view, firer, view.board().At(spot)) == kNoUnit;
}

bool CanAimAt(const View& view, const Piece& firer, const FieldOfFire& field, SpotId spot) {
  const Board& board = view.board();
  if (!Covers(view, firer, field, board.At(spot))) return false;
  if (board.IsRoom(spot) && Has(view.state().terrain.ruined, board.spot(spot).building))
    return false;
  return !field.needs_sight || Watch(view, firer, field).Sees(spot);
}

bool HasAimPoint(const View& view, const Piece& firer, const FieldOfFire& field) {
  const Board& board = view.board();
  const Point likely =
      view.At(firer) + Toward(firer.now.facing, field.least + board.lattice().spacing);
  if (CanAimAt(view, firer, field, board.NearestLatticeSpot(likely))) return true;
  const Watch watch(view, firer, field);
  const auto has_one = [&](Run run) {
    for (int spot = run.first; spot < run.end; ++spot) {
      if (!field.needs_sight || watch.Sees(spot)) return true;
    }
    return false;
  };
  if (VisitCovered(view, firer, field, has_one)) return true;
  for (int room = board.first_room(); field.needs_sight && room < board.num_spots(); ++room) {
    if (CanAimAt(view, firer, field, room)) return true;
  }
  return false;
}

void ListAimPoints(const View& view, const Piece& firer, const FieldOfFire& field,
                   ActionList& options) {
  const Board& board = view.board();
  SpotSet spots(board);
  VisitCovered(view, firer, field, [&](Run run) {
    spots.Insert(run);
    return false;
  });
  ListSpots(field.needs_sight ? Watch(view, firer, field).Seen(spots) : spots, options);
  for (int room = board.first_room(); field.needs_sight && room < board.num_spots(); ++room)
    options.PushIf(CanAimAt(view, firer, field, room), SpotAction(room));
}

void ListSpotsNear(const Board& board, Point point, Length range, ActionList& options) {
  const SpotId nearest = board.NearestLatticeSpot(point);
  for (int spot = 0; spot < board.first_doorstep(); ++spot)
    options.PushIf(spot == nearest || Within(board.At(spot), point, range), SpotAction(spot));
}

}  // namespace ortona
