#include "env/board/floor_plan.h"

#include <algorithm>
#include <map>
#include <string>

#include "absl/strings/str_cat.h"

namespace ortona {
namespace {

constexpr Length kWallPerOpening = Inches(4);
constexpr Length kRoomSize = Inches(4);
constexpr int kMostRoomsAcross = 4;
constexpr Length kCorridorWidth = Inches(2);
constexpr int kFloorPerFurniture = Inches(8) * kInch;

struct Wall {
  Segment line;
  Facing outward;
};

std::array<Wall, 4> WallsOf(const Box& floor) {
  const auto corners = floor.Corners();
  std::array<Wall, 4> walls;
  for (int side = 0; side < 4; ++side)
    walls[side] = {{corners[side], corners[(side + 1) % 4]}, Turned(Facing::kSouth, -2 * side)};
  return walls;
}

bool OpensOntoGround(const Map& map, Point at, Facing outward) {
  const Segment way{at + Direction(outward), at + Direction(outward) * kDoorstepDepth};
  return map.Bounds().Contains(way.to) &&
         std::ranges::none_of(map.buildings,
                              [&](const Building& other) { return way.Meets(other.footprint); });
}

// The part of `wall` of one room that has the room `other` behind it.
std::optional<Segment> SharedStretch(const Room& room, const Wall& wall, const Room& other) {
  const Box line = wall.line.Bounds();
  if (&room == &other || room.storey != other.storey || !line.Meets(other.floor)) return {};
  const Segment shared{other.floor.Nearest(line.low), other.floor.Nearest(line.high)};
  if (Distance(shared.from, shared.to) < kInch) return {};
  return shared;
}

// Cuts `area` into rooms of about the usual size.
void Divide(const Box& area, std::vector<Box>& floors) {
  const auto parts = [](Length length) {
    return std::clamp(length / kRoomSize, 1, kMostRoomsAcross);
  };
  const Point size = area.Size();
  const Point grid{parts(size.x), parts(size.y)};
  const auto corner = [&](int column, int row) {
    return area.low + Point{size.x * column / grid.x, size.y * row / grid.y};
  };
  for (int row = 0; row < grid.y; ++row) {
    for (int column = 0; column < grid.x; ++column)
      floors.push_back({corner(column, row), corner(column + 1, row + 1)});
  }
}

// A corridor the length of the building, with rooms on one side or both.
void DivideAlongCorridor(const Box& area, std::vector<Box>& floors) {
  const Point size = area.Size();
  const Point across = size.x >= size.y ? Point{0, 1} : Point{1, 0};
  const Length breadth = Dot(size, across);
  const auto strip = [&](Length from, Length to) {
    return Box{area.low + across * from, area.high - across * (breadth - to)};
  };
  if (breadth < kCorridorWidth + Inches(3)) return Divide(area, floors);
  const Length start = breadth >= kCorridorWidth + Inches(6) ? (breadth - kCorridorWidth) / 2 : 0;
  floors.push_back(strip(start, start + kCorridorWidth));
  if (start > 0) Divide(strip(0, start), floors);
  Divide(strip(start + kCorridorWidth, breadth), floors);
}

bool IsCorridor(const Box& floor) {
  return std::min(floor.Size().x, floor.Size().y) <= kCorridorWidth;
}

std::vector<int> RoomsOf(const Map& map, int building) {
  std::vector<int> rooms;
  for (int room = 0; room < std::ssize(map.rooms); ++room) {
    if (map.rooms[room].building == building) rooms.push_back(room);
  }
  return rooms;
}

void FitOuterOpenings(Map& map, int building, BuildingStyle style) {
  const Facing front = map.buildings[building].front;
  const bool is_through = style == BuildingStyle::kTerrace || style == BuildingStyle::kBarn;
  EnumArray<Facing, bool> wants_door;
  wants_door[front] = true;
  wants_door[Opposite(front)] = is_through;
  for (const int room : RoomsOf(map, building)) {
    for (const auto& [line, outward] : WallsOf(map.rooms[room].floor)) {
      if (style == BuildingStyle::kTerrace && outward != front && outward != Opposite(front))
        continue;
      const int bays = std::max(1, Distance(line.from, line.to) / kWallPerOpening);
      const int count = style == BuildingStyle::kBarn ? 1 : bays;
      for (int i = 0; i < count; ++i) {
        const Point at = line.At(2 * i + 1, 2 * count);
        if (!OpensOntoGround(map, at, outward)) continue;
        const bool is_door =
            map.rooms[room].storey == 0 && std::exchange(wants_door[outward], false);
        map.openings.push_back(
            {is_door ? OpeningKind::kDoor : OpeningKind::kWindow, room, kOutside, at, outward});
      }
    }
  }
}

// Rooms that are on a corridor open only onto it; all others onto each neighbour.
void FitInnerDoors(Map& map, const std::vector<int>& rooms) {
  const auto on_corridor = [&](int index) {
    const Room& room = map.rooms[index];
    return !IsCorridor(room.floor) && std::ranges::any_of(rooms, [&](int other) {
      return IsCorridor(map.rooms[other].floor) &&
             std::ranges::any_of(WallsOf(room.floor), [&](const Wall& wall) {
               return SharedStretch(room, wall, map.rooms[other]).has_value();
             });
    });
  };
  for (const int room : rooms) {
    for (const Wall& wall : WallsOf(map.rooms[room].floor)) {
      for (const int other : rooms) {
        const auto shared = SharedStretch(map.rooms[room], wall, map.rooms[other]);
        if (other < room || !shared || (on_corridor(room) && on_corridor(other))) continue;
        map.openings.push_back({OpeningKind::kDoor, room, other, shared->At(1, 2), wall.outward});
      }
    }
  }
}

// Puts the point as near the middle of its stretch as it can be, an inch clear
// of any door or window.
void AddWallPoint(Map& map, Opening point) {
  const int steps = Distance(point.stretch.from, point.stretch.to) / (kInch / 2);
  for (int i = 0; i < steps - 1; ++i) {
    const int step = steps / 2 + (i % 2 == 0 ? -i / 2 : (i + 1) / 2);
    point.at = point.stretch.At(step, steps);
    const bool is_taken = std::ranges::any_of(map.openings, [&](const Opening& other) {
      return other.kind < OpeningKind::kStairs && Within(other.at, point.at, kInch - 1) &&
             (other.room == point.room || other.beyond == point.room);
    });
    if (is_taken || (point.IsOuter() && !OpensOntoGround(map, point.at, point.outward))) continue;
    return map.openings.push_back(point);
  }
}

// a, b ... z, aa, ab and so on.
std::string Letters(int index) {
  const std::string last(1, static_cast<char>('a' + index % 26));
  return index < 26 ? last : Letters(index / 26 - 1) + last;
}

// Numbers a name from its second use on.
std::string Numbered(const std::string& name, std::map<std::string, int>& uses) {
  const int use = ++uses[name];
  return use == 1 ? name : Numbered(absl::StrCat(name, " ", use), uses);
}

}  // namespace

int UsualFurniture(const Box& floor) {
  return IsCorridor(floor)
             ? 0
             : std::min(floor.Size().x * floor.Size().y / kFloorPerFurniture, kMaxFurniture);
}

void LayOutRooms(Map& map, int building, BuildingStyle style) {
  const Box& footprint = map.buildings[building].footprint;
  std::vector<Box> floors;
  if (style == BuildingStyle::kBlock) {
    DivideAlongCorridor(footprint, floors);
  } else if (style == BuildingStyle::kHouse || style == BuildingStyle::kTerrace) {
    Divide(footprint, floors);
  } else {
    floors.push_back(footprint);
  }
  for (int storey = 0; storey < map.buildings[building].storeys; ++storey) {
    for (const Box& floor : floors)
      map.rooms.push_back({"", building, storey, floor, UsualFurniture(floor)});
  }
}

void FitOpenings(Map& map, int building, BuildingStyle style) {
  const std::vector<int> rooms = RoomsOf(map, building);
  FitOuterOpenings(map, building, style);
  FitInnerDoors(map, rooms);
  const OpeningKind kind =
      style == BuildingStyle::kBarn ? OpeningKind::kLadder : OpeningKind::kStairs;
  for (int storey = 0; storey < map.buildings[building].storeys; ++storey) {
    for (const int room : rooms) {
      const auto stairs = ClimbAt(map, room, map.rooms[room].floor.Centre(), kind);
      if (!stairs || map.rooms[room].storey != storey) continue;
      map.openings.push_back(*stairs);
      break;
    }
  }
}

std::optional<Opening> OpeningAt(const Map& map, int room, Point at, OpeningKind kind) {
  for (const Wall& wall : WallsOf(map.rooms[room].floor)) {
    if (!wall.line.Bounds().Contains(at) || at == wall.line.from || at == wall.line.to) continue;
    if (OpensOntoGround(map, at, wall.outward))
      return Opening{kind, room, kOutside, at, wall.outward};
    for (const int other : RoomsOf(map, map.rooms[room].building)) {
      const auto shared = SharedStretch(map.rooms[room], wall, map.rooms[other]);
      if (shared && shared->Bounds().Contains(at))
        return Opening{kind, room, other, at, wall.outward};
    }
  }
  return std::nullopt;
}

std::optional<Opening> ClimbAt(const Map& map, int room, Point at, OpeningKind kind) {
  const Room& below = map.rooms[room];
  for (const int above : RoomsOf(map, below.building)) {
    if (map.rooms[above].storey == below.storey + 1 && map.rooms[above].floor.Contains(at) &&
        below.floor.Contains(at))
      return Opening{kind, room, above, at};
  }
  return std::nullopt;
}

void AddWallPoints(Map& map) {
  for (int room = 0; room < std::ssize(map.rooms); ++room) {
    for (const Wall& wall : WallsOf(map.rooms[room].floor)) {
      AddWallPoint(map, {OpeningKind::kWall, room, kOutside, {}, wall.outward, wall.line});
      for (int other = room + 1; other < std::ssize(map.rooms); ++other) {
        if (const auto shared = SharedStretch(map.rooms[room], wall, map.rooms[other]))
          AddWallPoint(map, {OpeningKind::kWall, room, other, {}, wall.outward, *shared});
      }
    }
  }
}

void MergeStoreys(Map& map) {
  const std::vector<Room> rooms = std::exchange(map.rooms, {});
  std::vector<int> ground_floors;
  for (int building = 0; building < std::ssize(map.buildings); ++building) {
    ground_floors.push_back(static_cast<int>(map.rooms.size()));
    for (int storey = 0; storey < map.buildings[building].storeys; ++storey)
      map.rooms.push_back({"", building, storey, map.buildings[building].footprint});
  }
  std::erase_if(map.openings, [](const Opening& opening) { return !opening.IsOuter(); });
  for (Opening& opening : map.openings)
    opening.room = ground_floors[rooms[opening.room].building] + rooms[opening.room].storey;
  for (int room = 0; room < std::ssize(map.rooms); ++room) {
    if (const auto stairs =
            ClimbAt(map, room, map.rooms[room].floor.Centre(), OpeningKind::kStairs))
      map.openings.push_back(*stairs);
  }
}

void FinishPlan(Map& map) {
  std::map<std::string, int> uses;
  for (Room& room : map.rooms) {
    const auto is_beside = [&](const Room& other) {
      return other.building == room.building && other.storey == room.storey;
    };
    const auto place = std::count_if(map.rooms.data(), &room, is_beside);
    std::string suffix =
        std::ranges::count_if(map.rooms, is_beside) > 1 ? Letters(static_cast<int>(place)) : "";
    if (!room.name.empty()) suffix = " " + room.name;
    room.name = Numbered(
        absl::StrCat(map.buildings[room.building].name, "/", room.storey + 1, suffix), uses);
  }
  for (int index = 0; index < std::ssize(map.openings); ++index) {
    Opening& opening = map.openings[index];
    const std::string side = opening.Climbs() ? "" : std::string(Name(opening.outward)) + " ";
    opening.name = Numbered(
        absl::StrCat(map.rooms[opening.room].name, " ", side, std::string(Name(opening.kind))),
        uses);
    map.rooms[opening.room].openings.push_back(index);
    if (!opening.IsOuter()) map.rooms[opening.beyond].openings.push_back(index);
  }
}

std::optional<int> UnreachableRoom(const Map& map) {
  std::vector<bool> reached(map.rooms.size());
  for (bool grows = true; std::exchange(grows, false);) {
    for (const Opening& opening : map.openings) {
      if (opening.kind == OpeningKind::kWall) continue;
      const bool from_beyond =
          opening.IsOuter() ? map.rooms[opening.room].storey == 0 : reached[opening.beyond];
      if (from_beyond == reached[opening.room] || (opening.IsOuter() && !from_beyond)) continue;
      reached[from_beyond ? opening.room : opening.beyond] = grows = true;
    }
  }
  const auto first = std::find(reached.begin(), reached.end(), false);
  if (first == reached.end()) return std::nullopt;
  return static_cast<int>(first - reached.begin());
}

}  // namespace ortona
