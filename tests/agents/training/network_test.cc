#include "agents/inference/network.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "agents/inference/columns.h"
#include "agents/inference/weights.h"
#include "agents/scripted/scripted.h"
#include "agents/training/libtorch/learner.h"
#include "agents/training/self_play/self_play.h"
#include "env/base/error.h"
#include "tests/support/games.h"
#include "tests/support/table.h"

namespace ortona {
namespace {

std::vector<Sample> SamplesOf(std::string_view scenario,
                              const std::optional<Judge>& network = std::nullopt) {
  const SelfPlayOptions options{.games = 2, .lambda = 1, .keep = 0.5F};
  return SelfPlay(*GameFrom(scenario), network, std::nullopt, options, 1, false);
}

TEST(Inference, AnswersAsLibtorchDoes) {
  const std::vector<Sample> small = SamplesOf("skirmish");
  const std::vector<Sample> large = SamplesOf("village");
  const std::vector<const Sample*> batch = {&large[60], &small[20], &small[3]};
  for (const int width : {10, 64}) {
    const Network network(width, 1);
    Learner learner(network, 0);
    for (int step = 0; step < 5; ++step) learner.Learn(batch, 0.01);

    std::vector<const Inputs*> inputs;
    std::vector<float> values;
    std::vector<float> all_logits;
    for (const Sample* sample : batch) {
      std::vector<float> logits;
      inputs.push_back(&sample->inputs);
      values.push_back(Inference(learner.network()).Answer(sample->inputs, logits));
      all_logits.insert(all_logits.end(), logits.begin(), logits.end());
    }
    const auto [torch_values, torch_logits] = learner.Forward(inputs);
    EXPECT_THAT(values, testing::Pointwise(testing::FloatNear(1e-5), torch_values));
    EXPECT_THAT(all_logits, testing::Pointwise(testing::FloatNear(1e-3), torch_logits));
  }
}

TEST(Inference, ValuesAPositionAlikeWhoeverHasDrawnTheDie) {
  Table table({.blue = {Squad(10).At(11, 11), Squad(4).At(15, 11)},
               .red = {Squad(7).At(11, 31), Team("mmg").At(21, 31)}});
  table.Ready(kRed).Ready(kRed + 1);
  NetworkEvaluator evaluator(std::make_shared<Inference>(Network(16, 1)));
  const auto value_when = [&](Side side) {
    table.state.pending[0].side = side;
    Query query{.game = &table.game(), .state = &table.state};
    evaluator.Evaluate(std::array{&query});
    return query.value;
  };
  EXPECT_NE(value_when(0), 0);
  EXPECT_EQ(value_when(0), value_when(1));
}

TEST(SelfPlay, ClonesFromResultsWhenLambdaIsOne) {
  for (const Sample& sample : SamplesOf("skirmish"))
    EXPECT_NEAR(sample.value, std::round(sample.value), 1e-4);
}

TEST(SelfPlay, GivesAPolicyOverTheTriedCandidatesAndAValueForEachSample) {
  const std::vector<Sample> samples = SamplesOf("skirmish", JudgeOf(Network(16, 1)));
  ASSERT_GT(samples.size(), 20);
  for (const Sample& sample : samples) {
    EXPECT_EQ(sample.policy.size(), sample.inputs.actors.size());
    EXPECT_NEAR(std::accumulate(sample.policy.begin(), sample.policy.end(), 0.0), 1, 1e-4);
    EXPECT_LE(sample.policy.size(), SelfPlayOptions().width);
    EXPECT_LE(std::abs(sample.value), 1);
  }
}

TEST(SelfPlay, CanSkipWhatIsLeftOfADecidedGame) {
  const auto game = GameFrom("extend = 'skirmish'\narmies = ['us', 'german_patrol']");
  const std::filesystem::path weights = SourceFile("configs/weights/first.safetensors");
  const Judge network = JudgeOf(*NetworkFrom(ReadWeights(weights), weights));
  const auto count = [&](float play_on) {
    return SelfPlay(*game, network, std::nullopt, {.games = 2, .play_on = play_on}, 1, false)
        .size();
  };
  EXPECT_LT(count(0), count(1) / 2);
}

TEST(SelfPlay, TakesNoSamplesFromAnOpponent) {
  const auto game =
      GameFrom("extend = 'skirmish'\nmission = {victory = 'point_defence', attacker = 'red'}");
  const std::vector<Sample> samples =
      SelfPlay(*game, std::nullopt, RandomAgent(), {.games = 1}, 1, false);
  ASSERT_GT(samples.size(), 10);
  for (const Sample& sample : samples)
    EXPECT_EQ(sample.inputs.globals[Index(GlobalColumn::kAttacksPoints)], 1);
}

TEST(Samples, SurviveAFileAndAreRefusedWhenItsArraysDisagree) {
  const std::string bytes = ToBytes(Stacked(SamplesOf("skirmish")));
  ArrayFile file = FromBytes(bytes, "samples");
  EXPECT_EQ(ToBytes(Stacked(Unstacked(file, "samples"))), bytes);
  file.arrays["actors"].values[0] = 99;
  EXPECT_THROW(Unstacked(file, "samples"), InputError);
}

TEST(Learner, FitsABatchAndGoesOnTheSameFromStoredMoments) {
  const std::vector<Sample> samples = SamplesOf("skirmish");
  std::vector<const Sample*> batch;
  batch.reserve(samples.size());
  for (const Sample& sample : samples) batch.push_back(&sample);
  const Network network(16, 1);
  Learner learner(network, 0);
  const Losses first = learner.Learn(batch, 0.01);
  for (int step = 1; step < 100; ++step) learner.Learn(batch, 0.01);

  ArrayFile file = learner.network().Arrays();
  learner.Store(file);
  const Network copy(16, file);
  Learner resumed(copy, 0);
  resumed.Restore(file, 100);
  EXPECT_LT(learner.Learn(batch, 0.01).policy, first.policy / 3);
  resumed.Learn(batch, 0.01);
  EXPECT_EQ(resumed.network().Arrays().arrays.at("unit_in.weight").values,
            learner.network().Arrays().arrays.at("unit_in.weight").values);
}

}  // namespace
}  // namespace ortona
