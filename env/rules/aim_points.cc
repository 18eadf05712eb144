#include "env/rules/aim_points.h"

namespace ortona {
namespace {

// Stops once `visit` returns true, and returns whether it did.
template <typename Visit>
bool VisitAimPoints(const View& view, const Piece& firer, const FieldOfFire& field, Visit visit) {
  const Board& board = view.board();
  const auto visit_all = [&](int first, int end) {
    for (int spot = first; spot < end; ++spot) {
      if (CanAimAt(view, firer, field, spot) && visit(spot)) return true;
    }
    return false;
  };
  return visit_all(0, board.first_doorstep()) ||
         (field.needs_sight && visit_all(board.first_room(), board.num_spots()));
}

}  // namespace

bool Covers(const View& view, const Piece& firer, const FieldOfFire& field, Point point) {
  const Point bearing = point - view.At(firer);
  const int squared = Dot(bearing, bearing);
  return squared >= field.least * field.least && squared <= field.most * field.most &&
         (!field.front_only || QuartersOff(firer.now.facing, bearing) == 0);
}

bool CanAimAt(const View& view, const Piece& firer, const FieldOfFire& field, SpotId spot) {
  const Board& board = view.board();
  if (!Covers(view, firer, field, board.At(spot))) return false;
  if (board.IsRoom(spot) && Has(view.state().terrain.ruined, board.spot(spot).building))
    return false;
  const auto sees = [&](int unit) {
    return unit != kNoUnit && view.IsOnTable(unit) &&
           view.Look(view.piece(unit).now.spot, spot).visible();
  };
  return !field.needs_sight || view.Look(firer.now.spot, spot).visible() || sees(field.spotter);
}

bool HasAimPoint(const View& view, const Piece& firer, const FieldOfFire& field) {
  return VisitAimPoints(view, firer, field, [](int) { return true; });
}

void ListAimPoints(const View& view, const Piece& firer, const FieldOfFire& field,
                   ActionList& options) {
  VisitAimPoints(view, firer, field, [&](int spot) {
    options.push_back(SpotAction(spot));
    return false;
  });
}

}  // namespace ortona
