// A moment between two activations, as a person writes it: places, losses, pins,
// orders and the turn. The bag follows from who has no order.

#ifndef ORTONA_ENV_IO_SCENARIO_POSITION_H_
#define ORTONA_ENV_IO_SCENARIO_POSITION_H_

#include <string>

#include "env/io/document/node.h"
#include "env/rules/kernel/view.h"

namespace ortona {

// Why a unit cannot be where it is, or nothing if it can.
std::string WhyNotPlaced(const View& view, const Piece& piece);

// Throws `InputError` for anything that the rules could not have led to.
State ReadPosition(const Game& game, const Node& node);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_POSITION_H_
