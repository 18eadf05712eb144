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
  bool is_superficial = false;
};

// `margin` is the die plus Pen, less the armour.
inline Penetration PenetrationAt(const Ruleset& rules, int margin, int modifier = 0) {
  if (margin < 0) return {};
  if (margin == 0) return {.rolls = 1, .modifier = modifier, .is_superficial = true};
  return {.rolls = margin >= rules.armour.massive_margin ? 2 : 1, .modifier = modifier};
}

// For a salvo whose die shows `roll` at its stage `pierce`.
inline Penetration PenetrationBy(const Ruleset& rules, const Salvo& salvo, const HitStage& pierce,
                                 int roll) {
  return PenetrationAt(rules, roll - pierce.needed, salvo.table_modifier);
}

// What one of its rolls does to `vehicle`, if the die shows `die`.
VehicleDamage DamageTable(const Ruleset& rules, const Unit& vehicle, Penetration penetration,
                          int die);

// Those that `damage` gives, if the vehicle survives it.
DiceSum PinsForDamage(const Ruleset& rules, const Piece& vehicle, VehicleDamage damage);

void HitArmour(Referee& referee, int firer, int vehicle, const Salvo& salvo);
void RollOnDamageTable(Referee& referee, int attacker, int vehicle, Penetration penetration);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_ARMOUR_H_
