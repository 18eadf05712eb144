// Exploring on purpose. A value cannot learn what a house or an ambush is worth from games that
// have none. So in some games of self-play, a side has a whim for the first few turns.

#ifndef ORTONA_AGENTS_TRAINING_SELF_PLAY_WHIMS_H_
#define ORTONA_AGENTS_TRAINING_SELF_PLAY_WHIMS_H_

#include <array>
#include <optional>
#include <span>

#include "env/base/random.h"
#include "env/model/action.h"
#include "env/model/game.h"
#include "env/model/state.h"

namespace ortona {

enum class Whim : uint8_t { kHouses, kAmbush, kTransports, kSmoke, kReserves, kGoingDown };

class Whims {
 public:
  // Each side has one with this chance.
  Whims(const Game& game, float chance, Random& random);

  // The option with the highest logit among those that suit the chooser's whim, if it takes hold.
  std::optional<Action> Fancied(const State& state, const ActionList& legal,
                                std::span<const float> logits, Random& random) const;

 private:
  bool Suits(Whim whim, const State& state, Action action) const;

  const Game& game_;
  std::array<std::optional<Whim>, 2> whims_;
  std::array<int, 2> last_turns_{};
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_TRAINING_SELF_PLAY_WHIMS_H_
