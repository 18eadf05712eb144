#include "env/io/read_map.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "env/io/fields.h"
#include "env/io/read_buildings.h"
#include "env/io/read_place.h"

namespace ortona {
namespace {

constexpr Length kZoneDepth = Inches(12);

Feature ReadFeature(const Node& node, const Ruleset& rules, const Map& map) {
  Fields fields(node);
  Feature feature{.terrain = fields["type"].As<Terrain>()};
  feature.cover = static_cast<CoverLevel>(rules.table.cover[feature.terrain]);
  const Node* rect = feature.terrain == Terrain::kRoad ? nullptr : fields.Optional("rect");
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
  if (feature.terrain == Terrain::kRoad) {
    const Node* width = fields.Optional("width");
    feature.width = width != nullptr ? width->AsLength(map.spacing, Inches(24)) : Inches(4);
  }
  fields.Finish();
  feature.bounds = Box::Around(feature.points).Grown(feature.width / 2);
  if (!feature.bounds.Meets(map.Bounds())) node.Fail("this lies off the table");
  return feature;
}

void ReadObjectives(Fields& top, Map& map) {
  std::vector<std::string> names;
  for (const Node& node : top.List("objectives", kMaxObjectives)) {
    Fields fields(node);
    map.objectives.push_back(
        {UniqueName(fields.Label("name", "Objective"), names), fields["at"].AsPoint()});
    if (!map.Bounds().Contains(map.objectives.back().at))
      fields["at"].Fail("this objective is off the table");
    fields.Finish();
  }
}

void ReadZones(Fields& top, Map& map) {
  const Length depth = std::min(kZoneDepth, map.depth / 4);
  map.zones = {Zone{{{0, 0}, {map.width, depth}}, Facing::kSouth},
               Zone{{{0, map.depth - depth}, {map.width, map.depth}}, Facing::kNorth}};
  const Node* zones = top.Optional("zones");
  if (zones == nullptr) return;
  for (const Side side : {0, 1}) {
    Fields fields(zones->AsList(2, 2)[side]);
    map.zones[side] = {ReadRectOnTable(fields["rect"], map), ReadSide(fields["edge"])};
    fields.Finish();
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
  for (const Node& feature : fields.List("terrain", kMaxFeatures))
    map.features.push_back(ReadFeature(feature, rules, map));
  ReadBuildings(fields.List("buildings", kMaxBuildings), rules, map);
  if (!fields.Flag("furnished", true)) {
    for (Room& room : map.rooms) room.furniture = 0;
  }
  ReadObjectives(fields, map);
  ReadZones(fields, map);
  if (const Node* corner = fields.Optional("north_corner"))
    map.north_corner =
        Turned(Facing::kNorthEast,
               2 * corner->AsOneOf(Names("north_east", "south_east", "south_west", "north_west")));
  fields.Finish();
  const BoardRules board_rules{rules.table.right_behind,
                               static_cast<CoverLevel>(rules.table.cover[Terrain::kRuins]),
                               static_cast<CoverLevel>(rules.rooms.doorway_cover),
                               static_cast<CoverLevel>(rules.rooms.barricade_cover)};
  return std::make_shared<const Board>(std::move(map), board_rules);
}

}  // namespace ortona
