// Barricades that moves tear down (rule 9.8).

#ifndef ORTONA_ENV_RULES_MOVEMENT_CROSSING_H_
#define ORTONA_ENV_RULES_MOVEMENT_CROSSING_H_

#include "env/rules/kernel/referee.h"
#include "env/rules/movement/itinerary.h"

namespace ortona {

// Does away with the barricades that a journey crosses or assaults.
void ClearBarricades(Referee& referee, int unit, const Journey& journey);
// Likewise, as a unit spreads through the openings of the room `after.spot`.
void ClearBarricadesBetween(Referee& referee, int unit, const Placement& before,
                            const Placement& after);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MOVEMENT_CROSSING_H_
