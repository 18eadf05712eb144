// How two states of one game differ, for code that keeps something up to date with a game in play.

#ifndef ORTONA_ENV_MODEL_DIFFERENCES_H_
#define ORTONA_ENV_MODEL_DIFFERENCES_H_

#include <algorithm>
#include <array>
#include <span>

#include "env/model/game.h"
#include "env/model/state.h"

namespace ortona {

// Those of `units` whose `UnitState` differs in more than its counts of rolls.
UnitSet UnitsThatDiffer(const State& one, const State& other, UnitSet units);

// Those that are split in either state, and not over the same places.
UnitSet UnitsRearranged(const Game& game, const State& one, const State& other);

inline constexpr std::array kUnitSets = {&State::in_play, &State::on_table, &State::waiting,
                                         &State::split,   &State::exited,   &State::laid,
                                         &State::called,  &State::tested,   &State::wrecks};

// Those that differ in any of the above, or are in one of those sets in only one state.
inline UnitSet UnitsChanged(const Game& game, const State& one, const State& other) {
  UnitSet changed = UnitsThatDiffer(one, other, game.units());
  for (const auto set : kUnitSets) changed |= one.*set ^ other.*set;
  return (one.split | other.split) == 0 ? changed : changed | UnitsRearranged(game, one, other);
}

// Copies the sets, and all that those functions compare of `units`.
inline void CopyUnits(const Game& game, const State& from, UnitSet units, State& to) {
  for (const auto set : kUnitSets) to.*set = from.*set;
  for (const int id : Members(units)) to.units[id] = from.units[id];
  for (const int id : Members(units & from.split)) {
    const int first = game.FirstFigure(id);
    std::copy_n(&from.places[first], Count(game.unit(id).figures), &to.places[first]);
  }
}

inline bool HaveSameTokens(const State& one, const State& other) {
  const auto bytes = [](const State& state) { return std::as_bytes(state.placed_tokens()); };
  return std::ranges::equal(bytes(one), bytes(other));
}
inline void CopyTokens(const State& from, State& to) {
  std::ranges::copy(from.placed_tokens(), to.tokens.begin());
  to.num_tokens = from.num_tokens;
}

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_DIFFERENCES_H_
