// The choice between HE and solid shot (rule 5.8).

#ifndef ORTONA_ENV_RULES_SHOOTING_ROUNDS_H_
#define ORTONA_ENV_RULES_SHOOTING_ROUNDS_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// Asks for the round that `arms` are about to fire directly at `target`, if there is a choice.
void OfferRound(Referee& referee, const Piece& firer, const Piece& target, ArmSet arms);

inline void UnloadGuns(UnitState& now) {
  for (const Status status : {Status::kLoadedHe, Status::kLoadedSolidShot}) now.Set(status, false);
}

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_ROUNDS_H_
