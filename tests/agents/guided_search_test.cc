#include <gtest/gtest.h>

#include <algorithm>

#include "agents/search/guided_agent.h"
#include "agents/search/lines.h"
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

std::unique_ptr<Agent> Searcher(int simulations, uint64_t seed) {
  const GuideMaker guide = [](const Game& game, std::optional<Side>) {
    return std::make_unique<Scorekeeper>(game);
  };
  const Node none = Node::Table({});
  Fields options(none);
  return GuidedAgent(guide, {.simulations = simulations, .width = 64}, options).make(seed);
}

// Returns the last state.
State PlayOut(const Table& table, Agent& agent, EventSink* sink = nullptr) {
  State state = table.state;
  ActionList legal;
  ListLegalActions(table.game(), state, legal);
  for (Dice dice = Dice::Seeded(1); !state.is_over();)
    Step(table.game(), state, agent.Act(table.game(), state, legal), dice, legal, sink);
  return state;
}

TEST(GuidedSearch, PlaysOnForTheMarginOnceTheGameIsWon) {
  for (const Side side : {0, 1}) {
    const State last = PlayOut(WonAlready(side), *Searcher(192, 1));
    EXPECT_EQ(last.Return(side), 1);
    EXPECT_FALSE(Has(last.in_play, UnitOf(Other(side), 0)));
  }
}

// The men with pistols can reach nobody, and stand in the way of the machine gun.
Table LaneIsBlocked() {
  Table table({.blue = {Team("mmg", 3).At(11, 11).Facing("north"), Men(5, "pistol").At(11, 17)},
               .red = {Squad(10).At(11, 41)},
               .spares = false});
  table.state.turn = 7;
  table.Ready(kBlue).Ready(kBlue + 1);
  table.state.pending = {{{.kind = TaskKind::kUnit, .side = 0}}};
  table.state.depth = 1;
  return table;
}

TEST(GuidedSearch, AtTheCloseItMakesAMoveThatOnlySetsUpAFriends) {
  const Table table = LaneIsBlocked();
  ASSERT_THAT(table.Targets(kBlue), IsEmpty());
  for (const uint64_t seed : {1, 2, 3}) {
    EventLog log;
    PlayOut(table, *Searcher(1536, seed), &log);
    EXPECT_TRUE(std::ranges::any_of(log.events, [](const Event& it) {
      return it.kind == EventKind::kSalvo && it.unit == kBlue;
    }));
  }
}

TEST(GuidedSearch, WhatItRemembersOfEarlierChoicesChangesNoAnswer) {
  const Table table = LaneIsBlocked();
  const std::unique_ptr<Agent> seasoned = Searcher(400, 1);
  State state = table.state;
  ActionList legal;
  ListLegalActions(table.game(), state, legal);
  for (Dice dice = Dice::Seeded(1); !state.is_over();) {
    const std::unique_ptr<Agent> fresh = Searcher(400, 2);
    fresh->Restore(seasoned->Save());
    const Action action = seasoned->Act(table.game(), state, legal);
    ASSERT_EQ(fresh->Act(table.game(), state, legal), action);
    Step(table.game(), state, action, dice, legal);
  }
}

TEST(Lines, WhatAnActivationCanExpectDoesNotDependOnWhoseDieWasDrawn) {
  Table table({.blue = {Squad(10).At(11, 21), Squad(10).At(21, 21)},
               .red = {Squad(10).At(11, 31)},
               .spares = false});
  table.Ready(kBlue).Ready(kBlue + 1).Ready(kRed);
  table.state.depth = 1;
  std::array<State, 2> drawn = {table.state, table.state};
  for (const uint8_t side : {0, 1})
    drawn[side].pending = {{{.kind = TaskKind::kUnit, .side = side}}};
  Scorekeeper guide(table.game());
  Lines lines(table.game(), guide);
  const float if_blue = lines.ExpectOfFavourite(drawn[0], 1).material;
  const float if_red = lines.ExpectOfFavourite(drawn[1], 1).material;
  ASSERT_GT(if_blue, if_red + 0.01);
  for (const State& state : drawn)
    EXPECT_NEAR(lines.ExpectOfAnyDraw(state, 1).material, (2 * if_blue + if_red) / 3, 1e-6);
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
