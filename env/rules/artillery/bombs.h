// The hits of an aircraft or a demolition charge, which need no roll (rules 6.11 and 6.13).

#ifndef ORTONA_ENV_RULES_ARTILLERY_BOMBS_H_
#define ORTONA_ENV_RULES_ARTILLERY_BOMBS_H_

#include <optional>

#include "env/rules/kernel/referee.h"
#include "env/rules/shooting/shot.h"

namespace ortona {

// The aircraft come first, as in `Ruleset::aircraft`.
enum class Bomb : uint8_t { kStrafer, kFighterBomber, kGroundAttack, kCharge };

inline DiceSum StrafingHits(const Ruleset& rules) {
  return rules.aircraft.kinds.front().shell.value_or(Shell{}).hits;
}
// In inches.
int ChargeAcross(const Ruleset& rules);

// One hit on `target`, where it has its own spot. A charge strikes the face that is toward `from`.
Salvo PlanBomb(const View& view, const Piece& firer, Bomb bomb, const Piece& target, Point from);

// The place of `piece` that a charge on `spot` catches, if there is one.
std::optional<SpotId> PlaceUnderCharge(const View& view, const Piece& piece, SpotId spot);

// The aircraft that `observer` has called attacks `target`.
void DropOn(Referee& referee, int observer, Bomb aircraft, int target);
void SetOffCharge(Referee& referee, int unit, SpotId spot);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ARTILLERY_BOMBS_H_
