// Shells that wear terrain away, and bailing out of it (rule 10.11).

#ifndef ORTONA_ENV_RULES_ARTILLERY_BOMBARD_H_
#define ORTONA_ENV_RULES_ARTILLERY_BOMBARD_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// The D10 that each level of cover needs.
inline int ScoreToBombard(const Ruleset& rules, int bombard) {
  return rules.tokens.bombard - bombard;
}

// Wears down each feature and building within `radius` of `at`.
void Bombard(Referee& referee, int firer, int bombard, Point at, Length radius);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ARTILLERY_BOMBARD_H_
