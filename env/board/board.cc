#include "env/board/board.h"

#include <algorithm>
#include <utility>

namespace ortona {
namespace {

Spot OutdoorSpot(const Map& map, Point at) {
  Spot spot{.at = at};
  for (const Feature& feature : map.features) {
    if (!IsArea(feature.terrain) || !feature.bounds.Contains(at)) continue;
    if (!PolygonContains(feature.points, at)) continue;
    spot.cover = std::max(spot.cover, feature.cover);
    spot.is_high = spot.is_high || feature.terrain == Terrain::kHill;
  }
  for (int building = 0; building < std::ssize(map.buildings); ++building) {
    if (map.buildings[building].footprint.Contains(at))
      spot.building = static_cast<int8_t>(building);
  }
  return spot;
}

std::vector<Spot> LaySpots(const Map& map, std::span<const Room> rooms) {
  std::vector<Spot> spots;
  for (Length y = map.spacing / 2; y < map.depth; y += map.spacing) {
    for (Length x = map.spacing / 2; x < map.width; x += map.spacing) {
      spots.push_back(OutdoorSpot(map, {x, y}));
    }
  }
  for (const Room& room : rooms) {
    if (room.storey > 0) continue;
    for (const Opening& opening : room.openings) {
      // Two buildings may face each other across one doorstep; it then needs a
      // place for each, since a spot is known by where it is.
      Point at = opening.Doorstep();
      while (std::ranges::find(spots, at, &Spot::at) != spots.end()) {
        at = at - Direction(opening.outward);
      }
      spots.push_back(OutdoorSpot(map, at));
      spots.back().room = static_cast<int16_t>(opening.room);
    }
  }
  for (int index = 0; index < std::ssize(rooms); ++index) {
    const Room& room = rooms[index];
    Spot spot = OutdoorSpot(map, room.floor.Centre());
    spot.room = static_cast<int16_t>(index);
    spot.storey = static_cast<uint8_t>(room.storey);
    spot.cover = map.buildings[room.building].cover;
    spot.is_high = spot.is_high || room.storey > 0;
    spots.push_back(spot);
  }
  return spots;
}

}  // namespace

Board::Board(Map map, BoardRules rules)
    : map_(std::move(map)),
      rules_(rules),
      rooms_(PlanRooms(map_)),
      spots_(LaySpots(map_, rooms_)),
      first_doorstep_(columns() * rows()),
      first_room_(static_cast<int>(spots_.size() - rooms_.size())),
      sight_(spots_.size()),
      legs_(spots_.size()) {
  for (int id = 0; id < num_spots(); ++id) {
    ground_.push_back(CastLeg(id, id, {}));
    if (IsRoom(id) && spots_[id].storey == 0) ground_floors_.push_back(id);
  }
}

SpotId Board::NearestLatticeSpot(Point point) const {
  const int column = std::clamp(point.x / map_.spacing, 0, columns() - 1);
  const int row = std::clamp(point.y / map_.spacing, 0, rows() - 1);
  return static_cast<SpotId>(row * columns() + column);
}

bool Board::RuinsNear(SpotId from, SpotId to, const TerrainChanges& changes) const {
  // A ray from a room starts at a wall, up to this far from the room's spot.
  const auto spread = [&](SpotId id) {
    if (!IsRoom(id)) return 0;
    const Box& floor = rooms_[spots_[id].room].floor;
    return std::max(floor.high.x - floor.low.x, floor.high.y - floor.low.y) / 2 + 1;
  };
  const Length margin = std::max(spread(from), spread(to));
  const Segment line{At(from), At(to)};
  for (const int building : Members(changes.ruined)) {
    if (line.Meets(map_.buildings[building].footprint.Grown(margin))) return true;
  }
  return false;
}

}  // namespace ortona
