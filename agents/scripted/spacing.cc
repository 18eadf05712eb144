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
    : appraisal_(appraisal), piece_(piece) {
  const View& view = appraisal.view();
  for (const int id : Members(piece.unit.IsArmoured() ? 0 : view.Enemies(piece))) {
    if (std::ranges::any_of(view.game().unit(id).arms, CatchesNeighbours)) Insert(shellers_, id);
  }
}

void Spacing::AddFactors(SpotId spot, Factors& factors) const {
  const View& view = appraisal_.view();
  const Circle circle{view.board().At(spot), RadiusOf(view, piece_, {spot, piece_.now.figures})};
  if (piece_.unit.IsTroops()) factors[Factor::kOpportunity] -= ShotsMasked(circle);
  if (shellers_ != 0 && circle.radius > 0) factors[Factor::kDangerNow] += SplashRisked(circle);
}

float Spacing::ShotsMasked(const Circle& circle) const {
  float masked = 0;
  for (const LanesOfFire& of : appraisal_.LanesOf(piece_.side())) {
    if (of.firer == piece_.id) continue;
    const float lost =
        of.WorthWith(piece_.id, {}) - of.WorthWith(piece_.id, {circle.centre, circle.radius - 1});
    masked += lost * (appraisal_.view().AwaitsOrder(of.firer) ? kShotsOfOneToAct
                                                              : appraisal_.chance_of_next_turn());
  }
  return masked;
}

float Spacing::SplashRisked(const Circle& circle) const {
  const View& view = appraisal_.view();
  bool is_in_range = false;
  for (const int id : Members(shellers_)) {
    const Piece enemy = view.piece(id);
    is_in_range = is_in_range || Within(view.At(enemy), circle.centre, enemy.unit.longest_range);
  }
  float risked = 0;
  for (const int id :
       Members(is_in_range ? view.OnTable(piece_.side()) & ~Only<UnitSet>(piece_.id) : 0)) {
    const Piece other = view.piece(id);
    if (!view.IsInside(other) &&
        Within(view.At(other), circle.centre, circle.radius + RadiusOf(view, other) + kSplashGap))
      risked += kSplashShare * (appraisal_.Material(id) + appraisal_.Material(piece_.id));
  }
  return risked * appraisal_.future();
}

}  // namespace ortona
