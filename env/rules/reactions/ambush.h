// Shooting at a unit as it moves (rule 2.5).

#ifndef ORTONA_ENV_RULES_REACTIONS_AMBUSH_H_
#define ORTONA_ENV_RULES_REACTIONS_AMBUSH_H_

#include <optional>

#include "env/rules/kernel/view.h"

namespace ortona {

// The step of the move under way at which the next ambusher would be asked, if any would.
std::optional<int> NextAmbushStep(const View& view, const Piece& mover);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_REACTIONS_AMBUSH_H_
