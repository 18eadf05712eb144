// A formula over tables by spot is written once, for any of these: one spot, eight whose ids
// follow each other, or any eight. The tables are in whole packs.

#ifndef ORTONA_AGENTS_FEATURES_SPOT_PACKS_H_
#define ORTONA_AGENTS_FEATURES_SPOT_PACKS_H_

#include "env/base/fixed_list.h"
#include "env/base/simd.h"
#include "env/board/spot_set.h"

namespace ortona {

struct OneSpot {
  using Floats = float;

  template <typename T>
  T Read(const T* by_spot) const {
    return by_spot[id];
  }
  // For what has no table.
  template <typename Function>
  float Map(Function function) const {
    return function(id);
  }

  SpotId id;
};

template <typename Function>
ORTONA_INLINE FloatPack MapLanes(uint8_t lanes, Function function) {
  std::array<float, kPackSize> values{};
  for (const int lane : Members(lanes)) values[lane] = function(lane);
  return Load(values.data());
}

struct SpotPack {
  using Floats = FloatPack;

  template <typename T>
  ORTONA_INLINE auto Read(const T* by_spot) const {
    return Load(by_spot + first);
  }
  template <typename Function>
  ORTONA_INLINE FloatPack Map(Function function) const {
    return MapLanes(wanted, [&](int lane) { return function(static_cast<SpotId>(first + lane)); });
  }

  int first;
  uint8_t wanted;  // The other lanes get values that mean nothing.
};

struct ScatteredSpots {
  using Floats = FloatPack;

  template <typename T>
  ORTONA_INLINE auto Read(const T* by_spot) const {
    return decltype(Load(by_spot)){by_spot[ids[0]], by_spot[ids[1]], by_spot[ids[2]],
                                   by_spot[ids[3]], by_spot[ids[4]], by_spot[ids[5]],
                                   by_spot[ids[6]], by_spot[ids[7]]};
  }
  template <typename Function>
  ORTONA_INLINE FloatPack Map(Function function) const {
    return MapLanes(wanted, [&](int lane) { return function(ids[lane]); });
  }

  const SpotId* ids;
  uint8_t wanted;
};

// The packs that hold any of `spots`.
using SpotPacks = FixedList<SpotPack, InWholePacks(kMaxSpots) / kPackSize>;
inline SpotPacks PacksOf(const SpotSet& spots) {
  SpotPacks packs;
  for (int word = 0; word < std::ssize(spots.words()); ++word) {
    for (uint64_t left = spots.words()[word]; left != 0;) {
      const int lane = Lowest(left) / kPackSize * kPackSize;
      packs.push_back({64 * word + lane, static_cast<uint8_t>(left >> lane)});
      left ^= uint64_t{packs.back().wanted} << lane;
    }
  }
  return packs;
}

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_SPOT_PACKS_H_
