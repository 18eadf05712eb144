#include "env/board/memo.h"

#include <algorithm>

namespace ortona {
namespace {

constexpr size_t kSlotsOnShelf = 2048;
constexpr int kMostStopsKept = 1024;

// Whoever finds one busy does without it.
struct SlotLabel {
  std::atomic<bool> is_busy;
  int size;
  uint64_t hash;
};

std::array<SlotLabel, 2 * kSlotsOnShelf> slot_labels;
std::array<std::array<Stop, kMostStopsKept>, 2 * kSlotsOnShelf> slot_stops;

size_t SlotOf(StopsKey key) {
  return key.hash % kSlotsOnShelf + (key.has_enemies ? kSlotsOnShelf : 0);
}

}  // namespace

bool RecallStops(StopsKey key, Stops& stops) {
  SlotLabel& label = slot_labels[SlotOf(key)];
  if (label.is_busy.exchange(true, std::memory_order_acquire)) return false;
  const bool is_there = label.hash == key.hash;
  if (is_there) stops.Assign(std::span(slot_stops[SlotOf(key)]).first(label.size));
  label.is_busy.store(false, std::memory_order_release);
  return is_there;
}

void KeepStops(StopsKey key, const Stops& stops) {
  SlotLabel& label = slot_labels[SlotOf(key)];
  if (stops.size() > kMostStopsKept || label.is_busy.exchange(true, std::memory_order_acquire))
    return;
  label.hash = key.hash;
  label.size = stops.size();
  std::ranges::copy(stops, slot_stops[SlotOf(key)].begin());
  label.is_busy.store(false, std::memory_order_release);
}

}  // namespace ortona
