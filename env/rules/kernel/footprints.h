// The circle that a unit covers outdoors (rules 1.6 to 1.9).

#ifndef ORTONA_ENV_RULES_KERNEL_FOOTPRINTS_H_
#define ORTONA_ENV_RULES_KERNEL_FOOTPRINTS_H_

#include <algorithm>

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

// Whether `range` from the spot of an officer, or of anyone else who has an effect on those near
// him, reaches the edge of the circle on the spot of `piece` (1.8).
inline bool IsInRangeOf(const View& view, const Piece& officer, const Piece& piece, Length range) {
  return Within(view.At(officer), view.At(piece), range + RadiusOf(view, piece));
}

struct Circle {
  // Circles may touch. One with no radius still takes up its own spot.
  bool Overlaps(const Circle& other) const {
    return Within(centre, other.centre, std::max(0, radius + other.radius - 1));
  }
  // Whether it lies between the ends of `ray`, which passes through it.
  bool IsInTheWayOf(const Segment& ray) const {
    return Dot(centre - ray.from, ray.to - ray.from) > 0 &&
           Dot(centre - ray.to, ray.from - ray.to) > 0 && ray.PassesWithin(centre, radius);
  }

  Point centre;
  Length radius = 0;
};

// The first of `troops` whose circle a direct shot from `from` to `to` passes through, or kNoUnit.
// Nobody is in the way of a shot from high up, or of one that starts among them (1.7).
UnitId TroopsInTheWay(const View& view, UnitSet troops, SpotId from, Point to);

// The friend through whom `firer` would have to shoot, or kNoUnit. `target` may be kNoUnit too.
inline UnitId FriendInTheWay(const View& view, const Piece& firer, Point to,
                             UnitId target = kNoUnit) {
  if (!view.rules().footprints) return kNoUnit;
  UnitSet friends = view.OnTable(firer.side()) & ~view.game().vehicles() & ~Only<UnitSet>(firer.id);
  if (target != kNoUnit) Erase(friends, target);
  return TroopsInTheWay(view, friends, firer.now.spot, to);
}

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_KERNEL_FOOTPRINTS_H_
