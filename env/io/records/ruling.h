// A player's ruling on sight, cover and range, as a document.

#ifndef ORTONA_ENV_IO_RECORDS_RULING_H_
#define ORTONA_ENV_IO_RECORDS_RULING_H_

#include "env/io/document/node.h"
#include "env/model/game.h"
#include "env/model/state.h"

namespace ortona {

// `node` has a `unit`, its `target` and `sight`, and with sight any of `cover` and `range`. It
// holds until the activation ends. Throws `InputError`.
State Overruled(const Game& game, State state, const Node& node);

// As a state stores it: a list of such tables.
Node RulingNode(const Game& game, const Ruling& ruling);
void ReadRuling(const Game& game, const Node& node, Ruling& ruling);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_RECORDS_RULING_H_
