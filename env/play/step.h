// Playing a game, one decision at a time.
//
//   State state = NewState(game);
//   Dice dice = Dice::Seeded(7);
//   ActionList legal;
//   ListLegalActions(game, state, legal);
//   while (!state.is_over()) Step(game, state, Choose(state, legal), dice, legal);
//
// Nothing here allocates.

#ifndef ORTONA_ENV_PLAY_STEP_H_
#define ORTONA_ENV_PLAY_STEP_H_

#include <cstdint>

#include "env/model/action.h"
#include "env/model/dice.h"
#include "env/model/event.h"
#include "env/model/game.h"
#include "env/model/state.h"
#include "env/rules/missions/deployment.h"

namespace ortona {

// Unless it is kDone, the state and dice are as they were and nothing was reported.
enum class StepResult : uint8_t {
  kDone,
  kIllegal,
  kNeedsRoll,       // Given dice ran out: see `Dice::wanted`.
  kImpossibleRoll,  // The next given roll is no outcome of `Dice::wanted`.
};

// Replaces `legal` with the actions open now: two or more, but for the one that
// begins the game, and none once it is over.
void ListLegalActions(const Game& game, const State& state, ActionList& legal);

// Applies one decision, and rolls on to the next. A choice with only one
// option is made on the way.
StepResult Step(const Game& game, State& state, Action action, Dice& dice,
                EventSink* sink = nullptr);

// The same, and faster in a loop: `legal` holds the state's legal actions, both
// before and after.
StepResult Step(const Game& game, State& state, Action action, Dice& dice, ActionList& legal,
                EventSink* sink = nullptr);

}  // namespace ortona

#endif  // ORTONA_ENV_PLAY_STEP_H_
