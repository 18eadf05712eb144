// The factors of a unit's standing in one place rather than another.

#ifndef ORTONA_AGENTS_SCRIPTED_POSITION_H_
#define ORTONA_AGENTS_SCRIPTED_POSITION_H_

#include "agents/scripted/appraisal.h"
#include "agents/scripted/candidate.h"

namespace ortona {

// The factors that depend only on the ground, which are quick to work out.
struct Footing {
  float objective, approach, cover, overwatch, leadership;

  float Score(const Factors& weights) const {
    using enum Factor;
    return weights[kObjective] * objective + weights[kApproach] * approach +
           weights[kCover] * cover + weights[kOverwatch] * overwatch +
           weights[kLeadership] * leadership;
  }
};
Footing FootingAt(const Appraisal& appraisal, const Piece& piece, SpotId spot);

// To the nearest objective, or the far edge, or else to short range of an enemy.
float InchesToGoal(const Appraisal& appraisal, const Piece& piece, SpotId spot);

inline Factors GroundFactors(const Appraisal& appraisal, const Piece& piece, SpotId spot) {
  const Footing footing = FootingAt(appraisal, piece, spot);
  Factors factors;
  factors[Factor::kObjective] = footing.objective;
  factors[Factor::kApproach] = footing.approach;
  factors[Factor::kCover] = footing.cover;
  factors[Factor::kOverwatch] = footing.overwatch;
  factors[Factor::kLeadership] = footing.leadership;
  return factors;
}

// Adds the danger that `piece` would be in, and the shots that it would have.
void AddEnemyFactors(const Appraisal& appraisal, const Piece& piece, bool may_turn,
                     Factors& factors);

// `piece` after a move to `spot`, facing the enemy.
UnitState MovedTo(const View& view, const Piece& piece, Order order, SpotId spot);

inline void AddGain(const Gain& gain, Factors& factors) {
  factors[Factor::kDamage] += gain.material;
  factors[Factor::kMissionDamage] += gain.mission;
  factors[Factor::kPinning] += gain.pinning;
}

// From `from` to where the enemy is, or else to his table edge.
Point BearingOfEnemy(const View& view, Side side, Point from);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_POSITION_H_
