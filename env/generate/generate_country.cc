// Lengths here are whole inches. Corners fall on even ones, between the spots.

#include <algorithm>
#include <optional>
#include <vector>

#include "env/generate/drafting.h"

namespace ortona {
namespace {

constexpr int kGap = 3;  // Between any two pieces of terrain.
constexpr int kTries = 40;

// The most of each kind of piece, on a standard table.
struct Landscape {
  const char* name;
  int terraces, buildings, woods, hills, ruins, rough, ponds, obstacles;
};
constexpr std::array<Landscape, 5> kLandscapes = {{{"Town", 4, 8, 2, 0, 4, 1, 0, 8},
                                                   {"Village", 1, 7, 4, 2, 2, 2, 1, 10},
                                                   {"Farmland", 0, 4, 4, 2, 1, 4, 1, 16},
                                                   {"Forest", 0, 3, 10, 3, 1, 3, 2, 5},
                                                   {"Downland", 0, 3, 3, 6, 2, 5, 0, 8}}};
constexpr Landscape kPlain = {"Plain", 0, 3, 2, 3, 0, 2, 1, 3};

class Landscaper {
 public:
  Landscaper(Random& random, Point size) : random_(random), width_(size.x), depth_(size.y) {}

  Node Draw(const Landscape& land, int objective_shift) {
    LayRoads();
    PlaceObjectives(objective_shift);
    for (int i = Between(random_, Share(land.terraces) / 2, Share(land.terraces)); i > 0; --i)
      AddTerrace();
    for (int i = Some(land.buildings); i > 0; --i) {
      if (const std::optional<Box> plot = FindPlot(4, 8, true)) Build(*plot);
    }
    for (int i = Some(land.woods); i > 0; --i) AddArea("woods", 6, 14);
    for (int i = Some(land.hills); i > 0; --i) AddArea("hill", 8, 14);
    for (int i = Some(land.ruins); i > 0; --i) AddArea("ruins", 4, 6);
    for (int i = Some(land.rough); i > 0; --i) AddArea("rough", 6, 10);
    for (int i = Some(land.ponds); i > 0; --i) AddArea("water", 4, 8);
    for (int i = Some(land.obstacles); i > 0; --i) AddObstacle();
    return draft_.ToMap(land.name, {width_, depth_});
  }

 private:
  // What a count comes to on this table, rounded up.
  int Share(int count) const {
    constexpr int kArea = kStandardTable.x * kStandardTable.y;
    return (count * width_ * depth_ + kArea - 1) / kArea;
  }
  int Some(int most) { return Between(random_, (Share(most) + 1) / 2, Share(most)); }
  int Even(int least, int most) { return 2 * Between(random_, least / 2, most / 2); }
  // The same, for lengths that grow with the table.
  int Across(int least, int most) {
    return Even(least * width_ / kStandardTable.x, most * width_ / kStandardTable.x);
  }
  int Along(int least, int most) {
    return Even(least * depth_ / kStandardTable.y, most * depth_ / kStandardTable.y);
  }

  void LayRoads() {
    const Point crossing{Across(26, 46), Along(20, 28)};
    const Point south{crossing.x + Even(-8, 8), -2};
    const Point north{crossing.x + Even(-8, 8), depth_ + 2};
    draft_.terrain.Append(FeatureNode("road", {south, crossing, north}));
    roads_ = {{south, crossing}, {crossing, north}};
    for (const int edge : {-2, width_ + 2}) {
      if (random_.Below(3) == 0) continue;
      const Point end{edge, Along(12, 36)};
      draft_.terrain.Append(FeatureNode("road", {crossing, end}));
      roads_.push_back({crossing, end});
    }
  }

  void PlaceObjectives(int shift) {
    const Point flank{Across(18, 28), Even(-4, 4)};
    for (const auto& [name, at] : ObjectiveSites({width_, depth_}, shift, flank)) {
      draft_.AddObjective(name, at);
      const Box plot = Box{at, at}.Grown(2);
      if (random_.Below(2) == 0 && IsFree(plot, kGap)) Build(plot);
      taken_.push_back(plot);
    }
  }

  bool IsFree(const Box& plot, int gap) const {
    return std::ranges::none_of(taken_,
                                [&](const Box& other) { return other.Grown(gap).Meets(plot); }) &&
           !IsByRoad(plot, 1);
  }
  bool IsByRoad(const Box& plot, int within) const {
    return std::ranges::any_of(
        roads_, [&](const Segment& road) { return road.Meets(plot.Grown(within + 1)); });
  }

  // Pieces go in the two halves of the table by turns, so that both sides have cover.
  Box RandomPlot(Point size) {
    const int x = Even(2, width_ - 2 - size.x);
    const int y = Even(2, depth_ / 2 - size.y / 2);
    const Point low{x, in_north_ ? depth_ - y - size.y : y};
    return {low, low + size};
  }

  std::optional<Box> FindPlot(int least, int most, bool likes_roads) {
    in_north_ = !in_north_;
    for (int attempt = 0; attempt < kTries; ++attempt) {
      const Box plot = RandomPlot({Even(least, most), Even(least, most - 2)});
      if (!IsFree(plot, kGap) || (likes_roads && attempt < kTries - 8 && !IsByRoad(plot, 4)))
        continue;
      return taken_.emplace_back(plot);
    }
    return std::nullopt;
  }

  void AddBuilding(const Box& plot, int storeys, bool is_stone, const char* style) {
    draft_.buildings.Append(
        Node::Table({{"rect", RectNode(plot)},
                     {"storeys", storeys},
                     {"material", is_stone ? "stone" : "timber"},
                     {"style", style},
                     {"door", plot.Centre().y < depth_ / 2 ? "north" : "south"}}));
  }

  void Build(const Box& plot) {
    const bool is_stone = random_.Below(3) > 0;
    const int storeys = Between(random_, 1, is_stone ? 3 : 2);
    const char* plain = is_stone ? "hall" : "barn";
    AddBuilding(plot, storeys, is_stone,
                std::array{"house", "house", "block", plain}[random_.Below(4)]);
  }

  // A row of stone houses with party walls.
  void AddTerrace() {
    in_north_ = !in_north_;
    const Point house{4, 4 * Between(random_, 1, 2)};
    const int houses = Between(random_, 2, 4);
    for (int attempt = 0; attempt < kTries; ++attempt) {
      const Box plot = RandomPlot({houses * house.x, house.y});
      if (!IsFree(plot, kGap)) continue;
      taken_.push_back(plot);
      for (Point low = plot.low; low.x < plot.high.x; low.x += house.x)
        AddBuilding({low, low + house}, Between(random_, 2, 3), true, "terrace");
      return;
    }
  }

  // A rectangle with its corners cut off.
  void AddArea(const char* type, int least, int most) {
    const std::optional<Box> plot = FindPlot(least, most, false);
    if (!plot) return;
    const std::array<Point, 4> corners = plot->Corners();
    std::vector<Point> outline;
    for (int corner = 0; corner < 4; ++corner) {
      for (const int neighbour : {3, 1}) {
        const Point point = Segment{corners[corner], corners[(corner + neighbour) % 4]}.At(
            Between(random_, 1, 3), 8);
        if (outline.empty() || outline.back() != point) outline.push_back(point);
      }
    }
    draft_.terrain.Append(FeatureNode(type, outline));
  }

  // A straight line or, as often, two sides of a field.
  void AddObstacle() {
    in_north_ = !in_north_;
    for (int attempt = 0; attempt < kTries; ++attempt) {
      const Box plot = RandomPlot({Even(4, 12), random_.Below(2) * 4});
      if (!IsFree(plot, 1)) continue;
      taken_.push_back(plot);
      const std::array<Point, 4> corners = plot.Corners();
      std::vector<Point> line = {corners[0], corners[1]};
      if (plot.high.y > plot.low.y) {
        const int first = random_.Below(4);
        line = {corners[first], corners[(first + 1) % 4], corners[(first + 2) % 4]};
      }
      return draft_.terrain.Append(
          FeatureNode(std::array{"hedge", "hedge", "wall", "fence"}[random_.Below(4)], line));
    }
  }

  Random& random_;
  int width_;
  int depth_;
  std::vector<Segment> roads_;
  std::vector<Box> taken_;
  bool in_north_ = false;
  Draft draft_;
};

}  // namespace

Node GenerateCountry(Random& random, Point size, int objective_shift) {
  return Landscaper(random, size)
      .Draw(kLandscapes[random.Below(kLandscapes.size())], objective_shift);
}

Node GeneratePlain(Random& random, Point size, int objective_shift) {
  return Landscaper(random, size).Draw(kPlain, objective_shift);
}

}  // namespace ortona
