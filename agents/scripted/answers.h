// The factors of the small choices: reactions, targets, facings and the like.

#ifndef ORTONA_AGENTS_SCRIPTED_ANSWERS_H_
#define ORTONA_AGENTS_SCRIPTED_ANSWERS_H_

#include "agents/scripted/appraisal.h"
#include "agents/scripted/candidate.h"

namespace ortona {

// The factors of answering the choice at hand with `action`.
Factors FactorsOfAnswer(const Appraisal& appraisal, Action action);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_ANSWERS_H_
