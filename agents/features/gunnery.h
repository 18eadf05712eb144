// What shells and barrages would be worth, wherever they come down.

#ifndef ORTONA_AGENTS_FEATURES_GUNNERY_H_
#define ORTONA_AGENTS_FEATURES_GUNNERY_H_

#include <array>

#include "agents/features/appraisal.h"
#include "env/model/action.h"

namespace ortona {

class Gunnery {
 public:
  // `arm` may be kBarrageArm. If the shell comes `later`, units may have moved on.
  Gunnery(const Appraisal& appraisal, const Piece& firer, int arm, bool is_direct, bool later);

  // From now on it weighs rounds of gas from the same gun.
  void LoadGas(const Piece& firer, int arm);

  // Less whatever it does to friends.
  Gain Landing(Point at) const;
  // Fired at a token, with the drift still to be rolled.
  Gain AtToken(Point token) const;
  // Much the same, and quicker.
  Gain NearToken(Point token) const;
  // With the drift rolled, and `aim` tokens left to spend on it.
  Gain InFlight(const Impact& impact, int aim) const;
  // The best place that an adjustment can move the token to.
  Gain Adjusted(Point token) const;

 private:
  struct Target {
    Point at;
    Gain gain;
  };

  bool IsNearAnyone(Point at, Length margin) const;

  const Appraisal& appraisal_;
  Length radius_;  // To a unit's spot.
  int ordnance_ = 0;
  FixedList<Target, kMaxUnits> targets_;
};

// How near a unit's spot must be to where a shell lands. `arm` may be kBarrageArm.
Length RadiusOfShell(const Ruleset& rules, const Piece& firer, int arm);

// Roughly the chance that a shell with that radius drifts from its token onto `unit`.
float ChanceToLandOn(Point unit, Point token, Length radius);

// The chance that a unit is still where it is in the next turn.
float Lingering(const Appraisal& appraisal, const Piece& piece);

// What one shell would do to `target`, if it neither reacts nor moves.
Gain GainOfShell(const Appraisal& appraisal, const Piece& firer, int arm, const Piece& target,
                 bool is_direct);

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_GUNNERY_H_
