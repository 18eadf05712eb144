// The objectives that a mission brings to a map.

#ifndef ORTONA_ENV_IO_SCENARIO_READ_OBJECTIVES_H_
#define ORTONA_ENV_IO_SCENARIO_READ_OBJECTIVES_H_

#include <vector>

#include "env/board/board.h"
#include "env/io/document/node.h"
#include "env/model/mission.h"

namespace ortona {

// For a layout that is not the map's own. `defended` is the defender's zone.
std::vector<Objective> LayOutObjectives(const Victory& victory, const Board& board,
                                        const Zone& defended);

// A mission's own list.
std::vector<Objective> ReadMissionObjectives(const Node& list, const Board& board);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_READ_OBJECTIVES_H_
