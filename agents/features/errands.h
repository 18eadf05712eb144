// The places other than objectives that a mission sends units to: zones, edges, quarters, the
// marker, a base and the hunted commander.

#ifndef ORTONA_AGENTS_FEATURES_ERRANDS_H_
#define ORTONA_AGENTS_FEATURES_ERRANDS_H_

#include <span>

#include "agents/features/map_analysis.h"
#include "env/base/fixed_list.h"
#include "env/rules/kernel/view.h"

namespace ortona {

// What a feat that wins the game is worth, in hundreds of points.
inline constexpr float kFeatWorth = 6.0F;

// One place that one unit may make for.
struct Errand {
  float InchesFrom(const Board& board, SpotId spot) const {
    if (reach < 0) return walk[spot] + beyond;
    const auto straight = static_cast<float>(ToInches(Distance(board.At(spot), point) - reach));
    return std::max(straight, walk[spot] - slack);
  }

  const float* walk;  // By spot.
  float worth;
  float beyond = 0;      // Inches that are still to go from the end of `walk`.
  float afterwards = 0;  // Inches that must be gone after that, for it to pay.
  // It pays as soon as it is done, so sooner is better. Other errands pay when the game ends.
  bool is_race = false;
  // Where the place is a point.
  Point point;
  Length reach = -1;
  float slack = 0;
};

using Errands = FixedList<Errand, 8>;

// Whether the mission has any, other than an envelopment's.
bool HasErrands(const Mission& mission);

// Those of a unit that counts for victory.
Errands ErrandsOf(const View& view, const MapAnalysis& map_analysis, const Piece& piece);

// What carrying out a feat that scores `points` is worth.
float WorthOfFeat(const Mission& mission, int points);

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_ERRANDS_H_
