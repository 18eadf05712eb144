// The factors of the choices that a mission asks before the first order.

#ifndef ORTONA_AGENTS_SCRIPTED_ANSWERS_MISSIONS_H_
#define ORTONA_AGENTS_SCRIPTED_ANSWERS_MISSIONS_H_

#include "agents/api/candidate.h"
#include "agents/features/appraisal.h"

namespace ortona {

inline bool IsSetUpChoice(TaskKind kind) {
  return kind == TaskKind::kArrival || kind == TaskKind::kFlank ||
         kind == TaskKind::kStartInAmbush || kind == TaskKind::kPlaceBase;
}

// For an option of the choice at hand, which is one of those.
Factors FactorsOfSetUp(const Appraisal& appraisal, Action action);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_ANSWERS_MISSIONS_H_
