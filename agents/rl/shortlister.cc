#include "agents/rl/shortlister.h"

#include "agents/scripted/shortlist.h"

namespace ortona {

std::optional<Action> Shortlister::Next(const State& state, const ActionList& legal) {
  rows_.clear();
  if (legal.size() == 1) return legal[0];
  if (const std::optional<Action> planned = plan_.Next(planner_.game(), state, legal))
    return planned;
  if (state.choice().kind == TaskKind::kFlank)
    return legal[ScaleBits(Combine(~seed_, 2 + state.choice().unit), legal.size())];
  if (!IsActivationChoice(state)) return planner_.Best(state, legal).first;
  Shortlist(planner_, state, legal, size_, rows_);
  return rows_.size() > 1 ? std::nullopt : std::optional(Pick(0));
}

}  // namespace ortona
