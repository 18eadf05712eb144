// A side's deployment zone.

#ifndef ORTONA_ENV_IO_SCENARIO_READ_ZONE_H_
#define ORTONA_ENV_IO_SCENARIO_READ_ZONE_H_

#include "env/board/map.h"
#include "env/io/document/node.h"

namespace ortona {

Zone ReadZone(const Node& node, const Map& map);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_READ_ZONE_H_
