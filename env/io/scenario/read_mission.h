// The [victory] tables of a ruleset, and the mission that puts one together with its zones,
// objectives and deployment.

#ifndef ORTONA_ENV_IO_SCENARIO_READ_MISSION_H_
#define ORTONA_ENV_IO_SCENARIO_READ_MISSION_H_

#include <vector>

#include "env/io/document/fields.h"
#include "env/model/game.h"

namespace ortona {

// Reads every table under `victory`, used or not. Its numbers may name keys of `rules`.
std::vector<Victory> ReadVictories(const Node& victory, const Node& rules);

// Checks every table under `zones` and `deployment`, used or not.
void CheckSetUps(Fields& rules);

// Gives `scenario`, which has its rules, its mission, and the board as the mission lays it out.
// Without a board, only what needs none is checked.
void ReadMission(const Node& node, const Node& rules, Scenario& scenario);

// Completes the mission of a scenario that has its armies. `node` is the mission's.
void FitMissionToArmies(const Node& node, Scenario& scenario);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_READ_MISSION_H_
