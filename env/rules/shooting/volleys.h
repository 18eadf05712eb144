// Casualties by different faces (rule 11.3).

#ifndef ORTONA_ENV_RULES_SHOOTING_VOLLEYS_H_
#define ORTONA_ENV_RULES_SHOOTING_VOLLEYS_H_

#include "env/rules/morale/casualties.h"
#include "env/rules/shooting/attack.h"

namespace ortona {

// The hits of all salvos with a kFaces stage are pooled there, and go on through the stages of this
// one. Null if there is none.
const Salvo* LastVolley(const Attack& attack);

// Adds to `wounds` the casualties from those hits of `attack` that are a volley's.
void RollVolley(Referee& referee, int firer, const Piece& target, SpotId aim, const Attack& attack,
                const Hits& hits, Wounds& wounds);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_VOLLEYS_H_
