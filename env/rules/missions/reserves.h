// Choosing reserves and outflankers, and their coming on (rules 12.5 and 12.6).

#ifndef ORTONA_ENV_RULES_MISSIONS_RESERVES_H_
#define ORTONA_ENV_RULES_MISSIONS_RESERVES_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// Whether its owner says how the unit arrives, rather than its army list or the rules.
bool HasChoiceOfArrival(const Game& game, int unit);

// Whether the mission lets the unit start outside its zone.
bool DeploysForward(const View& view, const Piece& piece);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MISSIONS_RESERVES_H_
