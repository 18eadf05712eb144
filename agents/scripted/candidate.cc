#include "agents/scripted/candidate.h"

#include <algorithm>

namespace ortona {

std::optional<Action> Plan::Next(const Game& game, const State& state,
                                 const ActionList& legal) const {
  const Task& choice = state.choice();
  if (order == Order::kNone || state.activations != activation || choice.unit != unit)
    return std::nullopt;
  std::optional<Action> action;
  if (choice.kind == TaskKind::kOrder) action = Say(order);
  if (choice.kind == TaskKind::kDestination && state.units[unit].order == order)
    action = hole && state.move.hole < 0 ? hole : destination;
  if (choice.kind == TaskKind::kTarget && special) action = special;
  if (choice.kind == TaskKind::kTarget && target != kNoUnit &&
      choice.amount == MainVolley(game.unit(unit))) {
    action = UnitAction(choice.side, target);
  }
  return action && Contains(legal, *action) ? action : std::nullopt;
}

void KeepBest(std::vector<Candidate>& candidates, size_t first, size_t count) {
  const size_t end = std::min(candidates.size(), first + count);
  for (size_t i = first; i < end; ++i) {
    const auto place = candidates.begin() + static_cast<std::ptrdiff_t>(i);
    std::iter_swap(place, std::ranges::max_element(place, candidates.end(), {}, &Candidate::score));
  }
  candidates.resize(end);
}

}  // namespace ortona
