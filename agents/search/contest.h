// One choice, searched by sequential halving with a guide's logits and values.

#ifndef ORTONA_AGENTS_SEARCH_CONTEST_H_
#define ORTONA_AGENTS_SEARCH_CONTEST_H_

#include <functional>
#include <span>

#include "agents/search/lines.h"

namespace ortona {

struct Effort {
  int near;   // The simulations for this activation,
  int ahead;  // and for playing on from it.
  int width;  // The most options that are tried.
  // The logits that a gain of 1 in utility is worth.
  float scale;
  // Whether few activations are left. Dice and the guide's errors then count for far more.
  bool is_closing;
  std::function<bool()> is_late;
};

// `lines` has surveyed `state`, and may have surveyed another afterwards. `logits` are for `legal`.
Action SearchChoice(Lines& lines, const State& state, const ActionList& legal,
                    std::span<const float> logits, const Effort& effort, uint64_t seed);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SEARCH_CONTEST_H_
