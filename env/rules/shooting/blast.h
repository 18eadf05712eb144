// The hits that high explosive makes (rules 6.1 and 6.6).

#ifndef ORTONA_ENV_RULES_SHOOTING_BLAST_H_
#define ORTONA_ENV_RULES_SHOOTING_BLAST_H_

#include <optional>

#include "env/rules/kernel/referee.h"

namespace ortona {

// The hits that the circles of `shells` make on the `figures` of `target` that they can reach.
// `touched` counts those under the circles of this attack, none of whom is hit twice.
int CircleHits(const Ruleset& rules, const Piece& target, const Shell& shell, int shells,
               int figures, int& touched);

// Rolls the hits that `shells` make at `spot` on `target`, which may be
// kNoUnit. Nothing if a shell brings down the building, or that section of it, instead.
std::optional<int> Explode(Referee& referee, int firer, SpotId spot, const Shell& shell, int shells,
                           UnitId target);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_BLAST_H_
