#include "env/io/read_map.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "env/io/fields.h"

namespace ortona {
namespace {

constexpr Length kZoneDepth = Inches(12);
constexpr Length kSmallestBuilding = Inches(2);

Box ReadRect(const Node& node) {
  if (!node.is_list() || node.items().size() != 4) {
    node.Fail("expected [x, y, width, depth]; decimals take a full stop, not a comma");
  }
  const auto numbers = node.items();
  const Point low{numbers[0].AsLength(0, kMaxWidth), numbers[1].AsLength(0, kMaxDepth)};
  return {low, low + Point{numbers[2].AsLength(1, kMaxWidth), numbers[3].AsLength(1, kMaxDepth)}};
}

Box ReadRectOnTable(const Node& node, const Map& map) {
  const Box box = ReadRect(node);
  if (!map.Bounds().Contains(box.high)) node.Fail("this reaches off the table");
  return box;
}

Facing ReadSide(const Node& node) {
  return Turned(Facing::kNorth, 2 * node.AsOneOf(Names("north", "east", "south", "west")));
}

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

Building ReadBuilding(const Node& node, const Ruleset& rules, const Map& map) {
  Fields fields(node);
  Building building{.name = fields.Label("name", "House"),
                    .footprint = ReadRectOnTable(fields["rect"], map),
                    .storeys = fields.Int("storeys", 1, kMaxStoreys, 1),
                    .material = fields.Choice("material", Material::kStone)};
  building.cover = static_cast<CoverLevel>(rules.table.building_cover[building.material]);
  if (const Node* door = fields.Optional("door")) building.front = ReadSide(*door);
  fields.Finish();
  const Point size = building.footprint.high - building.footprint.low;
  if (std::min(size.x, size.y) < kSmallestBuilding)
    fields["rect"].Fail("a building is at least 2 inches each way");
  for (const Building& other : map.buildings) {
    if (other.footprint.Grown(-1).Meets(building.footprint)) {
      fields["rect"].Fail(absl::StrCat(building.name, " overlaps ", other.name));
    }
  }
  return building;
}

void ReadBuildings(Fields& fields, const Ruleset& rules, Map& map) {
  const std::span<const Node> nodes = fields.List("buildings", kMaxBuildings);
  std::vector<std::string> names;
  for (const Node& node : nodes) {
    map.buildings.push_back(ReadBuilding(node, rules, map));
    map.buildings.back().name = UniqueName(map.buildings.back().name, names);
  }
  int rooms = 0;
  size_t openings = 0;
  for (const Room& room : PlanRooms(map)) {
    const Node& node = nodes[room.building];
    if (room.openings.empty())
      node.Fail(absl::StrCat(map.buildings[room.building].name,
                             " has no wall on open ground, so nobody can get in"));
    openings += room.openings.size();
    if (++rooms > kMaxRooms) node.Fail(absl::StrCat("a map may have ", kMaxRooms, " rooms"));
    if (openings > kMaxOpenings)
      node.Fail(absl::StrCat("a map may have ", kMaxOpenings, " doors and windows"));
  }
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
  ReadBuildings(fields, rules, map);
  ReadObjectives(fields, map);
  ReadZones(fields, map);
  fields.Finish();
  const BoardRules board_rules{rules.table.right_behind,
                               static_cast<CoverLevel>(rules.table.cover[Terrain::kRuins])};
  return std::make_shared<const Board>(std::move(map), board_rules);
}

}  // namespace ortona
