// What their first casualty does to green troops (rule 13.5).

#ifndef ORTONA_ENV_RULES_MORALE_GREEN_H_
#define ORTONA_ENV_RULES_MORALE_GREEN_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// The perk of a unit that has yet to lose a man, or null.
const Effect* AwaitsBlooding(const Piece& piece);

// The D6 on which they take fright, and the pins that it then gives them.
inline constexpr int kTakesFright = 1;
DiceSum PinsOfFright(const Ruleset& rules);

// For a unit that has just lost a man, and has some left.
void Blood(Referee& referee, int unit);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MORALE_GREEN_H_
