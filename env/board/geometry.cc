#include "env/board/geometry.h"

namespace ortona {

Box Box::Around(std::span<const Point> points) {
  Box box{points.front(), points.front()};
  for (const Point point : points) box = box.With({point, point});
  return box;
}

bool Segment::Meets(std::span<const Point> polygon) const {
  Point previous = polygon.back();
  for (const Point corner : polygon) {
    if (Meets(Segment{previous, corner})) return true;
    previous = corner;
  }
  return PolygonContains(polygon, from);
}

bool PolygonContains(std::span<const Point> polygon, Point point) {
  bool inside = false;
  Point previous = polygon.back();
  for (const Point corner : polygon) {
    const Segment edge{previous, corner};
    const int side = edge.SideOf(point);
    if (side == 0 && edge.Bounds().Contains(point)) return true;
    const bool rises = corner.y > point.y;
    if ((previous.y > point.y) != rises && (side > 0) == rises) inside = !inside;
    previous = corner;
  }
  return inside;
}

Facing NearestFacing(Point bearing) {
  // tan 22.5° is 0.41421...; 169 / 408 is exact enough for any table.
  const auto step = [](Length along, Length across) {
    if (408 * std::abs(along) <= 169 * std::abs(across)) return 0;
    return along > 0 ? 1 : -1;
  };
  using enum Facing;
  static constexpr std::array kRose = {kSouthWest, kSouth,     kSouthEast, kWest,     kNorth,
                                       kEast,      kNorthWest, kNorth,     kNorthEast};
  return kRose[4 + step(bearing.x, bearing.y) + 3 * step(bearing.y, bearing.x)];
}

}  // namespace ortona
