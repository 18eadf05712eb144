// A map's buildings: by footprint and style, or drawn room by room.

#ifndef ORTONA_ENV_IO_SCENARIO_READ_BUILDINGS_H_
#define ORTONA_ENV_IO_SCENARIO_READ_BUILDINGS_H_

#include <span>

#include "env/board/map.h"
#include "env/io/document/node.h"
#include "env/model/ruleset.h"

namespace ortona {

// Fills in the buildings, rooms and openings of `map`, which has its size.
void ReadBuildings(std::span<const Node> nodes, const Ruleset& rules, Map& map);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_READ_BUILDINGS_H_
