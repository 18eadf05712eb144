// What has happened to the table itself: ruins, fires, breaches, barricades, wear
// and tokens. Positions and stored states write these alike, and any may be left out.

#ifndef ORTONA_ENV_IO_SCENARIO_TABLE_STATE_H_
#define ORTONA_ENV_IO_SCENARIO_TABLE_STATE_H_

#include "env/io/document/fields.h"
#include "env/model/game.h"
#include "env/model/state.h"

namespace ortona {

void ReadTableState(Fields& fields, const Game& game, State& state);

// Adds its keys to `table`.
void WriteTableState(const Game& game, const State& state, Node& table);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_TABLE_STATE_H_
