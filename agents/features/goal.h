// How far a unit still has to go: to the nearest objective, or the far edge, or else to short range
// of an enemy.

#ifndef ORTONA_AGENTS_FEATURES_GOAL_H_
#define ORTONA_AGENTS_FEATURES_GOAL_H_

#include "agents/features/appraisal.h"

namespace ortona {

class Goal {
 public:
  Goal(const Appraisal& appraisal, const Piece& piece);

  template <typename Spots>
  ORTONA_INLINE Spots::Floats InchesFrom(const Spots& spots) const {
    if (is_special_) return spots.Map([&](SpotId spot) { return InchesOnMission(spot); });
    const MapAnalysis& map_analysis = appraisal_.map_analysis();
    auto nearest = typename Spots::Floats{} + 200;
    for (const int objective : Members(objectives_))
      nearest = Min(nearest, map_analysis.InchesTo(piece_.unit.type, objective, spots));
    for (const int enemy : Members(enemies_)) {
      const auto range =
          RootsRoundedUp(map_analysis.SquaredDistances(spots, appraisal_.view().At(enemy)));
      nearest =
          Min(nearest, ToFloats(Max(range - piece_.unit.longest_range / 2, 0)) / float{kInch});
    }
    return nearest;
  }

 private:
  float InchesOnMission(SpotId spot) const;

  const Appraisal& appraisal_;
  Piece piece_;
  bool is_special_;  // It is hunted, or has an errand, or is to break through.
  ObjectiveSet objectives_ = 0;
  UnitSet enemies_ = 0;
};

inline float InchesToGoal(const Appraisal& appraisal, const Piece& piece, SpotId spot) {
  return Goal(appraisal, piece).InchesFrom(OneSpot{spot});
}

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_GOAL_H_
