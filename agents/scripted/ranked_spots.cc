#include "agents/scripted/ranked_spots.h"

#include <algorithm>
#include <array>
#include <limits>
#include <span>

#include "env/base/wide.h"

namespace ortona {
namespace {

// Up to here, counting who beats whom is quicker than sorting, since it has no branch to guess.
constexpr int kMostToCount = 96;

// The least of the best scores of `count` groups. At least `count` spots reach it.
float Threshold(const RankedSpots& spots, int count) {
  float threshold = std::numeric_limits<float>::max();
  for (int group = 0; group < count; ++group) {
    float best = spots[group].score;
    for (int index = group + count; index < spots.size(); index += count)
      best = std::max(best, spots[index].score);
    threshold = std::min(threshold, best);
  }
  return threshold;
}

ORTONA_WIDE void CountRanks(const float* __restrict scores, int padded, int* __restrict ranks) {
  std::fill_n(ranks, padded, 0);
  for (int other = 0; other < padded; ++other) {
    const float score = scores[other];
    for (int index = 0; index < padded; ++index) {
      ranks[index] += static_cast<int>(score > scores[index]) |
                      (static_cast<int>(score == scores[index]) & static_cast<int>(other < index));
    }
  }
}

}  // namespace

void KeepBest(RankedSpots& spots, int count) {
  count = std::min(count, spots.size());
  const float threshold = Threshold(spots, count);
  const std::span<const RankedSpot> all(spots);
  spots.clear();
  for (const RankedSpot spot : all) spots.PushIf(spot.score >= threshold, spot);

  const int size = spots.size();
  if (size > kMostToCount) {
    std::ranges::partial_sort(spots, spots.begin() + count, {}, [](const RankedSpot& ranked) {
      return std::pair(-ranked.score, ranked.spot);
    });
    return spots.resize(count);
  }
  std::array<float, kMostToCount> scores{};
  std::array<SpotId, kMostToCount> ids;
  const int padded = (size + 7) / 8 * 8;
  for (int index = 0; index < padded; ++index) {
    scores[index] = index < size ? spots[index].score : std::numeric_limits<float>::lowest();
    ids[index] = index < size ? spots[index].spot : kNoSpot;
  }
  std::array<int, kMostToCount> ranks;
  CountRanks(scores.data(), padded, ranks.data());
  for (int index = 0; index < size; ++index) spots[ranks[index]] = {scores[index], ids[index]};
  spots.resize(count);
}

}  // namespace ortona
