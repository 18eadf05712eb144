// All that the engine, the readers, the page and the agents know about a kind of task.

#ifndef ORTONA_ENV_RULES_KERNEL_TASKS_H_
#define ORTONA_ENV_RULES_KERNEL_TASKS_H_

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "env/model/action.h"
#include "env/model/task.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

// Which units a task names.
enum class Operands : uint8_t {
  kNone,
  kUnit,
  kUnitAndTarget,
  kUnitAndFirer,  // `target` shoots at `unit`, and any `arms` are the firer's.
};

// Which sorts of action can answer a choice, besides words.
struct Takes {
  bool units = false;
  bool spots = false;
  bool openings = false;
};

// What a button says, where the word alone would not be clear.
struct Label {
  Word word = Word::kBegin;
  std::string_view text;
};

// The answers that a player may give once for the whole game.
struct StandingAnswers {
  std::string_view title;
  std::optional<Word> always;
  std::optional<Word> never;
};

// Whether a task from a file names weapons that its rule can go on to use.
using WeaponCheck = bool (*)(const Unit& firer, const Task&);

// A task that a player decides.
struct Choice {
  TaskKind kind = TaskKind::kBegin;
  Operands operands = Operands::kUnit;
  Takes takes;
  // Appends the options, in rising order. With none the task is dropped, and with one it is taken.
  void (*list)(const View&, const Task&, ActionList&) = nullptr;
  // Carries out the task, which is already off the stack.
  void (*apply)(Referee&, const Task&, Action) = nullptr;

  // It may name {unit}, {other}, {order}, {amount}, {weapons} and {drift}.
  std::string_view question;
  std::array<Label, 2> labels;
  // Why a unit, spot or opening is not among the options: one sentence for all cases, or a
  // function, which is asked about words too.
  std::string_view refusal;
  std::string (*why_not)(const View&, const Task&, Action) = nullptr;
  // For an agent that does not know the choice. Where it is not an option, the first one serves.
  std::optional<Word> safe_answer;
  StandingAnswers standing;

  // Whether a game's rules and armies can bring this choice. Only then does an observation have a
  // column for it. The choices of the base layout (env/observe/layout.cc) need not say, nor need
  // those that only abilities offer.
  bool (*can_arise)(const Game&) = nullptr;
  WeaponCheck has_weapons = nullptr;
  bool can_be_offered = false;  // By an ability, as its `choice`.
  bool takes_orders = false;    // Its `amount` is a set of orders, which an ability lists.
  bool outlives_unit = false;   // Most tasks are dropped when their unit is lost.
};

// A task that needs no decision.
struct Procedure {
  TaskKind kind = TaskKind::kBegin;
  Operands operands = Operands::kUnit;
  void (*run)(Referee&, const Task&) = nullptr;
  WeaponCheck has_weapons = nullptr;
  bool outlives_unit = false;
};

// Appends the actions that name `units`, all of one side.
inline void ListUnits(Side chooser, UnitSet units, ActionList& options) {
  for (const int unit : Members(units)) options.push_back(UnitAction(chooser, unit));
}

inline void ListNoOrYes(const View&, const Task&, ActionList& options) {
  options.push_back(Say(Word::kNo));
  options.push_back(Say(Word::kYes));
}

template <void (*kRule)(Referee&, const Task&)>
void IfYes(Referee& referee, const Task& task, Action answer) {
  if (answer == Say(Word::kYes)) kRule(referee, task);
}

inline bool HasArms(const Unit&, const Task& task) { return task.arms != 0; }

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_KERNEL_TASKS_H_
