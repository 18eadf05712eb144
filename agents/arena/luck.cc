#include "agents/arena/luck.h"

#include <array>
#include <vector>

#include "agents/search/expectation.h"
#include "env/play/step.h"

namespace ortona {

float LuckOf(const Game& game, Evaluator& judge, const State& before, Action action,
             const State& after, uint64_t seed) {
  // A step that begins with a draw from the bag rolls little else. Which steps are left out must
  // not depend on how the dice fell.
  State trial = before;
  Dice none = Dice::Given({});
  if (Step(game, trial, action, none) == StepResult::kDone ||
      none.wanted().value_or(Roll{}).purpose == Purpose::kBag)
    return 0;

  Outcomes outcomes;
  const int actual = outcomes.Add(after);
  std::array<int, Dice::kFaces> others{};
  for (int index = 0; index < Dice::kFaces; ++index) {
    Dice dice = Dice::Stratified(seed, index);
    Step(game, trial = before, action, dice);
    others[index] = outcomes.Add(trial);
  }
  const std::vector<float> values = outcomes.Values(game, judge);
  float total = 0;
  for (const int other : others) total += values[other];
  return values[actual] - total / Dice::kFaces;
}

}  // namespace ortona
