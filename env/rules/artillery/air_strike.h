// An air observer's strike (rules 6.10 and 6.11).

#ifndef ORTONA_ENV_RULES_ARTILLERY_AIR_STRIKE_H_
#define ORTONA_ENV_RULES_ARTILLERY_AIR_STRIKE_H_

#include "env/rules/artillery/bombs.h"
#include "env/rules/kernel/view.h"

namespace ortona {

inline bool IsAirStrike(const Token& token) { return token.kind == TokenKind::kAirStrike; }

// The enemies that the observer sees.
UnitSet TargetsFromTheAir(const View& view, const Piece& observer);

// The kind that comes to `observer` on this roll of a D6.
Bomb AircraftOn(const Ruleset& rules, const Piece& observer, int roll);

// Where flak shoots at an aircraft that comes in at `target` from that side.
Point ApproachPoint(const View& view, int target, Facing from);

// Units this near the target take pins, and this is their mean.
Length AirStrikeRadius(const Ruleset& rules);
int TwiceMeanAirStrikePins(const Ruleset& rules);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ARTILLERY_AIR_STRIKE_H_
