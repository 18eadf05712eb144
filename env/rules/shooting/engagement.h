// Shooting between units that may each be in several places (rules 9.2, 9.6 and 9.7).
//
// An attack is aimed at one place of its target. Each of the firer's places joins
// in with its own range, cover and openings.

#ifndef ORTONA_ENV_RULES_SHOOTING_ENGAGEMENT_H_
#define ORTONA_ENV_RULES_SHOOTING_ENGAGEMENT_H_

#include "env/rules/shooting/shot.h"

namespace ortona {

// Calls `visit(part, aimed, situation)` for each place of `firer` that can shoot
// at the place `aim` of `target`. Both pieces stand on those places alone.
template <typename Visit>
void ForEachPartFiring(const View& view, const Piece& firer, const Piece& target, SpotId aim,
                       Visit visit) {
  UnitState there = target.now;
  there.spot = aim;
  const Piece aimed = target.As(there);
  for (const Group& group : view.GroupsOf(firer)) {
    UnitState here = firer.now;
    here.spot = group.spot;
    here.figures = group.figures;
    const Piece part = firer.As(here);
    if (const std::optional<Situation> situation = Survey(view, part, aimed))
      visit(part, aimed, *situation);
  }
}

// The arms that bear on one place of the target, and on any.
ArmsBearing BearingAt(const View& view, const Piece& firer, const Piece& target, SpotId aim);
ArmsBearing Bearing(const View& view, const Piece& firer, const Piece& target);

struct Engagement {
  Attack attack;
  Situation situation;  // Of the first place that shoots.
};

// The attack of those of `firing.arms` that bear on `aim`.
Engagement Engage(const View& view, const Piece& firer, const Piece& target, SpotId aim,
                  const Firing& firing);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_ENGAGEMENT_H_
