// Marked minefields, which attack those who cross them and which engineers clear (docs/maps.md).

#ifndef ORTONA_ENV_RULES_REACTIONS_MINES_H_
#define ORTONA_ENV_RULES_REACTIONS_MINES_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// The numbers of a minefield against one unit.
struct MineAttack {
  int goes_off;  // A mine does on this D6 roll or more.
  DiceSum hits;  // One on a vehicle.
  int needed;    // For a hit to kill, or to reach the armour. A 1 fails.
  DiceSum pins;
};
MineAttack PlanMineAttack(const Ruleset& rules, const Piece& piece);

// Rolls for a minefield that the move under way meets at `step`. Returns whether a mine has gone
// off, which ends the move there.
bool CrossMines(Referee& referee, int unit, int minefield, int step);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_REACTIONS_MINES_H_
