#include "env/io/scenario/read_objectives.h"

#include "absl/strings/str_cat.h"
#include "env/io/document/fields.h"
#include "env/io/scenario/read_zone.h"
#include "env/rules/missions/objectives.h"

namespace ortona {
namespace {

// In percent of the table. Each has a twin on the other side of the centre.
constexpr std::array<Point, 3> kScatteredPairs{{{18, 50}, {36, 68}, {34, 30}}};
// Defended objectives stand this far behind the front of their zone.
constexpr Length kBehindTheFront = Inches(3);

std::vector<Point> ScatteredPoints(const Map& map, int most) {
  std::vector<Point> points{map.Bounds().Centre()};
  for (const Point share : std::span(kScatteredPairs).first(most / 2)) {
    const Point at{map.width * share.x / 100, map.depth * share.y / 100};
    points.insert(points.end(), {at, map.Bounds().high - at});
  }
  return points;
}

std::vector<Point> DefendedPoints(const Zone& zone) {
  const Point back = Direction(zone.edge);
  const Point size = zone.area.Size();
  const Length forward = std::max(0, std::abs(Dot(size, back)) / 2 - kBehindTheFront);
  const Point middle = zone.area.Centre() - back * forward;
  const Point aside = back.x == 0 ? Point{size.x / 4, 0} : Point{0, size.y / 4};
  return {middle - aside, middle, middle + aside};
}

}  // namespace

std::vector<Objective> LayOutObjectives(const Victory& victory, const Board& board,
                                        const Zone& defended) {
  std::vector<Point> points;
  if (victory.objectives == ObjectiveLayout::kCentre) points = ScatteredPoints(board.map(), 1);
  if (victory.objectives == ObjectiveLayout::kScattered)
    points = ScatteredPoints(board.map(), victory.count.Max());
  if (victory.objectives == ObjectiveLayout::kDefended) points = DefendedPoints(defended);
  std::vector<Objective> objectives;
  objectives.reserve(points.size());
  for (const Point point : points) {
    const std::string name =
        points.size() == 1 ? "Objective" : absl::StrCat("Objective ", objectives.size() + 1);
    objectives.push_back({name, OpenGroundNear(board, point)});
  }
  return objectives;
}

std::vector<Objective> ReadMissionObjectives(const Node& list, const Board& board) {
  std::vector<Objective> objectives;
  std::vector<std::string> names;
  for (const Node& entry : list.AsList(0, kMaxObjectives)) {
    Fields fields(entry);
    const std::string name = UniqueName(fields.Label("name", "Objective"), names);
    const Point at = ReadPointOfTable(fields["at"], board.map());
    if (!board.map().Bounds().Contains(at)) fields["at"].Fail("this objective is off the table");
    fields.Finish();
    objectives.push_back({name, OpenGroundNear(board, at)});
  }
  return objectives;
}

}  // namespace ortona
