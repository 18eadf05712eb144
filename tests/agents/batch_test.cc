// Batches in every layout on every generator. CI also runs these under ASan and UBSan.

#include "agents/rl/batch.h"

#include <gtest/gtest.h>

#include <numeric>
#include <set>
#include <valarray>

#include "agents/arena/roster.h"
#include "env/generate/generator.h"
#include "env/observe/planes.h"
#include "env/play/step.h"
#include "tests/support/games.h"

namespace ortona {
namespace {

constexpr int kInstances = 4;
constexpr int kEpisodes = 8;

std::unique_ptr<ScenarioPool> PoolOf(std::string_view generator) {
  return std::make_unique<ScenarioPool>(
      [name = std::string(generator)](uint64_t seed) {
        return GameFrom(name + ":" + std::to_string(seed));
      },
      PoolOptions{.size = 4, .turnover = 1});
}

// The generator; planes; the length of the shortlist. "flat" and "units" are one buffer.
class Layouts : public testing::TestWithParam<std::tuple<std::string_view, bool, int>> {
 protected:
  Layouts() {
    const Part last = batch_.instance(0).Parts().back();
    width_ = last.at +
             std::accumulate(last.dimensions.begin(), last.dimensions.end(), 1, std::multiplies());
    observations_.resize(kInstances * width_);
    masks_.resize(kInstances * num_actions());
  }

  static EnvOptions Options() {
    EnvOptions options{.shortlist = std::get<2>(GetParam()), .planes = std::get<1>(GetParam())};
    if (options.planes == (options.shortlist > 0)) options.opponent = *FindAgent("random");
    options.shaped = true;
    return options;
  }

  size_t num_actions() { return batch_.instance(0).num_actions(); }
  std::span<const float> Row(int index) const { return {&observations_[index * width_], width_}; }

  void Run(std::span<const Command> commands, std::span<const int64_t> actions) {
    batch_.Run(commands, actions,
               {observations_,
                {&masks_[0], masks_.size()},
                rewards_,
                flags_[0],
                flags_[1],
                sides_[0],
                sides_[1],
                sides_[2]});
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
    const std::vector<Part> parts = instance.Parts();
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
                at.y / lattice_.spacing * lattice_.columns + at.x / lattice_.spacing);
    }
  }

  std::unique_ptr<ScenarioPool> scenarios_ = PoolOf(std::get<0>(GetParam()));
  Lattice lattice_ = scenarios_->lattice();
  EnvOptions options_ = Options();
  Batch batch_{std::move(scenarios_), options_, kInstances, 2};
  size_t width_ = 0;
  std::vector<float> observations_;
  std::valarray<bool> masks_;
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
    batch_.instance(index).set_sides(options_.opponent ? kEitherSide : kBothSides);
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
      if (options_.planes) PlanesHoldTheTableInTheirCorner(index);
      if (options_.shortlist == 0) MaskHoldsTheLegalActionsByPlace(index);
    }
  }
  EXPECT_EQ(table_sizes.size() > 1, std::get<0>(GetParam()) != Name(Generator::kStandard));
}

}  // namespace
}  // namespace ortona
