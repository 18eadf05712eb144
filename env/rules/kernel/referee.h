// What a rule works with while it changes a state: the dice, the stack of
// pending tasks, and the events that it reports.

#ifndef ORTONA_ENV_RULES_KERNEL_REFEREE_H_
#define ORTONA_ENV_RULES_KERNEL_REFEREE_H_

#include <cassert>

#include "env/model/dice.h"
#include "env/model/event.h"
#include "env/rules/kernel/view.h"

namespace ortona {

// A D6 score to reach. A 1 always fails.
struct Chance {
  int needed;
  bool reroll;

  bool IsMetBy(int roll) const { return roll > 1 && roll >= needed; }
};

class Referee : public View {
 public:
  Referee(const Game& game, State& state, Dice& dice, EventSink* sink)
      : View(game, state), edit_(state), dice_(dice), sink_(sink) {}

  State& edit() { return edit_; }
  UnitState& edit(int unit) { return edit_.units[unit]; }

  // Tasks run last in, first out.
  void Push(const Task& task) {
    assert(edit_.depth < kMaxPending);
    edit_.pending[edit_.depth++] = task;
  }
  // Pushes a task that concerns `unit`, and that its owner decides.
  void Push(TaskKind kind, int unit, int target = kNoUnit, int amount = 0, ArmSet arms = 0) {
    Push({.kind = kind,
          .side = static_cast<uint8_t>(SideOf(unit)),
          .unit = static_cast<UnitId>(unit),
          .target = static_cast<UnitId>(target),
          .arms = arms,
          .amount = static_cast<uint8_t>(amount)});
  }

  // `unit` is the one that rolls, or kNoUnit.
  int Die(Purpose purpose, int unit, int sides = 6) {
    return Throw({.purpose = purpose, .unit = static_cast<UnitId>(unit), .outcomes = sides});
  }
  int Sum(Purpose purpose, int unit, DiceSum sum) {
    int total = sum.plus;
    for (int die = 0; die < sum.dice; ++die) total += Die(purpose, unit, sum.sides);
    return total;
  }
  // The roll that stands, after any re-roll.
  int Attempt(Purpose purpose, int unit, Chance chance) {
    const int roll = Die(purpose, unit);
    return chance.reroll && !chance.IsMetBy(roll) ? Die(purpose, unit) : roll;
  }
  Side Draw(int blue, int red) {
    if (blue == 0 || red == 0) return blue == 0 ? 1 : 0;
    return Throw({.purpose = Purpose::kBag, .outcomes = 2, .bag = {blue, red}}) - 1;
  }

  template <typename... Values>
  void Report(EventKind kind, int unit, int target, Values... values) {
    if (sink_ == nullptr) [[likely]]
      return;
    sink_->Report({kind,
                   static_cast<UnitId>(unit),
                   static_cast<UnitId>(target),
                   {static_cast<int>(values)...}});
  }
  // For an event that takes work to make.
  template <typename Make>
  void Report(Make make) {
    if (sink_ != nullptr) [[unlikely]]
      sink_->Report(make());
  }

 private:
  int Throw(Roll roll) {
    RollCounts& counts = roll.unit == kNoUnit ? edit_.rolls : edit_.units[roll.unit].rolls;
    roll.turn = edit_.turn;
    roll.index = counts[Index(StreamOf(roll.purpose))]++;
    const int result = dice_.Throw(roll);
    Report(EventKind::kRoll, roll.unit, kNoUnit, roll.purpose, roll.outcomes, result);
    return result;
  }

  State& edit_;
  Dice& dice_;
  EventSink* sink_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_KERNEL_REFEREE_H_
