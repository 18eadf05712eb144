// What an agent knows of a table before the game starts.

#ifndef ORTONA_AGENTS_SCRIPTED_ATLAS_H_
#define ORTONA_AGENTS_SCRIPTED_ATLAS_H_

#include <array>
#include <vector>

#include "env/model/game.h"

namespace ortona {

class Atlas {
 public:
  explicit Atlas(const Game& game);

  // How far a unit of this type must go from `spot` to be at a goal. The goals
  // are the objectives, and then in an envelopment the defender's zone.
  float InchesTo(UnitType type, int goal, SpotId spot) const {
    return inches_[type][spot * goals_ + goal];
  }
  float InchesToZone(UnitType type, SpotId spot) const {
    return InchesTo(type, static_cast<int>(goals_) - 1, spot);
  }

  // The share of the ground worth watching that `unit` could shoot at from `spot`.
  float Overwatch(UnitId unit, SpotId spot) const {
    float& share = overwatch_[unit][spot];
    if (share < 0) share = CountOverwatch(unit, spot);
    return share;
  }

  // From 0 in the open to 1 out of sight, as seen from where the enemy is likely to be.
  float Shelter(Side side, SpotId spot) const { return shelter_[side][spot]; }

 private:
  float CountOverwatch(UnitId unit, SpotId spot) const;

  const Game& game_;
  size_t goals_;
  EnumArray<UnitType, std::vector<float>> inches_;
  // For each side: the objectives and the enemy's ways to them.
  std::array<std::vector<SpotId>, 2> watched_;
  std::array<std::vector<float>, 2> shelter_;
  mutable std::array<std::vector<float>, kMaxUnits> overwatch_;  // Negative until asked for.
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_ATLAS_H_
