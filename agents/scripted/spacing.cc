#include "agents/scripted/spacing.h"

#include <algorithm>

namespace ortona {
namespace {

// A friend who is yet to act loses a shot in this turn as well as the next.
constexpr float kShotsOfOneToAct = 2;
// The gap that the widest shell spans.
constexpr Length kSplashGap = Inches(2);
// Of a unit's worth, for standing that near a friend while an enemy gun is in range.
constexpr float kSplashShare = 0.02F;

bool CatchesNeighbours(const Arm& arm) {
  return arm.weapon.shell && (arm.weapon.shell->across > 0 || arm.weapon.ordnance > 0);
}

}  // namespace

Spacing::Spacing(const Appraisal& appraisal, const Piece& piece)
    : appraisal_(appraisal),
      piece_(piece),
      radius_(RadiusOf(appraisal.view().rules(), piece.unit, piece.strength())) {
  const View& view = appraisal.view();
  for (const int id : Members(piece.unit.IsArmoured() ? 0 : view.Enemies(piece))) {
    if (std::ranges::any_of(view.game().unit(id).arms, CatchesNeighbours)) Insert(shellers_, id);
  }
}

ORTONA_INLINE FloatPack Spacing::ShotsMasked(const Sites& sites, int first) const {
  const Length radius = radius_ - 1;
  const uint32_t outdoors = ~static_cast<uint32_t>(sites.indoors() >> first);
  FloatPack masked{};
  for (const LanesOfFire& of : appraisal_.LanesOf(piece_.side())) {
    if (of.firer == piece_.id) continue;
    // The best that no other friend blocks, and the best that is left with this one there.
    float best = 0;
    FloatPack left{};
    uint32_t undecided = FirstN<uint32_t>(kPackSize);
    for (const Lane& lane : of.lanes) {
      if ((lane.blockers & ~Only<UnitSet>(piece_.id)) != 0) continue;
      if (best == 0) best = lane.worth;
      const Point along = lane.ray.to - lane.ray.from;
      const uint32_t blocked =
          outdoors & BitsOf(sites.SquaredDistancesTo(lane.ray.from, first) > radius * radius) &
          RaysThroughCircles(IntPack{} + along.x, IntPack{} + along.y, IntPack{} + lane.length,
                             sites.x(first) - lane.ray.from.x, sites.y(first) - lane.ray.from.y,
                             IntPack{} + radius);
      left = MaskOf(undecided & ~blocked) ? lane.worth : left;
      undecided &= blocked;
      if (undecided == 0) break;
    }
    masked += (best - left) * (appraisal_.view().AwaitsOrder(of.firer)
                                   ? kShotsOfOneToAct
                                   : appraisal_.chance_of_next_turn());
  }
  return masked;
}

ORTONA_INLINE FloatPack Spacing::SplashRisked(const Sites& sites, int first) const {
  const View& view = appraisal_.view();
  IntPack is_in_range{};
  for (const int id : Members(shellers_)) {
    const Length range = view.piece(id).unit.longest_range;
    is_in_range |= sites.SquaredDistancesTo(view.At(id), first) <= range * range;
  }
  is_in_range &= ~MaskOf(sites.indoors() >> first);
  FloatPack risked{};
  for (const int id : Members(view.OnTable(piece_.side()) & ~Only<UnitSet>(piece_.id))) {
    const Piece other = view.piece(id);
    if (view.IsInside(other)) continue;
    const Length reach = radius_ + RadiusOf(view, other) + kSplashGap;
    const float share = kSplashShare * (appraisal_.Material(id) + appraisal_.Material(piece_.id));
    risked += (is_in_range & (sites.SquaredDistancesTo(view.At(other), first) <= reach * reach))
                  ? FloatPack{} + share
                  : 0;
  }
  return risked * appraisal_.future();
}

ORTONA_WIDE void Spacing::AddFactors(const Sites& sites, SiteFactors& factors) const {
  for (int first = 0; first < sites.size(); first += kPackSize) {
    if (piece_.unit.IsTroops() && radius_ > 1)
      factors.Add(Factor::kOpportunity, first, -ShotsMasked(sites, first));
    if (shellers_ != 0 && radius_ > 0)
      factors.Add(Factor::kDangerNow, first, SplashRisked(sites, first));
  }
}

}  // namespace ortona
