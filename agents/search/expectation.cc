#include "agents/search/expectation.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "agents/search/execute.h"

namespace ortona {

bool IsSameOutcome(const State& a, const State& b) {
  for (const int id : Members(a.in_play | b.in_play)) {
    UnitState unit = a.units[id];
    unit.rolls = b.units[id].rolls;
    if (unit != b.units[id]) return false;
  }
  const auto agree = [&](size_t from, size_t to) {
    return std::memcmp(reinterpret_cast<const std::byte*>(&a) + from,
                       reinterpret_cast<const std::byte*>(&b) + from, to - from) == 0;
  };
  return agree(sizeof(State::units), offsetof(State, rolls)) &&
         agree(offsetof(State, rolls) + sizeof(State::rolls), sizeof(State));
}

int Outcomes::Add(const State& state) {
  const auto same = [&](const State& other) { return IsSameOutcome(other, state); };
  const int place = static_cast<int>(std::ranges::find_if(states_, same) - states_.begin());
  if (place == std::ssize(states_)) states_.push_back(state);
  return place;
}

std::vector<float> Outcomes::Values(const Game& game, Evaluator& evaluator) const {
  std::vector<Query> queries;
  std::vector<Query*> open;
  queries.reserve(states_.size());
  for (const State& state : states_) {
    queries.push_back(
        {.game = &game, .state = &state, .value = static_cast<float>(state.Return(0))});
    if (!state.is_over()) open.push_back(&queries.back());
  }
  if (!open.empty()) evaluator.Evaluate(open);
  std::vector<float> values(queries.size());
  std::ranges::transform(queries, values.begin(), &Query::value);
  return values;
}

std::vector<float> ExpectedValues(Proposer& proposer, const State& state, const ActionList& legal,
                                  std::span<const Plan> plans, Evaluator& evaluator, uint64_t seed,
                                  int count) {
  struct Share {
    size_t plan;
    int outcome, times;
  };
  Outcomes outcomes;
  std::vector<Share> shares;
  for (size_t plan = 0; plan < plans.size(); ++plan) {
    for (int index = 0; index < count; index += shares.back().times) {
      State after = state;
      ActionList options = legal;
      Dice dice = Dice::Stratified(seed, index);
      Execute(proposer, plans[plan], after, dice, options);
      shares.push_back({plan, outcomes.Add(after),
                        dice.has_thrown_a_die() ? 1 : std::min(Dice::kFaces, count - index)});
    }
  }
  const std::vector<float> values = outcomes.Values(proposer.game(), evaluator);
  std::vector<float> means(plans.size());
  for (const auto& [plan, outcome, times] : shares)
    means[plan] += static_cast<float>(times) * values[outcome];
  for (float& mean : means) mean /= static_cast<float>(count);
  return means;
}

}  // namespace ortona
