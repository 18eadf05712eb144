#include "agents/scripted/candidate.h"

namespace ortona {

std::optional<Action> Plan::Next(const Game& game, const State& state,
                                 const ActionList& legal) const {
  const Task& choice = state.choice();
  if (order == Order::kNone || state.activations != activation || choice.unit != unit)
    return std::nullopt;
  std::optional<Action> action;
  if (choice.kind == TaskKind::kOrder) action = Say(order);
  if (choice.kind == TaskKind::kDestination && state.units[unit].order == order)
    action = destination;
  if (choice.kind == TaskKind::kTarget && target != kNoUnit &&
      choice.amount == MainVolley(game.unit(unit))) {
    action = UnitAction(choice.side, target);
  }
  return action && Contains(legal, *action) ? action : std::nullopt;
}

}  // namespace ortona
