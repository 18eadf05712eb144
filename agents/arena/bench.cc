#include "agents/arena/bench.h"

#include <chrono>
#include <vector>

#include "agents/api/stop_token.h"
#include "env/base/random.h"
#include "env/observe/incremental_observer.h"
#include "env/play/step.h"

namespace ortona {
namespace {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

// Makes the compiler keep the work that went into `data`.
void Keep(const void* data) { asm volatile("" : : "r"(data) : "memory"); }

double SecondsToCopy(const State& state) {
  constexpr int kCopies = 200'000;
  State copy;
  const Stopwatch watch;
  for (int i = 0; i < kCopies; ++i) {
    copy = state;
    Keep(&copy);
  }
  return watch.seconds() / kCopies;
}

}  // namespace

Speed MeasureSpeed(const Game& game, double seconds, uint64_t seed) {
  const Stopwatch filling;
  game.Precompute();
  const double precompute = filling.seconds();

  const Observer observer(game);
  std::vector<float> observation(observer.size());
  IncrementalObserver incremental(observer, observation);
  Random random(seed);
  ActionList legal;
  State state;
  double steps = 0;
  double activations = 0;
  double games = 0;
  const Stopwatch playing;
  do {
    state = NewState(game);
    Dice dice = Dice::Seeded(random.Bits());
    const int deployments = Count(state.waiting);
    for (ListLegalActions(game, state, legal); !state.is_over(); ++steps) {
      incremental.Show(state, state.to_move());
      Keep(observation.data());
      Step(game, state, legal[random.Below(legal.size())], dice, legal);
    }
    activations += state.activations - deployments;
    ++games;
  } while (playing.seconds() < seconds && !StopToken::StopRequested());
  const double elapsed = playing.seconds();
  return {steps / elapsed, activations / elapsed, games / elapsed, 1e9 * SecondsToCopy(state),
          1e3 * precompute};
}

}  // namespace ortona
