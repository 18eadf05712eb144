// Fits the weights of `StaticValue` to the results of the tactician's games
// against itself on generated tables, by least squares, and prints them.

#include <cmath>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include "agents/features/static_value.h"
#include "agents/scripted/planner.h"
#include "agents/scripted/scripted.h"
#include "agents/search/execute.h"
#include "env/base/random.h"
#include "env/io/load.h"
#include "env/play/step.h"

namespace ortona {
namespace {

constexpr int kGames = 1200;
constexpr int kSteps = 1500;
constexpr uint64_t kFirstSeed = 2'000'000;  // Clear of the seeds that published figures use.

struct Example {
  Signs signs;
  float result;
};

void Collect(const Game& game, uint64_t seed, std::vector<Example>& examples) {
  Planner planner(game, TacticianWeights());
  State state = NewState(game);
  Dice dice = Dice::Seeded(seed);
  Random random(seed);
  ActionList legal;
  const size_t first = examples.size();
  for (ListLegalActions(game, state, legal); !state.is_over();) {
    Execute(planner, planner.Best(state, legal), state, dice, legal);
    if (!state.is_over() && random.Below(4) == 0)
      examples.push_back({SignsOf(planner.Appraise(state)), 0});
  }
  for (Example& example : std::span(examples).subspan(first))
    example.result = static_cast<float>(state.Return(0));
}

void Fit(const std::vector<Example>& examples) {
  Signs weights;
  Signs velocity;
  float error = 0;
  const auto count = static_cast<float>(examples.size());
  for (int step = 0; step < kSteps; ++step) {
    error = 0;
    for (float& speed : velocity.values) speed *= 0.9F;
    for (const Example& example : examples) {
      const float value = ValueOf(weights, example.signs);
      const float slope = std::pow(1 - value * value, 1.5F) * (value - example.result);
      error += (value - example.result) * (value - example.result) / count;
      for (int i = 0; i < kCount<Sign>; ++i)
        velocity.values[i] -= 0.3F * slope * example.signs.values[i] / count;
    }
    for (int i = 0; i < kCount<Sign>; ++i) weights.values[i] += velocity.values[i];
  }
  for (int i = 0; i < kCount<Sign>; ++i)
    std::printf("%s %.2f\n", std::string(kNames<Sign>[i]).c_str(), weights.values[i]);
  std::printf("mean squared error %.3f\n", error);
}

}  // namespace
}  // namespace ortona

int main() {  // NOLINT(bugprone-exception-escape)
  const ortona::Library library(ORTONA_CONFIGS);
  std::vector<ortona::Example> examples;
  for (uint64_t seed = ortona::kFirstSeed; seed < ortona::kFirstSeed + ortona::kGames; seed += 4) {
    const auto game = LoadGame(library, "generated:" + std::to_string(seed)).value();
    for (int again = 0; again < 4; ++again) ortona::Collect(*game, seed + again, examples);
  }
  ortona::Fit(examples);
}
