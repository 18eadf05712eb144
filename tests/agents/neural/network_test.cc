#include "agents/neural/network.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "agents/neural/learner.h"
#include "agents/neural/self_play.h"
#include "tests/support/games.h"

namespace ortona {
namespace {

std::vector<Sample> SamplesOf(std::string_view scenario,
                              const std::shared_ptr<const Network>& network = nullptr) {
  const SelfPlayOptions options{
      .games = 2, .search = {.simulations = 4, .explores = true}, .lambda = 1, .keep = 0.5F};
  return SelfPlay(*GameFrom(scenario), network, options, 1, false);
}

// The first sample's value and logits, when it is evaluated with the rest.
std::vector<float> AnswerTo(const Network& network, const std::vector<const Sample*>& samples) {
  const State state;
  const std::vector<Candidate> candidates(1000);
  std::vector<Query> queries(samples.size());
  std::vector<Query*> pointers;
  std::vector<const Inputs*> inputs;
  for (size_t i = 0; i < samples.size(); ++i) {
    queries[i] = {.state = &state,
                  .candidates = std::span(candidates).first(samples[i]->policy.size())};
    pointers.push_back(&queries[i]);
    inputs.push_back(&samples[i]->inputs);
  }
  network.Evaluate(inputs, pointers);
  queries[0].logits.push_back(queries[0].value);
  return queries[0].logits;
}

TEST(Network, AnAnswerDoesNotDependOnTheRestOfTheBatch) {
  const Network network(16, 1);
  const std::vector<Sample> small = SamplesOf("skirmish");
  const std::vector<Sample> large = SamplesOf("village");
  const std::vector<float> alone = AnswerTo(network, {&small[20]});
  EXPECT_THAT(AnswerTo(network, {&small[20], &large[60], &small[3]}),
              testing::Pointwise(testing::FloatNear(1e-4), alone));
  EXPECT_NE(AnswerTo(Network(16, 2), {&small[20]}), alone);
}

TEST(SelfPlay, GivesAPolicyAndAResultForEachSample) {
  const std::vector<Sample> samples = SamplesOf("skirmish", std::make_shared<Network>(16, 1));
  ASSERT_GT(samples.size(), 20);
  for (const Sample& sample : samples) {
    EXPECT_EQ(sample.policy.size(), sample.inputs.actors.size());
    EXPECT_NEAR(std::accumulate(sample.policy.begin(), sample.policy.end(), 0.0), 1, 1e-4);
    EXPECT_THAT(sample.value, testing::AnyOf(-1, 0, 1));
  }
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

  ArrayFile file = network.Arrays();
  learner.Store(file);
  const Network copy(16, file);
  Learner resumed(copy, 0);
  resumed.Restore(file, 100);
  EXPECT_LT(learner.Learn(batch, 0.01).policy, first.policy / 3);
  resumed.Learn(batch, 0.01);
  EXPECT_EQ(copy.Arrays().arrays["unit_in.weight"].values,
            network.Arrays().arrays["unit_in.weight"].values);
}

}  // namespace
}  // namespace ortona
