// All that runs on several threads. `make sanitize-threads` runs these under ThreadSanitizer.

#include <gtest/gtest.h>
#include <unistd.h>

#include <valarray>

#include "agents/api/lockstep.h"
#include "agents/arena/roster.h"
#include "agents/rl/batch.h"
#include "agents/training/libtorch/network_student.h"
#include "agents/training/trainer.h"
#include "env/io/document/formats.h"
#include "tests/support/games.h"

namespace ortona {
namespace {

// Each call has new boards, whose tables the threads race to fill.
std::vector<uint64_t> Signatures(int threads) {
  const Entrant a{"a", *FindAgent("mcts:sims=2,depth=1")};
  const Entrant b{"b", *FindAgent("tactician")};
  std::vector<uint64_t> signatures;
  for (const GameResult& result :
       PlayMatch(Always(GameFrom("skirmish")), a, b,
                 {.games = 8, .threads = threads, .keeps_accounts = true}))
    signatures.push_back(result.signature);
  return signatures;
}

TEST(Threads, AMatchIsTheSameOnAnyNumber) { EXPECT_EQ(Signatures(4), Signatures(1)); }

std::vector<float> Observations(int threads) {
  constexpr size_t kInstances = 48;
  const Scenarios generator{
      [](uint64_t seed) { return GameFrom("generated:" + std::to_string(seed)); },
      Scenarios::Kind::kGenerator};
  Batch batch(std::make_unique<ScenarioPool>(std::vector{generator}, std::vector{1.0},
                                             Encoder(generator.Bounds(), {.entities = true}),
                                             PoolOptions{.size = 2, .turnover = 24}),
              {.opponents = {*FindAgent("random")}, .weights = {1}}, kInstances, threads);
  const size_t row = batch.encoder().size();
  std::vector<float> observations(kInstances * row);
  std::valarray<bool> masks(false, kInstances * batch.encoder().num_actions());
  std::array<float, kInstances> rewards{};
  std::array<std::array<bool, kInstances>, 2> flags{};
  std::array<std::array<int8_t, kInstances>, 3> sides{};
  const Buffers out{
      observations, {&masks[0], masks.size()}, rewards, flags[0], flags[1], sides[0], sides[1],
      sides[2]};
  std::array<Command, kInstances> commands{};
  std::array<int64_t, kInstances> actions{};
  for (int step = 0; step < 300; ++step) {
    for (int index = 0; index < batch.size(); ++index) {
      EnvInstance& instance = batch.instance(index);
      if (step == 0) {
        instance.Seed(index, 1);
        instance.set_sides(kEitherSide);
      }
      commands[index] = step == 0 || instance.is_over() ? Command::kRestart : Command::kAct;
      actions[index] = step == 0 ? 0 : instance.Sample(Combine(step, index));
    }
    batch.Run({commands, actions}, out);
  }
  return observations;
}

TEST(Threads, ABatchIsTheSameOnAnyNumber) { EXPECT_TRUE(Observations(4) == Observations(1)); }

// Member n asks n questions, one at a time.
std::vector<std::vector<int>> Batches(int threads, size_t failing = 0) {
  std::vector<std::vector<int>> batches;
  const Batcher<int> batcher([&](std::span<int* const> questions) {
    batches.emplace_back();
    for (int* question : questions) batches.back().push_back(std::exchange(*question, -1));
    if (batches.size() == failing) throw InputError("no answer");
  });
  RunInLockstep(4, threads, [&](int member, const std::atomic<bool>&) {
    for (int asked = 0; asked < member; ++asked) {
      int question = member;
      batcher.Ask(std::array{&question});
      EXPECT_EQ(question, -1);
    }
  });
  return batches;
}

TEST(Threads, ALockstepMakesTheSameBatchesOnAnyNumber) {
  for (const int threads : {1, 4})
    EXPECT_EQ(Batches(threads), (std::vector<std::vector<int>>{{1, 2, 3}, {2, 3}, {3}}));
}

TEST(Threads, ALockstepEndsWithTheErrorOfAnAnswer) { EXPECT_THROW(Batches(2, 2), InputError); }

std::string Weights(int threads) {
  const std::filesystem::path folder =
      std::filesystem::path(testing::TempDir()) / ("ortona-threads-" + std::to_string(getpid()));
  const Node recipe = Node::Table({{"extend", SourceFile("tests/data/tiny_recipe.toml").string()},
                                   {"cloning", Node::Table({{"rounds", 1}, {"steps", 2}})}});
  Trainer trainer(ReadRecipe(Shipped(), recipe), NetworkStudent(), folder, {.threads = threads});
  for (int round = 0; round < 3; ++round) trainer.Round(nullptr);
  trainer.Rate(nullptr);
  std::string weights = ReadFile(folder / "best.safetensors", kMaxFileBytes);
  remove_all(folder);
  return weights;
}

TEST(Threads, SelfPlayGivesTheSameWeightsOnAnyNumber) { EXPECT_TRUE(Weights(4) == Weights(1)); }

}  // namespace
}  // namespace ortona
