// What an air strike or a demolition charge would be worth.

#ifndef ORTONA_AGENTS_FEATURES_BOMBING_H_
#define ORTONA_AGENTS_FEATURES_BOMBING_H_

#include "agents/features/appraisal.h"

namespace ortona {

// To the observer's side, if his aircraft gets through to `target`. It may be below 0.
Gain GainOfAirAttack(const Appraisal& appraisal, const Piece& observer, const Piece& target);

// The chance that flak does not stop an aircraft that comes in from that side, or from the best.
float ChanceToGetThrough(const View& view, const Piece& observer, int target, Facing from);
float ChanceToGetThrough(const View& view, const Piece& observer, int target);

// For a charge on `spot` that `layer` sets off from where it stands. If that is `later`, it will
// have got clear, and the others may have moved on.
Gain GainOfCharge(const Appraisal& appraisal, const Piece& layer, SpotId spot, bool later);

// What a Run to `to` gains by letting `piece` set off a charge that it has laid.
Gain GainOfDetonating(const Appraisal& appraisal, const Piece& piece, SpotId to);

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_BOMBING_H_
