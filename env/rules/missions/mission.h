// Victory points, and who wins (rule 12.2).

#ifndef ORTONA_ENV_RULES_MISSIONS_MISSION_H_
#define ORTONA_ENV_RULES_MISSIONS_MISSION_H_

#include <array>

#include "env/rules/kernel/referee.h"

namespace ortona {

// Whether `unit` is of a kind that can hold an objective. Any can contest one.
inline bool CanHoldObjectives(const Unit& unit) {
  return !unit.is_spotter && (unit.type == UnitType::kInfantry || unit.type == UnitType::kGun);
}

// The objectives that each side holds.
std::array<ObjectiveSet, 2> HeldObjectives(const View& view);

// Each side's victory points. In a turn with which the game may end, they are what that would give.
std::array<int, 2> VictoryPoints(const View& view);
// The same, for a caller that has the `HeldObjectives` already.
std::array<int, 2> VictoryPoints(const View& view, const std::array<ObjectiveSet, 2>& held);

// The lead in victory points that wins.
inline int WinningLead(const Game& game) { return game.mission().victory.lead; }

// 1 if blue would win were the game to end now, -1 if red would, and else 0.
int OutcomeNow(const View& view);

bool IsWipedOut(const View& view, Side side);

// Whether the game ends at once, and whether it ends with the turn that is closing.
bool IsDecided(const View& view);
bool IsLastTurn(Referee& referee);

void ReportScore(Referee& referee);
void EndGame(Referee& referee);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MISSIONS_MISSION_H_
