// The circle that a unit covers outdoors (rules 1.6 to 1.9).

#ifndef ORTONA_ENV_RULES_KERNEL_FOOTPRINTS_H_
#define ORTONA_ENV_RULES_KERNEL_FOOTPRINTS_H_

#include "env/rules/kernel/view.h"

namespace ortona {

// For this many of its figures in one place. 0 without the option `footprints`.
inline Length RadiusOf(const Ruleset& rules, const Unit& unit, int figures) {
  return unit.IsVehicle() || unit.type == UnitType::kGun ? rules.footprint.machine
                                                         : rules.footprint.by_figures[figures];
}

// Figures in a room have no circle.
inline Length RadiusOf(const View& view, const Piece& piece, const Group& group) {
  return view.board().IsRoom(group.spot) ? 0
                                         : RadiusOf(view.rules(), piece.unit, Count(group.figures));
}

// That of the figures on its own spot.
inline Length RadiusOf(const View& view, const Piece& piece) {
  return RadiusOf(
      view, piece,
      view.IsSplit(piece) ? view.GroupsOf(piece)[0] : Group{piece.now.spot, piece.now.figures});
}

// Whether the edges of the circles on the two units' own spots are within `range`.
inline bool EdgesAreWithin(const View& view, const Piece& one, const Piece& other, Length range) {
  return Within(view.At(one), view.At(other), range + RadiusOf(view, one) + RadiusOf(view, other));
}

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_KERNEL_FOOTPRINTS_H_
