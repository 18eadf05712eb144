#include "env/rules/kernel/footprints.h"

#include "env/rules/kernel/rulebook.h"

namespace ortona {

UnitId TroopsInTheWay(const View& view, UnitSet troops, SpotId from, Point to) {
  const Board& board = view.board();
  if (board.spot(from).is_high) return kNoUnit;
  const Segment ray{board.At(from), to};
  const auto blocks = [&](const Piece& piece, const Group& group) {
    const Point centre = board.At(group.spot);
    // Most are nowhere near, which is quicker to see than their radius.
    if (!Circle{centre, Inches(6)}.IsInTheWayOf(ray)) return false;
    const Length radius = RadiusOf(view, piece, group);
    return radius > 0 && Circle{centre, radius - 1}.IsInTheWayOf(ray) &&
           !Within(ray.from, centre, radius - 1);
  };
  for (const int id : Members(troops)) {
    const Piece piece = view.piece(id);
    if (!Has(view.state().split, id)) {
      if (blocks(piece, {piece.now.spot, piece.now.figures})) return piece.id;
      continue;
    }
    for (const Group& group : view.GroupsOf(piece)) {
      if (blocks(piece, group)) return piece.id;
    }
  }
  return kNoUnit;
}

}  // namespace ortona
