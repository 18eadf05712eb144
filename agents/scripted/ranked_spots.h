// Spots with a quick score, of which only the best get a closer look.

#ifndef ORTONA_AGENTS_SCRIPTED_RANKED_SPOTS_H_
#define ORTONA_AGENTS_SCRIPTED_RANKED_SPOTS_H_

#include "env/base/fixed_list.h"
#include "env/board/board.h"

namespace ortona {

struct RankedSpot {
  float score;
  SpotId spot;
};
using RankedSpots = FixedList<RankedSpot, kMaxSpots>;

// `spots` are in rising order. It leaves the best first, and of equals the lower.
void KeepBest(RankedSpots& spots, int count);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_RANKED_SPOTS_H_
