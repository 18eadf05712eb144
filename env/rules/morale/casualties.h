// Taking figures and units off the table (rules 5.4 and 7.4).

#ifndef ORTONA_ENV_RULES_MORALE_CASUALTIES_H_
#define ORTONA_ENV_RULES_MORALE_CASUALTIES_H_

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"
#include "env/rules/kernel/units.h"

namespace ortona {

// The successful damage rolls of one attack.
struct Wounds {
  int plain = 0;
  int picked = 0;         // Exceptional.
  FigureSet named = 0;    // Besides those, these very figures.
  FigureSet exposed = 0;  // The figures that can fall,
  FigureSet nearest = 0;  // and those of them that fall first.
};

// Whether a firer who picks a casualty may take only a leader, and never a team's weapon (5.4).
bool PicksOnlyLeaders(const Ruleset& rules);

// Whether a pick costs a team its weapon, which is with the first figure, in an attack that reaches
// only `exposed`.
inline bool CanLoseItsWeapon(const Ruleset& rules, const Unit& unit, FigureSet exposed) {
  return IsLostToExceptionalDamage(unit) && Has(exposed, 0) && !PicksOnlyLeaders(rules);
}

// Removes the casualties of an attack, asking the firer for his picks. The
// target then faces its pins and any test.
void Inflict(Referee& referee, int firer, int target, Wounds wounds);

// Removes `dead`, whom nobody picks, and has the rest face their pins and any test.
void LoseFigures(Referee& referee, int unit, FigureSet dead, int by);

// For a unit that is down from `strength_before`: its pins, and any test. Flames force one.
void FaceLosses(Referee& referee, int unit, int strength_before, int by, bool scorched = false);

// The figure that the firer gets by naming `role`, or none.
inline FigureSet PickOf(const Piece& target, Role role, FigureSet exposed = ~FigureSet{0}) {
  const FigureSet alive = target.now.figures & exposed & target.unit.roles[role];
  if (alive == 0) return 0;
  const FigureSet loaded = alive & ~target.now.spent;
  return Only<FigureSet>(role == Role::kSoldier ? Highest(alive)
                                                : Lowest(loaded != 0 ? loaded : alive));
}

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MORALE_CASUALTIES_H_
