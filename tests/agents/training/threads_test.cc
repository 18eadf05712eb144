// All that runs on several threads. `make sanitize-threads` runs these under ThreadSanitizer.

#include <gtest/gtest.h>
#include <unistd.h>

#include <valarray>

#include "agents/arena/roster.h"
#include "agents/rl/batch.h"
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
  auto scenarios = std::make_unique<ScenarioPool>(
      [](uint64_t seed) { return GameFrom("generated:" + std::to_string(seed)); },
      PoolOptions{.size = 2, .turnover = 24});
  const size_t row = scenarios->sample().observer.size();
  Batch batch(std::move(scenarios), {.opponent = *FindAgent("random")}, kInstances, threads);
  std::vector<float> observations(kInstances * row);
  std::valarray<bool> masks(false, kInstances * batch.instance(0).num_actions());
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
    batch.Run(commands, actions, out);
  }
  return observations;
}

TEST(Threads, ABatchIsTheSameOnAnyNumber) { EXPECT_TRUE(Observations(4) == Observations(1)); }

std::string Weights(int threads) {
  const std::filesystem::path folder =
      std::filesystem::path(testing::TempDir()) / ("ortona-threads-" + std::to_string(getpid()));
  const Node recipe = Node::Table({{"extend", SourceFile("tests/data/tiny_recipe.toml").string()},
                                   {"cloning", Node::Table({{"rounds", 1}, {"steps", 2}})}});
  Trainer trainer(ReadRecipe(Shipped(), recipe), folder, {.threads = threads});
  for (int round = 0; round < 3; ++round) trainer.Round(nullptr);
  trainer.Rate(nullptr);
  std::string weights = ReadFile(folder / "best.safetensors", kMaxFileBytes);
  remove_all(folder);
  return weights;
}

TEST(Threads, SelfPlayGivesTheSameWeightsOnAnyNumber) { EXPECT_TRUE(Weights(4) == Weights(1)); }

}  // namespace
}  // namespace ortona
