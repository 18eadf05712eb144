#include "agents/scripted/planner.h"

#include <algorithm>
#include <span>

#include "agents/scripted/answers.h"
#include "agents/scripted/answers_missions.h"
#include "agents/scripted/answers_orders.h"
#include "env/rules/artillery/tempo.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

// Of a choice among many points of the table, only the best become candidates.
constexpr int kMostAnswers = 16;

UnitSet Readiest(const Appraisal& appraisal, UnitSet units, int count) {
  while (Count(units) > count) {
    int worst = Lowest(units);
    for (const int id : Members(units)) {
      if (appraisal.Opportunity(id) <= appraisal.Opportunity(worst)) worst = id;
    }
    Erase(units, worst);
  }
  return units;
}

}  // namespace

void Planner::List(const State& state, const ActionList& legal, std::vector<Candidate>& candidates,
                   Breadth breadth) {
  const Appraisal appraisal = Appraise(state);
  const Task& choice = state.choice();
  const Factors weights = heuristics_.WeightsFor(appraisal, choice.side);
  candidates.clear();
  if (choice.kind == TaskKind::kUnit) {
    for (const int unit : Members(Readiest(
             appraisal, UnitsFreeToAct(appraisal.view(), choice.side) & units_, breadth.units))) {
      const size_t first = candidates.size();
      ListActivations(appraisal, weights, breadth, unit, legal, candidates);
      const std::span its = std::span(candidates).subspan(first);
      if (its.empty()) continue;
      const float priority =
          heuristics_.Priority(appraisal, *std::ranges::max_element(its, {}, &Candidate::score));
      for (Candidate& candidate : its) candidate.score += priority;
    }
  } else if (IsAboutOrders(choice.kind)) {
    ListAnswersAboutOrders(appraisal, weights, breadth, legal, candidates);
  } else if (IsActivationChoice(state)) {
    ListActivations(appraisal, weights, breadth, choice.unit, legal, candidates);
  } else if (choice.kind == TaskKind::kDeploySpot || choice.kind == TaskKind::kRegroup) {
    ListPlacings(appraisal, weights, breadth, legal, candidates);
  } else if (IsSetUpChoice(choice.kind)) {
    for (const Action action : legal) {
      const Factors factors = FactorsOfSetUp(appraisal, action);
      candidates.push_back(
          {{.first = action, .unit = choice.unit}, factors, Score(weights, factors)});
    }
    if (legal.size() > kMostAnswers) KeepBest(candidates, 0, kMostAnswers);
  } else if (!Answerer::Knows(choice.kind)) {
    candidates.push_back({.plan = {.first = SafeAnswer(state, legal), .unit = choice.unit}});
  } else {
    const Answerer answerer(appraisal);
    for (const Action action : legal) {
      const Factors factors = answerer.FactorsOf(action);
      const UnitId named = IsUnit(action) ? ToUnit(choice.side, action) : choice.target;
      candidates.push_back({{.first = action, .unit = choice.unit, .target = named},
                            factors,
                            Score(weights, factors)});
    }
    if (legal.size() > kMostAnswers) KeepBest(candidates, 0, kMostAnswers);
  }
  // Only a position made by hand can leave a choice with nothing to plan.
  std::erase_if(candidates,
                [&](const Candidate& candidate) { return !Contains(legal, candidate.plan.first); });
  if (candidates.empty()) candidates.push_back({.plan = {.first = legal[0]}});
}

Factors Planner::WeightsAt(const State& state) const {
  return heuristics_.WeightsFor(Appraise(state), state.to_move());
}

std::unique_ptr<Proposer> TacticianProposer(const Game& game) {
  return std::make_unique<Planner>(game, TacticianWeights());
}

}  // namespace ortona
