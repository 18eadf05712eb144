// Batches in every layout on every generator. CI also runs these under ASan and UBSan.

#include "agents/rl/batch.h"

#include <gtest/gtest.h>

#include <numeric>
#include <set>
#include <valarray>

#include "agents/arena/roster.h"
#include "agents/rl/policy_agent.h"
#include "env/generate/generator.h"
#include "env/observe/planes.h"
#include "env/play/step.h"
#include "tests/support/games.h"

namespace ortona {
namespace {

constexpr int kInstances = 4;
constexpr int kEpisodes = 8;

Scenarios GeneratedBy(std::string_view name) {
  return {[name = std::string(name)](uint64_t seed) {
            return GameFrom(name + ":" + std::to_string(seed));
          },
          Scenarios::Kind::kGenerator};
}

// The generator; planes, or else entities; the length of the shortlist.
class Layouts : public testing::TestWithParam<std::tuple<std::string_view, bool, int>> {
 protected:
  static LayoutOptions Layout() {
    const auto [generator, planes, shortlist] = GetParam();
    return {.planes = planes,
            .shortlist = shortlist,
            .entities = !planes,
            .actions = !planes && shortlist == 0,
            .turned = true};
  }

  // With planes and a shortlist, the opponent is a policy, which plays in lockstep.
  EnvOptions Options() const {
    EnvOptions options{.weights = {1}, .shaped = true, .counts_events = true};
    const auto last_action = [](std::span<PolicyQuestion* const> questions) {
      for (PolicyQuestion* question : questions)
        question->answer = question->decision.offered.back();
    };
    if (layout_.shortlist > 0)
      options.opponents = {layout_.planes ? PolicyAgent(last_action, {}, frame_)
                                          : *FindAgent("random")};
    return options;
  }

  size_t num_actions() const { return batch_.encoder().num_actions(); }
  std::span<const float> Row(int index) const { return {&observations_[index * width_], width_}; }

  void Run(std::span<const Command> commands, std::span<const int64_t> actions) {
    batch_.Run({commands, actions}, {observations_,
                                     {&masks_[0], masks_.size()},
                                     rewards_,
                                     flags_[0],
                                     flags_[1],
                                     sides_[0],
                                     sides_[1],
                                     sides_[2],
                                     {},
                                     events_});
  }

  void RowIsAFreshObservation(int index) {
    const EnvInstance& instance = batch_.instance(index);
    std::vector<float> fresh(width_);
    instance.Observe(instance.viewer(), fresh);
    EXPECT_TRUE(std::ranges::equal(Row(index), fresh));
  }

  void PlanesHoldTheTableInTheirCorner(int index) {
    const EnvInstance& instance = batch_.instance(index);
    const Lattice& own = instance.game()->board().lattice();
    std::vector<float> plain(PlanesSize(own));
    WritePlanes(*instance.game(), instance.state(), instance.viewer(), plain);
    std::vector<float> expected;
    auto next = plain.begin();
    for (int line = 0; line < kCount<Plane> * lattice_.rows; ++line) {
      const size_t end = expected.size() + lattice_.columns;
      if (line % lattice_.rows < own.rows) {
        expected.insert(expected.end(), next, next + own.columns);
        next += own.columns;
      }
      expected.resize(end, line / lattice_.rows == Index(Plane::kImpassable) ? 1 : 0);
    }
    const std::vector<Part>& parts = batch_.encoder().parts();
    const int at = std::ranges::find(parts, "planes", &Part::name)->at;
    EXPECT_TRUE(std::ranges::equal(Row(index).subspan(at, expected.size()), expected));
  }

  void MaskHoldsTheLegalActionsByPlace(int index) {
    const EnvInstance& instance = batch_.instance(index);
    const Board& board = instance.game()->board();
    ActionList legal;
    ListLegalActions(*instance.game(), instance.state(), legal);
    const std::span mask(&masks_[index * num_actions()], num_actions());
    EXPECT_EQ(std::ranges::count(mask, true), legal.size());
    for (const Action action : legal) {
      const int id = instance.ids().ToBatch(action);
      EXPECT_TRUE(mask[id]);
      EXPECT_EQ(instance.ids().ToGame(id), action);
      if (!IsSpot(board, action) || ToSpot(action) >= board.first_doorstep()) continue;
      const Point at = board.At(ToSpot(action));
      EXPECT_EQ(id - kFirstSpotAction,
                at.y / board.map().spacing * lattice_.columns + at.x / board.map().spacing);
    }
  }

  Scenarios scenarios_ = GeneratedBy(std::get<0>(GetParam()));
  Frame frame_ = scenarios_.Bounds();
  Lattice lattice_ = frame_.lattice();
  LayoutOptions layout_ = Layout();
  EnvOptions options_ = Options();
  Batch batch_{std::make_unique<ScenarioPool>(std::vector{scenarios_}, std::vector{1.0},
                                              Encoder(frame_, layout_),
                                              PoolOptions{.size = 4, .turnover = 1}),
               options_, kInstances, 2};
  size_t width_ = batch_.encoder().size();
  std::vector<float> observations_ = std::vector<float>(kInstances * width_);
  std::valarray<bool> masks_ = std::valarray(false, kInstances* num_actions());
  std::array<int32_t, size_t{kInstances} * 2 * kEventColumns> events_{};
  std::array<float, kInstances> rewards_{};
  std::array<std::array<bool, kInstances>, 2> flags_{};
  std::array<std::array<int8_t, kInstances>, 3> sides_{};
};
INSTANTIATE_TEST_SUITE_P(Batch, Layouts,
                         testing::Combine(testing::ValuesIn(kNames<Generator>), testing::Bool(),
                                          testing::Values(0, 4)));

TEST_P(Layouts, ShowEachGameAsItStands) {
  std::array<Command, kInstances> commands{};
  std::array<int64_t, kInstances> actions{};
  for (int index = 0; index < kInstances; ++index) {
    batch_.instance(index).Seed(index == 0 ? kFirstTestSeed : index, 1);
    batch_.instance(index).set_sides(options_.opponents.empty() ? kBothSides : kEitherSide);
    commands[index] = Command::kRestart;
  }
  std::set<int> table_sizes;
  for (int step = 0, ended = 0; ended < kEpisodes && !HasFailure(); ++step) {
    Run(commands, actions);
    for (int index = 0; index < kInstances; ++index) {
      const EnvInstance& instance = batch_.instance(index);
      ASSERT_FALSE(instance.has_forfeited());
      table_sizes.insert(instance.game()->board().first_doorstep());
      ended += static_cast<int>(instance.is_over());
      commands[index] = instance.is_over() ? Command::kRestart : Command::kAct;
      actions[index] = instance.Sample(Combine(step, index));
      if (step % 8 != 0 || instance.is_over()) continue;
      RowIsAFreshObservation(index);
      if (layout_.planes) PlanesHoldTheTableInTheirCorner(index);
      if (layout_.shortlist == 0) MaskHoldsTheLegalActionsByPlace(index);
    }
  }
  const std::string_view generator = std::get<0>(GetParam());
  EXPECT_EQ(table_sizes.size() > 1,
            generator == Name(Generator::kSmall) || generator == Name(Generator::kCity));
}

}  // namespace
}  // namespace ortona
