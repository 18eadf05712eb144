// The worth of what a unit can do in place of naming a target: shell a token, lay
// smoke or gas, call a barrage or an aircraft, adjust a token, lay a charge or breach a wall.

#ifndef ORTONA_AGENTS_SCRIPTED_SUPPORT_H_
#define ORTONA_AGENTS_SCRIPTED_SUPPORT_H_

#include "agents/api/candidate.h"
#include "agents/features/appraisal.h"

namespace ortona {

// The factors of `word`, one of the `SpecialShots` of that volley, made as well as it can be.
Factors FactorsOfSpecialShot(const Appraisal& appraisal, const Piece& firer, int volley, Word word);

// Of laying its guns one way or the other for this turn.
Factors FactorsOfLaying(const Appraisal& appraisal, const Piece& firer, bool indirect);

// What a cloud of smoke spares `side`, less the shots that it costs it. One that comes `later`
// counts only in the next turn.
float WorthOfSmoke(const Appraisal& appraisal, Side side, Point at, int across, bool later = false);

// Of an aircraft that is on its way to `target`, and of a charge that is laid on `spot`.
Gain GainOfAirStrike(const Appraisal& appraisal, const Piece& observer, int target);
Factors FactorsOfLayingCharge(const Appraisal& appraisal, const Piece& piece, SpotId spot);

// For a unit with a charge that moves: setting it off, or getting to where it is worth laying.
void AddChargeFactors(const Appraisal& appraisal, const Piece& piece, const Piece& moved,
                      Factors& factors);

Factors FactorsOfBreach(const Appraisal& appraisal, const Piece& firer, int arm, int wall);

// What the guns of its side gain if `piece` adjusts the token at `token`: to `to`, or as well as it
// can.
Gain GainOfAdjusting(const Appraisal& appraisal, const Piece& piece, bool is_own_gun, SpotId token,
                     std::optional<Point> to);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_SUPPORT_H_
