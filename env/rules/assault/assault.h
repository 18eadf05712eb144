// Close combat (rules 8 and 9.5).

#ifndef ORTONA_ENV_RULES_ASSAULT_ASSAULT_H_
#define ORTONA_ENV_RULES_ASSAULT_ASSAULT_H_

#include <optional>

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"
#include "env/rules/movement/destinations.h"
#include "env/rules/shooting/shot.h"

namespace ortona {

// The enemies that `piece` can assault or drive over.
UnitSet AssaultTargets(const View& view, const Piece& piece, MoveMode mode);

// The dice that one side rolls in a round.
struct Blows {
  int dice = 0;
  Chance kill;
};

// Against troops, `kill` is the damage roll. Against a vehicle it is the roll to hit.
Blows PlanBlows(const View& view, const Piece& striker, const Piece& target, bool is_charging);

// Who fights at the end of a charge, and who strikes first (8.2, 9.5, 9.8 and 9.11).
struct Melee {
  UnitState attackers;  // With only the figures that fight, on the ground fought over.
  UnitState defenders;
  Initiative initiative;
};
Melee PlanMelee(const View& view, const Piece& attacker, const Piece& defender, MoveMode mode,
                const Journey& charge);

// Whether the defender may shoot before the charge arrives (8.1).
bool MayFireDefensively(const View& view, const Piece& attacker, const Piece& defender);

// The value of the order test that the attacker must pass first, if any (8.3).
std::optional<int> ValueToAssault(const View& view, const Piece& attacker, const Piece& defender);

// What D6 plus the hits must reach to damage a vehicle in an assault.
inline int AssaultArmour(const Ruleset& rules, const Unit& vehicle) {
  return vehicle.IsArmoured() ? vehicle.armour : SoftDamage(rules, vehicle);
}

void BeginAssault(Referee& referee, int unit, UnitId target);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ASSAULT_ASSAULT_H_
