// Lengths here are whole inches. The city is drawn with its streets running east, and may
// then be turned.

#include <algorithm>
#include <vector>

#include "env/generate/drafting.h"

namespace ortona {
namespace {

constexpr int kFrontage = 4;
constexpr int kMargin = 4;  // Between the houses and the table's edge.

class CityPlanner {
 public:
  CityPlanner(Random& random, Point table)
      : random_(random), table_(table), is_turned_(random.Below(3) > 0), size_(Turned(table)) {}

  Node Draw(int objective_shift) {
    for (int y = kMargin; y + 4 <= size_.y - kMargin;) {
      const int depth = y + 8 <= size_.y - kMargin && random_.Below(4) > 0 ? 8 : 4;
      const int street = 2 * Between(random_, 2, 3);
      AddRow(y, depth);
      y += depth + street;
      if (y < size_.y) AddStreet(y - street / 2);
    }
    PlaceObjectives(objective_shift);
    return draft_.ToMap("City", table_);
  }

 private:
  Point Turned(Point point) const { return is_turned_ ? Point{point.y, point.x} : point; }

  void AddStreet(int y) {
    draft_.terrain.Append(FeatureNode("road", {Turned({-2, y}), Turned({size_.x + 2, y})}));
  }

  // One plot in eight is an alley, and one in eight has been knocked down.
  void AddRow(int y, int depth) {
    for (int x = kMargin; x + kFrontage <= size_.x - kMargin; x += kFrontage) {
      const int kind = random_.Below(8);
      const Box plot{Turned({x, y}), Turned({x + kFrontage, y + depth})};
      const Node rect = RectNode(plot);
      if (kind == 0) continue;
      if (kind == 1) {
        draft_.terrain.Append(Node::Table({{"type", "ruins"}, {"rect", rect}}));
        continue;
      }
      houses_.push_back(plot.Centre());
      draft_.buildings.Append(Node::Table({{"rect", rect},
                                           {"storeys", std::array{1, 2, 2, 3, 3}[random_.Below(5)]},
                                           {"style", "terrace"},
                                           {"door", is_turned_ ? "west" : "south"}}));
    }
  }

  // As a rule the middle of a house, if there is one close by.
  Point SiteNear(Point point) {
    const auto squared_to = [&](Point house) { return Dot(house - point, house - point); };
    const auto nearest = std::ranges::min_element(houses_, {}, squared_to);
    const bool is_close = nearest != houses_.end() && squared_to(*nearest) <= 5 * 5;
    return is_close && random_.Below(4) > 0 ? *nearest : point;
  }

  void PlaceObjectives(int shift) {
    const Point flank{Between(random_, 14, table_.x / 2 - 4), Between(random_, -3, 3)};
    for (const auto& [name, at] : ObjectiveSites(table_, shift, flank))
      draft_.AddObjective(name, SiteNear(at));
  }

  Random& random_;
  Point table_;
  bool is_turned_;
  Point size_;  // Along the streets, and across them.
  std::vector<Point> houses_;
  Draft draft_;
};

}  // namespace

Node GenerateCity(Random& random, Point size, int objective_shift) {
  return CityPlanner(random, size).Draw(objective_shift);
}

}  // namespace ortona
