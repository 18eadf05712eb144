// Where a shell or a cloud drifts to, and aiming it (rules 10.3 and 10.4).

#ifndef ORTONA_ENV_RULES_ARTILLERY_DRIFT_H_
#define ORTONA_ENV_RULES_ARTILLERY_DRIFT_H_

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

// The direction is a D10. From 2 to 9 it is a way round the compass.
inline constexpr int kWildDrift = 1;
inline constexpr int kNoDrift = 10;

inline int RollDriftDirection(Referee& referee, int unit) {
  return referee.Die(Purpose::kDriftDirection, unit, kNoDrift);
}
// In inches, for a weapon with this Ordnance.
int RollDriftDistance(Referee& referee, int unit, int ordnance);

// One of the eight ways at random, and then `inches` of it (6.3 and 6.4).
Point RollScatter(Referee& referee, int unit, DiceSum inches);

// No step at all for a direction that is not a way.
Point DriftOf(const Map& map, int direction, int inches);

// `impact` after one aim token is spent on `word`, and after the opponent picks `way`.
Impact Aimed(Impact impact, Word word);
Impact Blown(const Map& map, Impact impact, Facing way);
inline Point LandingOf(const Map& map, const Impact& impact) {
  return impact.at.point() + DriftOf(map, impact.direction, impact.distance);
}

// For an order that the unit has obeyed, or kept.
void GainAim(Referee& referee, int unit, Order order);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ARTILLERY_DRIFT_H_
