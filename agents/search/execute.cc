#include "agents/search/execute.h"

#include <optional>

#include "env/play/step.h"

namespace ortona {

void Execute(Proposer& proposer, const Plan& plan, State& state, Dice& dice, ActionList& legal) {
  const Game& game = proposer.game();
  Step(game, state, plan.first, dice, legal);
  while (!state.is_over()) {
    const std::optional<Action> planned = plan.Next(game, state, legal);
    if (!planned && (IsActivationChoice(state) || state.choice().kind == TaskKind::kDeploySpot))
      return;
    Step(game, state, planned ? *planned : proposer.Best(state, legal, kHurried).first, dice,
         legal);
  }
}

}  // namespace ortona
