// The best shots that a side's units would have if no friend stood in their way (rule 1.7).

#ifndef ORTONA_AGENTS_FEATURES_LANES_H_
#define ORTONA_AGENTS_FEATURES_LANES_H_

#include "env/rules/kernel/footprints.h"

namespace ortona {

struct Lane {
  Segment ray;
  float worth = 0;
  UnitSet blockers = 0;  // The friends who stand in it now.
};

struct LanesOfFire {
  static constexpr int kKept = 3;

  // What the best of them is worth if `unit` covers `circle`, in place of where it is now.
  float WorthWith(UnitId unit, const Circle& circle) const {
    for (const Lane& lane : lanes) {
      const bool is_blocked =
          circle.IsInTheWayOf(lane.ray) && !Within(lane.ray.from, circle.centre, circle.radius);
      if ((lane.blockers & ~Only<UnitSet>(unit)) == 0 && (circle.radius <= 0 || !is_blocked))
        return lane.worth;
    }
    return 0;
  }

  UnitId firer = kNoUnit;
  FixedList<Lane, kKept + 1> lanes;  // The best first.
};

using FireLanes = FixedList<LanesOfFire, kMaxUnitsPerSide>;

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_LANES_H_
