// What each unit of a state can do and must fear, where it stands or elsewhere.
//
// Worth is in hundreds of points, and falls with a unit's figures.

#ifndef ORTONA_AGENTS_ENTITIES_PROSPECTS_H_
#define ORTONA_AGENTS_ENTITIES_PROSPECTS_H_

#include <array>

#include "agents/entities/columns.h"
#include "agents/entities/compass.h"
#include "agents/features/estimator.h"
#include "env/rules/kernel/view.h"

namespace ortona {

class Prospects {
 public:
  Prospects(const View& view, const RangeBands& bands);

  static float Worth(const Piece& piece) {
    return 0.01F * static_cast<float>(piece.unit.points * piece.strength()) /
           static_cast<float>(Count(piece.unit.figures));
  }

  ExpectedDamage Shot(const Piece& firer, const Piece& target, ArmSet arms = kEveryArm,
                      bool may_turn = false) const;
  // With a Fire order, at an enemy. Both are on the table.
  const ExpectedDamage& StandingShot(int firer, int target) const {
    return shots_[firer][target % kMaxUnitsPerSide];
  }
  // Of those at each enemy, the one that destroys most. Its `loss` is a worth.
  ExpectedDamage BestShot(const Piece& firer, bool may_turn) const;

  UnitSet UnitsAt(int objective) const { return at_objective_[objective]; }
  // To the nearest of `units`, or `kObservedLength` if that is nearer.
  Length Gap(Point point, UnitSet units) const;

  // For a unit on the table, as it stands.
  void WriteSite(int unit, const Compass& compass, Row<SiteColumn> row) const;
  // For a unit that is put elsewhere, where it may face any way.
  void WriteSite(const Piece& moved, const Compass& compass, Row<SiteColumn> row) const;
  // For a spot alone, as `side` sees it. `self` is not among its friends.
  void WriteGround(Side side, UnitId self, SpotId spot, const Compass& compass,
                   Row<SiteColumn> row) const;

 private:
  Piece Standing(int unit) const { return view_.piece(unit).As(standing_[unit]); }
  void WriteObjectives(UnitSet friends, UnitSet enemies, Point at, Row<SiteColumn> row) const;
  void AddThreat(int firer, const ExpectedDamage& damage, Row<SiteColumn> row) const;

  View view_;
  Estimator estimator_;
  ObjectiveSet scored_;
  std::array<UnitSet, kMaxObjectives> at_objective_{};
  std::array<UnitState, kMaxUnits> standing_;
  std::array<std::array<ExpectedDamage, kMaxUnitsPerSide>, kMaxUnits> shots_;
};

// Most shots destroy a small share of a hundred points.
inline constexpr float kDamageScale = 4;

}  // namespace ortona

#endif  // ORTONA_AGENTS_ENTITIES_PROSPECTS_H_
