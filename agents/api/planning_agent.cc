#include "agents/api/planning_agent.h"

#include <optional>
#include <utility>

namespace ortona {

Action PlanningAgent::Act(const Game& game, const State& state, const ActionList& legal) {
  if (std::exchange(planned_for_, game.hash()) != game.hash()) plan_ = {};
  if (const std::optional<Action> planned = plan_.Next(game, state, legal)) return *planned;
  const Plan plan = Choose(game, state, legal, Random(seed_));
  seed_ = Combine(seed_, 1);
  if (IsActivationChoice(state)) plan_ = plan;
  return plan.first;
}

Agent::Memory PlanningAgent::Save() const {
  return {seed_, planned_for_, plan_.Pack()[0], plan_.Pack()[1]};
}

void PlanningAgent::Restore(const Memory& memory) {
  seed_ = memory.at(0);
  planned_for_ = memory.at(1);
  plan_ = Plan::Unpack({memory.at(2), memory.at(3)});
}

}  // namespace ortona
