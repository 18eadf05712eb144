// What each unit could do to each enemy by moving first: a shot after an Advance, or a charge.
// Routes are those of an empty table, so a pair depends on no third unit, and is kept until one of
// the two changes.

#ifndef ORTONA_AGENTS_SECOND_SALLIES_H_
#define ORTONA_AGENTS_SECOND_SALLIES_H_

#include <array>

#include "agents/features/crossfire.h"

namespace ortona {

// The damage of a shot at `range`, with a clear view of the target's front and that cover.
ExpectedDamage ShotInSight(const Battlefield& field, const Piece& firer, const Piece& target,
                           Length range, Cover cover);

// Whether a Run is long enough, and outdoors whether the ground lets it through.
bool IsWithinCharge(const View& view, const Piece& charger, SpotId spot);

class Sallies {
 public:
  struct Sally {
    ExpectedDamage shot;     // From the best of the spots that an Advance reaches.
    ExpectedDamage at_will;  // With a Fire order, were the target close by and in the open.
    bool may_charge = false;
  };

  // `changed` has every unit whose state or sight differs from that of the last call.
  void Update(const Battlefield& field, UnitSet changed);

  // Both are on the table.
  const Sally& Of(int unit, int enemy) const { return sallies_[unit][enemy % kMaxUnitsPerSide]; }

 private:
  using Posts = FixedList<SpotId, 10>;

  static Posts PostsOf(const View& view, const Piece& piece);
  ExpectedDamage BestShot(const Battlefield& field, const Piece& firer, const Piece& target) const;

  std::array<Posts, kMaxUnits> posts_;  // Each begins with the unit's own spot.
  std::array<std::array<Sally, kMaxUnitsPerSide>, kMaxUnits> sallies_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SECOND_SALLIES_H_
