// Close combat (rules 8 and 9.5).

#ifndef ORTONA_ENV_RULES_ASSAULT_ASSAULT_H_
#define ORTONA_ENV_RULES_ASSAULT_ASSAULT_H_

#include <optional>

#include "env/model/action.h"
#include "env/rules/assault/vehicles.h"
#include "env/rules/kernel/abilities.h"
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
  // Of `dice`, those of tough fighters. They roll a failure again, or else follow up each kill
  // with one more roll (8.5).
  int tough = 0;
  bool follows_up = false;

  Chance ToughKill() const { return {kill.needed, kill.reroll || !follows_up}; }
};

// Against troops, `kill` is the damage roll. Against a vehicle it is the roll to hit.
Blows PlanBlows(const View& view, const Piece& striker, const Piece& target, bool is_charging);

// Who strikes first, against defenders who have a defensive position or have none.
Initiative InitiativeAgainst(const Ruleset& rules, bool is_defended);

// Whether those who are left of one side fight on after losing a round.
inline bool FightsOn(const Piece& fighters) { return HasPerk(fighters, Perk::kFightsOn); }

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

void BeginAssault(Referee& referee, int unit, UnitId target);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ASSAULT_ASSAULT_H_
