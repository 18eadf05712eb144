// A match for tuning, which tells small differences apart in few games.
//
//   ortona_steady_match GAMES SCENARIO OPPONENT AGENT...
//
// The luck of a step is the shipped network's value after it, less the mean of that value
// over other dice. Luck averages zero however wrong the network is, so taking it from each
// result leaves the expected score alone and removes much of its noise.

#include <chrono>
#include <cmath>
#include <cstdio>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/numbers.h"
#include "agents/arena/match.h"
#include "agents/arena/roster.h"
#include "agents/search/expectation.h"
#include "env/play/step.h"

namespace ortona {
namespace {

constexpr uint64_t kSeed = 702;  // Clear of the seeds that published figures use.
constexpr int kOtherDice = 2 * Dice::kFaces;

struct Tally {
  double result = 0;  // From -1 to 1.
  double luck = 0;
};

// Of the step from `before` to `after`, for blue.
float LuckOf(const Game& game, Evaluator& judge, const State& before, Action action,
             const State& after, uint64_t seed) {
  State trial = before;
  Dice none = Dice::Given({});
  if (Step(game, trial, action, none) == StepResult::kDone) return 0;
  Outcomes outcomes;
  const int actual = outcomes.Add(after);
  std::array<int, kOtherDice> others{};
  for (int index = 0; index < kOtherDice; ++index) {
    Dice dice = Dice::Stratified(seed, index);
    Step(game, trial = before, action, dice);
    others[index] = outcomes.Add(trial);
  }
  const std::vector<float> values = outcomes.Values(game, judge);
  float total = 0;
  for (const int other : others) total += values[other];
  return values[actual] - total / kOtherDice;
}

// For blue.
Tally Play(const Game& game, Agent& blue, Agent& red, Evaluator& judge, uint64_t seed) {
  State state = NewState(game);
  Dice dice = Dice::Seeded(seed);
  Random others(~seed);
  ActionList legal;
  double luck = 0;
  for (ListLegalActions(game, state, legal); !state.is_over();) {
    const State before = state;
    const Action action = (state.to_move() == 0 ? blue : red).Act(game, state, legal);
    Step(game, state, action, dice, legal);
    luck += LuckOf(game, judge, before, action, state, others.Bits());
  }
  return {static_cast<double>(state.Return(0)), luck};
}

// The mean of each pair of games, for `agent`.
std::vector<Tally> PlayPairs(int pairs, const GameSource& source, const AgentMaker& agent,
                             const AgentMaker& opponent, const EvaluatorMaker& make_judge) {
  std::vector<Tally> tallies(pairs);
  const auto play_pair = [&](int pair, const std::atomic<bool>&) {
    const auto game = GameOfPair(source, kSeed, pair);
    const uint64_t seed = Combine(kSeed, pair);
    const uint64_t own = Combine(~seed, 0);
    const std::unique_ptr<Evaluator> judge = make_judge();
    const Tally blue = Play(*game, *agent.make(own), *opponent.make(~own), *judge, seed);
    const Tally red = Play(*game, *opponent.make(~own), *agent.make(own), *judge, seed);
    tallies[pair] = {(blue.result - red.result) / 2, (blue.luck - red.luck) / 2};
  };
  RunInParallel(pairs, static_cast<int>(std::thread::hardware_concurrency()), play_pair);
  return tallies;
}

// With its 95% interval, and with `share` of the luck taken out.
void PrintScore(const char* label, const std::vector<Tally>& tallies, double share) {
  const auto count = static_cast<double>(tallies.size());
  double mean = 0;
  double squares = 0;
  for (const Tally& tally : tallies) {
    const double score = 50 + 50 * (tally.result - share * tally.luck);
    mean += score / count;
    squares += score * score / count;
  }
  std::printf("  %s %.1f ± %.1f%%", label, mean,
              1.96 * std::sqrt(std::max(0.0, squares - mean * mean) / (count - 1)));
}

void Compare(const std::vector<std::string>& arguments) {
  int games = 0;
  if (arguments.size() < 4 || !absl::SimpleAtoi(arguments[0], &games) || games < 4)
    throw InputError("give GAMES (4 or more), SCENARIO, OPPONENT and at least one AGENT");
  const auto find = [](const std::string& spec) {
    return ValueOrThrow(FindAgent(spec, ORTONA_CONFIGS "/weights/default.safetensors"));
  };
  const EvaluatorMaker judge = find("policy").evaluator;
  const GameSource source = SourceOf(Library(ORTONA_CONFIGS), arguments[1]);
  const AgentMaker opponent = find(arguments[2]);
  for (const std::string& spec : std::span(arguments).subspan(3)) {
    const auto start = std::chrono::steady_clock::now();
    const std::vector<Tally> tallies = PlayPairs(games / 2, source, find(spec), opponent, judge);
    std::printf("%s", spec.c_str());
    PrintScore("as played", tallies, 0);
    PrintScore("less luck", tallies, 1);
    std::printf("  %.0f s\n",
                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace ortona

int main(int argc, char** argv) {
  try {
    ortona::Compare({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
