// Giving a unit its order (rules 2.2, 2.3, 3.2 and 3.3).

#ifndef ORTONA_ENV_RULES_ORDERS_ORDERS_H_
#define ORTONA_ENV_RULES_ORDERS_ORDERS_H_

#include <optional>

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

bool CanTakeOrder(const View& view, const Piece& piece, Order order);

// The value that `piece` must roll or under to obey, if it must test at all.
std::optional<int> ValueToObey(const View& view, const Piece& piece, Order order);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ORDERS_ORDERS_H_
