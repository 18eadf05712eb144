// High explosive, and ranging in with it (rules 6.1 and 6.2).

#ifndef ORTONA_ENV_RULES_SHOOTING_BLAST_H_
#define ORTONA_ENV_RULES_SHOOTING_BLAST_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// The score that an indirect shot at `target` needs.
inline int ScoreToRangeIn(const Ruleset& rules, const Piece& firer, UnitId target) {
  return firer.now.ranged_on == target ? firer.now.ranging : rules.ranging.first;
}

// Records an indirect shot, which makes the next one easier.
void RangeIn(Referee& referee, int firer, UnitId target, bool has_hit);

// Rolls the hits that `shells` make at `spot` on `target`, which may be
// kNoUnit. A shell may bring the building down instead.
int Explode(Referee& referee, int firer, SpotId spot, const Shell& shell, int shells,
            UnitId target);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_BLAST_H_
