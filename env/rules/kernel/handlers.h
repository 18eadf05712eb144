// Which rule deals with each kind of task.

#ifndef ORTONA_ENV_RULES_KERNEL_HANDLERS_H_
#define ORTONA_ENV_RULES_KERNEL_HANDLERS_H_

#include "env/model/action.h"
#include "env/model/task.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

struct Handler {
  // Appends the options of a choice, in rising order. With none, the task is
  // dropped. Null for a task that is no choice.
  void (*list)(const View&, const Task&, ActionList&) = nullptr;
  // Carries out the task, which is already off the stack, with the option chosen.
  void (*apply)(Referee&, const Task&, Action) = nullptr;
  // Most tasks are dropped when their unit is lost. A shell in the air is not.
  bool outlives_unit = false;
};

extern const EnumArray<TaskKind, Handler> kHandlers;

inline bool ConcernsTheLost(const View& view, const Task& task) {
  return (task.unit != kNoUnit && !view.IsInPlay(task.unit) &&
          !kHandlers[task.kind].outlives_unit) ||
         (task.target != kNoUnit && !view.IsInPlay(task.target));
}

// Appends the actions that name `units`, all of one side.
inline void ListUnits(Side chooser, UnitSet units, ActionList& options) {
  for (const int unit : Members(units)) options.push_back(UnitAction(chooser, unit));
}

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_KERNEL_HANDLERS_H_
