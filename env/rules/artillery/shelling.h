// What happens to the units under a shell or a barrage (rules 6.4, 10.2, 10.5 and 10.6).

#ifndef ORTONA_ENV_RULES_ARTILLERY_SHELLING_H_
#define ORTONA_ENV_RULES_ARTILLERY_SHELLING_H_

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"
#include "env/rules/shooting/shot.h"

namespace ortona {

// Those with an edge within `radius` of `at`.
UnitSet UnitsUnder(const View& view, Point at, Length radius);
inline bool IsUnder(const View& view, SpotId spot, Point at, Length radius) {
  return Within(view.board().At(spot), at, radius + view.rules().tokens.unit_radius);
}

// Pins a unit that was not hit, which may rout it.
void Suppress(Referee& referee, int firer, int victim, int pins);

// How `target` lies to a shell from `firer`.
Situation UnderShell(const View& view, const Piece& firer, const Piece& target);

// The shell of the `Impact` under way comes down at `at`.
void BeginShelling(Referee& referee, int firer, ArmSet gun, Point at);

// Where `piece` may fall back to: no nearer to the shell that is coming, nor to the enemy.
SpotSet SpotsAwayFromShell(const View& view, const Piece& piece);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ARTILLERY_SHELLING_H_
