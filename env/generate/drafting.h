// The ways to draw a generated map, and the pieces of a document that they share. Lengths are
// whole inches.

#ifndef ORTONA_ENV_GENERATE_DRAFTING_H_
#define ORTONA_ENV_GENERATE_DRAFTING_H_

#include <array>
#include <utility>
#include <vector>

#include "env/generate/generator.h"

namespace ortona {

// Buildings and ponds stand apart, so infantry can always get between them.
Node GenerateCountry(Random& random, Point size, int objective_shift);
// The same, with little on it.
Node GeneratePlain(Random& random, Point size, int objective_shift);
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

// Each flank's objective is as far from one side as the other's is from the other.
inline std::array<std::pair<const char*, Point>, 3> ObjectiveSites(Point table, int shift,
                                                                   Point flank) {
  const Point centre{table.x / 2, table.y / 2 + shift};
  return {{{"West", centre - flank}, {"Centre", centre}, {"East", centre + flank}}};
}

// The lists of a map's document.
struct Draft {
  void AddObjective(const char* name, Point at) {
    objectives.Append(Node::Table({{"name", name}, {"at", PointNode(at)}}));
  }

  Node ToMap(const char* name, Point table) const {
    return Node::Table({{"name", name},
                        {"width", table.x},
                        {"depth", table.y},
                        {"terrain", terrain},
                        {"buildings", buildings},
                        {"objectives", objectives}});
  }

  Node terrain = Node::List();
  Node buildings = Node::List();
  Node objectives = Node::List();
};

}  // namespace ortona

#endif  // ORTONA_ENV_GENERATE_DRAFTING_H_
