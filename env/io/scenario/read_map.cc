#include "env/io/scenario/read_map.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "env/io/document/fields.h"
#include "env/io/document/mistakes.h"
#include "env/io/scenario/read_buildings.h"
#include "env/io/scenario/read_place.h"
#include "env/io/scenario/read_zone.h"
#include "env/rules/reactions/wire.h"

namespace ortona {
namespace {

constexpr Length kZoneDepth = Inches(12);

Feature ReadFeature(const Node& node, const Ruleset& rules, const Map& map) {
  Fields fields(node);
  Feature feature{.terrain = fields["type"].As<Terrain>()};
  feature.cover = static_cast<CoverLevel>(rules.table.cover[feature.terrain]);
  const Node* rect = IsRoad(feature.terrain) ? nullptr : fields.Optional("rect");
  if (rect != nullptr) {
    const auto corners = ReadRectOnTable(*rect, map).Corners();
    feature.points.assign(corners.begin(), corners.end());
    if (IsObstacle(feature.terrain)) feature.points.push_back(corners[0]);
  } else {
    for (const Node& point :
         fields["points"].AsList(IsArea(feature.terrain) ? 3 : 2, kMaxFeaturePoints)) {
      feature.points.push_back(point.AsPoint());
    }
  }
  if (IsRoad(feature.terrain)) {
    const Node* width = fields.Optional("width");
    feature.width = width != nullptr ? width->AsLength(map.spacing, Inches(24)) : Inches(4);
  }
  fields.Finish();
  feature.bounds = Box::Around(feature.points).Grown(feature.width / 2);
  if (!feature.bounds.Meets(map.Bounds())) node.Fail("this lies off the table");
  return feature;
}

// Wire is crushed or cut a section at a time. The first of each line keeps its place in the list.
void CutWireIntoSections(const Node& terrain, Length longest, Map& map) {
  std::vector<Feature> further;
  for (Feature& wire : map.features) {
    if (wire.terrain != Terrain::kWire) continue;
    const std::vector<Point> course = std::exchange(wire.points, {});
    for (size_t i = 1; i < course.size(); ++i) {
      const Segment stretch{course[i - 1], course[i]};
      const int parts = std::max(1, (Distance(stretch.from, stretch.to) + longest - 1) / longest);
      for (int part = 0; part < parts; ++part) {
        Feature& section = wire.points.empty() ? wire : further.emplace_back(wire);
        section.points = {stretch.At(part, parts), stretch.At(part + 1, parts)};
        section.bounds = Box::Around(section.points);
      }
    }
  }
  if (map.features.size() + further.size() > kMaxFeatures) {
    terrain.Fail(absl::StrCat("a map may have ", kMaxFeatures, " pieces of terrain, and each ",
                              ToInches(longest), " inches of wire is one"));
  }
  map.features.insert(map.features.end(), further.begin(), further.end());
}

Objective ReadObjective(const Node& node, const Map& map, std::vector<std::string>& names) {
  Fields fields(node);
  const std::string name = fields.Label("name", "Objective");
  const Point at = fields["at"].AsPoint();
  if (!map.Bounds().Contains(at)) fields["at"].Fail("this objective is off the table");
  fields.Finish();
  return {UniqueName(name, names), at};
}

void ReadZones(const Node* zones, Map& map, Mistakes& mistakes) {
  const Length depth = std::min(kZoneDepth, map.depth / 4);
  map.zones = {Zone{{{0, 0}, {map.width, depth}}, Facing::kSouth},
               Zone{{{0, map.depth - depth}, {map.width, map.depth}}, Facing::kNorth}};
  if (zones == nullptr) return;
  for (const Side side : {0, 1}) {
    mistakes.Try([&] { map.zones[side] = ReadZone(zones->AsList(2, 2)[side], map); });
  }
}

Length ReadExtent(const Node& node, Length most, Length spacing) {
  const Length length = node.AsLength(Inches(8), most);
  if (length % spacing != 0)
    node.Fail(absl::StrCat("expected a multiple of the spacing, ", ToInches(spacing)));
  return length;
}

}  // namespace

std::shared_ptr<const Board> ReadBoard(const Node& node, const Ruleset& rules) {
  Fields fields(node);
  Map map{.name = fields.Label("name", "Table"), .spacing = Inches(fields.Int("spacing", 1, 2, 2))};
  map.width = ReadExtent(fields["width"], kMaxWidth, map.spacing);
  map.depth = ReadExtent(fields["depth"], kMaxDepth, map.spacing);
  const std::span<const Node> features = fields.List("terrain", kMaxFeatures);
  const std::span<const Node> buildings = fields.List("buildings", kMaxBuildings);
  const std::span<const Node> objectives = fields.List("objectives", kMaxObjectives);
  const Node* zones = fields.Optional("zones");
  const bool is_furnished = fields.Flag("furnished", true);
  if (const Node* corner = fields.Optional("north_corner"))
    map.north_corner =
        Turned(Facing::kNorthEast,
               2 * corner->AsOneOf(Names("north_east", "south_east", "south_west", "north_west")));
  fields.Finish();

  Mistakes mistakes;
  for (const Node& feature : features) {
    mistakes.Read(feature,
                  [&](const Node& it) { map.features.push_back(ReadFeature(it, rules, map)); });
  }
  map.has_hazards = std::ranges::any_of(map.features, IsHazard, &Feature::terrain);
  if (map.has_hazards)
    mistakes.Try([&] { CutWireIntoSections(fields["terrain"], WireSection(rules), map); });
  mistakes.Try([&] { ReadBuildings(buildings, rules, map); });
  if (!is_furnished) {
    for (Room& room : map.rooms) room.furniture = 0;
  }
  std::vector<std::string> names;
  for (const Node& objective : objectives) {
    mistakes.Read(objective,
                  [&](const Node& it) { map.objectives.push_back(ReadObjective(it, map, names)); });
  }
  ReadZones(zones, map, mistakes);
  mistakes.ThrowIfAny();

  const BoardRules board_rules{rules.table.right_behind,
                               static_cast<CoverLevel>(rules.table.cover[Terrain::kRuins]),
                               static_cast<CoverLevel>(rules.rooms.doorway_cover),
                               static_cast<CoverLevel>(rules.rooms.barricade_cover),
                               rules.footprints ? rules.footprint.narrow_gap : 0};
  return std::make_shared<const Board>(std::move(map), board_rules);
}

}  // namespace ortona
