// What mines and wire have in common: a route meets them, and engineers work on them.

#ifndef ORTONA_ENV_RULES_REACTIONS_HAZARDS_H_
#define ORTONA_ENV_RULES_REACTIONS_HAZARDS_H_

#include <optional>

#include "env/rules/kernel/referee.h"
#include "env/rules/kernel/tasks.h"

namespace ortona {

// The first step of `move` whose leg meets that piece of terrain, if any does and it is still
// there.
std::optional<int> StepThatMeets(const View& view, const Move& move, int feature);

// Whether the move under way has yet to pass that step. A unit that comes on by a route of one
// step has passed none.
bool IsStillAhead(const Task& move_task, const Move& move, int step);

// Has engineers who obey `order` asked, once they have carried it out, whether they clear `hazard`.
void OfferToClear(Referee& referee, int unit, Order order, Terrain hazard, TaskKind choice);

// The first piece of that kind, of those nearest, that the unit can work on as it stands.
std::optional<int> HazardInReach(const View& view, const Piece& piece, Terrain hazard);

template <Terrain kHazard>
void ListIfInReach(const View& view, const Task& task, ActionList& options) {
  if (HazardInReach(view, view.piece(task.unit), kHazard)) ListNoOrYes(view, task, options);
}

template <Terrain kHazard>
bool HasEngineersAnd(const Game& game) {
  return game.with(Perk::kEngineers) != 0 && game.board().HasTerrain(kHazard);
}

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_REACTIONS_HAZARDS_H_
