// The best shots that a side's units would have if no friend stood in their way (rule 1.7).

#ifndef ORTONA_AGENTS_FEATURES_LANES_H_
#define ORTONA_AGENTS_FEATURES_LANES_H_

#include "env/rules/kernel/footprints.h"

namespace ortona {

struct Lane {
  Segment ray;
  Length length = 0;
  float worth = 0;
  UnitSet blockers = 0;  // The friends who stand in it now.
};

struct LanesOfFire {
  static constexpr int kKept = 3;

  UnitId firer = kNoUnit;
  FixedList<Lane, kKept + 1> lanes;  // The best first.
};

using FireLanes = FixedList<LanesOfFire, kMaxUnitsPerSide>;

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_LANES_H_
