// How well a game is going for blue, for shaped rewards.
//
// A shaped reward is the change in this. It is 0 once the game is over, so over
// a whole episode the shaping adds only a constant, and the best policy is the
// same (Ng, Harada and Russell, "Policy invariance under reward
// transformations", 1999).

#ifndef ORTONA_AGENTS_RL_POTENTIAL_H_
#define ORTONA_AGENTS_RL_POTENTIAL_H_

#include "env/rules/kernel/view.h"

namespace ortona {

float Potential(const View& view);

}  // namespace ortona

#endif  // ORTONA_AGENTS_RL_POTENTIAL_H_
