// One byte for each ordered pair of spots, worked out when first asked for.

#ifndef ORTONA_ENV_BOARD_PAIR_TABLE_H_
#define ORTONA_ENV_BOARD_PAIR_TABLE_H_

#include <atomic>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "env/base/lazy_array.h"

namespace ortona {

// Threads may share a table without locks: two that race compute the same
// byte. Pages that are never asked for take no memory, so a table of 7,000
// spots costs no more than the part of it that games visit.
class PairTable {
 public:
  PairTable() = default;
  explicit PairTable(size_t spots) : spots_(spots), bytes_(spots * spots) {}

  // The pairs that start at one spot.
  class Row {
   public:
    explicit Row(uint8_t* cells) : cells_(cells) {}

    // `compute()` gives a value below 128, and the same one every time.
    template <typename Compute>
    [[gnu::always_inline]] uint8_t Get(size_t to, Compute compute) const {
      const std::atomic_ref<uint8_t> cell(cells_[to]);
      uint8_t value = cell.load(std::memory_order_relaxed);
      if (value == 0) [[unlikely]] {
        value = compute() | kKnown;
        cell.store(value, std::memory_order_relaxed);
      }
      return value ^ kKnown;
    }

   private:
    uint8_t* cells_;
  };

  Row RowOf(size_t from) const { return Row(&bytes_[from * spots_]); }
  template <typename Compute>
  [[gnu::always_inline]] uint8_t Get(size_t from, size_t to, Compute compute) const {
    assert(to < spots_);
    return RowOf(from).Get(to, compute);
  }

 private:
  static constexpr uint8_t kKnown = 128;

  size_t spots_ = 0;
  LazyArray<uint8_t> bytes_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_PAIR_TABLE_H_
