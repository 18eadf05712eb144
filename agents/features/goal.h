// How far a unit still has to go.

#ifndef ORTONA_AGENTS_FEATURES_GOAL_H_
#define ORTONA_AGENTS_FEATURES_GOAL_H_

#include "agents/features/appraisal.h"

namespace ortona {

// To the nearest objective, or the far edge, or else to short range of an enemy.
float InchesToGoal(const Appraisal& appraisal, const Piece& piece, SpotId spot);

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_GOAL_H_
