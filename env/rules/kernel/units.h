// What any rule may do to a unit: give it an order, take its figures, or take it out of the game.

#ifndef ORTONA_ENV_RULES_KERNEL_UNITS_H_
#define ORTONA_ENV_RULES_KERNEL_UNITS_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// Puts the unit's die beside it, taking one from the bag if it had none.
void SetOrder(Referee& referee, int unit, Order order, Reason reason);

// `unit` has moved this far, or is gone: whoever ranged with it or on it starts again, and it keeps
// no aim tokens.
void SpoilRanging(Referee& referee, int unit, Length moved = kMaxWidth);
void ForgetRanging(UnitState& now);

// Changes the unit's form for good (13.6, 13.7).
void PutOnFoot(Referee& referee, int unit);

// Its leader has just fallen. Another man may take over.
void ReplaceLeader(Referee& referee, int unit);

// Whether exceptional damage costs the unit its one weapon, and so all of it.
inline bool IsLostToExceptionalDamage(const Unit& unit) {
  return unit.is_team && Count(unit.arms[0].carriers) == 1;
}

// Only removes them. Some figure must be left, or the unit be destroyed next.
void RemoveFigures(Referee& referee, int unit, FigureSet dead);
// `figures` less the `count` that their owner would miss least.
FigureSet Survivors(FigureSet figures, int count);
// Those `count`.
inline FigureSet Fallen(FigureSet figures, int count) {
  return figures & ~Survivors(figures, count);
}

// Takes a unit out of the game, with its die and its spotter.
void Destroy(Referee& referee, int unit, Fate fate, int by = kNoUnit);

// Takes a unit and its passengers off by the far edge, to score.
void LeaveTable(Referee& referee, int unit);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_KERNEL_UNITS_H_
