#include "env/model/differences.h"

#include <cstddef>

#include "env/base/simd.h"

namespace ortona {

ORTONA_WIDE UnitSet UnitsThatDiffer(const State& one, const State& other, UnitSet units) {
  static_assert(offsetof(UnitState, rolls) == 8 && sizeof(RollCounts) == 8);
  const IntPack all_but_rolls{-1, -1, 0, 0, -1, -1, -1, -1};
  UnitSet differ = 0;
  for (const Side side : {0, 1}) {
    const int first = UnitOf(side, 0);
    uint32_t of_side = 0;
    for (int id = first + static_cast<int>(std::bit_width(static_cast<uint32_t>(units >> first)));
         id-- > first;) {
      const IntPack bits = (__builtin_bit_cast(IntPack, one.units[id]) ^
                            __builtin_bit_cast(IntPack, other.units[id])) &
                           all_but_rolls;
      of_side = 2 * of_side + static_cast<uint32_t>(IsAny(bits));
    }
    differ |= UnitSet{of_side} << first;
  }
  return differ & units;
}

UnitSet UnitsRearranged(const Game& game, const State& one, const State& other) {
  UnitSet rearranged = one.split ^ other.split;
  for (const int id : Members(one.split & other.split)) {
    const SpotId* const places = &one.places[game.FirstFigure(id)];
    if (!std::equal(places, places + Count(game.unit(id).figures),
                    &other.places[game.FirstFigure(id)]))
      Insert(rearranged, id);
  }
  return rearranged;
}

}  // namespace ortona
