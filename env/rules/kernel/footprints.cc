#include "env/rules/kernel/footprints.h"

#include "env/rules/kernel/rulebook.h"

namespace ortona {

UnitId TroopsInTheWay(const View& view, UnitSet troops, SpotId from, Point to) {
  const Board& board = view.board();
  if (board.spot(from).is_high) return kNoUnit;
  const Segment ray{board.At(from), to};
  const Point along = to - ray.from;
  const int width = (std::abs(along.x) + std::abs(along.y)) * view.rules().footprint.widest;
  // Most are nowhere near, which can be seen with no branch to guess.
  UnitSet close = view.state().split;
  for (const int id : Members(troops)) {
    const Point offset = view.At(id) - ray.from;
    const bool is_between =
        static_cast<unsigned>(Dot(offset, along)) < static_cast<unsigned>(Dot(along, along));
    close |= (static_cast<UnitSet>(is_between) &
              static_cast<UnitSet>(std::abs(Cross(along, offset)) <= width))
             << id;
  }
  const auto blocks = [&](const Piece& piece, const Group& group) {
    const Point centre = board.At(group.spot);
    const Length radius = RadiusOf(view, piece, group);
    return radius > 0 && Circle{centre, radius - 1}.IsInTheWayOf(ray) &&
           !Within(ray.from, centre, radius - 1);
  };
  for (const int id : Members(troops & close)) {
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
