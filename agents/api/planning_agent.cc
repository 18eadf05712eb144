#include "agents/api/planning_agent.h"

#include <optional>
#include <utility>

#include "env/rules/kernel/secrets.h"

namespace ortona {

Action PlanningAgent::Act(const Game& game, const State& state, const ActionList& legal) {
  if (std::exchange(planned_for_, game.hash()) != game.hash()) plan_ = {};
  if (const std::optional<Action> planned = plan_.Next(game, state, legal)) return *planned;
  const Plan plan = WithoutSecrets(state, [&](const State& seen) {
    // Any rule for picking a flank would give it away.
    if (seen.choice().kind == TaskKind::kFlank)
      return Plan{.first = legal[Random(seed_).Below(legal.size())]};
    return Choose(game, seen, legal, Random(seed_));
  });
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
