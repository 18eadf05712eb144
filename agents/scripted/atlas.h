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

  // How far a unit of this type must go from `spot` to be at an objective.
  float InchesTo(UnitType type, int objective, SpotId spot) const {
    return inches_[type][spot * objectives_ + objective];
  }

  // The share of the ground worth watching that `unit` could shoot at from `spot`.
  float Overwatch(const Game& game, UnitId unit, SpotId spot) const;

 private:
  size_t objectives_;
  EnumArray<UnitType, std::vector<float>> inches_;
  // For each side: the objectives and the enemy's ways to them.
  std::array<std::vector<SpotId>, 2> watched_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_ATLAS_H_
