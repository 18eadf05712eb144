// Victory points, and who wins (rule 12.2).

#ifndef ORTONA_ENV_RULES_MISSIONS_MISSION_H_
#define ORTONA_ENV_RULES_MISSIONS_MISSION_H_

#include <array>

#include "env/rules/kernel/referee.h"
#include "env/rules/missions/objectives.h"

namespace ortona {

// Whose quarter of the table a point is in, as `side` sees it. A zone's is that of its middle.
enum class Sector : uint8_t { kOwn, kNeutral, kEnemy, kBorder };
Sector SectorOf(const Map& map, Side side, Point point);

// Each side's victory points. In a turn with which the game may end, they are what that would give.
std::array<int, 2> VictoryPoints(const View& view);
// The same, for a caller that has the `HeldObjectives` already.
std::array<int, 2> VictoryPoints(const View& view, const std::array<ObjectiveSet, 2>& held);

// The lead in victory points that wins.
inline int WinningLead(const Game& game) { return game.mission().victory.lead; }

// 1 if blue would win were the game to end now, -1 if red would, and else 0.
int OutcomeNow(const View& view);
int OutcomeOf(const Game& game, const std::array<int, 2>& points);

bool IsWipedOut(const View& view, Side side);

// Whether the game ends at once, and whether it ends with the turn that is closing.
bool IsDecided(const View& view);
bool IsLastTurn(Referee& referee);

void ReportScore(Referee& referee);
void EndGame(Referee& referee);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MISSIONS_MISSION_H_
