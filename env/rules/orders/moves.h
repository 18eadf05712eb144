// All that a unit may do with an Advance or a Run (rules 4, 8.1, 9.11 and 12.2).

#ifndef ORTONA_ENV_RULES_ORDERS_MOVES_H_
#define ORTONA_ENV_RULES_ORDERS_MOVES_H_

#include "env/model/action.h"
#include "env/rules/movement/destinations.h"

namespace ortona {

// The options of a unit that has been given `mode`.
void ListMoves(const View& view, const Piece& piece, MoveMode mode, ActionList& options);
bool CanMove(const View& view, const Piece& piece, Order order);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ORDERS_MOVES_H_
