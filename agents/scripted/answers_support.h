// The factors of the choices that aircraft, demolition charges and loopholes bring.

#ifndef ORTONA_AGENTS_SCRIPTED_ANSWERS_SUPPORT_H_
#define ORTONA_AGENTS_SCRIPTED_ANSWERS_SUPPORT_H_

#include "agents/api/candidate.h"
#include "agents/features/appraisal.h"

namespace ortona {

// Adds nothing for any other choice.
void AddSupport(const Appraisal& appraisal, const Task& task, Action action, Factors& factors);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_ANSWERS_SUPPORT_H_
