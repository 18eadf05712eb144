#include "agents/rl/event_counts.h"

#include <algorithm>

namespace ortona {

void EventCounts::Begin(const State& state) {
  counts_ = {};
  in_play_ = state.in_play;
  for (const int id : Members(in_play_)) figures_[id] = state.units[id].figures;
}

void EventCounts::Report(const Event& event) {
  for (const Side side : {0, 1}) {
    if (event.unit != kNoUnit && SideOf(event.unit) != side) continue;
    ++counts_[side][kCount<Tally> + Index(event.kind)];
    if (event.kind == EventKind::kPins)
      counts_[side][Index(Tally::kPinsTaken)] += std::max(0, event.values[0]);
  }
}

void EventCounts::End(const State& state) {
  for (const int id : Members(in_play_ & ~state.exited)) {
    auto& counts = counts_[SideOf(id)];
    counts[Index(Tally::kFiguresLost)] += Count(figures_[id]) - Count(state.units[id].figures);
    counts[Index(Tally::kUnitsLost)] += static_cast<int>(!Has(state.in_play, id));
  }
}

}  // namespace ortona
