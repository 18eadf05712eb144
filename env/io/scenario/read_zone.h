// Deployment zones, and points that are given as shares of a table.

#ifndef ORTONA_ENV_IO_SCENARIO_READ_ZONE_H_
#define ORTONA_ENV_IO_SCENARIO_READ_ZONE_H_

#include <array>

#include "env/board/map.h"
#include "env/io/document/node.h"

namespace ortona {

// [x, y], each in inches or as text such as "50%" or "100% - 12".
Point ReadPointOfTable(const Node& node, const Map& map);

// One of a map's own zones.
Zone ReadZone(const Node& node, const Map& map);

// A [zones] table, laid out on one map.
struct MissionZones {
  std::array<Zone, 2> zones;
  std::array<bool, 2> enter_within{};
  bool is_one_sided = false;
};
MissionZones ReadMissionZones(const Node& node, const Map& map, Side attacker);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_READ_ZONE_H_
