// Officers who order several units (rule 13.1).
//
// Their orders are put beside the units first. Those are then carried out one at a time, in any
// sequence, each as an activation for which no die is drawn.

#ifndef ORTONA_ENV_RULES_ORDERS_OFFICERS_H_
#define ORTONA_ENV_RULES_ORDERS_OFFICERS_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// The friends whom `officer` could give an order now.
UnitSet UnitsToSnap(const View& view, const Piece& officer);

// For a unit that has just obeyed. Returns whether it is an officer who is asked for more orders.
bool SnapsToAction(Referee& referee, int unit);

// Takes one of its side's dice for `unit`, and puts `order` beside it.
void PlaceOrder(Referee& referee, int officer, int unit, Order order);

// Returns whether any order that was placed has yet to be carried out, and if so asks which is
// next.
bool AsksForNextOrder(Referee& referee);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ORDERS_OFFICERS_H_
