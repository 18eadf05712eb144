// A table as it is drawn: terrain, buildings, objectives and deployment zones.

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
inline constexpr int kMaxOpenings = 1024;
inline constexpr int kMaxObjectives = 8;

enum class Terrain : uint8_t {
  kWoods,
  kRough,
  kRuins,
  kWater,
  kHill,  // Areas.
  kRoad,  // A line with a width.
  kHedge,
  kFence,
  kWall,  // Obstacles: lines without one.
};
constexpr auto NamesOf(Terrain) {
  return Names("woods", "rough", "ruins", "water", "hill", "road", "hedge", "fence", "wall");
}
constexpr bool IsArea(Terrain terrain) { return terrain < Terrain::kRoad; }
constexpr bool IsObstacle(Terrain terrain) { return terrain > Terrain::kRoad; }

// 0 none, 1 light, 2 medium, 3 heavy (rule 1.4).
using CoverLevel = uint8_t;

struct Feature {
  Terrain terrain = Terrain::kWoods;
  CoverLevel cover = 0;
  std::vector<Point> points;  // An area's outline, or the course of a line.
  Length width = 0;           // Roads only.
  Box bounds;
};

enum class Material : uint8_t { kTimber, kStone };
constexpr auto NamesOf(Material) { return Names("timber", "stone"); }

struct Building {
  std::string name;
  Box footprint;
  int storeys = 1;
  Material material = Material::kStone;
  CoverLevel cover = 0;
  Facing front = Facing::kSouth;  // The wall with the door.
};

struct Objective {
  std::string name;
  Point at;
};

// Where one side deploys, and the table edge by which it enters.
struct Zone {
  Box area;
  Facing edge = Facing::kSouth;
};

struct Map {
  std::string name;
  Length width = 0;
  Length depth = 0;
  Length spacing = 0;
  std::vector<Feature> features;
  std::vector<Building> buildings;
  std::vector<Objective> objectives;
  std::array<Zone, 2> zones;

  Box Bounds() const { return {{0, 0}, {width, depth}}; }
};

// A set of indices into `Map::buildings`.
using BuildingSet = uint64_t;

// What a game has done to its terrain. It is part of `State`.
struct TerrainChanges {
  BuildingSet ruined = 0;
  BuildingSet burning = 0;

  bool operator==(const TerrainChanges&) const = default;
};

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_MAP_H_
