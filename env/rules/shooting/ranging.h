// Ranging in with indirect fire, and those who direct it (rule 6.2).

#ifndef ORTONA_ENV_RULES_SHOOTING_RANGING_H_
#define ORTONA_ENV_RULES_SHOOTING_RANGING_H_

#include "env/rules/kernel/referee.h"
#include "env/rules/shooting/shot.h"

namespace ortona {

// The score that an indirect shot at `target` needs, unless someone new directs it.
inline int ScoreToRangeIn(const Ruleset& rules, const Piece& firer, UnitId target) {
  return firer.now.ranged_on == target ? firer.now.ranging : rules.ranging.first;
}

// The friends on the table who may direct the fire of `firer`.
UnitSet SpottersOf(const View& view, const Piece& firer);

// Records a shot at `target`. An indirect one makes the next one easier.
void RangeIn(Referee& referee, int firer, UnitId target, const Situation& situation,
             const Firing& firing, bool has_hit);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_RANGING_H_
