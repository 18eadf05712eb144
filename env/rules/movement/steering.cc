#include "env/rules/movement/steering.h"

namespace ortona {
namespace {

// From a table edge, a vehicle drives on as if it came straight in.
Point BearingTo(const View& view, const Piece& piece, SpotId to) {
  return view.IsOnTable(piece.id) ? view.board().At(to) - view.At(piece)
                                  : Direction(piece.now.facing);
}

}  // namespace

Facings FacingsAround(Facing facing, int quarter_turns) {
  Facings facings = 0;
  for (int eighths = -2 * quarter_turns; eighths <= 2 * quarter_turns; ++eighths) {
    Insert(facings, Index(Turned(facing, eighths)));
  }
  return facings;
}

bool CanReverseTo(const View& view, const Piece& piece, SpotId to) {
  const Gait gait = view.game().routes(piece.unit, Pace::kAdvance).gait();
  return view.IsOnTable(piece.id) &&
         QuartersOff(Opposite(piece.now.facing), BearingTo(view, piece, to)) == 0 &&
         Within(
             view.At(piece), view.board().At(to),
             MoveLength(piece.unit, Order::kAdvance) * piece.unit.mobility.reverse_percent / 100) &&
         (view.board().Leg(piece.now.spot, to, view.state().terrain) & gait.forbidden) == 0;
}

Helm::Helm(const View& view, const Piece& piece, Order order)
    : view_(view),
      piece_(piece),
      from_(view.At(piece)),
      turns_(QuarterTurns(piece, order)),
      is_free_(piece.unit.IsTroops() || !view.IsOnTable(piece.id)),
      may_reverse_(order == Order::kAdvance) {}

Facings FinalFacings(const View& view, const Piece& piece, Order order, SpotId to) {
  if (piece.unit.IsTroops()) return kAnyFacing;
  const int turns = QuarterTurns(piece, order);
  const bool stays = view.IsOnTable(piece.id) && to == piece.now.spot;
  Facings facings = 0;
  if (order == Order::kAdvance && (stays || CanReverseTo(view, piece, to))) {
    facings = FacingsAround(piece.now.facing, turns);
  }
  if (stays) return facings;
  const Point bearing = BearingTo(view, piece, to);
  return facings |
         FacingsAround(NearestFacing(bearing), turns - QuartersOff(piece.now.facing, bearing));
}

Facing Heading(const View& view, const Piece& piece, Order order, SpotId to) {
  const bool keeps_facing = piece.unit.IsTroops() || !view.IsOnTable(piece.id) ||
                            to == piece.now.spot ||
                            (order == Order::kAdvance && CanReverseTo(view, piece, to));
  return keeps_facing ? piece.now.facing : NearestFacing(BearingTo(view, piece, to));
}

}  // namespace ortona
