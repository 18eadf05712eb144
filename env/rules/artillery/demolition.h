// Laying a demolition charge, and setting it off (rule 6.13).

#ifndef ORTONA_ENV_RULES_ARTILLERY_DEMOLITION_H_
#define ORTONA_ENV_RULES_ARTILLERY_DEMOLITION_H_

#include <optional>

#include "env/model/action.h"
#include "env/rules/kernel/view.h"

namespace ortona {

// Appends the spots and rooms where `piece` can lay its charge.
void ListChargeSpots(const View& view, const Piece& piece, ActionList& options);

// Where the charge of `unit` lies, if it has laid one that is yet to go off.
std::optional<SpotId> PlaceOfCharge(const View& view, int unit);

// Whether a Run between these spots is long enough to set it off.
bool IsFarEnoughToDetonate(const View& view, SpotId from, SpotId to);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ARTILLERY_DEMOLITION_H_
