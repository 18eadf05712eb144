#include "env/rules/shooting/armour.h"

#include <algorithm>

#include "env/model/setting.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/morale/morale.h"
#include "env/rules/shooting/turrets.h"

namespace ortona {
namespace {

// On the damage table, against a vehicle that carries a flamethrower.
const NumberSetting kFuelRisk("flame.fuel_risk", {-12, 12}, /*if_absent=*/0);
const DiceSetting kCatchesFirePins("armour.catches_fire_pins",
                                   /*if_absent=*/{.dice = 1, .sides = 3});

void Suffer(Referee& referee, int attacker, int vehicle, VehicleDamage damage) {
  referee.Report(EventKind::kVehicleDamage, vehicle, attacker, damage);
  UnitState& now = referee.edit(vehicle);
  if (damage == VehicleDamage::kKnockedOut ||
      (damage == VehicleDamage::kImmobilised && now.immobilised)) {
    return Destroy(referee, vehicle, Fate::kKnockedOut, attacker);
  }
  AddPins(referee, vehicle,
          referee.Sum(Purpose::kPins, vehicle,
                      PinsForDamage(referee.rules(), referee.piece(vehicle), damage)));
  if (damage == VehicleDamage::kImmobilised) now.immobilised = true;
  if (damage == VehicleDamage::kOnFire && !PassesMoraleTest(referee, vehicle)) {
    return Destroy(referee, vehicle, Fate::kAbandoned, attacker);
  }
  if (now.order != Order::kDown) SetOrder(referee, vehicle, Order::kDown, Reason::kDamage);
  RollToJamTurret(referee, vehicle, attacker);
}

}  // namespace

VehicleDamage DamageTable(const Ruleset& rules, const Unit& vehicle, Penetration penetration,
                          int die) {
  int score = die + penetration.modifier;
  const auto is_flame = [](const Arm& arm) { return arm.weapon.flame_hits.has_value(); };
  if (kFuelRisk(rules) != 0 && std::ranges::any_of(vehicle.arms, is_flame))
    score += kFuelRisk(rules);
  if (penetration.is_superficial) {
    if (const auto& table = rules.armour.superficial_table)
      return (*table)[std::clamp(score, 1, 6) - 1];
    score += rules.armour.superficial;
  }
  if (score >= rules.armour.knocked_out) return VehicleDamage::kKnockedOut;
  if (score >= rules.armour.on_fire) return VehicleDamage::kOnFire;
  return score >= rules.armour.immobilised ? VehicleDamage::kImmobilised : VehicleDamage::kStunned;
}

DiceSum PinsForDamage(const Ruleset& rules, const Piece& vehicle, VehicleDamage damage) {
  return damage == VehicleDamage::kOnFire && HasPerk(vehicle, Perk::kCatchesFire)
             ? kCatchesFirePins(rules)
             : DiceSum{.plus = rules.armour.damage_pins};
}

void HitArmour(Referee& referee, int firer, int vehicle, const Salvo& salvo) {
  const HitStage* pierce = salvo.stages.Find(StageShape::kPierce);
  if (!salvo.can_damage || pierce == nullptr) return;
  CoverSaves saves(referee, firer, vehicle);
  const HitResult result = RollStages(referee, firer, vehicle, salvo.stages.Before(*pierce), saves);
  saves.Report();
  if (result == HitResult::kStopped) return;
  const int roll = referee.Attempt(pierce->purpose, firer, pierce->chance());
  const int margin = roll - pierce->needed;
  const int armour = referee.game().unit(vehicle).armour;
  const bool pierces = pierce->chance().IsMetBy(roll);
  referee.Report(EventKind::kPenetration, firer, vehicle, armour + margin, armour, pierces);
  if (pierces)
    RollOnDamageTable(referee, firer, vehicle,
                      PenetrationBy(referee.rules(), salvo, *pierce, roll));
}

void RollOnDamageTable(Referee& referee, int attacker, int vehicle, Penetration penetration) {
  for (int roll = 0; roll < penetration.rolls && referee.IsInPlay(vehicle); ++roll) {
    const int die = referee.Die(Purpose::kVehicleDamage, attacker);
    Suffer(referee, attacker, vehicle,
           DamageTable(referee.rules(), referee.piece(vehicle).unit, penetration, die));
  }
}

const Rule kArmourRule(
    EventType{.kind = EventKind::kPenetration,
              .fields = {{{"total"}, {"armour"}, {"pierced", FieldType::kFlag}}}},
    EventType{.kind = EventKind::kVehicleDamage,
              .fields = {{NamedField<VehicleDamage>("damage")}}});

}  // namespace ortona
