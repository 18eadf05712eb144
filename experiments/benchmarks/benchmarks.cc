// The cost of each part of play, on the decisions of random games of `village`.

#include <benchmark/benchmark.h>

#include <memory>
#include <vector>

#include "agents/scripted/playout.h"
#include "agents/scripted/scripted.h"
#include "agents/search/search.h"
#include "env/io/load.h"
#include "env/observe/observation.h"
#include "env/play/step.h"

namespace ortona {
namespace {

const Game& Village() {
  static const std::shared_ptr<const Game> kGame = [] {
    std::shared_ptr<const Game> game = LoadGame(Library(ORTONA_CONFIGS), "village").value();
    game->Precompute();
    return game;
  }();
  return *kGame;
}

struct Decision {
  State state;
  Action action;
};

// Few enough to stay in the cache, as the one state of a game in play does.
std::vector<Decision> DecisionsOf(const AgentMaker& maker, uint64_t seed) {
  const std::unique_ptr<Agent> agent = maker.make(seed);
  std::vector<Decision> decisions;
  State state = NewState(Village());
  Dice dice = Dice::Seeded(seed);
  ActionList legal;
  for (ListLegalActions(Village(), state, legal); !state.is_over();) {
    decisions.push_back({state, agent->Act(Village(), state, legal)});
    Step(Village(), state, decisions.back().action, dice, legal);
  }
  return decisions;
}

template <typename Work>
void ForEachDecision(benchmark::State& timer, const std::vector<Decision>& decisions, Work work) {
  while (timer.KeepRunningBatch(std::ssize(decisions))) {
    for (const Decision& decision : decisions) {
      work(decision);
      benchmark::ClobberMemory();
    }
  }
  timer.SetItemsProcessed(timer.iterations());
}

void Copy(benchmark::State& timer) {
  State copy;
  benchmark::DoNotOptimize(copy);
  ForEachDecision(timer, DecisionsOf(RandomAgent(), 1),
                  [&](const Decision& decision) { copy = decision.state; });
}
BENCHMARK(Copy);

void LegalActions(benchmark::State& timer) {
  ActionList legal;
  ForEachDecision(timer, DecisionsOf(RandomAgent(), 1), [&](const Decision& decision) {
    ListLegalActions(Village(), decision.state, legal);
  });
}
BENCHMARK(LegalActions);

void Observation(benchmark::State& timer) {
  const Observer observer(Village());
  std::vector<float> values(observer.size());
  ForEachDecision(timer, DecisionsOf(RandomAgent(), 1),
                  [&](const Decision& decision) { observer.Write(decision.state, values); });
}
BENCHMARK(Observation);

// A step lists the next decision's legal actions as it goes.
void StepInRandomPlay(benchmark::State& timer) {
  State state = NewState(Village());
  Random random(1);
  Dice dice = Dice::Seeded(1);
  ActionList legal;
  ListLegalActions(Village(), state, legal);
  while (timer.KeepRunning()) {
    Step(Village(), state, legal[random.Below(legal.size())], dice, legal);
    if (!state.is_over()) continue;
    state = NewState(Village());
    dice = Dice::Seeded(random.Bits());
    ListLegalActions(Village(), state, legal);
  }
  timer.SetItemsProcessed(timer.iterations());
}
BENCHMARK(StepInRandomPlay);

// With no simulations this is the tactician's own work on an activation.
void SearchOneActivation(benchmark::State& timer) {
  const Node none = Node::Table();
  Fields options(none);
  std::vector<Decision> decisions = DecisionsOf(TacticianAgent(options), 1);
  std::erase_if(decisions, [](const Decision& decision) {
    return decision.state.choice().kind != TaskKind::kUnit;
  });
  Planner planner(Village(), TacticianWeights());
  PlayoutEvaluator evaluator(kPlayoutActivations);
  ActionList legal;
  ForEachDecision(timer, decisions, [&](const Decision& decision) {
    ListLegalActions(Village(), decision.state, legal);
    Search search(planner, decision.state, legal, {.simulations = static_cast<int>(timer.range(0))},
                  1);
    while (Query* query = search.Next()) evaluator.Evaluate({&query, 1});
  });
}
BENCHMARK(SearchOneActivation)->Arg(0)->Arg(96)->Arg(384)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace ortona
