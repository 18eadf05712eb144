#include "agents/scripted/playout.h"

#include "agents/features/static_value.h"
#include "agents/search/execute.h"
#include "agents/search/search_agent.h"
#include "env/base/random.h"
#include "env/play/step.h"
#include "env/rules/artillery/tempo.h"

namespace ortona {
namespace {

// One unit of those waiting, and the same one in any line of play where it is.
UnitSet LuckyUnit(const Game& game, const State& state, uint64_t seed) {
  int lucky = 0;
  uint64_t highest = 0;
  for (const int id : Members(UnitsFreeToAct(View(game, state), state.to_move()))) {
    const uint64_t ticket = Mix(seed + static_cast<uint64_t>(state.turn * kMaxUnits + id));
    if (ticket < highest) continue;
    highest = ticket;
    lucky = id;
  }
  return Only<UnitSet>(lucky);
}

}  // namespace

float PlayoutEvaluator::Playout(Planner& planner, const Query& query) const {
  State state = *query.state;
  Dice dice = Dice::Seeded(query.seed);
  ActionList legal;
  ListLegalActions(planner.game(), state, legal);
  for (int played = 0; played < activations_ && !state.is_over(); ++played) {
    planner.set_units(LuckyUnit(planner.game(), state, query.seed));
    Execute(planner, planner.Best(state, legal, kHurried), state, dice, legal);
  }
  return state.is_over() ? static_cast<float>(state.Return(0))
                         : StaticValue(planner.Appraise(state));
}

void PlayoutEvaluator::Evaluate(std::span<Query* const> queries) {
  for (Query* query : queries) {
    Planner planner(*query->game, heuristics_);
    query->value = query->candidates.empty() ? Playout(planner, *query)
                                             : StaticValue(planner.Appraise(*query->state));
    query->logits.clear();
    for (const Candidate& candidate : query->candidates)
      query->logits.push_back(candidate.score / kScoreTemperature);
  }
}

AgentMaker MctsAgent(Fields& options) {
  const int depth = options.Int("depth", 0, 2000, kPlayoutActivations);
  return SearchAgent(
      TacticianProposer, [depth] { return std::make_unique<PlayoutEvaluator>(depth); },
      {.simulations = kMctsSimulations}, options);
}

}  // namespace ortona
