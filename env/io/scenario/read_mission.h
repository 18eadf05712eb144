// The [victory] tables of a ruleset, and the mission that names one of them.

#ifndef ORTONA_ENV_IO_SCENARIO_READ_MISSION_H_
#define ORTONA_ENV_IO_SCENARIO_READ_MISSION_H_

#include <vector>

#include "env/io/document/node.h"
#include "env/model/ruleset.h"

namespace ortona {

// Reads every table under `victory`, used or not. Its numbers may name keys of `rules`.
std::vector<Victory> ReadVictories(const Node& victory, const Node& rules);

// `board` is null if the map could not be read.
Mission ReadMission(const Node& node, const Ruleset& rules, const Board* board);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_READ_MISSION_H_
