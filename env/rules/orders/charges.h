// A Run that is declared as a charge before its order test, which special rules reward (rule 13.3).

#ifndef ORTONA_ENV_RULES_ORDERS_CHARGES_H_
#define ORTONA_ENV_RULES_ORDERS_CHARGES_H_

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

bool MayDeclareCharge(const View& view, const Piece& piece);

// The friends whom a charge by `leader` would take along.
UnitSet FollowersInCharge(const View& view, const Piece& leader);

// For a unit that has just obeyed: an officer's charge takes the infantry near him along.
void LeadCharge(Referee& referee, int unit);

// All that a unit may do once it has declared one.
void ListCharges(const View& view, const Piece& piece, ActionList& options);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ORDERS_CHARGES_H_
