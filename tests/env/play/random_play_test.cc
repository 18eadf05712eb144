// One battery of checks, run on seeded random games of every scenario.

#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "env/io/notation.h"
#include "env/io/state_json.h"
#include "env/play/action_features.h"
#include "env/play/observation.h"
#include "env/play/planes.h"
#include "env/play/step.h"
#include "env/rules/view.h"
#include "tests/support/games.h"

namespace ortona {
namespace {

std::vector<std::string> Scenarios() {
  std::vector<std::string> scenarios = Shipped().Shipped("scenario");
  scenarios.push_back(SourceFile("tests/data/zoo.toml"));
  scenarios.emplace_back(
      "extend = 'skirmish'\nmap.spacing = 1\nmission = 'attrition'\nrules.fubar = false");
  scenarios.emplace_back("generated:1");
  return scenarios;
}

class RandomPlay : public testing::TestWithParam<std::string> {
 protected:
  // Calls `check(before, action, after)` at each decision, until a test fails.
  template <typename Check>
  void Play(int games, Check check) {
    constexpr int kMostDecisions = 5000;
    for (int seed = 0; seed < games; ++seed) {
      State state = NewState(*game_);
      dice_ = Dice::Seeded(seed);
      ListLegalActions(*game_, state, legal_);
      for (int decisions = 0; !state.is_over(); ++decisions) {
        ASSERT_LT(decisions, kMostDecisions) << "the game does not end";
        const State before = state;
        // Assaults are a few options among hundreds, so they get extra tickets.
        const Action action = IsUnit(legal_[0]) && random_.Below(3) == 0
                                  ? legal_[0]
                                  : legal_[random_.Below(legal_.size())];
        log_.events.clear();
        ASSERT_EQ(Step(*game_, state, action, dice_, legal_, &log_), StepResult::kDone);
        check(before, action, state);
        ASSERT_FALSE(HasFailure()) << "seed " << seed << ", after " << StateToJson(*game_, before);
      }
    }
  }

  std::shared_ptr<const Game> game_ = GameFrom(GetParam());
  Random random_{1};
  Dice dice_ = Dice::Seeded(0);
  ActionList legal_;  // Of the state after the step.
  EventLog log_;
};
INSTANTIATE_TEST_SUITE_P(, RandomPlay, testing::ValuesIn(Scenarios()));

TEST_P(RandomPlay, EveryLegalActionAppliesAndHasAName) {
  ActionList next;
  Play(4, [&](const State&, Action, const State& state) {
    for (const Action action : legal_) {
      State copy = state;
      next = legal_;
      EXPECT_EQ(Step(*game_, copy, action, dice_, next), StepResult::kDone);
      EXPECT_EQ(FindAction(*game_, state.to_move(),
                           ActionName(*game_, state.to_move(), action).value_or("")),
                action);
    }
  });
}

TEST_P(RandomPlay, AnIllegalActionIsRefusedAndChangesNothing) {
  Play(10, [&](const State&, Action, const State& state) {
    for (const int range :
         {kFirstUnitAction, kFirstSpotAction, NumActions(game_->board()), UINT16_MAX}) {
      const auto action = static_cast<Action>(random_.Below(range));
      if (Contains(legal_, action)) continue;
      State copy = state;
      EventLog log;
      EXPECT_EQ(Step(*game_, copy, action, dice_, &log), StepResult::kIllegal);
      EXPECT_TRUE(copy == state && log.events.empty());
    }
  });
}

TEST_P(RandomPlay, EveryDecisionIsARealChoice) {
  ActionList listed;
  Play(100, [&](const State&, Action, const State& state) {
    ListLegalActions(*game_, state, listed);
    EXPECT_TRUE(std::ranges::equal(listed, legal_));
    EXPECT_TRUE(std::ranges::adjacent_find(listed, std::greater_equal()) == listed.end());
    EXPECT_TRUE(state.is_over() ? listed.empty() : listed.size() > 1);
    EXPECT_LE(state.depth, kMaxPending / 2);
  });
}

TEST_P(RandomPlay, TheBagMatchesTheUnitsWithoutOrders) {
  Play(100, [&](const State&, Action, const State& state) {
    if (state.phase != Phase::kOrders) return;
    std::array<int, 2> without{};
    for (const int id : Members(game_->combatants())) {
      if (state.units[id].figures != 0 && state.units[id].order == Order::kNone)
        ++without[SideOf(id)];
    }
    const TaskKind kind = state.choice().kind;
    if (kind == TaskKind::kUnit || kind == TaskKind::kOrder)
      --without[state.to_move()];  // The die in hand.
    EXPECT_EQ(state.DiceInBag(0), without[0]);
    EXPECT_EQ(state.DiceInBag(1), without[1]);
  });
}

TEST_P(RandomPlay, NoFigureReturnsAndUnitsStandApart) {
  Play(200, [&](const State& before, Action, const State& state) {
    const bool is_moving = std::ranges::count(state.pending, TaskKind::kMove, &Task::kind) > 0;
    std::set<SpotId> taken;
    for (const int id : Members(game_->units())) {
      const UnitState& now = state.units[id];
      EXPECT_EQ(now.figures & ~before.units[id].figures, 0);
      EXPECT_EQ(Has(state.in_play, id), now.figures != 0);
      if (!Has(state.on_table, id) || is_moving) continue;
      EXPECT_TRUE(taken.insert(now.spot).second);
      EXPECT_TRUE(
          CanStandOn(game_->rules(), game_->board(), state.terrain, game_->unit(id), now.spot));
    }
  });
}

TEST_P(RandomPlay, NoKeyOfTheDiceComesUpTwice) {
  std::set<uint64_t> keys;
  Play(10, [&](const State& before, Action action, const State& after) {
    if (before.choice().kind == TaskKind::kBegin) keys.clear();
    // Giving the step its rolls one by one shows each key, and must end in the same state.
    State state = before;
    Dice given = Dice::Given({});
    while (Step(*game_, state, action, given) == StepResult::kNeedsRoll) {
      EXPECT_TRUE(state == before);
      const Roll roll = given.wanted().value_or(Roll{});
      EXPECT_TRUE(keys.insert(roll.Key()).second);
      given.Add(dice_.Throw(roll));
    }
    EXPECT_TRUE(state == after);
  });
}

TEST_P(RandomPlay, AStateSurvivesJson) {
  Play(6, [&](const State&, Action, const State& state) {
    const absl::StatusOr<State> read = StateFromJson(*game_, StateToJson(*game_, state));
    ASSERT_TRUE(read.ok()) << read.status();
    EXPECT_TRUE(*read == state);
    EXPECT_EQ(read->Hash(), state.Hash());
  });
}

TEST_P(RandomPlay, ObservationsAreBoundedAndChangeWithTheState) {
  const Observer observer(*game_);
  std::vector<float> last(observer.size());
  std::vector<float> values(observer.size());
  std::vector<float> planes(static_cast<size_t>(kCount<Plane>) * game_->board().first_doorstep());
  const auto is_bounded = [](const std::vector<float>& all) {
    return std::ranges::all_of(all, [](float value) { return std::abs(value) <= 8; });
  };
  Play(2, [&](const State& before, Action, const State& state) {
    observer.Write(before, last);
    observer.Write(state, values);
    EXPECT_NE(values, last);
    std::vector<float> rows(static_cast<size_t>(legal_.size()) * kCount<ActionFeature>);
    WriteActionFeatures(*game_, state, legal_, rows);
    WritePlanes(*game_, state, planes);
    EXPECT_TRUE(is_bounded(values) && is_bounded(rows) && is_bounded(planes));
  });
}

}  // namespace
}  // namespace ortona
