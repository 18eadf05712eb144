// What its losses do to a unit, under each morale system (rules 3.6, 11.1 and 11.2).

#ifndef ORTONA_ENV_RULES_MORALE_LOSSES_H_
#define ORTONA_ENV_RULES_MORALE_LOSSES_H_

#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

// Small units keep rule 3.6 under any system.
inline MoraleSystem MoraleSystemOf(const Ruleset& rules, const Unit& unit) {
  return Count(unit.figures) < rules.losses.least_figures ? MoraleSystem::kPins : rules.morale;
}

// Whether it ignores its losses, under any system. Flames still make it test.
inline bool IgnoresLosses(const Piece& piece) { return HasPerk(piece, Perk::kNoLossTest); }

inline bool LossesForceTest(const Ruleset& rules, int lost, int strength_before) {
  return lost > 0 && 100 * lost >= rules.tests.losses_percent * strength_before;
}

// Under sixths, the D6 that a unit of `strength` needs to hold.
int ScoreToHoldBySixths(const Unit& unit, int strength, int officers_lost);
// Under tenths, likewise.
int ScoreToHoldByTenths(const Ruleset& rules, const Unit& unit, int strength);

inline bool IsUnderHalf(const Unit& unit, int strength) {
  return 2 * strength < Count(unit.figures);
}
inline bool IsDownToHalf(const Unit& unit, int strength) {
  return 2 * strength <= Count(unit.figures);
}
inline int SixthsLost(const Unit& unit, int strength) {
  return 6 * (Count(unit.figures) - strength) / Count(unit.figures);
}
inline bool IsATenth(const Unit& unit, int lost) { return 10 * lost >= Count(unit.figures); }
// A test under tenths that is failed by this much removes the unit.
inline constexpr int kMarginToBreak = 3;

// Removes a unit that is down to half under tenths, and returns whether it did.
bool LeavesAtHalfStrength(Referee& referee, int unit, int by);

void LoseOfficer(Referee& referee, int unit);

// Under sixths, rolls for each further sixth that the unit has lost. Returns whether it had any.
bool RollForOfficers(Referee& referee, int unit, int strength_before);

// Takes whatever tests the unit owes, now that it is down from `strength_before`.
// Flames force a morale test under any system.
void TestLosses(Referee& referee, int unit, int strength_before, int by, bool scorched);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MORALE_LOSSES_H_
