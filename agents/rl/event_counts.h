// What has happened to each side in one step of an environment.

#ifndef ORTONA_AGENTS_RL_EVENT_COUNTS_H_
#define ORTONA_AGENTS_RL_EVENT_COUNTS_H_

#include <array>

#include "env/model/event.h"
#include "env/model/state.h"

namespace ortona {

// These amounts come first, and then a count for each `EventKind`.
enum class Tally : uint8_t { kFiguresLost, kUnitsLost, kPinsTaken };
inline constexpr int kEventColumns = kCount<Tally> + kCount<EventKind>;

// An event counts for the side of its `unit`, or for both if it has none.
class EventCounts final : public EventSink {
 public:
  // Starts from zero.
  void Begin(const State& state);
  void Report(const Event& event) override;
  void End(const State& state);

  const std::array<int32_t, kEventColumns>& Of(Side side) const { return counts_[side]; }

 private:
  std::array<std::array<int32_t, kEventColumns>, 2> counts_{};
  std::array<FigureSet, kMaxUnits> figures_{};
  UnitSet in_play_ = 0;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_RL_EVENT_COUNTS_H_
