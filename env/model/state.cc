#include "env/model/state.h"

#include <bit>

#include "env/base/random.h"
#include "env/base/simd.h"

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

ORTONA_WIDE UnitSet UnitsThatDiffer(const State& one, const State& other, UnitSet units) {
  static_assert(offsetof(UnitState, rolls) == 8 && sizeof(RollCounts) == 8);
  constexpr uint32_t kAllButRolls = 0b11110011;
  UnitSet differ = 0;
  for (const int id : Members(units)) {
    const uint32_t same = BitsOf(__builtin_bit_cast(IntPack, one.units[id]) == __builtin_bit_cast(IntPack, other.units[id]));
    differ |= static_cast<UnitSet>((~same & kAllButRolls) != 0) << id;
  }
  return differ;
}

}  // namespace ortona
