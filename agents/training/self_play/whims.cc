#include "agents/training/self_play/whims.h"

#include <algorithm>

namespace ortona {

constexpr int kMostTurnsOfAWhim = 5;

Whims::Whims(const Game& game, float chance, Random& random) : game_(game) {
  for (const Side side : {0, 1}) {
    if (random.Fraction() >= chance) continue;
    // Houses come up three times as often as any other.
    whims_[side] = static_cast<Whim>(std::max(0, random.Below(kCount<Whim> + 2) - 2));
    last_turns_[side] = random.Below(kMostTurnsOfAWhim);
  }
}

std::optional<Action> Whims::Fancied(const State& state, const ActionList& legal,
                                     std::span<const float> logits, Random& random) const {
  const std::optional<Whim> whim = whims_[state.to_move()];
  if (!whim || state.turn > last_turns_[state.to_move()]) return std::nullopt;
  const bool takes_the_order = *whim == Whim::kAmbush || *whim == Whim::kGoingDown;
  if (random.Fraction() > (takes_the_order ? 0.25F : 0.6F)) return std::nullopt;
  std::optional<int> best;
  for (int index = 0; index < legal.size(); ++index) {
    if (Suits(*whim, state, legal[index]) && (!best || logits[index] > logits[*best])) best = index;
  }
  return best ? std::optional(legal[*best]) : std::nullopt;
}

bool Whims::Suits(Whim whim, const State& state, Action action) const {
  const Board& board = game_.board();
  switch (whim) {
    case Whim::kHouses:
      return IsOpening(board, action) || action == Say(Word::kBreach) ||
             (IsSpot(board, action) && board.IsRoom(ToSpot(action)));
    case Whim::kAmbush:
      return action == Say(Word::kAmbush);
    case Whim::kTransports:
      return state.choice().kind == TaskKind::kDestination && IsUnit(action) &&
             SideOf(ToUnit(state.to_move(), action)) == state.to_move();
    case Whim::kSmoke:
      return action == Say(Word::kSmoke) || action == Say(Word::kSmokeBarrage);
    case Whim::kReserves:
      return action == Say(Word::kReserve) || action == Say(Word::kOutflank);
    case Whim::kGoingDown:
      break;
  }
  return action == Say(Word::kDown) ||
         (state.choice().kind == TaskKind::kGoDown && action == Say(Word::kYes));
}

}  // namespace ortona
