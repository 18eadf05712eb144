// The edges of a piece of terrain, to test a line or a point against eight at a time.

#ifndef ORTONA_ENV_BOARD_OUTLINE_H_
#define ORTONA_ENV_BOARD_OUTLINE_H_

#include <cstdint>
#include <vector>

#include "env/board/map.h"

namespace ortona {

class Outline {
 public:
  explicit Outline(const Feature& feature);

  // The edges that `line` meets. Number 0 joins the first two points.
  uint64_t EdgesMet(const Segment& line) const;
  // As `Holds`, for an area.
  bool Contains(Point point) const { return bounds_.Contains(point) && Encloses(point); }

 private:
  bool Encloses(Point point) const;

  Box bounds_;
  int size_;
  std::vector<Length> values_;  // For each pack of edges: from x, from y, to x and to y.
};

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_OUTLINE_H_
