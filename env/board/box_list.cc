#include "env/board/box_list.h"

#include <algorithm>

#include "env/base/simd.h"

namespace ortona {

void BoxList::push_back(const Box& box) {
  const auto add = [&](std::vector<Length>& values, Length value) {
    values.resize(InWholePacks(size_ + 1));
    values[size_] = value;
  };
  add(west_, box.low.x);
  add(south_, box.low.y);
  add(east_, box.high.x);
  add(north_, box.high.y);
  ++size_;
}

// As `Segment::Meets`.
ORTONA_WIDE uint64_t BoxList::Met(const Segment& line, int first) const {
  const Box bounds = line.Bounds();
  const Point along = line.to - line.from;
  const int count = std::min(64, size_ - first);
  uint64_t met = 0;
  for (int at = 0; at < count; at += kPackSize) {
    const IntPack west = Load(&west_[first + at]);
    const IntPack south = Load(&south_[first + at]);
    const IntPack east = Load(&east_[first + at]);
    const IntPack north = Load(&north_[first + at]);
    const IntPack corner = along.x * (south - line.from.y) - along.y * (west - line.from.x);
    const IntPack eastward = -along.y * (east - west);
    const IntPack northward = along.x * (north - south);
    const IntPack misses = (west > bounds.high.x) | (east < bounds.low.x) |
                           (south > bounds.high.y) | (north < bounds.low.y) |
                           (corner + Min(eastward, 0) + Min(northward, 0) > 0) |
                           (corner + Max(eastward, 0) + Max(northward, 0) < 0);
    met |= uint64_t{BitsOf(~misses)} << at;
  }
  return met & FirstN<uint64_t>(count);
}

}  // namespace ortona
