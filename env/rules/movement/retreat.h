// Moves away from the enemy that a rule forces or allows (rules 3.2, 3.4, 10.5 and 11).

#ifndef ORTONA_ENV_RULES_MOVEMENT_RETREAT_H_
#define ORTONA_ENV_RULES_MOVEMENT_RETREAT_H_

#include "env/board/spot_set.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

// The destinations of `order` that leave the nearest enemy no nearer than he is now.
SpotSet FallBackSpots(const View& view, const Piece& piece, Order order);

// A vehicle reverses from the nearest enemy that it sees to its front (3.2).
void BackAway(Referee& referee, int unit);

// Runs from the nearest visible enemy (3.4). Returns false if it cannot.
bool Flee(Referee& referee, int unit);

// Dashes as far from the nearest enemy as `order` can take it (11).
void FallBack(Referee& referee, int unit, Order order);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MOVEMENT_RETREAT_H_
