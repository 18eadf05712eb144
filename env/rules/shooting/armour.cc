#include "env/rules/shooting/armour.h"

#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/morale/morale.h"

namespace ortona {
namespace {

void Suffer(Referee& referee, int attacker, int vehicle, VehicleDamage damage) {
  referee.Report(EventKind::kVehicleDamage, vehicle, attacker, damage);
  UnitState& now = referee.edit(vehicle);
  if (damage == VehicleDamage::kKnockedOut ||
      (damage == VehicleDamage::kImmobilised && now.immobilised)) {
    return Destroy(referee, vehicle, Fate::kKnockedOut, attacker);
  }
  AddPins(referee, vehicle, referee.rules().armour.damage_pins);
  if (damage == VehicleDamage::kImmobilised) now.immobilised = true;
  if (damage == VehicleDamage::kOnFire && !PassesMoraleTest(referee, vehicle)) {
    return Destroy(referee, vehicle, Fate::kAbandoned, attacker);
  }
  if (now.order != Order::kDown) SetOrder(referee, vehicle, Order::kDown, Reason::kDamage);
}

}  // namespace

void HitArmour(Referee& referee, int firer, int vehicle, const Salvo& salvo) {
  const HitStage* pierce = salvo.stages.Find(StageShape::kPierce);
  if (!salvo.can_damage || pierce == nullptr) return;
  if (RollStages(referee, firer, vehicle, salvo.stages.Before(*pierce)) == HitResult::kStopped)
    return;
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
    const int score = referee.Die(Purpose::kVehicleDamage, attacker) + penetration.modifier;
    Suffer(referee, attacker, vehicle, DamageTable(referee.rules(), score));
  }
}

const Rule kArmourRule(
    EventType{.kind = EventKind::kPenetration,
              .fields = {{{"total"}, {"armour"}, {"pierced", FieldType::kFlag}}}},
    EventType{.kind = EventKind::kVehicleDamage,
              .fields = {{NamedField<VehicleDamage>("damage")}}});

}  // namespace ortona
