#include "env/board/spot_set.h"

#include "env/base/simd.h"

namespace ortona {

// Eight rows at a time.
ORTONA_WIDE void SpotSet::RemoveWithin(const Lattice& lattice, Point centre, Length reach) {
  const Run rows = lattice.Rows(centre.y - reach, centre.y + reach);
  const auto spacing = static_cast<float>(lattice.spacing);
  const Length offset = centre.x + lattice.spacing / 2;
  for (int south = rows.first; south < rows.end; south += kPackSize) {
    const IntPack row = IntPack{0, 1, 2, 3, 4, 5, 6, 7} + south;
    const IntPack north = row * lattice.spacing + (lattice.spacing / 2 - centre.y);
    const IntPack east = RootsRoundedUp(Max(reach * reach - north * north, 0) + 1) - 1;
    const IntPack first = Max(Truncated(ToFloats(offset - east - 1) / spacing), 0);
    const IntPack end = Min(Truncated(ToFloats(offset + east) / spacing), lattice.columns);
    std::array<int, kPackSize> firsts;
    std::array<int, kPackSize> ends;
    Store(row * lattice.columns + first, firsts.data());
    Store(row * lattice.columns + Max(first, end), ends.data());
    for (int lane = 0; lane < std::min(kPackSize, rows.end - south); ++lane) {
      const Run run{firsts[lane], ends[lane]};
      for (int word = run.first / 64; 64 * word < run.end; ++word)
        words_[word] &= ~BitsOf(run, word);
    }
  }
}

}  // namespace ortona
