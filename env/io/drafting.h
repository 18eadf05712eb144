// The ways to draw a generated map, and the pieces of a document that they share. Lengths are
// whole inches.

#ifndef ORTONA_ENV_IO_DRAFTING_H_
#define ORTONA_ENV_IO_DRAFTING_H_

#include <vector>

#include "env/io/generator.h"

namespace ortona {

// Buildings and ponds stand apart, so infantry can always get between them.
Node GenerateCountry(Random& random, Point size, int objective_shift);
// Rows of terraces, with streets between them.
Node GenerateCity(Random& random, Point size, int objective_shift);

inline Node PointNode(Point point) { return Node::List({point.x, point.y}); }

inline Node RectNode(const Box& box) {
  return Node::List({box.low.x, box.low.y, box.Size().x, box.Size().y});
}

inline Node FeatureNode(const char* type, const std::vector<Point>& points) {
  Node list = Node::List();
  for (const Point point : points) list.Append(PointNode(point));
  return Node::Table({{"type", type}, {"points", list}});
}

}  // namespace ortona

#endif  // ORTONA_ENV_IO_DRAFTING_H_
