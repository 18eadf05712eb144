// Taking figures and units off the table (rules 3.6, 5.4 and 7.4).

#ifndef ORTONA_ENV_RULES_CASUALTIES_H_
#define ORTONA_ENV_RULES_CASUALTIES_H_

#include "env/model/action.h"
#include "env/rules/referee.h"

namespace ortona {

// The successful damage rolls of one attack.
struct Wounds {
  int plain = 0;
  int picked = 0;  // Exceptional.
};

// Removes the casualties of an attack, asking the firer for his picks. The
// target then faces its pins and any test.
void Inflict(Referee& referee, int firer, int target, Wounds wounds);

// `figures` less the `count` that their owner would miss least.
FigureSet Survivors(FigureSet figures, int count);

// The figure that the firer gets by naming `role`, or none.
inline FigureSet PickOf(const Piece& target, Role role) {
  const FigureSet alive = target.now.figures & target.unit.roles[role];
  if (alive == 0) return 0;
  const FigureSet loaded = alive & ~target.now.spent;
  return Only<FigureSet>(role == Role::kSoldier ? Highest(alive)
                                                : Lowest(loaded != 0 ? loaded : alive));
}

// Takes a unit out of the game, with its die and its spotter.
void Destroy(Referee& referee, int unit, Fate fate, int by = kNoUnit);

void ListCasualties(const View& view, const Task& task, ActionList& options);
void PickCasualty(Referee& referee, const Task& task, Action role);
void ResolveAftermath(Referee& referee, const Task& task);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_CASUALTIES_H_
