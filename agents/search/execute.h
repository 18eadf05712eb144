// Carrying out a plan on a copy of the game.

#ifndef ORTONA_AGENTS_SEARCH_EXECUTE_H_
#define ORTONA_AGENTS_SEARCH_EXECUTE_H_

#include "agents/api/proposer.h"
#include "env/model/dice.h"

namespace ortona {

// Steps through `plan` and the small choices that follow it, on both sides, up
// to the next activation, the next unit's deployment or the game's end.
void Execute(Proposer& proposer, const Plan& plan, State& state, Dice& dice, ActionList& legal);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SEARCH_EXECUTE_H_
