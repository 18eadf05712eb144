// The factors of a unit's standing in one place rather than another.

#ifndef ORTONA_AGENTS_SCRIPTED_PLACEMENT_H_
#define ORTONA_AGENTS_SCRIPTED_PLACEMENT_H_

#include <optional>

#include "agents/api/candidate.h"
#include "agents/features/appraisal.h"
#include "agents/features/goal.h"
#include "agents/scripted/ranked_spots.h"
#include "agents/scripted/site_factors.h"
#include "agents/scripted/spacing.h"

namespace ortona {

// The factors of one unit that depend only on the ground, which are quick to work out.
class Footings {
 public:
  Footings(const Appraisal& appraisal, const Piece& piece, bool minds_neighbours = false);

  // With what it costs its neighbours, if it minds them.
  Factors FactorsAt(SpotId spot) const;
  void FactorsAt(const Sites& sites, SiteFactors& factors) const;
  // Adds its footing to the score of each of `spots`, which are `all`, and keeps the best.
  void KeepBest(const Factors& weights, int count, const SpotSet& all, RankedSpots& spots) const;

 private:
  struct Follower {
    Point at;
    float worth;
  };

  template <typename Number>
  struct Footing {
    Number objective, approach, cover, overwatch, leadership;
  };

  template <typename Spots>
  Footing<typename Spots::Floats> At(const Spots& spots) const;

  const Appraisal& appraisal_;
  Piece piece_;
  Goal goal_;
  std::optional<Spacing> spacing_;
  float worth_;
  float haste_;
  bool supports_;
  float authority_ = 0;
  Length range_ = 0;
  FixedList<Follower, kMaxUnitsPerSide> followers_;
};

// Adds the danger that `piece` would be in, and the shots that it would have.
void AddEnemyFactors(const Appraisal& appraisal, const Piece& piece, const Sites& sites,
                     const ShotsWanted& wanted, SiteFactors& factors);
// The same where it stands.
void AddEnemyFactors(const Appraisal& appraisal, const Piece& piece, const ShotsWanted& wanted,
                     Factors& factors);
inline void AddEnemyFactors(const Appraisal& appraisal, const Piece& piece, bool may_turn,
                            Factors& factors) {
  AddEnemyFactors(appraisal, piece, {.next_turn = true, .may_turn = may_turn}, factors);
}

// After a move to `spot`, a unit faces the enemy.
Facing FacingAfter(const View& view, const Piece& piece, Order order, SpotId spot);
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
