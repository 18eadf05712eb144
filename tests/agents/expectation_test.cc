#include "agents/search/expectation.h"

#include "agents/scripted/planner.h"
#include "tests/support/table.h"

namespace ortona {
namespace {

// The value is red's first unit's losses.
class Losses final : public Evaluator {
 public:
  void Evaluate(std::span<Query* const> queries) override {
    for (Query* query : queries) {
      query->value = static_cast<float>(30 - Count(query->state->units[kRed].figures));
      ++asked;
    }
  }

  int asked = 0;
};

class Expecting : public testing::Test {
 protected:
  float Expect(Order order, uint64_t seed, int count) {
    ActionList legal;
    ListLegalActions(table_.game(), table_.Activate(kBlue).state, legal);
    Planner planner(table_.game(), TacticianWeights());
    return ExpectedValue(planner, table_.state, legal, {.first = Say(order)}, losses_, seed, count);
  }

  Table table_{{.blue = {Rifles(10).At(11, 11)}, .red = {Rifles(30).At(11, 21)}}};
  Losses losses_;
};

TEST_F(Expecting, SixSetsOfDiceAreRightOnAverageAndFarSteadierThanSixRandomOnes) {
  constexpr int kSeeds = 300;
  constexpr double kMean = 10.0 / 3;
  constexpr double kRandomVariance = 10.0 / 3 * 2 / 3 / 6;
  double mean = 0;
  double variance = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    const double value = Expect(Order::kFire, seed, 6);
    mean += value / kSeeds;
    variance += (value - kMean) * (value - kMean) / kSeeds;
  }
  EXPECT_NEAR(mean, kMean, 0.07);
  EXPECT_LT(variance, kRandomVariance / 3);
}

TEST_F(Expecting, APlanWithNoDiceIsValuedOnce) {
  EXPECT_EQ(Expect(Order::kDown, 1, 6), 0);
  EXPECT_EQ(losses_.asked, 1);
}

TEST_F(Expecting, OutcomesDifferByAnythingButTheirCountsOfRolls) {
  State other = table_.state;
  ++other.rolls[0];
  ++other.units[kBlue].rolls[1];
  EXPECT_TRUE(IsSameOutcome(table_.state, other));
  for (const auto change :
       {+[](State& state) { ++state.units[kRed].pins; }, +[](State& state) { state.waiting = 0; },
        +[](State& state) { state.pending[0].side = 1; }}) {
    State changed = other;
    change(changed);
    EXPECT_FALSE(IsSameOutcome(table_.state, changed));
  }
}

}  // namespace
}  // namespace ortona
