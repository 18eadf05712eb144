// Why a unit cannot go somewhere, in a player's words.

#ifndef ORTONA_ENV_RULES_MOVEMENT_REASONS_H_
#define ORTONA_ENV_RULES_MOVEMENT_REASONS_H_

#include <string>

#include "env/model/action.h"
#include "env/rules/kernel/view.h"

namespace ortona {

std::string InInches(Length length);

// Whatever the way there. Empty if it could stand there.
std::string WhyNotStand(const View& view, const Piece& piece, SpotId spot);

// For the order that it is carrying out.
std::string WhyNotGo(const View& view, const Piece& piece, SpotId spot);

// For a move that is not an order's, such as a regroup.
std::string WhyNotDash(const View& view, const Task& task, Action action);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MOVEMENT_REASONS_H_
