#include "env/model/state.h"

#include <bit>

#include "env/base/random.h"

namespace ortona {

int State::DiceInBag(Side side) const {
  if (phase == Phase::kEndOfTurn) return 0;
  const TaskKind kind = choice().kind;
  const bool in_hand =
      to_move() == side && (kind == TaskKind::kUnit || kind == TaskKind::kDeployUnit);
  return Count(waiting & AllOf(side)) - (in_hand ? 1 : 0);
}

uint64_t State::Hash() const {
  uint64_t hash = 0;
  for (const uint64_t word : std::bit_cast<std::array<uint64_t, sizeof(State) / 8>>(*this)) {
    hash = Mix(hash + kGoldenGamma + word);
  }
  return hash;
}

}  // namespace ortona
