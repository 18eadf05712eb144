// A set of a board's spots.

#ifndef ORTONA_ENV_BOARD_SPOT_SET_H_
#define ORTONA_ENV_BOARD_SPOT_SET_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "env/base/bits.h"
#include "env/board/board.h"

namespace ortona {

class SpotSet {
 public:
  explicit SpotSet(const Board& board) : used_((board.num_spots() + 63) / 64) {
    std::fill_n(words_.begin(), used_, 0);
  }

  bool empty() const {
    return std::all_of(words_.begin(), words_.begin() + used_,
                       [](uint64_t word) { return word == 0; });
  }
  bool Has(int spot) const { return ortona::Has(words_[spot / 64], spot % 64); }
  void Insert(int spot) { ortona::Insert(words_[spot / 64], spot % 64); }
  void Erase(int spot) { ortona::Erase(words_[spot / 64], spot % 64); }

  // In rising order.
  template <typename Visit>
  void ForEach(Visit visit) const {
    for (int word = 0; word < used_; ++word) {
      for (const int bit : Members(words_[word])) visit(static_cast<SpotId>(64 * word + bit));
    }
  }

 private:
  int used_;
  std::array<uint64_t, (kMaxSpots + 63) / 64> words_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_SPOT_SET_H_
