#include "env/analysis/reasons.h"

#include "env/rules/kernel/rulebook.h"

namespace ortona {

std::string WhyNot(const View& view, Action action) {
  const Task& task = view.state().choice();
  const Choice& choice = RowOf(task.kind);
  const bool is_taken = (choice.takes.units && IsUnit(action)) ||
                        (choice.takes.spots && IsSpot(view.board(), action)) ||
                        (choice.takes.openings && IsOpening(view.board(), action));
  if (choice.why_not != nullptr && (is_taken || IsWord(action)))
    return choice.why_not(view, task, action);
  return is_taken ? std::string(choice.refusal) : "";
}

}  // namespace ortona
