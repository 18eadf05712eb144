// A formula over tables by spot is written once, for either of these: one spot, or eight whose ids
// follow each other. The tables are in whole packs.

#ifndef ORTONA_AGENTS_FEATURES_SPOT_PACKS_H_
#define ORTONA_AGENTS_FEATURES_SPOT_PACKS_H_

#include "env/base/simd.h"
#include "env/board/board.h"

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

struct SpotPack {
  using Floats = FloatPack;

  template <typename T>
  ORTONA_INLINE auto Read(const T* by_spot) const {
    return Load(by_spot + first);
  }
  template <typename Function>
  ORTONA_INLINE FloatPack Map(Function function) const {
    std::array<float, kPackSize> values{};
    for (const int lane : Members(wanted))
      values[lane] = function(static_cast<SpotId>(first + lane));
    return Load(values.data());
  }

  int first;
  uint8_t wanted;  // The other lanes get values that mean nothing.
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_SPOT_PACKS_H_
