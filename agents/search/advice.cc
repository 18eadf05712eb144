#include "agents/search/advice.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "agents/api/stop_token.h"
#include "agents/search/execute.h"
#include "agents/search/search.h"
#include "env/play/step.h"
#include "env/rules/kernel/secrets.h"

namespace ortona {
namespace {

// A failed order test, or a choice with one option, leaves part of what was meant unknown.
bool Fits(const Plan& played, const Plan& plan) {
  return played.unit == plan.unit && (played.order == Order::kNone || played.order == plan.order) &&
         (!played.destination ||
          (played.destination == plan.destination && played.hole == plan.hole)) &&
         (!played.special || played.special == plan.special) &&
         (played.target == kNoUnit || played.target == plan.target);
}

std::vector<Option> Likeliest(Proposer& proposer, const State& state, const ActionList& legal,
                              Evaluator& evaluator, const AdviceOptions& wanted) {
  std::vector<Candidate> candidates;
  // With three places for each order, one order cannot fill the advice.
  proposer.List(state, legal, candidates, kVaried);
  Query query{.game = &proposer.game(), .state = &state, .candidates = candidates};
  evaluator.Evaluate(std::array{&query});
  Softmax(query.logits);
  const Factors weights = proposer.WeightsAt(state);
  std::vector<Option> options;
  for (size_t i = 0; i < candidates.size(); ++i) {
    Option& option = options.emplace_back(Option{candidates[i].plan, weights, query.logits[i]});
    for (int factor = 0; factor < kCount<Factor>; ++factor)
      option.merits.values[factor] *= candidates[i].factors.values[factor];
  }
  std::ranges::stable_sort(options, std::greater(), &Option::prior);
  if (wanted.played) {
    auto same = std::ranges::find_if(
        options, [&](const Option& it) { return Fits(*wanted.played, it.plan); });
    if (same == options.end()) same = options.insert(same, {*wanted.played});
    same->was_played = true;
  }
  int rank = 0;
  std::vector<Option> kept;
  for (const Option& option : options) {
    if (rank++ < wanted.count || option.was_played) kept.push_back(option);
  }
  return kept;
}

// For blue.
float Try(Proposer& proposer, State state, ActionList legal, const Plan& plan, Evaluator& evaluator,
          uint64_t seed) {
  Dice dice = Dice::Seeded(seed);
  Execute(proposer, plan, state, dice, legal);
  if (state.is_over()) return static_cast<float>(state.Return(0));
  Query query{.game = &proposer.game(), .state = &state, .seed = seed};
  evaluator.Evaluate(std::array{&query});
  return query.value;
}

float MeanOf(const std::vector<float>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0F) / static_cast<float>(values.size());
}

float ErrorOfGap(const std::vector<float>& a, const std::vector<float>& b) {
  const float gap = MeanOf(a) - MeanOf(b);
  const auto count = static_cast<float>(a.size());
  float squares = 0;
  for (size_t i = 0; i < a.size(); ++i) squares += (a[i] - b[i] - gap) * (a[i] - b[i] - gap);
  return std::sqrt(squares / count / std::max(1.0F, count - 1));
}

}  // namespace

std::vector<Option> Advise(Proposer& proposer, const State& position, Evaluator& evaluator,
                           const AdviceOptions& options, uint64_t seed) {
  const State state = AsSeenBy(position, position.to_move());
  ActionList legal;
  ListLegalActions(proposer.game(), state, legal);
  std::vector<Option> advice = Likeliest(proposer, state, legal, evaluator, options);
  const float sign = state.to_move() == 0 ? 1 : -1;
  std::vector<std::vector<float>> values(advice.size());
  for (int sample = 0; sample == 0 || (sample < options.samples && !StopToken::StopRequested());
       ++sample) {
    for (size_t i = 0; i < advice.size(); ++i)
      values[i].push_back(
          sign * Try(proposer, state, legal, advice[i].plan, evaluator, Combine(seed, sample)));
  }
  const std::vector<float>& best = *std::ranges::max_element(values, {}, MeanOf);
  for (size_t i = 0; i < advice.size(); ++i) {
    advice[i].value = MeanOf(values[i]);
    advice[i].error = ErrorOfGap(values[i], best);
  }
  std::ranges::stable_sort(advice, std::greater(), &Option::value);
  return advice;
}

Plan PlanBehind(const Game& game, std::span<const Decision> decisions) {
  const auto& [start, first] = decisions.front();
  Plan plan{.first = first, .activation = start.activations, .unit = start.choice().unit};
  if (start.choice().kind == TaskKind::kUnit) plan.unit = ToUnit(start.to_move(), first);
  for (const auto& [state, action] : decisions) {
    const Task& choice = state.choice();
    if (choice.unit != plan.unit || state.activations != plan.activation) continue;
    if (choice.kind == TaskKind::kOrder) plan.order = ToOrder(action);
    if (plan.order == Order::kNone) plan.order = state.units[plan.unit].order;
    if (choice.kind == TaskKind::kDestination)
      (IsOpening(game.board(), action) ? plan.hole : plan.destination) = action;
    if (choice.kind != TaskKind::kTarget) continue;
    if (IsWord(action) && action != Say(Word::kHoldFire)) plan.special = action;
    if (IsUnit(action) && choice.amount == MainVolley(game.unit(plan.unit)))
      plan.target = ToUnit(choice.side, action);
  }
  return plan;
}

}  // namespace ortona
