// A state's `MissionState`, as keys of a position or of a stored state.

#ifndef ORTONA_ENV_IO_SCENARIO_MISSION_PROGRESS_H_
#define ORTONA_ENV_IO_SCENARIO_MISSION_PROGRESS_H_

#include "env/io/document/fields.h"
#include "env/model/game.h"

namespace ortona {

void ReadMissionProgress(Fields& fields, const Game& game, State& state);
// Call once the units are read. In a position, a token or a carrier takes the place of the marker
// or the base that the game starts with.
void SettleMissionProgress(const Node& document, const Game& game, State& state);
void WriteMissionProgress(const Game& game, const State& state, Node& table);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_MISSION_PROGRESS_H_
