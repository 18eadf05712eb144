// What shells and flames do to buildings (rule 9.1).

#ifndef ORTONA_ENV_RULES_BUILDINGS_H_
#define ORTONA_ENV_RULES_BUILDINGS_H_

#include <optional>

#include "env/rules/referee.h"

namespace ortona {

// The storey on which an indirect shell bursts, in the building of `room`.
// Nothing if it goes through them all.
std::optional<SpotId> RollBurstStorey(Referee& referee, int firer, SpotId room);

void Collapse(Referee& referee, int firer, int building);

// If the building catches fire, everyone in it gets out.
void RollToIgnite(Referee& referee, int firer, int building);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_BUILDINGS_H_
