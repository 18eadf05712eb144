// What an action can expect: it is played, the guide's favourites finish the activation for both
// sides, and the guide values what comes of that. The dice are stratified.

#ifndef ORTONA_AGENTS_SEARCH_LINES_H_
#define ORTONA_AGENTS_SEARCH_LINES_H_

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "agents/api/guide.h"
#include "env/model/dice.h"

namespace ortona {

// Tells one activation from the next. In the command phase each gun's laying counts as one.
int BeatOf(const State& state);

// It remembers values and favourites, since most lines meet states that others have.
class Lines {
 public:
  Lines(const Game& game, Guide& guide) : game_(game), guide_(guide) {}

  // As the guide's own. Favourites are by this survey from now on.
  Outlook Survey(const State& state);
  void Score(const State& state, const ActionList& legal, std::vector<float>& logits);
  Action Favourite(const State& state, const ActionList& legal);

  // The mean over six sets of dice. Actions that are given one `seed` share their luck.
  Outlook Expect(const State& state, Action action, uint64_t seed);
  // How many different states the last `Expect` came to. That is most of its work.
  int outcomes() const { return outcomes_.size(); }

  // Plays on for so many activations more, and sums how far each can expect to do better or worse
  // than the value before it said. That leaves their luck out. It surveys other states.
  Outlook Surprises(State state, Action action, int activations, uint64_t seed);

 private:
  void Finish(State& state, Action action, Dice& dice);
  Outlook ValueOf(const State& state);

  const Game& game_;
  Guide& guide_;
  ActionList legal_;
  FixedList<uint64_t, Dice::kFaces> outcomes_;
  std::vector<float> logits_;
  std::unordered_map<uint64_t, Action> favourites_;
  std::unordered_map<uint64_t, Outlook> values_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SEARCH_LINES_H_
