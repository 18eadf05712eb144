// Spots with a quick score, of which only the best get a closer look.

#ifndef ORTONA_AGENTS_SCRIPTED_RANKED_SPOTS_H_
#define ORTONA_AGENTS_SCRIPTED_RANKED_SPOTS_H_

#include <algorithm>

#include "env/base/fixed_list.h"
#include "env/board/board.h"

namespace ortona {

struct RankedSpot {
  float score;
  SpotId spot;
};
using RankedSpots = FixedList<RankedSpot, kMaxSpots>;

inline void KeepBest(RankedSpots& spots, int count) {
  count = std::min(count, spots.size());
  std::partial_sort(spots.begin(), spots.begin() + count, spots.end(),
                    [](const RankedSpot& a, const RankedSpot& b) {
                      return a.score != b.score ? a.score > b.score : a.spot < b.spot;
                    });
  spots.resize(count);
}

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_RANKED_SPOTS_H_
