// Putting a unit right by hand, so that a game keeps in step with a real table.

#ifndef ORTONA_ENV_IO_RECORDS_CORRECTION_H_
#define ORTONA_ENV_IO_RECORDS_CORRECTION_H_

#include "env/io/document/node.h"
#include "env/model/game.h"
#include "env/model/state.h"

namespace ortona {

// Whether no order is being carried out.
bool MayCorrect(const State& state);

// `node` has a `unit`, and any of `at` with `storey`, `facing`, `figures` and `pins`. With no
// figures the unit is lost. If the die that was drawn then has no unit to go to, the
// result's one action is "begin". Throws `InputError`.
State Corrected(const Game& game, State state, const Node& node);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_RECORDS_CORRECTION_H_
