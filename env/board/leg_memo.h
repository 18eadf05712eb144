// `Board::Leg` for a search over damaged ground, which asks about the same legs
// again and again.

#ifndef ORTONA_ENV_BOARD_LEG_MEMO_H_
#define ORTONA_ENV_BOARD_LEG_MEMO_H_

#include <cstdint>

#include "env/board/board.h"

namespace ortona {

// Its answers are kept in a small table that belongs to the thread, for as long
// as that goes on asking about the same ground.
class LegMemo {
 public:
  LegMemo(const Board& board, const TerrainChanges& changes) : board_(board), changes_(changes) {
    if (changes.AffectsGround()) Open();
  }

  Ground Leg(SpotId from, SpotId to) const {
    if (entries_ == nullptr) return board_.Leg(from, to, kUntouched);
    static_assert(kMaxSpots <= 1 << 14 && kAllGround < 1 << 8);
    const uint32_t pair = uint32_t{from} << 14 | to;
    uint64_t& entry = entries_[pair * 0x9E3779B1U >> (32 - kBits)];
    const uint64_t key = era_ << 28 | pair;
    if (entry >> 8 != key) entry = key << 8 | board_.Leg(from, to, changes_);
    return static_cast<Ground>(entry);
  }

 private:
  static constexpr int kBits = 15;

  void Open();

  const Board& board_;
  const TerrainChanges& changes_;
  uint64_t* entries_ = nullptr;
  uint64_t era_ = 0;
};

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_LEG_MEMO_H_
