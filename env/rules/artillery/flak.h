// Shooting at an aircraft (rule 6.12).

#ifndef ORTONA_ENV_RULES_ARTILLERY_FLAK_H_
#define ORTONA_ENV_RULES_ARTILLERY_FLAK_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// The arms of `piece` that can shoot at an aircraft over `at`.
ArmSet FlakBearingOn(const View& view, const Piece& piece, Point at);
bool HasFlak(const Unit& unit);

int FlakDice(const Piece& piece, const Arm& arm);
int FlakScore(const Ruleset& rules, const Piece& piece);
// The roll on which it does not shoot at an aircraft of its own side.
int ScoreToHoldFire(const Ruleset& rules, const Piece& piece);
int HitsToStop(const Ruleset& rules, bool is_armoured);

// All flak that bears shoots at the aircraft that `observer` has called. Returns its hits.
int FireFlak(Referee& referee, int observer, Point at);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ARTILLERY_FLAK_H_
