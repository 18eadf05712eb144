// Giving a unit its order (rules 2.2, 2.3, 3.2 and 3.3).

#ifndef ORTONA_ENV_RULES_ORDERS_ORDERS_H_
#define ORTONA_ENV_RULES_ORDERS_ORDERS_H_

#include <optional>

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

// Puts the unit's die beside it, taking one from the bag if it had none.
void SetOrder(Referee& referee, int unit, Order order, Reason reason);

bool CanTakeOrder(const View& view, const Piece& piece, Order order);

// The value that `piece` must roll or under to obey, if it must test at all.
std::optional<int> ValueToObey(const View& view, const Piece& piece, Order order);

// Takes an order test. On a failure, does all that follows from it.
bool PassesOrderTest(Referee& referee, int unit, int modifier);

void ChooseUnit(Referee& referee, const Task& task, Action unit);
void ListOrders(const View& view, const Task& task, ActionList& options);
void GiveOrder(Referee& referee, const Task& task, Action order);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ORDERS_ORDERS_H_
