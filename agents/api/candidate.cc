#include "agents/api/candidate.h"

#include <algorithm>

namespace ortona {

std::optional<Action> Plan::Next(const Game& game, const State& state,
                                 const ActionList& legal) const {
  const Task& choice = state.choice();
  if (order == Order::kNone || state.activations != activation || choice.unit != unit)
    return std::nullopt;
  std::optional<Action> action;
  if (choice.kind == TaskKind::kOrder) action = Say(order);
  if (choice.kind == TaskKind::kDestination && state.units[unit].order == order)
    action = hole && state.move.hole < 0 ? hole : destination;
  if (choice.kind == TaskKind::kTarget && special) action = special;
  if (choice.kind == TaskKind::kTarget && target != kNoUnit &&
      choice.amount == MainVolley(game.unit(unit))) {
    action = UnitAction(choice.side, target);
  }
  return action && Contains(legal, *action) ? action : std::nullopt;
}

Plan::Packed Plan::Pack() const {
  const auto word = [](std::optional<Action> action) { return action ? uint64_t{*action} + 1 : 0; };
  return {uint64_t{first} << 48 | uint64_t{activation} << 32 | uint64_t{unit} << 16 |
              uint64_t{target} << 8 | static_cast<uint64_t>(order),
          word(hole) << 32 | word(destination) << 16 | word(special)};
}

Plan Plan::Unpack(const Packed& packed) {
  const auto action = [&](int shift) {
    const auto word = static_cast<Action>(packed[1] >> shift);
    return word == 0 ? std::nullopt : std::optional<Action>(word - 1);
  };
  return {.first = static_cast<Action>(packed[0] >> 48),
          .activation = static_cast<uint16_t>(packed[0] >> 32),
          .unit = static_cast<UnitId>(packed[0] >> 16),
          .order = static_cast<Order>(static_cast<uint8_t>(packed[0]) % kCount<Order>),
          .target = static_cast<UnitId>(packed[0] >> 8),
          .hole = action(32),
          .destination = action(16),
          .special = action(0)};
}

void KeepBest(std::vector<Candidate>& candidates, size_t first, size_t count) {
  const size_t end = std::min(candidates.size(), first + count);
  for (size_t i = first; i < end; ++i) {
    const auto place = candidates.begin() + static_cast<std::ptrdiff_t>(i);
    std::iter_swap(place, std::ranges::max_element(place, candidates.end(), {}, &Candidate::score));
  }
  candidates.resize(end);
}

}  // namespace ortona
