// The one discrete action space.
//
// Ids are 64 words, then 64 units, then a board's spots, then its openings and
// wall points. Units are numbered from the chooser's side, its own first, as the rows of an
// observation are. Files store the symbolic form instead: see env/io/scenario/notation.h.

#ifndef ORTONA_ENV_MODEL_ACTION_H_
#define ORTONA_ENV_MODEL_ACTION_H_

#include <algorithm>
#include <cstdint>

#include "env/base/fixed_list.h"
#include "env/base/names.h"
#include "env/board/board.h"
#include "env/board/spot_set.h"
#include "env/model/types.h"
#include "env/model/vocabulary.h"

namespace ortona {

using Action = uint16_t;

inline constexpr int kFirstUnitAction = 64;  // The ids of words up to here are spare.
inline constexpr int kFirstSpotAction = kFirstUnitAction + kMaxUnits;
inline constexpr int kMaxActions = kFirstSpotAction + kMaxSpots + kMaxOpenings;

inline int FirstOpeningAction(const Board& board) { return kFirstSpotAction + board.num_spots(); }
inline int NumActions(const Board& board) {
  return FirstOpeningAction(board) + board.num_openings();
}

constexpr Action Say(Word word) { return static_cast<Action>(word); }
constexpr Action Say(Order order) { return static_cast<Action>(order); }
constexpr Action Say(Facing facing) {
  return static_cast<Action>(Index(Word::kNorth) + Index(facing));
}
constexpr Action Say(Role role) { return static_cast<Action>(Index(Word::kOfficer) + Index(role)); }
constexpr Action UnitAction(Side chooser, int unit) {
  return static_cast<Action>(kFirstUnitAction + (unit ^ (chooser * kMaxUnitsPerSide)));
}
constexpr Action SpotAction(int spot) { return static_cast<Action>(kFirstSpotAction + spot); }
inline Action OpeningAction(const Board& board, int opening) {
  return static_cast<Action>(FirstOpeningAction(board) + opening);
}

constexpr bool IsWord(Action action) { return action < kFirstUnitAction; }
constexpr bool IsUnit(Action action) { return !IsWord(action) && action < kFirstSpotAction; }
inline bool IsOpening(const Board& board, Action action) {
  return action >= FirstOpeningAction(board);
}
inline bool IsSpot(const Board& board, Action action) {
  return action >= kFirstSpotAction && !IsOpening(board, action);
}

constexpr Order ToOrder(Action action) { return static_cast<Order>(action); }
constexpr Facing ToFacing(Action action) {
  return static_cast<Facing>(action - Index(Word::kNorth));
}
constexpr Role ToRole(Action action) { return static_cast<Role>(action - Index(Word::kOfficer)); }
constexpr UnitId ToUnit(Side chooser, Action action) {
  return static_cast<UnitId>((action - kFirstUnitAction) ^ (chooser * kMaxUnitsPerSide));
}
constexpr SpotId ToSpot(Action action) { return static_cast<SpotId>(action - kFirstSpotAction); }
inline int ToOpening(const Board& board, Action action) {
  return action - FirstOpeningAction(board);
}

static_assert(Say(Order::kDown) == Say(Word::kDown));
static_assert(Say(Facing::kNorthWest) == Say(Word::kNorthWest));
static_assert(Say(Role::kSoldier) == Say(Word::kSoldier));

// Legal actions, in rising order.
using ActionList = FixedList<Action, kMaxActions>;

inline void ListSpots(const SpotSet& spots, ActionList& actions) {
  Action* end = actions.end();
  spots.ForEach([&](SpotId spot) { *end++ = SpotAction(spot); });
  actions.resize(static_cast<int>(end - actions.begin()));
}

inline bool Contains(const ActionList& actions, Action action) {
  if (actions.empty()) return false;
  // Unlike `std::binary_search`, this has no branch to guess.
  const Action* found = actions.begin();
  for (int size = actions.size(); size > 1; size -= size / 2)
    found += found[size / 2] <= action ? size / 2 : 0;
  return *found == action;
}

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_ACTION_H_
