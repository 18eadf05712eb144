#include <gtest/gtest.h>

#include <algorithm>

#include "agents/search/guided_agent.h"
#include "agents/second/network.h"
#include "env/play/step.h"
#include "tests/support/games.h"
#include "tests/support/table.h"

namespace ortona {
namespace {

// Has no favourite, and knows only who would win if the game ended now.
class Scorekeeper final : public Guide {
 public:
  explicit Scorekeeper(const Game& game) : game_(game) {}

  Outlook Value(const State& state) override { return Standing(View(game_, state)); }
  Outlook Survey(const State& state) override { return Value(state); }
  void Score(const State&, std::span<const Action> actions, std::vector<float>& logits) override {
    logits.assign(actions.size(), 0);
  }

 private:
  const Game& game_;
};

// The squad must fire or not, and has one man in its sights. Its side leads whatever it does.
Table WonAlready(Side side) {
  const std::vector<Entry> leaders = {Squad(10).At(11, 25)};
  const std::vector<Entry> beaten = {Rifles(1).At(11, 33), Squad(5).At(41, 69)};
  Table table({.blue = side == 0 ? leaders : beaten,
               .red = side == 0 ? beaten : leaders,
               .map = "objectives = [{at = [11, 25]}]",
               .mission = "victory = 'objectives'",
               .spares = false});
  table.state.turn = 7;
  table.Ready(UnitOf(side, 0)).state.waiting = 0;
  return table.Activate(UnitOf(side, 0));
}

TEST(GuidedSearch, PlaysOnForTheMarginOnceTheGameIsWon) {
  const GuideMaker guide = [](const Game& game, std::optional<Side>) {
    return std::make_unique<Scorekeeper>(game);
  };
  for (const Side side : {0, 1}) {
    const Node none = Node::Table({});
    Fields options(none);
    const auto agent = GuidedAgent(guide, {.simulations = 192}, options).make(1);
    Table table = WonAlready(side);
    ActionList legal;
    ListLegalActions(table.game(), table.state, legal);
    for (Dice dice = Dice::Seeded(1); !table.state.is_over();)
      Step(table.game(), table.state, agent->Act(table.game(), table.state, legal), dice, legal);
    EXPECT_EQ(table.state.Return(side), 1);
    EXPECT_FALSE(Has(table.state.in_play, UnitOf(Other(side), 0)));
  }
}

// One guide follows a game, with all that it keeps from state to state, and another starts afresh.
TEST(SecondNetwork, WhatItKeepsChangesNoAnswer) {
  const GuideMaker guide =
      GuideWith(std::make_shared<const SecondNetwork>(NewSecondWeights({24, 2}, 1)));
  for (const char* name : {"ortona", "barrage", "bridgehead", "guadalcanal"}) {
    const auto game = GameFrom(name);
    const std::unique_ptr<Guide> follower = guide(*game, std::nullopt);
    State state = NewState(*game);
    Dice dice = Dice::Seeded(1);
    Random random(1);
    ActionList legal;
    for (ListLegalActions(*game, state, legal); !state.is_over();) {
      const float followed = follower->Survey(state).Utility();
      if (random.Below(20) == 0) {
        const std::unique_ptr<Guide> fresh = guide(*game, std::nullopt);
        ASSERT_EQ(followed, fresh->Survey(state).Utility()) << name;
        std::array<std::vector<float>, 2> logits;
        follower->Score(state, {legal.begin(), legal.end()}, logits[0]);
        fresh->Score(state, {legal.begin(), legal.end()}, logits[1]);
        ASSERT_EQ(logits[0], logits[1]) << name;
        ASSERT_EQ(std::ssize(logits[0]), legal.size());
        ASSERT_TRUE(std::ranges::all_of(logits[0], [](float it) { return std::isfinite(it); }));
      }
      Step(*game, state, legal[random.Below(legal.size())], dice, legal);
    }
  }
}

}  // namespace
}  // namespace ortona
