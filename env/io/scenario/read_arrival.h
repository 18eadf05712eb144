// How and where a unit of an army list comes into the game.

#ifndef ORTONA_ENV_IO_SCENARIO_READ_ARRIVAL_H_
#define ORTONA_ENV_IO_SCENARIO_READ_ARRIVAL_H_

#include "env/io/document/fields.h"
#include "env/io/scenario/read_army.h"

namespace ortona {

// Reads the keys `arrives`, `hidden`, `at` and those that go with them. Without a board, no place
// is checked.
void ReadArrival(Fields& fields, const Ruleset& rules, const Board* board, Muster& muster,
                 Unit& unit);

// Fails on `node` if the units that deploy cannot all fit in their zone.
void CheckRoomToDeploy(const Node& node, const Army& army, const Ruleset& rules, const Board& board,
                       const Zone& zone);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_READ_ARRIVAL_H_
