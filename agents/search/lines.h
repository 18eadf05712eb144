// What an action can expect: it is played, the guide's favourites finish the activation for both
// sides, and the guide values what comes of that. The dice are stratified.

#ifndef ORTONA_AGENTS_SEARCH_LINES_H_
#define ORTONA_AGENTS_SEARCH_LINES_H_

#include <cstdint>
#include <functional>
#include <unordered_map>
#include <vector>

#include "agents/api/guide.h"
#include "env/model/dice.h"

namespace ortona {

// Tells one activation from the next. In the command phase each gun's laying counts as one.
int BeatOf(const State& state);

// The same for states that differ only in how many dice have been rolled.
uint64_t KeyOf(State state);

struct Expectation {
  Outlook mean;
  float spread = 0;  // The variance of the outcomes' utilities.
  int outcomes = 1;  // How many different states it came to. That is most of its work.
};

// Makes the choices of a line in place of the guide's favourites. It must survey nothing.
using Chooser = std::function<Action(const State& state, const ActionList& legal)>;

// It remembers values and favourites, since most lines meet states that others have.
class Lines {
 public:
  Lines(const Game& game, Guide& guide) : game_(game), guide_(guide) {}

  const Game& game() const { return game_; }
  Guide& guide() const { return guide_; }
  // The questions that it has put to the guide, and the expectations that it has worked out.
  int64_t work() const { return work_; }

  // As the guide's own. Favourites are by this survey from now on.
  Outlook Survey(const State& state);
  void Score(const State& state, const ActionList& legal, std::vector<float>& logits);
  Action Favourite(const State& state, const ActionList& legal);

  // Over six sets of dice. Actions that are given one `seed` share their luck.
  Expectation Expect(const State& state, Action action, uint64_t seed, const Chooser& chooser = {});

  // What an activation that is beginning can expect from the guide's favourites. Where a die has
  // just been drawn, that is the mean over whose it might have been, as the guide's value is.
  // Each side sees only what it may.
  Outlook ExpectOfAnyDraw(State state, uint64_t seed);
  // The same for the die that was drawn.
  Outlook ExpectOfFavourite(const State& state, uint64_t seed);

  // Plays on for so many activations more, and sums how far each can expect to do better or worse
  // than the value before it said. That leaves their luck out. It surveys other states.
  Outlook Surprises(State state, Action action, int activations, uint64_t seed,
                    const Chooser& chooser);

 private:
  // Leaves in `legal` the actions of the state that it comes to.
  void Finish(State& state, Action action, Dice& dice, ActionList& legal, const Chooser& chooser);
  Outlook ValueOf(const State& state, uint64_t key);

  const Game& game_;
  Guide& guide_;
  int64_t work_ = 0;
  std::vector<float> logits_;
  std::unordered_map<uint64_t, Action> favourites_;
  std::unordered_map<uint64_t, Outlook> values_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SEARCH_LINES_H_
