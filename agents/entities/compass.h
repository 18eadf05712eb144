// Places as an observation of entities gives them: from the middle of the table, and perhaps turned
// so that the viewer's own edge is the south one.

#ifndef ORTONA_AGENTS_ENTITIES_COMPASS_H_
#define ORTONA_AGENTS_ENTITIES_COMPASS_H_

#include <cstdlib>

#include "env/board/map.h"
#include "env/observe/features.h"

namespace ortona {

class Compass {
 public:
  Compass(const Map& map, Side viewer, bool is_turned)
      : centre_(map.Bounds().Centre()),
        eighths_(is_turned ? (Index(Facing::kSouth) - Index(map.zones[viewer].edge)) & 6 : 0) {}

  // Each of these writes an x and then a y.
  void Place(Point point, float& x) const { Offset(point - centre_, x); }
  void Offset(Point offset, float& x) const { Write(Turn(offset), Scaled(1), x); }
  void Heading(Facing facing, float& x) const { Write(Turn(Direction(facing)), 1, x); }
  void Size(Point size, float& x) const {
    Write(eighths_ % 4 == 0 ? size : Point{size.y, size.x}, Scaled(1), x);
  }
  // Its middle, and then its size.
  void Bounds(const Box& box, float& x) const {
    Write(Turn(box.low + box.high - centre_ * 2), Scaled(1) / 2, x);
    Size(box.Size(), (&x)[2]);
  }

  Facing Turn(Facing facing) const { return Turned(facing, eighths_); }

 private:
  Point Turn(Point offset) const {
    const Point quarter = (eighths_ & 2) != 0 ? Point{offset.y, -offset.x} : offset;
    return eighths_ >= 4 ? quarter * -1 : quarter;
  }
  static void Write(Point point, float scale, float& x) {
    x = static_cast<float>(point.x) * scale;
    (&x)[1] = static_cast<float>(point.y) * scale;
  }

  Point centre_;
  int eighths_;  // Clockwise.
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_ENTITIES_COMPASS_H_
