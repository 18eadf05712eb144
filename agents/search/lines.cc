#include "agents/search/lines.h"

#include <algorithm>
#include <string_view>

#include "env/play/step.h"
#include "env/rules/artillery/ordnance.h"
#include "env/rules/kernel/secrets.h"

namespace ortona {

constexpr size_t kMostValues = 1 << 14;

uint64_t KeyOf(State state) {
  for (UnitState& unit : state.units) unit.rolls = {};
  state.rolls = {};
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(&state), sizeof(state)});
}

int BeatOf(const State& state) {
  const UnitId laying = UnitLaying(state);
  return state.activations * (kMaxUnits + 1) + (laying == kNoUnit ? 0 : laying + 1);
}

Outlook Lines::Survey(const State& state) {
  ++work_;
  favourites_.clear();
  return guide_.Survey(state);
}

void Lines::Score(const State& state, const ActionList& legal, std::vector<float>& logits) {
  ++work_;
  guide_.Score(state, {legal.begin(), legal.end()}, logits);
  favourites_[KeyOf(state)] =
      legal[static_cast<int>(std::ranges::max_element(logits) - logits.begin())];
}

Action Lines::Favourite(const State& state, const ActionList& legal) {
  const auto [known, is_new] = favourites_.try_emplace(KeyOf(state));
  if (is_new) {
    ++work_;
    guide_.Score(state, {legal.begin(), legal.end()}, logits_);
    known->second = legal[static_cast<int>(std::ranges::max_element(logits_) - logits_.begin())];
  }
  return known->second;
}

void Lines::Finish(State& state, Action action, Dice& dice, ActionList& legal,
                   const Chooser& chooser) {
  const int beat = BeatOf(state);
  legal.clear();
  legal.push_back(action);
  Step(game_, state, action, dice, legal);
  while (!state.is_over() && BeatOf(state) == beat)
    Step(game_, state, chooser ? chooser(state, legal) : Favourite(state, legal), dice, legal);
}

Outlook Lines::ValueOf(const State& state, uint64_t key) {
  if (state.is_over()) return Standing(View(game_, state));
  if (values_.size() > kMostValues) values_.clear();
  const auto [known, is_new] = values_.try_emplace(key);
  if (is_new) {
    ++work_;
    known->second = guide_.Value(state);
  }
  return known->second;
}

Expectation Lines::Expect(const State& state, Action action, uint64_t seed,
                          const Chooser& chooser) {
  ++work_;
  Outlook sum;
  float squares = 0;
  FixedList<uint64_t, Dice::kFaces> outcomes;
  ActionList legal;
  for (int index = 0; index < Dice::kFaces; ++index) {
    State after = state;
    Dice dice = Dice::Stratified(seed, index);
    Finish(after, action, dice, legal, chooser);
    const uint64_t key = KeyOf(after);
    const Outlook outlook = ValueOf(after, key);
    if (!dice.has_thrown_a_die()) return {outlook};
    if (std::ranges::count(outcomes, key) == 0) outcomes.push_back(key);
    sum = sum + outlook;
    squares += outlook.Utility() * outlook.Utility();
  }
  const Outlook mean = sum * (1.0F / Dice::kFaces);
  return {mean, std::max(0.0F, squares / Dice::kFaces - mean.Utility() * mean.Utility()),
          outcomes.size()};
}

Outlook Lines::ExpectOfFavourite(const State& state, uint64_t seed) {
  const State seen = AsSeenBy(state, state.to_move());
  ActionList legal;
  ListLegalActions(game_, seen, legal);
  return Expect(seen, Favourite(seen, legal), seed).mean;
}

Outlook Lines::ExpectOfAnyDraw(State state, uint64_t seed) {
  const Outlook drawn = ExpectOfFavourite(state, seed);
  Task& choice = state.pending[state.depth - 1];
  if (choice.kind != TaskKind::kUnit && choice.kind != TaskKind::kDeployUnit) return drawn;
  choice.side = static_cast<uint8_t>(Other(choice.side));
  const float share = static_cast<float>(Count(state.waiting & AllOf(choice.side))) /
                      static_cast<float>(Count(state.waiting));
  return share == 0 ? drawn : drawn + (ExpectOfFavourite(state, seed) - drawn) * share;
}

Outlook Lines::Surprises(State state, Action action, int activations, uint64_t seed,
                         const Chooser& chooser) {
  Dice dice = Dice::Seeded(seed);
  Outlook sum;
  ActionList legal;
  for (int played = 0; played < activations; ++played) {
    Finish(state, action, dice, legal, chooser);
    if (state.is_over()) break;
    const Outlook before = Survey(state);
    action = chooser ? chooser(state, legal) : Favourite(state, legal);
    sum = sum + Expect(state, action, Combine(seed, played), chooser).mean - before;
  }
  return sum;
}

}  // namespace ortona
