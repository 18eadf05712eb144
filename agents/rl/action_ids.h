// Between a game's own action ids and those of a batch whose tables differ in size.

#ifndef ORTONA_AGENTS_RL_ACTION_IDS_H_
#define ORTONA_AGENTS_RL_ACTION_IDS_H_

#include <optional>

#include "env/board/lattice.h"
#include "env/model/action.h"

namespace ortona {

// A batch numbers spots on one lattice, with each table in its south-west corner, so that an id
// means one place in every game. Doorsteps, rooms and openings follow that lattice. Ids keep
// their order.
class ActionIds {
 public:
  // `padded` has at least the rows and the columns of `own`.
  ActionIds(const Lattice& own, const Lattice& padded)
      : columns_(own.columns),
        padded_columns_(padded.columns),
        spots_(own.rows * own.columns),
        padded_spots_(padded.rows * padded.columns) {}

  bool IsIdentity() const { return spots_ == padded_spots_; }

  int ToBatch(int action) const {
    const int spot = action - kFirstSpotAction;
    if (spot < 0) return action;
    if (spot >= spots_) return action + padded_spots_ - spots_;
    return kFirstSpotAction + spot / columns_ * padded_columns_ + spot % columns_;
  }

  // Nothing for a place beyond the table.
  std::optional<int> ToGame(int id) const {
    const int spot = id - kFirstSpotAction;
    if (spot < 0 || IsIdentity()) return id;
    if (spot >= padded_spots_) return id - padded_spots_ + spots_;
    const int column = spot % padded_columns_;
    const int own = spot / padded_columns_ * columns_ + column;
    if (column >= columns_ || own >= spots_) return std::nullopt;
    return kFirstSpotAction + own;
  }

 private:
  int columns_;
  int padded_columns_;
  int spots_;
  int padded_spots_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_RL_ACTION_IDS_H_
