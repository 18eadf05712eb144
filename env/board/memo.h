// What has been worked out over damaged ground, or round enemies, kept for the next who asks.
//
// A key is a hash of all that decides the answer, and only of that, so games that have the same
// ruin share what is known of it. Every board and thread shares one store of a fixed size, in
// which a new answer replaces an old one.

#ifndef ORTONA_ENV_BOARD_MEMO_H_
#define ORTONA_ENV_BOARD_MEMO_H_

#include <array>
#include <atomic>
#include <cstdint>

#include "env/board/routes.h"

namespace ortona {

// The byte that `compute()` gives.
template <typename Compute>
uint8_t Memoized(uint64_t key, Compute compute) {
  constexpr int kBits = 16;
  static std::array<std::atomic<uint64_t>, size_t{1} << kBits> entries;
  std::atomic<uint64_t>& entry = entries[key % entries.size()];
  const uint64_t tag = key >> 8;
  const uint64_t known = entry.load(std::memory_order_relaxed);
  if (known >> 8 == tag) return static_cast<uint8_t>(known);
  const uint8_t value = compute();
  entry.store(tag << 8 | value, std::memory_order_relaxed);
  return value;
}

// Routes round enemies are soon out of date, so they have a shelf to themselves.
struct StopsKey {
  uint64_t hash;
  bool has_enemies;
};
// Returns whether they were there.
bool RecallStops(StopsKey key, Stops& stops);
void KeepStops(StopsKey key, const Stops& stops);

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_MEMO_H_
