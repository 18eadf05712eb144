#include "agents/features/estimator.h"

#include <gtest/gtest.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "agents/features/map_analysis.h"
#include "tests/env/play/battery.h"
#include "tests/support/games.h"

namespace ortona {
namespace {

constexpr int kStepsBetweenChecks = 5;

// The cache is right only if its key holds every fact that an estimate reads. If one is left
// out, two positions that differ in it come to share an answer.
class CachedEstimates : public testing::TestWithParam<Trial> {
 protected:
  void CheckPosition(const State& state) {
    const View view(*game_, state);
    for (const Side side : {0, 1}) {
      for (const int firer : Members(view.OnTable(side))) {
        for (const int target : Members(view.OnTable(Other(side))))
          CheckPair(view, view.piece(firer), view.piece(target));
      }
    }
  }

  // With the orders that agents imagine them to have.
  void CheckPair(const View& view, const Piece& firer, const Piece& target) {
    const std::optional<Situation> plain = Survey(view, firer, target);
    if (!plain) return;
    UnitState firing = firer.now;
    UnitState standing = target.now;
    for (const Order order : {Order::kFire, Order::kAdvance}) {
      firing.order = order;
      for (const Order reaction : {target.now.order, Order::kNone, Order::kDown}) {
        standing.order = reaction;
        for (const Situation& situation : {*plain, Screened(view, firer, target, *plain)}) {
          CheckShot(firer.As(firing), target.As(standing), situation, firer.unit.AllArms());
          CheckShot(firer.As(firing), target.As(standing), situation, 1);
        }
      }
    }
  }

  void CheckShot(const Piece& firer, const Piece& target, const Situation& situation, ArmSet arms) {
    const ExpectedDamage cached = estimator_.Shoot(firer, target, situation, arms);
    const ExpectedDamage fresh = estimator_.WorkOut(firer, target, situation, arms);
    harmful_ += static_cast<int>(fresh.pins > 0);
    if (HasFailure() || (cached.loss == fresh.loss && cached.pins == fresh.pins)) return;
    ADD_FAILURE() << "unit " << int{firer.id} << " at unit " << int{target.id} << ": cached "
                  << cached.loss << " and " << cached.pins << " pins, but fresh " << fresh.loss
                  << " and " << fresh.pins;
  }

  std::shared_ptr<const Game> game_ = GameFrom(GetParam().scenario);
  Estimator estimator_{*game_, game_->Derived<MapAnalysis>().bands()};
  int harmful_ = 0;
};

TEST_P(CachedEstimates, EqualFreshOnesThroughWholeGames) {
  for (uint64_t seed = 0; seed < (GetParam().thinning == 1 ? 6U : 1U); ++seed) {
    State state = NewState(*game_);
    Dice dice = Dice::Seeded(seed);
    Random random(~seed);
    ActionList legal;
    ListLegalActions(*game_, state, legal);
    for (int step = 0; !state.is_over() && !HasFailure(); ++step) {
      if (step % kStepsBetweenChecks == 0) CheckPosition(state);
      Step(*game_, state, PickBoldly(*game_, legal, random), dice, legal);
    }
  }
  EXPECT_GT(harmful_, 100);
}

// The shipped scenarios, and the zoo under every pair of options.
std::vector<Trial> WrittenTrials() {
  std::vector<Trial> trials = Trials();
  std::erase_if(trials, [](const Trial& trial) { return trial.scenario.starts_with("generated"); });
  return trials;
}

INSTANTIATE_TEST_SUITE_P(Scenarios, CachedEstimates, testing::ValuesIn(WrittenTrials()),
                         [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace ortona
