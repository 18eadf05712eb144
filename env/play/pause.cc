#include "env/play/pause.h"

namespace ortona {
namespace {

// Splits a step at the first roll that was not given.
class Onlooker final : public EventSink {
 public:
  Onlooker(const State& state, size_t given, Pause& pause)
      : state_(state), left_(given), pause_(pause) {}

  void Report(const Event& event) override {
    if (pause_.next) return;
    const bool is_roll = event.kind == EventKind::kRoll;
    if (pause_.together == 0 && (!is_roll || left_-- > 0)) return pause_.events.push_back(event);
    if (pause_.together == 0) pause_.state = state_;
    if (!is_roll) pause_.next = event;
    pause_.together += static_cast<int>(is_roll && event.unit == pause_.roll.unit &&
                                        event.values[0] == Index(pause_.roll.purpose));
  }

 private:
  const State& state_;
  size_t left_;
  Pause& pause_;
};

// Plays on with every missing die at its lowest face, or at its highest.
Pause Finished(const Game& game, State state, Action action, Dice dice, bool is_high) {
  Pause pause{.roll = dice.wanted().value_or(Roll{}), .together = 0};
  Onlooker onlooker(state, dice.Unused().size(), pause);
  while (Step(game, state, action, dice, &onlooker) == StepResult::kNeedsRoll)
    dice.Add(is_high ? dice.wanted().value_or(Roll{}).outcomes : 1);
  return pause;
}

}  // namespace

std::optional<Pause> PauseOf(const Game& game, const State& state, Action action,
                             const std::vector<int>& rolls) {
  Dice dice = Dice::Given(rolls);
  if (State copy = state; Step(game, copy, action, dice) != StepResult::kNeedsRoll)
    return std::nullopt;
  Pause pause = Finished(game, state, action, dice, false);
  if (pause.together != Finished(game, state, action, dice, true).together) pause.together = 1;
  return pause;
}

}  // namespace ortona
