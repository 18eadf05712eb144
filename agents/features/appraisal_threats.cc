// The part of an `Appraisal` that weighs who can hurt whom.

#include <algorithm>

#include "agents/features/appraisal.h"
#include "env/rules/artillery/shelling.h"
#include "env/rules/assault/assault.h"
#include "env/rules/shooting/back_blast.h"
#include "env/rules/shooting/engagement.h"

namespace ortona {
namespace {

// What each storey between them adds to the length of a charge.
constexpr Length kClimb = Inches(6);
// Roughly what a shell costs a unit beside its token, and a barrage one in its reach.
constexpr ExpectedDamage kNearToken{.loss = 0.05F, .pins = 0.4F};
constexpr ExpectedDamage kUnderBarrage{.loss = 0.07F, .pins = 1.2F};
constexpr ExpectedDamage kOnCharge{.loss = 0.25F, .pins = 1.2F};
constexpr Length kUsualDrift = Inches(2);

UnitState Ordered(UnitState now, Order order) {
  now.order = order;
  return now;
}

}  // namespace

ExpectedDamage Appraisal::DamageAt(const Piece& firer, const Piece& target, SpotId aim, ArmSet arms,
                                   bool may_turn) const {
  ExpectedDamage total;
  ForEachPartFiring(
      view_, firer, target, aim, [&](const Piece& part, const Piece& aimed, Situation situation) {
        if (may_turn) situation.arcs = kAllRound;
        const ExpectedDamage damage = estimator_.Shoot(part, aimed, situation, arms);
        total = {total.loss + damage.loss * (1 - total.loss), std::max(total.pins, damage.pins)};
      });
  if (total.loss == 0) return total;
  const int exposed = Count(view_.FiguresWhere(target, [&](SpotId spot) { return spot == aim; }));
  total.loss =
      std::min(total.loss, static_cast<float>(exposed) / static_cast<float>(target.strength()));
  return total;
}

[[gnu::always_inline]] inline ExpectedDamage Appraisal::DamageOn(const Piece& firer,
                                                                 const Piece& target, ArmSet arms,
                                                                 bool may_turn) const {
  if (view_.IsSplit(firer) || view_.IsSplit(target))
    return DamageOnParts(firer, target, arms, may_turn);
  std::optional<Situation> situation = Survey(view_, firer, target);
  if (!situation) return {};
  if (may_turn) situation->arcs = kAllRound;
  return estimator_.Shoot(firer, target, *situation, arms);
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
  for (const int id : Members(ContactsOf(firer).targets)) {
    const Piece target = view_.piece(id);
    const float shot =
        GainFrom(DamageOn(firer, target, firer.unit.AllArms(), false), target).Total();
    shots_[unit][id % kMaxUnitsPerSide] = shot;
    opportunity_[unit] = std::max(opportunity_[unit], shot);
  }
}

float Appraisal::AssaultDanger(const Piece& enemy, const Piece& piece) const {
  if (view_.IsInside(piece) && enemy.unit.type != UnitType::kInfantry) return 0;
  const int storeys =
      view_.board().spot(piece.now.spot).storey + view_.board().spot(enemy.now.spot).storey;
  const Length reach = enemy.unit.mobility.run - storeys * kClimb;
  if (reach < 0 || !Within(view_.At(enemy), view_.At(piece), reach)) return 0;
  const AssaultEstimate estimate =
      EstimateAssault(view_, enemy, piece, InitiativeAgainst(view_.rules(), view_.IsInside(piece)));
  const float profit = GainFrom({.loss = estimate.defender_loss}, piece).Total() -
                       GainFrom({.loss = estimate.attacker_loss}, enemy).Total();
  return std::max(0.0F, profit) * (view_.AwaitsOrder(enemy.id) ? 1 : chance_of_next_turn() / 2);
}

void Appraisal::AddTokenDanger(const Piece& piece, Danger& danger) const {
  for (const Token& token : view_.state().placed_tokens()) {
    const bool is_blast = token.kind == TokenKind::kBlast;
    if (token.kind == TokenKind::kSmoke || !IsUnder(view_, piece.now.spot, token.at.point(),
                                                    token.radius() + (is_blast ? kUsualDrift : 0)))
      continue;
    if (is_blast) {
      // Its own guns can hold their fire, but then they lose the shot.
      danger.now +=
          GainFrom(kNearToken, piece).Total() * (SideOf(token.unit) == piece.side() ? 0.5F : 1);
    } else if (token.kind == TokenKind::kBarrage) {
      danger.now += GainFrom(kUnderBarrage, piece).Total() * chance_of_next_turn();
    } else if (token.kind == TokenKind::kAirStrike) {
      // Its target cannot get away from it.
      if (token.target != piece.id) danger.now += PinCost(piece) * chance_of_next_turn() / 2;
    } else if (token.kind == TokenKind::kCharge) {
      if (SideOf(token.unit) != piece.side()) danger.later += GainFrom(kOnCharge, piece).Total();
    } else if (token.kind == TokenKind::kGas && piece.unit.type == UnitType::kInfantry) {
      danger.later += PinCost(piece) / 2;
    }
  }
}

Danger Appraisal::DangerTo(const Piece& piece, const Contacts& contacts) const {
  const UnitState standing = Ordered(piece.now, Order::kNone);
  Danger danger;
  for (const int id : Members(contacts.chargers))
    danger.assault = std::max(danger.assault, AssaultDanger(view_.piece(id), piece));
  for (const int id : Members(contacts.firers)) {
    const UnitState firing = Ordered(view_.piece(id).now, Order::kFire);
    const Piece enemy = view_.piece(id).As(firing);
    // An enemy that has better things to shoot at is less of a danger.
    const auto drawn_fire = [&](const Piece& target) {
      const float gain =
          GainFrom(DamageOn(enemy, target, enemy.unit.AllArms(), false), target).Total();
      return gain > 0 ? gain * gain / (gain + Opportunity(id)) : 0;
    };
    const float upright = drawn_fire(piece.As(standing));
    if (upright == 0) continue;
    danger.later += upright * chance_of_next_turn();
    if (view_.AwaitsOrder(id)) danger.now += piece.IsDown() ? drawn_fire(piece) : upright;
    const bool moves = piece.now.order == Order::kAdvance || piece.now.order == Order::kRun;
    if (moves && view_.piece(id).now.order == Order::kAmbush) danger.now += upright;
  }
  AddTokenDanger(piece, danger);
  return danger;
}

}  // namespace ortona
