// Sight and expected damage between the units of a game in play. An activation changes two or three
// units, so `Update` works out again only the pairs that they can have changed.

#ifndef ORTONA_AGENTS_FEATURES_CROSSFIRE_H_
#define ORTONA_AGENTS_FEATURES_CROSSFIRE_H_

#include <array>

#include "agents/features/duel.h"

namespace ortona {

class Crossfire {
 public:
  // What differs from the state before.
  struct Changes {
    UnitSet units = 0;                        // Their `UnitState`, or where their figures are.
    UnitSet moved = 0;                        // Their ranges and sight.
    UnitSet resized = 0;                      // Their circles, or their places.
    std::array<uint32_t, kMaxUnits> shots{};  // By firer: the enemies, as bits from 0.
  };

  // Any state of one game may follow any other.
  Changes Update(const Battlefield& field);

  // Both are on the table.
  Length Range(int from, int to) const { return ranges_[from][to]; }
  Sight Look(int from, int to) const { return Sight::Unpack(sight_[from][to]); }
  // With a Fire order, at an enemy, from the spot of one to that of the other.
  const ExpectedDamage& Shot(int firer, int target) const {
    return shots_[firer][target % kMaxUnitsPerSide];
  }
  // The enemies that the unit can see.
  UnitSet SeenBy(int unit) const { return seen_[unit]; }
  // At least those that it could harm, or that could harm it.
  UnitSet EngagedWith(int unit) const { return engaged_[unit]; }

 private:
  bool SeesAlike(const View& view) const;
  void LookAgain(const View& view, UnitSet moved);
  // The targets whose lanes from `firer` one of `friends` may have left or come into.
  UnitSet LanesDisturbed(const View& view, int firer, UnitSet friends) const;

  bool is_new_ = true;
  State last_;  // Only the parts that are compared are kept up.
  std::array<UnitSet, kMaxUnits> seen_{};
  std::array<UnitSet, kMaxUnits> engaged_{};
  std::array<std::array<int16_t, kMaxUnits>, kMaxUnits> ranges_;
  std::array<std::array<uint8_t, kMaxUnits>, kMaxUnits> sight_;
  std::array<std::array<ExpectedDamage, kMaxUnitsPerSide>, kMaxUnits> shots_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_CROSSFIRE_H_
