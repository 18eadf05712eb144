#include "env/board/floor_plan.h"

#include <algorithm>

namespace ortona {
namespace {

constexpr Length kWallPerOpening = Inches(4);

bool OpensOntoGround(const Map& map, const Opening& opening) {
  const Segment way{opening.at + Direction(opening.outward), opening.Doorstep()};
  return map.Bounds().Contains(way.to) &&
         std::ranges::none_of(map.buildings,
                              [&](const Building& other) { return way.Meets(other.footprint); });
}

void AddOpenings(const Map& map, int room_index, Room& room) {
  const auto corners = room.floor.Corners();
  bool wants_door = room.storey == 0;
  for (int side = 0; side < 4; ++side) {
    const Segment wall{corners[side], corners[(side + 1) % 4]};
    const Facing outward = Turned(Facing::kSouth, -2 * side);
    const int count = std::max(1, Distance(wall.from, wall.to) / kWallPerOpening);
    for (int i = 0; i < count; ++i) {
      Opening opening{.room = room_index, .at = wall.At(2 * i + 1, 2 * count), .outward = outward};
      if (!OpensOntoGround(map, opening)) continue;
      opening.is_door = wants_door && outward == map.buildings[room.building].front;
      wants_door = wants_door && !opening.is_door;
      room.openings.push_back(opening);
    }
  }
}

}  // namespace

std::vector<Room> PlanRooms(const Map& map) {
  std::vector<Room> rooms;
  for (int building = 0; building < std::ssize(map.buildings); ++building) {
    for (int storey = 0; storey < map.buildings[building].storeys; ++storey) {
      Room room{.building = building, .storey = storey, .floor = map.buildings[building].footprint};
      AddOpenings(map, static_cast<int>(rooms.size()), room);
      rooms.push_back(std::move(room));
    }
  }
  return rooms;
}

}  // namespace ortona
