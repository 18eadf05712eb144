// What each unit of a state can do and must fear, where it stands or elsewhere.
//
// Worth is in hundreds of points, and falls with a unit's figures.

#ifndef ORTONA_AGENTS_ENTITIES_PROSPECTS_H_
#define ORTONA_AGENTS_ENTITIES_PROSPECTS_H_

#include <array>
#include <span>

#include "agents/entities/columns.h"
#include "agents/entities/compass.h"
#include "agents/features/crossfire.h"

namespace ortona {

using SiteRow = std::array<float, kCount<SiteColumn>>;
// For each objective, the units that are at it.
using Garrisons = std::array<UnitSet, kMaxObjectives>;
Garrisons GarrisonsOf(const View& view);

class Prospects {
 public:
  // `crossfire` and `garrisons` are up to date with `field` by the time that it is asked anything.
  Prospects(const Battlefield& field, const Crossfire& crossfire, const Garrisons& garrisons,
            const Compass& compass)
      : field_(field),
        view_(field.view()),
        crossfire_(crossfire),
        garrisons_(garrisons),
        compass_(compass) {}

  static float Worth(const Piece& piece) {
    return 0.01F * static_cast<float>(piece.unit.points * piece.strength()) /
           static_cast<float>(Count(piece.unit.figures));
  }

  // Of those at each enemy, the one that destroys most. Its `loss` is a worth.
  ExpectedDamage BestShot(const Piece& firer, bool may_turn) const;

  // To the nearest of `units`, or `kObservedLength` if that is nearer.
  Length Gap(Point point, UnitSet units) const;

  // The columns before `kSeenBy`, as `side` sees each site. The unit in `selves` that stands there,
  // or kNoUnit, is not among its friends.
  void WriteGround(Side side, const Sites& sites, const SiteNumbers& selves,
                   std::span<float* const> rows) const;
  // The other columns, for a unit on the table as it stands.
  void WriteFire(int unit, Row<SiteColumn> row) const;
  // The same for a unit that is put at each site, where it may face any way; or for kNoUnit, which
  // can only be seen.
  void WriteFire(Side side, UnitId unit, const Sites& sites, std::span<float* const> rows) const;

 private:
  bool IsThreatNow(int firer) const {
    return view_.AwaitsOrder(firer) || view_.state().units[firer].order == Order::kAmbush;
  }
  void WriteObjectives(Side side, const Sites& sites, const SiteNumbers& selves,
                       std::span<float* const> rows) const;

  const Battlefield& field_;
  const View& view_;
  const Crossfire& crossfire_;
  const Garrisons& garrisons_;
  const Compass& compass_;
};

// Most shots destroy a small share of a hundred points.
inline constexpr float kDamageScale = 4;

}  // namespace ortona

#endif  // ORTONA_AGENTS_ENTITIES_PROSPECTS_H_
