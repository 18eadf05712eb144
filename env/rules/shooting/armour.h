// Hits on armoured vehicles (rules 7.1 to 7.3).

#ifndef ORTONA_ENV_RULES_SHOOTING_ARMOUR_H_
#define ORTONA_ENV_RULES_SHOOTING_ARMOUR_H_

#include "env/rules/kernel/referee.h"
#include "env/rules/shooting/shot.h"

namespace ortona {

// What a hit earns on the damage table.
struct Penetration {
  int rolls = 0;
  int modifier = 0;
};

// `margin` is the die plus Pen, less the armour.
inline Penetration PenetrationAt(const Ruleset& rules, int margin, int modifier = 0) {
  if (margin < 0) return {};
  if (margin == 0) return {.rolls = 1, .modifier = modifier + rules.armour.superficial};
  return {.rolls = margin >= rules.armour.massive_margin ? 2 : 1, .modifier = modifier};
}

// For a salvo whose die shows `roll` at its stage `pierce`.
inline Penetration PenetrationBy(const Ruleset& rules, const Salvo& salvo, const HitStage& pierce,
                                 int roll) {
  return PenetrationAt(rules, roll - pierce.needed, salvo.table_modifier);
}

inline VehicleDamage DamageTable(const Ruleset& rules, int score) {
  if (score >= rules.armour.knocked_out) return VehicleDamage::kKnockedOut;
  if (score >= rules.armour.on_fire) return VehicleDamage::kOnFire;
  return score >= rules.armour.immobilised ? VehicleDamage::kImmobilised : VehicleDamage::kStunned;
}

void HitArmour(Referee& referee, int firer, int vehicle, const Salvo& salvo);
void RollOnDamageTable(Referee& referee, int attacker, int vehicle, Penetration penetration);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_ARMOUR_H_
