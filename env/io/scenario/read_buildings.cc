#include "env/io/scenario/read_buildings.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "env/board/floor_plan.h"
#include "env/io/document/fields.h"
#include "env/io/document/mistakes.h"
#include "env/io/scenario/read_place.h"

namespace ortona {
namespace {

constexpr Length kSmallestBuilding = Inches(2);
constexpr Length kNarrowestRoom = Inches(1);
constexpr int kLeastFloor = Inches(4) * kInch;
constexpr size_t kMostOpeningsListed = 32;

Building ReadBuilding(const Node& node, const Ruleset& rules, const Map& map) {
  Fields fields(node);
  const bool is_bunker = fields.Choice("style", BuildingStyle::kHouse) == BuildingStyle::kBunker;
  Building building{
      .name = fields.Label("name", is_bunker ? "Bunker" : "House"),
      .footprint = ReadRectOnTable(fields["rect"], map),
      .storeys = fields.Int("storeys", 1, kMaxStoreys, 1),
      .material = fields.Choice("material", is_bunker ? Material::kConcrete : Material::kStone)};
  building.cover = static_cast<CoverLevel>(rules.table.building_cover[building.material]);
  if (const Node* door = fields.Optional("door")) building.front = ReadSide(*door);
  fields.Optional("rooms");
  fields.Finish();
  const Point size = building.footprint.Size();
  if (std::min(size.x, size.y) < kSmallestBuilding)
    fields["rect"].Fail("a building is at least 2 inches each way");
  for (const Building& other : map.buildings) {
    if (other.footprint.Grown(-1).Meets(building.footprint)) {
      fields["rect"].Fail(absl::StrCat("this building overlaps an earlier one, ", other.name));
    }
  }
  return building;
}

Room ReadRoom(const Node& node, int index, const Map& map) {
  Fields fields(node);
  const Building& building = map.buildings[index];
  Room room{.name = fields.Label("name", ""),
            .building = index,
            .storey = fields.Int("storey", 1, building.storeys, 1) - 1,
            .floor = ReadRectOnTable(fields["rect"], map)};
  room.furniture = fields.Int("furniture", 0, kMaxFurniture, UsualFurniture(room.floor));
  for (const std::string_view key : {"doors", "windows", "stairs", "ladder"}) fields.Optional(key);
  fields.Finish();
  const Point size = room.floor.Size();
  if (!building.footprint.Contains(room.floor.low) || !building.footprint.Contains(room.floor.high))
    fields["rect"].Fail(absl::StrCat("this room reaches outside ", building.name,
                                     "; its rect is measured from the table's corner"));
  if (std::min(size.x, size.y) < kNarrowestRoom || size.x * size.y < kLeastFloor)
    fields["rect"].Fail("a room is at least 1 inch wide, and 4 square inches in all");
  for (const Room& other : map.rooms) {
    if (other.building == index && other.storey == room.storey &&
        other.floor.Grown(-1).Meets(room.floor))
      fields["rect"].Fail("this room overlaps another on its storey");
  }
  return room;
}

void AddOpening(const Node& node, const std::optional<Opening>& opening, std::string_view why_not,
                Map& map) {
  if (!opening) node.Fail(why_not);
  // A door between two rooms may be listed under both.
  const bool is_known = std::ranges::any_of(map.openings, [&](const Opening& other) {
    return other.at == opening->at && other.Climbs() == opening->Climbs() &&
           std::minmax(other.room, other.beyond) == std::minmax(opening->room, opening->beyond);
  });
  if (!is_known) map.openings.push_back(*opening);
}

void ReadOpenings(const Node& node, int room, Map& map) {
  Fields fields(node);
  for (const auto& [key, kind] :
       {std::pair{"doors", OpeningKind::kDoor}, {"windows", OpeningKind::kWindow}}) {
    for (const Node& point : fields.List(key, kMostOpeningsListed)) {
      AddOpening(point, OpeningAt(map, room, point.AsPoint(), kind),
                 "an opening lies on a wall of its room, between the corners, with open ground or "
                 "another room of the building behind it",
                 map);
    }
  }
  for (const OpeningKind kind : {OpeningKind::kStairs, OpeningKind::kLadder}) {
    if (const Node* point = fields.Optional(Name(kind))) {
      AddOpening(*point, ClimbAt(map, room, point->AsPoint(), kind),
                 "this point must be in the room, with a room of the next storey above it", map);
    }
  }
}

void PlanBuilding(const Node& node, int index, Map& map) {
  Fields fields(node);
  const BuildingStyle style = fields.Choice("style", BuildingStyle::kHouse);
  const size_t first_room = map.rooms.size();
  const size_t first_opening = map.openings.size();
  const std::span<const Node> rooms = fields.List("rooms", kMaxRooms);
  if (rooms.empty()) LayOutRooms(map, index, style);
  Mistakes mistakes;
  for (const Node& room : rooms)
    mistakes.Read(room, [&](const Node& it) { map.rooms.push_back(ReadRoom(it, index, map)); });
  mistakes.ThrowIfAny();
  if (map.rooms.size() > kMaxRooms) node.Fail(absl::StrCat("a map may have ", kMaxRooms, " rooms"));
  for (int storey = 0; storey < map.buildings[index].storeys; ++storey) {
    if (std::ranges::count(std::span(map.rooms).subspan(first_room), storey, &Room::storey) == 0)
      node.Fail(
          absl::StrCat("storey ", storey + 1, " of ", map.buildings[index].name, " has no rooms"));
  }
  for (size_t room = 0; room < rooms.size(); ++room)
    mistakes.Try([&] { ReadOpenings(rooms[room], static_cast<int>(first_room + room), map); });
  mistakes.ThrowIfAny();
  if (map.openings.size() == first_opening) FitOpenings(map, index, style);
}

void CheckOpenings(const Node& node, const Map& map) {
  if (map.openings.size() > kMaxOpenings)
    node.Fail(absl::StrCat("a map may have ", kMaxOpenings,
                           " doors, windows, stairs and stretches of wall"));
}

void CheckAccess(std::span<const Node> nodes, Map map) {
  const std::optional<int> cut_off = UnreachableRoom(map);
  if (!cut_off) return;
  FinishPlan(map);
  const Room& room = map.rooms[*cut_off];
  const bool has_way_in = std::ranges::any_of(map.openings, [&](const Opening& opening) {
    return opening.IsOuter() && map.rooms[opening.room].building == room.building;
  });
  nodes[room.building].Fail(
      has_way_in ? absl::StrCat(
                       "nobody can get to ", room.name,
                       ": it needs a door, window, stairs or ladder that leads there from outside")
                 : absl::StrCat(map.buildings[room.building].name,
                                " has no opening on open ground, so nobody can get in"));
}

}  // namespace

void ReadBuildings(std::span<const Node> nodes, const Ruleset& rules, Map& map) {
  if (nodes.empty()) return;
  std::vector<std::string> names;
  Mistakes mistakes;
  std::vector<const Node*> standing;
  for (const Node& node : nodes) {
    const Node* read = mistakes.Read(
        node, [&](const Node& it) { map.buildings.push_back(ReadBuilding(it, rules, map)); });
    if (read == nullptr) continue;
    standing.push_back(read);
    map.buildings.back().name = UniqueName(map.buildings.back().name, names);
  }
  for (int index = 0; index < std::ssize(standing); ++index) {
    mistakes.Try([&] {
      PlanBuilding(*standing[index], index, map);
      CheckOpenings(*standing[index], map);
    });
    if (map.rooms.size() > kMaxRooms || map.openings.size() > kMaxOpenings) break;
  }
  mistakes.ThrowIfAny();
  CheckAccess(nodes, map);
  rules.buildings == Buildings::kRooms ? AddWallPoints(map) : MergeStoreys(map);
  CheckOpenings(nodes.back(), map);
  FinishPlan(map);
}

}  // namespace ortona
