// OpenSpiel's C++ core in the same loop as agents/arena/bench.cc. Python loads
// this with ctypes, beside the `pyspiel` that it links to.

#include <chrono>
#include <memory>
#include <vector>

#include "env/base/random.h"
#include "open_spiel/spiel.h"

namespace {

using Clock = std::chrono::steady_clock;

double SecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// Returns how many decisions it made. Rolls of the dice are not counted.
int PlayAtRandom(open_spiel::State& state, int most, ortona::Random& random,
                 std::vector<float>& observation) {
  int decisions = 0;
  while (!state.IsTerminal() && decisions < most) {
    if (state.IsChanceNode()) {
      state.ApplyAction(open_spiel::SampleAction(state.ChanceOutcomes(), random.Fraction()).first);
      continue;
    }
    state.ObservationTensor(state.CurrentPlayer(), absl::MakeSpan(observation));
    const std::vector<open_spiel::Action> legal = state.LegalActions();
    state.ApplyAction(legal[random.Below(static_cast<int>(legal.size()))]);
    ++decisions;
  }
  return decisions;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] double DecisionsPerSecond(const char* name,
                                                                    double seconds) {
  const std::shared_ptr<const open_spiel::Game> game = open_spiel::LoadGame(name);
  std::vector<float> observation(game->ObservationTensorSize());
  ortona::Random random(1);
  double decisions = 0;
  const Clock::time_point start = Clock::now();
  do {
    decisions += PlayAtRandom(*game->NewInitialState(), INT32_MAX, random, observation);
  } while (SecondsSince(start) < seconds);
  return decisions / SecondsSince(start);
}

// A clone holds its history, so it is cheapest at the start. This is of a state `moves` in.
extern "C" [[gnu::visibility("default")]] double CloneNanoseconds(const char* name, int moves) {
  constexpr int kClones = 100'000;
  const std::shared_ptr<const open_spiel::Game> game = open_spiel::LoadGame(name);
  std::vector<float> observation(game->ObservationTensorSize());
  ortona::Random random(1);
  const std::unique_ptr<open_spiel::State> state = game->NewInitialState();
  PlayAtRandom(*state, moves, random, observation);
  const Clock::time_point start = Clock::now();
  for (int clone = 0; clone < kClones; ++clone) state->Clone();
  return 1e9 * SecondsSince(start) / kClones;
}
