// The factors of a unit's standing in one place rather than another.

#ifndef ORTONA_AGENTS_SCRIPTED_PLACEMENT_H_
#define ORTONA_AGENTS_SCRIPTED_PLACEMENT_H_

#include <optional>

#include "agents/api/candidate.h"
#include "agents/features/appraisal.h"
#include "agents/features/goal.h"
#include "agents/scripted/ranked_spots.h"
#include "agents/scripted/spacing.h"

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

// The footing of one unit, at any spot.
class Footings {
 public:
  Footings(const Appraisal& appraisal, const Piece& piece, bool minds_neighbours = false);

  Footing At(SpotId spot) const;
  // With what it costs its neighbours, if it minds them.
  Factors FactorsAt(SpotId spot) const;
  // Scores each of `spots`, on top of what it has, and keeps the best.
  void KeepBest(const Factors& weights, int count, RankedSpots& spots) const;

 private:
  struct Follower {
    Point at;
    float worth;
  };

  const Appraisal& appraisal_;
  Piece piece_;
  std::optional<Spacing> spacing_;
  float worth_;
  float haste_;
  bool supports_;
  float authority_ = 0;
  Length range_ = 0;
  FixedList<Follower, kMaxUnitsPerSide> followers_;
};

// Adds the danger that `piece` would be in, and the shots that it would have.
// Returns at least the enemies that it could shoot at.
UnitSet AddEnemyFactors(const Appraisal& appraisal, const Piece& piece, bool may_turn,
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

#endif  // ORTONA_AGENTS_SCRIPTED_PLACEMENT_H_
