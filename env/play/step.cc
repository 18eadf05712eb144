#include "env/play/step.h"

#include <utility>

#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/referee.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/orders/turn.h"

namespace ortona {
namespace {

Task Pop(State& state) { return std::exchange(state.pending[--state.depth], {}); }

void Apply(Referee& referee, Action action) {
  const Task task = Pop(referee.edit());
  if (referee.game().with_uses() != 0) CountUse(referee, task, action);
  RowOf(task.kind).apply(referee, task, action);
}

// Works through the stack until a player has a real choice, or the game ends.
void Play(Referee referee, Action action, ActionList& legal) {
  const State& state = referee.state();
  Apply(referee, action);
  for (legal.clear(); !state.is_over(); legal.clear()) {
    if (state.depth == 0) {
      DrawNextDie(referee);
    } else if (ConcernsTheLost(referee, state.choice())) {
      Pop(referee.edit());
    } else if (!IsChoice(state.choice().kind)) {
      const Task task = Pop(referee.edit());
      Rule::book().procedures[task.kind](referee, task);
    } else {
      RowOf(state.choice().kind).list(referee, state.choice(), legal);
      if (legal.size() > 1) return;
      if (legal.empty()) {
        Pop(referee.edit());
      } else {
        Apply(referee, legal[0]);
      }
    }
  }
}

bool HasEveryRoll(const Game& game, State copy, Action action, Dice& dice) {
  ActionList unused;
  return dice.Rehearse([&] { Play(Referee(game, copy, dice, nullptr), action, unused); });
}

}  // namespace

void ListLegalActions(const Game& game, const State& state, ActionList& legal) {
  legal.clear();
  if (!state.is_over()) RowOf(state.choice().kind).list(View(game, state), state.choice(), legal);
}

StepResult Step(const Game& game, State& state, Action action, Dice& dice, EventSink* sink) {
  ActionList legal;
  ListLegalActions(game, state, legal);
  return Step(game, state, action, dice, legal, sink);
}

StepResult Step(const Game& game, State& state, Action action, Dice& dice, ActionList& legal,
                EventSink* sink) {
  if (!Contains(legal, action)) return StepResult::kIllegal;
  if (!dice.seed() && !HasEveryRoll(game, state, action, dice)) {
    return dice.ran_out() ? StepResult::kNeedsRoll : StepResult::kImpossibleRoll;
  }
  Play(Referee(game, state, dice, sink), action, legal);
  return StepResult::kDone;
}

}  // namespace ortona
