// A table as it is drawn: terrain, buildings and their rooms, objectives and
// deployment zones.

#ifndef ORTONA_ENV_BOARD_MAP_H_
#define ORTONA_ENV_BOARD_MAP_H_

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "env/base/names.h"
#include "env/board/geometry.h"

namespace ortona {

inline constexpr Length kMaxWidth = Inches(96);
inline constexpr Length kMaxDepth = Inches(72);
inline constexpr int kMaxFeatures = 256;
inline constexpr int kMaxFeaturePoints = 64;
inline constexpr int kMaxBuildings = 64;
inline constexpr int kMaxStoreys = 8;
inline constexpr int kMaxRooms = 256;
inline constexpr int kMaxOpenings = 1536;  // Wall points included.
inline constexpr int kMaxFurniture = 3;    // In one room.
inline constexpr int kMaxObjectives = 8;

enum class Terrain : uint8_t {
  kWoods,
  kRough,
  kRuins,
  kWater,
  kHill,
  kFord,
  kCrops,
  kTrench,
  kMines,  // Areas.
  kRoad,
  kBridge,  // Lines with a width.
  kHedge,
  kFence,
  kWall,
  kWire,  // Obstacles: lines without one.
};
constexpr bool IsArea(Terrain terrain) { return terrain < Terrain::kRoad; }
constexpr bool IsObstacle(Terrain terrain) { return terrain > Terrain::kBridge; }
constexpr bool IsRoad(Terrain terrain) { return !IsArea(terrain) && !IsObstacle(terrain); }
// What troops can clear away, and suffer from or remove by crossing it.
constexpr bool IsHazard(Terrain terrain) {
  return terrain == Terrain::kMines || terrain == Terrain::kWire;
}

// 0 none, 1 light, 2 medium, 3 heavy (rule 1.4).
using CoverLevel = uint8_t;

struct Feature {
  Terrain terrain = Terrain::kWoods;
  CoverLevel cover = 0;
  std::vector<Point> points;  // An area's outline, or the course of a line.
  Length width = 0;           // Roads and bridges only.
  Box bounds;
};

inline bool Holds(const Feature& area, Point point) {
  return IsArea(area.terrain) && area.bounds.Contains(point) && PolygonContains(area.points, point);
}

// Whether `line` enters an area, or crosses an obstacle.
inline bool Meets(const Feature& feature, const Segment& line) {
  if (!line.Meets(feature.bounds)) return false;
  if (IsArea(feature.terrain)) return line.Meets(feature.points);
  for (size_t i = 1; i < feature.points.size(); ++i) {
    if (line.Meets(Segment{feature.points[i - 1], feature.points[i]})) return true;
  }
  return false;
}

// Whether any of an area or an obstacle is within `range` of `point`.
inline bool LiesWithin(const Feature& feature, Point point, Length range) {
  if (!feature.bounds.Grown(range).Contains(point)) return false;
  const size_t corners = feature.points.size();
  for (size_t i = IsArea(feature.terrain) ? 0 : 1; i < corners; ++i) {
    const Segment side{feature.points[(i + corners - 1) % corners], feature.points[i]};
    if (side.PassesWithin(point, range)) return true;
  }
  return Holds(feature, point);
}

enum class Material : uint8_t { kTimber, kStone, kConcrete };

struct Building {
  std::string name;
  Box footprint;
  int storeys = 1;
  Material material = Material::kStone;
  CoverLevel cover = 0;
  Facing front = Facing::kSouth;  // The wall with the door.
};

// A room or a corridor.
struct Room {
  std::string name;  // As actions and files give it, such as "Inn/2b".
  int building = 0;
  int storey = 0;  // The ground floor is 0.
  Box floor;
  int furniture = 0;
  std::vector<int> openings;
};

// A wall point (9.10) is an opening that is shut until it is breached.
enum class OpeningKind : uint8_t { kDoor, kWindow, kStairs, kLadder, kWall };

inline constexpr int kOutside = -1;

struct Opening {
  OpeningKind kind = OpeningKind::kWindow;
  int room = 0;
  int beyond = kOutside;  // The room on the other side, or above.
  Point at;
  Facing outward = Facing::kNorth;  // From `room`.
  Segment stretch;                  // The part of the wall that a wall point stands for.
  std::string name;                 // Such as "Inn/2b north window".

  bool IsOuter() const { return beyond == kOutside; }
  bool Climbs() const { return kind == OpeningKind::kStairs || kind == OpeningKind::kLadder; }
  int Across(int from) const { return from == room ? beyond : room; }
};

struct Objective {
  std::string name;
  Point at;
};

// Where one side deploys, and the table edge by which it enters.
struct Zone {
  bool Contains(Point point) const {
    return area.Contains(point) && (outline.empty() || PolygonContains(outline, point));
  }

  Box area;  // All of it, or the bounds of its outline.
  Facing edge = Facing::kSouth;
  std::vector<Point> outline;  // Empty for a rectangle.
};

struct Map {
  std::string name;
  Length width = 0;
  Length depth = 0;
  Length spacing = 0;
  std::vector<Feature> features;
  std::vector<Building> buildings;
  std::vector<Room> rooms;  // By building.
  std::vector<Opening> openings;
  std::vector<Objective> objectives;
  std::array<Zone, 2> zones;
  Facing north_corner = Facing::kNorthEast;  // For drift (10.3).
  bool has_hazards = false;  // Mines or wire, for which it matters what route a move takes.

  Box Bounds() const { return {{0, 0}, {width, depth}}; }
};

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_MAP_H_
