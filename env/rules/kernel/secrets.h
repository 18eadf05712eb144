// What one side may not know of a state.

#ifndef ORTONA_ENV_RULES_KERNEL_SECRETS_H_
#define ORTONA_ENV_RULES_KERNEL_SECRETS_H_

#include "env/model/state.h"

namespace ortona {

// `state` as `side` may see it, with no secret status on any of the other side's units. It can be
// played on: an outflanker whose flank is not known may come on by either.
State AsSeenBy(State state, Side side);

// Whether the other side has anything that `side` may not see.
bool HasSecretsFrom(const State& state, Side side);

// What `decide` makes of the state that the side to move may see.
template <typename Decide>
auto WithoutSecrets(const State& state, Decide decide) {
  const Side side = state.to_move();
  return HasSecretsFrom(state, side) ? decide(AsSeenBy(state, side)) : decide(state);
}

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_KERNEL_SECRETS_H_
