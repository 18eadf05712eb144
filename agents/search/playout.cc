#include "agents/search/playout.h"

#include "env/base/random.h"
#include "env/play/step.h"
#include "env/rules/artillery/tempo.h"

namespace ortona {
namespace {

constexpr Breadth kHurried{.spots = 3, .kept = 1};

// One unit of those waiting, and the same one in any line of play where it is.
UnitSet LuckyUnit(const Game& game, const State& state, uint64_t luck) {
  int lucky = 0;
  uint64_t highest = 0;
  for (const int id : Members(UnitsFreeToAct(View(game, state), state.to_move()))) {
    const uint64_t ticket = Mix(luck + static_cast<uint64_t>(state.turn * kMaxUnits + id));
    if (ticket < highest) continue;
    highest = ticket;
    lucky = id;
  }
  return Only<UnitSet>(lucky);
}

}  // namespace

void Execute(Planner& planner, const Plan& plan, State& state, Dice& dice, ActionList& legal) {
  const Game& game = planner.game();
  Step(game, state, plan.first, dice, legal);
  while (!state.is_over()) {
    const std::optional<Action> planned = plan.Next(game, state, legal);
    if (!planned && (IsActivationChoice(state) || state.choice().kind == TaskKind::kDeploySpot))
      return;
    Step(game, state, planned ? *planned : planner.Best(state, legal, kHurried).first, dice, legal);
  }
}

Signs SignsOf(const Appraisal& appraisal) {
  using enum Sign;
  const View& view = appraisal.view();
  Signs signs;
  signs[kLead] = appraisal.ExpectedLead();
  signs[kLateLead] = signs[kLead] * (1 - appraisal.future());
  for (const int id : Members(view.state().in_play)) {
    const Piece piece = view.piece(id);
    const float side = piece.side() == 0 ? 1 : -1;
    const bool is_to_act = view.AwaitsOrder(id) || view.state().choice().unit == id;
    signs[kMaterial] += side * appraisal.Material(id) * appraisal.future();
    signs[kPins] += side * appraisal.PinCost(piece) * static_cast<float>(piece.now.pins);
    signs[kOpportunity] += side * appraisal.Opportunity(id) * appraisal.chance_of_next_turn();
    if (is_to_act) signs[kOrdersLeft] += side * appraisal.Opportunity(id);
  }
  return signs;
}

float ValueOf(const Signs& weights, const Signs& signs) {
  float sum = 0;
  for (int i = 0; i < kCount<Sign>; ++i) sum += weights.values[i] * signs.values[i];
  return Squash(sum);
}

float StaticValue(const Signs& signs) {
  // From experiments/tuning/fit_value.cc.
  constexpr Signs kWeights{{0.46F, 1.17F, 0.28F, -0.19F, 0.24F, 0.3F}};
  return ValueOf(kWeights, signs);
}

float PlayoutEvaluator::Playout(const Query& query) const {
  Planner& planner = *query.planner;
  State state = *query.state;
  Dice dice = Dice::Seeded(query.luck);
  ActionList legal;
  ListLegalActions(planner.game(), state, legal);
  for (int played = 0; played < activations_ && !state.is_over(); ++played) {
    Execute(planner,
            planner.Best(state, legal, kHurried, LuckyUnit(planner.game(), state, query.luck)),
            state, dice, legal);
  }
  return state.is_over() ? static_cast<float>(state.Return(0))
                         : StaticValue(planner.Appraise(state));
}

void PlayoutEvaluator::Evaluate(std::span<Query* const> queries) {
  for (Query* query : queries) {
    query->value = query->candidates.empty() ? Playout(*query)
                                             : StaticValue(query->planner->Appraise(*query->state));
    query->logits.clear();
    for (const Candidate& candidate : query->candidates)
      query->logits.push_back(candidate.score / kScoreTemperature);
  }
}

}  // namespace ortona
