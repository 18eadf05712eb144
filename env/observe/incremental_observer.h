// An observation that is kept up to date in place.
//
//   IncrementalObserver incremental(observer, buffer);
//   while (!state.is_over()) {
//     incremental.Show(state, state.to_move());
//     ...
//   }

#ifndef ORTONA_ENV_OBSERVE_INCREMENTAL_OBSERVER_H_
#define ORTONA_ENV_OBSERVE_INCREMENTAL_OBSERVER_H_

#include <span>

#include "env/observe/observation.h"
#include "env/rules/missions/mission.h"

namespace ortona {

// It leaves in the buffer what `Observer::Write` would, for any state after any
// other, but rewrites only what differs. So nobody else may write there.
class IncrementalObserver {
 public:
  // `observer` and `out` outlive it.
  IncrementalObserver(const Observer& observer, std::span<float> out)
      : observer_(&observer), out_(out) {}

  // Does not allocate.
  void Show(const State& state, Side viewer);
  // Starts to bring into the cache what stepping `state`, and then showing it, will read.
  void Prefetch(const State& state) const;

 private:
  void TurnRound();
  // Returns whether they have changed in more than orders, pins and the like.
  bool ShowUnits(const State& state, UnitSet units);
  void ShowTokens(const State& state);
  void ShowTable(const State& state);
  void ShowOccupants(const State& state);
  void Blank(int first, int end) const;

  const Observer* observer_;
  std::span<float> out_;
  Side viewer_ = -1;    // Negative until something is shown.
  UnitSet marked_ = 0;  // By `Observer::WriteActivation`.
  UnitSet indoors_ = 0;
  UnitSet naming_ = 0;  // Their rows hold the number of another.
  Holdings held_{};
  std::array<int, 2> points_{};
  State shown_;  // Only the parts that rows depend on are kept up.
};

}  // namespace ortona

#endif  // ORTONA_ENV_OBSERVE_INCREMENTAL_OBSERVER_H_
