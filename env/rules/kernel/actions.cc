#include "env/rules/kernel/actions.h"

#include <algorithm>

namespace ortona {

void CountActions(Referee& referee, int unit, int actions) {
  State& state = referee.edit();
  if (unit == state.actor && referee.rules().artillery == Artillery::kTokens)
    state.actions = static_cast<uint16_t>(
        std::min(state.actions + actions, referee.rules().tokens.busy_actions));
}

void CountMovement(Referee& referee, int unit, SpotId from, SpotId to) {
  if (referee.rules().artillery != Artillery::kTokens) return;
  const Length advance = MoveLength(referee.game().unit(unit), Order::kAdvance);
  const Length moved = Distance(referee.board().At(from), referee.board().At(to));
  CountActions(referee, unit, advance == 0 ? 1 : std::max(1, (moved + advance - 1) / advance));
}

}  // namespace ortona
