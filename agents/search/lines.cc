#include "agents/search/lines.h"

#include <algorithm>
#include <string_view>

#include "env/play/step.h"
#include "env/rules/artillery/ordnance.h"

namespace ortona {
namespace {

constexpr size_t kMostValues = 1 << 14;

// The same for states that differ only in how many dice have been rolled.
uint64_t KeyOf(State state) {
  for (UnitState& unit : state.units) unit.rolls = {};
  state.rolls = {};
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(&state), sizeof(state)});
}

}  // namespace

int BeatOf(const State& state) {
  const UnitId laying = UnitLaying(state);
  return state.activations * (kMaxUnits + 1) + (laying == kNoUnit ? 0 : laying + 1);
}

Outlook Lines::Survey(const State& state) {
  favourites_.clear();
  return guide_.Survey(state);
}

void Lines::Score(const State& state, const ActionList& legal, std::vector<float>& logits) {
  guide_.Score(state, {legal.begin(), legal.end()}, logits);
  favourites_[KeyOf(state)] =
      legal[static_cast<int>(std::ranges::max_element(logits) - logits.begin())];
}

Action Lines::Favourite(const State& state, const ActionList& legal) {
  const auto [known, is_new] = favourites_.try_emplace(KeyOf(state));
  if (is_new) {
    guide_.Score(state, {legal.begin(), legal.end()}, logits_);
    known->second = legal[static_cast<int>(std::ranges::max_element(logits_) - logits_.begin())];
  }
  return known->second;
}

void Lines::Finish(State& state, Action action, Dice& dice) {
  const int beat = BeatOf(state);
  legal_.clear();
  legal_.push_back(action);
  Step(game_, state, action, dice, legal_);
  while (!state.is_over() && BeatOf(state) == beat)
    Step(game_, state, Favourite(state, legal_), dice, legal_);
}

Outlook Lines::ValueOf(const State& state) {
  const uint64_t key = KeyOf(state);
  if (std::ranges::count(outcomes_, key) == 0) outcomes_.push_back(key);
  if (state.is_over()) return Standing(View(game_, state));
  if (values_.size() > kMostValues) values_.clear();
  const auto [known, is_new] = values_.try_emplace(key);
  if (is_new) known->second = guide_.Value(state);
  return known->second;
}

Outlook Lines::Expect(const State& state, Action action, uint64_t seed) {
  Outlook sum;
  outcomes_.clear();
  for (int index = 0; index < Dice::kFaces; ++index) {
    State after = state;
    Dice dice = Dice::Stratified(seed, index);
    Finish(after, action, dice);
    if (!dice.has_thrown_a_die()) return ValueOf(after);
    sum = sum + ValueOf(after);
  }
  return sum * (1.0F / Dice::kFaces);
}

Outlook Lines::Surprises(State state, Action action, int activations, uint64_t seed) {
  Dice dice = Dice::Seeded(seed);
  Outlook sum;
  for (int played = 0; played < activations; ++played) {
    Finish(state, action, dice);
    if (state.is_over()) break;
    const Outlook before = Survey(state);
    action = Favourite(state, legal_);
    sum = sum + Expect(state, action, Combine(seed, played)) - before;
  }
  return sum;
}

}  // namespace ortona
