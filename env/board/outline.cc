#include "env/board/outline.h"

#include <utility>

#include "env/base/simd.h"

namespace ortona {
namespace {

static_assert(kMaxFeaturePoints <= 64);

struct Edges {
  ORTONA_INLINE explicit Edges(const Length* values)
      : from_x(Load(values)),
        from_y(Load(values += kPackSize)),
        to_x(Load(values += kPackSize)),
        to_y(Load(values + kPackSize)) {}

  // Positive where `point` lies to their left.
  ORTONA_INLINE IntPack SidesOf(Point point) const {
    return (to_x - from_x) * (point.y - from_y) - (to_y - from_y) * (point.x - from_x);
  }
  ORTONA_INLINE IntPack BoundsMeet(const Box& box) const {
    return (Min(from_x, to_x) <= box.high.x) & (Max(from_x, to_x) >= box.low.x) &
           (Min(from_y, to_y) <= box.high.y) & (Max(from_y, to_y) >= box.low.y);
  }

  IntPack from_x, from_y, to_x, to_y;
};

ORTONA_INLINE IntPack Straddle(IntPack one, IntPack other) {
  return (Min(one, other) <= 0) & (Max(one, other) >= 0);
}

}  // namespace

Outline::Outline(const Feature& feature)
    : bounds_(feature.bounds),
      size_(static_cast<int>(feature.points.size()) - (IsArea(feature.terrain) ? 0 : 1)),
      values_(size_t{4} * InWholePacks(size_)) {
  for (int edge = 0; edge < size_; ++edge) {
    const Point from = feature.points[edge];
    const Point to = feature.points[(edge + 1) % feature.points.size()];
    int place = 4 * edge - 3 * (edge % kPackSize);
    for (const Length value : {from.x, from.y, to.x, to.y})
      values_[std::exchange(place, place + kPackSize)] = value;
  }
}

ORTONA_WIDE uint64_t Outline::EdgesMet(const Segment& line) const {
  const Point along = line.to - line.from;
  uint64_t met = 0;
  for (int first = 0; first < size_; first += kPackSize) {
    const Edges edges(&values_[size_t{4} * first]);
    const IntPack start =
        along.x * (edges.from_y - line.from.y) - along.y * (edges.from_x - line.from.x);
    const IntPack end = along.x * (edges.to_y - line.from.y) - along.y * (edges.to_x - line.from.x);
    met |= uint64_t{BitsOf(Straddle(start, end) &
                           Straddle(edges.SidesOf(line.from), edges.SidesOf(line.to)) &
                           edges.BoundsMeet(line.Bounds()))}
           << first;
  }
  return met & FirstN<uint64_t>(size_);
}

// As `PolygonContains`.
ORTONA_WIDE bool Outline::Encloses(Point point) const {
  uint64_t touching = 0;
  uint64_t crossed = 0;
  for (int first = 0; first < size_; first += kPackSize) {
    const Edges edges(&values_[size_t{4} * first]);
    const IntPack sides = edges.SidesOf(point);
    const IntPack rises = edges.to_y > point.y;
    touching |= uint64_t{BitsOf((sides == 0) & edges.BoundsMeet({point, point}))} << first;
    crossed |= uint64_t{BitsOf(((edges.from_y > point.y) ^ rises) & ~((sides > 0) ^ rises))}
               << first;
  }
  return (touching & FirstN<uint64_t>(size_)) != 0 || Count(crossed) % 2 == 1;
}

}  // namespace ortona
