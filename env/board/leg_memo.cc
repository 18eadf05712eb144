#include "env/board/leg_memo.h"

#include <array>
#include <tuple>

namespace ortona {

void LegMemo::Open() {
  using Key =
      std::tuple<uint64_t, BuildingSet, TwoBitArray<kMaxFeatures>, TwoBitArray<kMaxBuildings>>;
  thread_local Key last;
  thread_local uint32_t era = 0;
  thread_local std::array<uint64_t, size_t{1} << kBits> entries{};
  const Key key{board_.serial(), changes_.ruined, changes_.feature_wear, changes_.building_wear};
  if (key != last) {
    last = key;
    if (++era == 1U << 28) {  // An entry has no room for more.
      entries.fill(0);
      era = 1;
    }
  }
  entries_ = entries.data();
  era_ = era;
}

}  // namespace ortona
