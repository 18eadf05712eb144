// The neighbours of a target that its shells catch too (rules 6.6 and 6.7).

#ifndef ORTONA_ENV_RULES_SHOOTING_SPLASH_H_
#define ORTONA_ENV_RULES_SHOOTING_SPLASH_H_

#include "env/rules/shooting/attack.h"

namespace ortona {

// The others of `among` that a shell of `weapon` on the place `aim` of `target` reaches.
UnitSet NeighboursCaught(const View& view, UnitSet among, const Weapon& weapon, const Piece& target,
                         SpotId aim);

// Has them attacked, once the target has been. Call it before the target loses any figure.
void AwaitSplash(Referee& referee, const Piece& firer, const Piece& target, SpotId aim,
                 const Attack& attack, const Hits& hits);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_SPLASH_H_
