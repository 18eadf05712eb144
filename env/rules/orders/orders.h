// Giving a unit its order (rules 2.2, 2.3, 3.2 and 3.3).

#ifndef ORTONA_ENV_RULES_ORDERS_ORDERS_H_
#define ORTONA_ENV_RULES_ORDERS_ORDERS_H_

#include <optional>

#include "env/model/action.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

bool CanTakeOrder(const View& view, const Piece& piece, Order order);
void ListOrders(const View& view, const Task& task, ActionList& options);

// The modifier on the test that `piece` takes to obey, if it takes one.
std::optional<int> TestToObey(const View& view, const Piece& piece, Order order);
// The value that `piece` must roll or under to obey, if it must test at all.
std::optional<int> ValueToObey(const View& view, const Piece& piece, Order order);

// The perk by which it may shed a pin before it tests, or null.
const Effect* MaySteadyItself(const View& view, const Piece& piece);

// Whether it passes any test as if by a double one.
inline bool ChargesBlindly(const Piece& piece) {
  return piece.now.Is(Status::kCharging) && HasPerk(piece, Perk::kBanzai);
}

// These are the steps of an activation, for a unit that has its order beside it. Each goes on to
// the next, unless it must wait for a choice.
void Activate(Referee& referee, int unit);
void Obey(Referee& referee, int unit);
void CarryOut(Referee& referee, int unit, bool is_extra = false);  // An extra order earns no other.

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ORDERS_ORDERS_H_
