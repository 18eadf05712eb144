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

float Outcomes::ValueOf(const State& state) {
  if (state.is_over()) return static_cast<float>(state.Return(0));
  for (const auto& [other, value] : known_) {
    if (IsSameOutcome(other, state)) return value;
  }
  Query query{.game = &game_, .state = &state};
  evaluator_.Evaluate(std::array{&query});
  return known_.emplace_back(state, query.value).second;
}

float ExpectedValue(Proposer& proposer, const State& state, const ActionList& legal,
                    const Plan& plan, Evaluator& evaluator, uint64_t seed, int count) {
  Outcomes outcomes(proposer.game(), evaluator);
  float total = 0;
  for (int index = 0; index < count;) {
    State after = state;
    ActionList options = legal;
    Dice dice = Dice::Stratified(seed, index);
    Execute(proposer, plan, after, dice, options);
    const int times = dice.has_thrown_a_die() ? 1 : std::min(Dice::kFaces, count - index);
    total += static_cast<float>(times) * outcomes.ValueOf(after);
    index += times;
  }
  return total / static_cast<float>(count);
}

}  // namespace ortona
