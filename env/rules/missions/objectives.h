// Who holds the objectives (rules 12.2 and 12.9).

#ifndef ORTONA_ENV_RULES_MISSIONS_OBJECTIVES_H_
#define ORTONA_ENV_RULES_MISSIONS_OBJECTIVES_H_

#include <array>

#include "env/rules/kernel/referee.h"

namespace ortona {

// The units that give and score victory points: all but spotters and non-combatants.
inline UnitSet Scorers(const Game& game) {
  return game.combatants() & ~game.with(Perk::kNonCombatant);
}

// Whether `unit` is of a kind that can hold an objective. Any of the `Scorers` can contest one.
inline bool CanHoldObjectives(const Unit& unit) {
  return !unit.is_spotter && (unit.type == UnitType::kInfantry || unit.type == UnitType::kGun) &&
         !Has(unit.perks, Index(Perk::kNonCombatant));
}

// Whether troops hold an objective from inside their transport.
bool PassengersHold(const Ruleset& rules);

// Whether figures on `spot` are too high in a building to count.
bool IsTooHighToHold(const Game& game, SpotId spot);

// Whether the edge of a unit on the table is within `range` of `point`, low enough to count.
bool Reaches(const View& view, const Piece& piece, Point point, Length range);

// Whether a unit on the table can neither hold nor contest anything, for being an empty transport.
bool IsEmptyTransport(const View& view, const Piece& piece);

// Where the nearest spot is that is not in a building or in water.
Point NearestOpenSpot(const Board& board, Point point);
// `point` itself if it is outdoors with such a spot right by it, and else that spot.
Point OpenGroundNear(const Board& board, Point point);

inline ObjectiveSet ObjectivesInPlay(const View& view) {
  return FirstN<ObjectiveSet>(static_cast<int>(view.game().map().objectives.size())) &
         ~view.state().mission.removed;
}

// The objectives that each side holds.
std::array<ObjectiveSet, 2> HeldObjectives(const View& view);

// Before deployment: rolls for how many scattered objectives there are.
void RollForObjectives(Referee& referee);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MISSIONS_OBJECTIVES_H_
