// One battery of checks, run on seeded random games of every `Trial`.

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <set>

#include "agents/scripted/planner.h"
#include "agents/scripted/scripted.h"
#include "env/io/records/state_json.h"
#include "env/io/scenario/notation.h"
#include "env/observe/action_features.h"
#include "env/observe/incremental_observer.h"
#include "env/observe/observation.h"
#include "env/observe/planes.h"
#include "env/rules/artillery/aim_points.h"
#include "env/rules/movement/destinations.h"
#include "tests/env/play/battery.h"
#include "tests/support/games.h"
#include "tests/support/invariants.h"

namespace ortona {
namespace {

// Set ORTONA_BATTERY_GAMES for a longer run.
int GamesToPlay() {
  const char* games = std::getenv("ORTONA_BATTERY_GAMES");
  return games != nullptr ? std::stoi(games) : 40;
}

class RandomPlay : public testing::TestWithParam<Trial> {
 protected:
  // In one game of four the tactician mostly chooses, which takes it deeper into houses.
  void PlayGame(int seed) {
    constexpr int kMostDecisions = 5000;
    state_ = NewState(*game_);
    dice_ = Dice::Seeded(seed);
    keys_.clear();
    ListLegalActions(*game_, state_, legal_);
    for (int decisions = 0; !state_.is_over(); ++decisions) {
      ASSERT_LT(decisions, kMostDecisions) << "the game does not end";
      before_ = state_;
      action_ = seed % 4 == 1 && random_.Below(5) > 0
                    ? planner_.Best(state_, legal_, {.spots = 3}).first
                    : PickBoldly(*game_, legal_, random_);
      log_.events.clear();
      ASSERT_EQ(Step(*game_, state_, action_, dice_, legal_, &log_), StepResult::kDone);
      Check(seed);
      ASSERT_FALSE(HasFailure()) << "seed " << seed << ", on "
                                 << ActionName(*game_, before_.to_move(), action_).value_or("")
                                 << " after " << StateToJson(*game_, before_);
    }
  }

 private:
  void Check(int seed) {
    EXPECT_EQ(BrokenInvariant(*game_, before_, state_, legal_), "");
    TheStepListedTheLegalActions();
    AMirrorShowsWhatAFreshObservationDoes();
    if (random_.Below(4) == 0) APlainMoveIsOneOfTheLegalOnes();
    if (random_.Below(60) == 0) AimPointsAreThoseThatCanBeAimedAt();
    if (seed < 2) NoKeyOfTheDiceComesUpTwice();
    if (random_.Below(8) == 0) AnIllegalActionIsRefusedAndChangesNothing();
    if (random_.Below(60) == 0) EveryLegalActionAppliesAndHasAName();
    if (random_.Below(30) == 0) AStateSurvivesJson();
    if (random_.Below(60) == 0) ObservationsAreBoundedAndChangeWithTheState();
  }

  void TheStepListedTheLegalActions() const {
    ActionList listed;
    ListLegalActions(*game_, state_, listed);
    EXPECT_TRUE(std::ranges::equal(listed, legal_));
  }

  // Giving the step its rolls one by one shows each key, and must end in the same state.
  void NoKeyOfTheDiceComesUpTwice() {
    State state = before_;
    Dice given = Dice::Given({});
    while (Step(*game_, state, action_, given) == StepResult::kNeedsRoll) {
      const Roll roll = given.wanted().value_or(Roll{});
      EXPECT_TRUE(keys_.insert(roll.Key()).second);
      given.Add(dice_.Throw(roll));
    }
    EXPECT_EQ(state.Hash(), state_.Hash());
  }

  void AnIllegalActionIsRefusedAndChangesNothing() {
    for (const int range :
         {kFirstUnitAction, kFirstSpotAction, NumActions(game_->board()), UINT16_MAX}) {
      const auto action = static_cast<Action>(random_.Below(range));
      if (Contains(legal_, action)) continue;
      State copy = state_;
      EventLog log;
      EXPECT_EQ(Step(*game_, copy, action, dice_, &log), StepResult::kIllegal);
      EXPECT_TRUE(copy == state_ && log.events.empty());
    }
  }

  void EveryLegalActionAppliesAndHasAName() {
    ActionList next;
    for (const Action action : legal_) {
      State copy = state_;
      next = legal_;
      EXPECT_EQ(Step(*game_, copy, action, dice_, next), StepResult::kDone);
      EXPECT_EQ(FindAction(*game_, state_.to_move(),
                           ActionName(*game_, state_.to_move(), action).value_or("")),
                action);
    }
  }

  void AStateSurvivesJson() const {
    const absl::StatusOr<State> read = StateFromJson(*game_, StateToJson(*game_, state_));
    ASSERT_TRUE(read.ok()) << read.status();
    EXPECT_TRUE(*read == state_) << StateToJson(*game_, state_);
  }

  void AMirrorShowsWhatAFreshObservationDoes() {
    const Side viewer = random_.Below(8) == 0 ? Other(state_.to_move()) : state_.to_move();
    std::vector<float> fresh(observer_.size());
    observer_.Write(state_, viewer, fresh);
    incremental_.Show(state_, viewer);
    const auto differs = std::ranges::mismatch(fresh, mirrored_).in1;
    EXPECT_TRUE(differs == fresh.end()) << "at " << differs - fresh.begin();
  }

  void APlainMoveIsOneOfTheLegalOnes() const {
    if (state_.choice().kind != TaskKind::kOrder) return;
    const View view(*game_, state_);
    const Piece piece = view.piece(state_.choice().unit);
    for (const Order order : {Order::kAdvance, Order::kRun})
      EXPECT_TRUE(!HasPlainMove(view, piece, order) || !Destinations(view, piece, {order}).empty());
  }

  void AimPointsAreThoseThatCanBeAimedAt() {
    if (state_.on_table == 0) return;
    const View view(*game_, state_);
    const Piece firer = view.piece(Highest(state_.on_table));
    const FieldOfFire field{
        .least = 50 * random_.Below(30),
        .most = 50 * random_.Below(120),
        .arcs = static_cast<Arcs>(std::array{1, 15, 1, 15, 2, 12}[random_.Below(6)]),
        .needs_sight = random_.Below(2) == 0,
        .spotters = Only<UnitSet>(Lowest(state_.on_table))};
    ActionList plain;
    for (int spot = 0; spot < view.board().num_spots(); ++spot) {
      const bool is_point =
          spot < view.board().first_doorstep() || (field.needs_sight && view.board().IsRoom(spot));
      plain.PushIf(is_point && CanAimAt(view, firer, field, spot), SpotAction(spot));
    }
    ActionList fast;
    ListAimPoints(view, firer, field, fast);
    EXPECT_TRUE(std::ranges::equal(fast, plain));
    EXPECT_EQ(HasAimPoint(view, firer, field), !plain.empty());
  }

  void ObservationsAreBoundedAndChangeWithTheState() const {
    std::vector<float> last(observer_.size());
    std::vector<float> values(observer_.size());
    std::vector<float> planes(static_cast<size_t>(kCount<Plane>) * game_->board().first_doorstep());
    std::vector<float> rows(static_cast<size_t>(legal_.size()) * kCount<ActionFeature>);
    observer_.Write(before_, last);
    observer_.Write(state_, values);
    WriteActionFeatures(*game_, state_, legal_, rows);
    WritePlanes(*game_, state_, state_.to_move(), planes);
    EXPECT_TRUE(values != last);
    for (const std::vector<float>* all : {&values, &rows, &planes})
      EXPECT_TRUE(std::ranges::all_of(*all, [](float value) { return std::abs(value) <= 8; }));
  }

  std::shared_ptr<const Game> game_ = GameFrom(GetParam().scenario);
  Observer observer_{*game_};
  std::vector<float> mirrored_ = std::vector<float>(observer_.size());
  IncrementalObserver incremental_{observer_, mirrored_};
  Planner planner_{*game_, TacticianWeights()};
  Random random_{1};
  Dice dice_ = Dice::Seeded(0);
  State before_;
  Action action_ = 0;
  State state_;
  ActionList legal_;  // Of the state after the step.
  EventLog log_;
  std::set<uint64_t> keys_;
};
INSTANTIATE_TEST_SUITE_P(, RandomPlay, testing::ValuesIn(Trials()),
                         [](const auto& trial) { return trial.param.name; });

TEST_P(RandomPlay, PassesTheBattery) {
  for (int seed = 0; seed < GamesToPlay() / GetParam().thinning && !HasFailure(); ++seed)
    PlayGame(seed);
}

TEST(PairwiseCover, BringsEveryTwoValuesTogether) {
  const Options& options = AllOptions();
  const std::vector<std::vector<int>> cover = PairwiseCover(options);
  for (size_t a = 0; a < options.size(); ++a) {
    for (size_t b = 0; b < a; ++b) {
      std::set<std::pair<int, int>> met;
      for (const std::vector<int>& setting : cover) met.emplace(setting[a], setting[b]);
      EXPECT_EQ(met.size(), options[a].second.size() * options[b].second.size());
    }
  }
}

}  // namespace
}  // namespace ortona
