#include "env/io/scenario/read_place.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "env/io/scenario/notation.h"

namespace ortona {
namespace {

Box ReadRect(const Node& node) {
  if (!node.is_list() || node.items().size() != 4) {
    node.Fail("expected [x, y, width, depth]; decimals take a full stop, not a comma");
  }
  const auto numbers = node.items();
  const Point low{numbers[0].AsLength(0, kMaxWidth), numbers[1].AsLength(0, kMaxDepth)};
  return {low, low + Point{numbers[2].AsLength(1, kMaxWidth), numbers[3].AsLength(1, kMaxDepth)}};
}

}  // namespace

SpotId ReadPlace(Fields& fields, const Board& board, const TerrainChanges& terrain) {
  const SpotId spot = ReadPlace(fields, board);
  const bool is_ruin = board.IsRoom(spot) && Has(terrain.ruined, board.spot(spot).building);
  return is_ruin && !fields["at"].is_text() ? board.NearestLatticeSpot(fields["at"].AsPoint())
                                            : spot;
}

int ReadName(const Node& name, const std::vector<std::string_view>& names, std::string_view what) {
  const std::string& text = name.AsText();
  auto found = std::ranges::find(names, text);
  if (found == names.end()) {
    found = std::ranges::find_if(names, [&](std::string_view other) {
      return absl::EqualsIgnoreCase(std::string(other), text);
    });
  }
  if (found == names.end()) name.Fail(Unknown(what, text, names));
  return static_cast<int>(found - names.begin());
}

SpotId ReadPlace(Fields& fields, const Board& board) {
  const Node& at = fields["at"];
  const Map& map = board.map();
  if (at.is_text()) return board.RoomSpot(ReadName(at, map.rooms, "room"));
  const Point point = at.AsPoint();
  if (!map.Bounds().Contains(point)) at.Fail("this place is off the table");
  const Node* storey = fields.Optional("storey");
  for (int index = 0; index < std::ssize(map.buildings); ++index) {
    if (!map.buildings[index].footprint.Contains(point)) continue;
    const int level = storey != nullptr ? storey->AsInt(1, map.buildings[index].storeys) - 1 : 0;
    const auto room = std::ranges::find_if(map.rooms, [&](const Room& one) {
      return one.building == index && one.storey == level && one.floor.Contains(point);
    });
    if (room == map.rooms.end())
      at.Fail(absl::StrCat(map.buildings[index].name, " has no room here"));
    return board.RoomSpot(static_cast<int>(room - map.rooms.begin()));
  }
  if (storey != nullptr) storey->Fail("this place is not in a building");
  return board.NearestOutdoorSpot(point);
}

UnitId ReadUnitName(const Node& name, const Game& game) {
  struct Entry {
    std::string name;
    int id;
  };
  std::vector<Entry> units;
  for (const int id : Members(game.units())) units.push_back({UnitName(game, id), id});
  return static_cast<UnitId>(units[ReadName(name, units, "unit")].id);
}

Box ReadRectOnTable(const Node& node, const Map& map) {
  const Box box = ReadRect(node);
  if (!map.Bounds().Contains(box.high)) node.Fail("this reaches off the table");
  return box;
}

Facing ReadSide(const Node& node) {
  return Turned(Facing::kNorth, 2 * node.AsOneOf(Names("north", "east", "south", "west")));
}

}  // namespace ortona
