// The part of an `Appraisal` that weighs who can hurt whom.

#include <algorithm>

#include "agents/features/appraisal.h"
#include "env/rules/shooting/back_blast.h"
#include "env/rules/shooting/engagement.h"
#include "env/rules/shooting/shooting.h"

namespace ortona {

ExpectedDamage Appraisal::DamageAt(const Piece& firer, const Piece& target, SpotId aim, ArmSet arms,
                                   bool may_turn) const {
  ExpectedDamage total;
  ForEachPartFiring(
      view_, firer, target, aim, [&](const Piece& part, const Piece& aimed, Situation situation) {
        if (may_turn) situation.arcs = kAllRound;
        const ExpectedDamage damage = estimator().Shoot(part, aimed, situation, arms);
        total = {total.loss + damage.loss * (1 - total.loss), std::max(total.pins, damage.pins)};
      });
  if (total.loss == 0) return total;
  const int exposed = Count(view_.FiguresWhere(target, [&](SpotId spot) { return spot == aim; }));
  total.loss =
      std::min(total.loss, static_cast<float>(exposed) / static_cast<float>(target.strength()));
  return total;
}

ExpectedDamage Appraisal::DamageOn(const Piece& firer, const Piece& target, ArmSet arms,
                                   bool may_turn) const {
  if (view_.IsSplit(firer) || view_.IsSplit(target))
    return DamageOnParts(firer, target, arms, may_turn);
  return field_.Shot(firer, target, arms, may_turn);
}

ExpectedDamage Appraisal::DamageOnParts(const Piece& firer, const Piece& target, ArmSet arms,
                                        bool may_turn) const {
  ExpectedDamage best;
  for (const Group& group : view_.GroupsOf(target)) {
    const ExpectedDamage damage = DamageAt(firer, target, group.spot, arms, may_turn);
    if (damage.loss + damage.pins / 20 > best.loss + best.pins / 20) best = damage;
  }
  return best;
}

Gain Appraisal::BackBlastCost(const Piece& firer, ArmSet arms) const {
  for (const int index : Members(arms)) {
    const Arm& arm = firer.unit.arms[index];
    if (!arm.weapon.back_blast || firer.Carriers(arm) == 0) continue;
    const SpotId room = view_.PlaceOf(firer, Lowest(firer.Carriers(arm)));
    if (!HasBackBlast(view_, arm.weapon, room)) continue;
    const int there = Count(view_.FiguresWhere(firer, [&](SpotId spot) { return spot == room; }));
    const int deadly = std::max(0, 7 - ScoreOfBackBlast(view_, firer.unit, room));
    return GainFrom(
        {.loss = static_cast<float>(there * deadly) / static_cast<float>(6 * firer.strength())},
        firer);
  }
  return {};
}

Gain Appraisal::Shoot(const Piece& firer, const Piece& target, ArmSet arms) const {
  const Gain gain = GainFrom(DamageOn(firer, target, arms, false), target);
  return gain.Total() > 0 && view_.IsInside(firer) ? gain + BackBlastCost(firer, arms) * -1 : gain;
}

Gain Appraisal::BestGain(const Piece& firer, ArmSet arms, UnitSet targets) const {
  Gain best;
  for (const int id : Members(arms != 0 ? targets : 0)) {
    const Gain gain = Shoot(firer, view_.piece(id), arms);
    if (gain.Total() > best.Total()) best = gain;
  }
  return best;
}

Gain Appraisal::ShootAt(const Piece& firer, const Piece& target, SpotId aim, ArmSet arms) const {
  return GainFrom(DamageAt(firer, target, aim, arms, false), target);
}

float Appraisal::BestShot(const Piece& firer, bool may_turn, UnitSet targets) const {
  const UnitState firing = Ordered(firer.now, Order::kFire);
  float best = 0;
  for (const int id : Members(targets)) {
    const Piece target = view_.piece(id);
    best = std::max(
        best, GainFrom(DamageOn(firer.As(firing), target, firer.unit.AllArms(), may_turn), target)
                  .Total());
  }
  return best;
}

void Appraisal::WeighShots(int unit) const {
  Insert(has_opportunity_, unit);
  opportunity_[unit] = 0;
  if (!view_.IsOnTable(unit)) return;
  const UnitState firing = Ordered(view_.piece(unit).now, Order::kFire);
  const Piece firer = view_.piece(unit).As(firing);
  shots_[unit] = {};
  worth_a_shot_[unit] = 0;
  for (const int id : Members(PossibleTargets(view_, firer))) {
    const Piece target = view_.piece(id);
    const float shot =
        GainFrom(DamageOn(firer, target, firer.unit.AllArms(), false), target).Total();
    shots_[unit][id % kMaxUnitsPerSide] = shot;
    worth_a_shot_[unit] |= static_cast<UnitSet>(shot != 0) << id;
    opportunity_[unit] = std::max(opportunity_[unit], shot);
  }
}

}  // namespace ortona
