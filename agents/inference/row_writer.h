// Sums up one position, and writes the network's rows for its units and places.

#ifndef ORTONA_AGENTS_INFERENCE_ROW_WRITER_H_
#define ORTONA_AGENTS_INFERENCE_ROW_WRITER_H_

#include <array>

#include "agents/features/appraisal.h"
#include "agents/inference/columns.h"
#include "env/base/fixed_list.h"

namespace ortona {

// The rows that it writes to start as zeros.
class RowWriter {
 public:
  using Hold = EnumArray<HoldColumn, float>;

  explicit RowWriter(const Appraisal& appraisal);

  const Appraisal& appraisal() const { return appraisal_; }
  const Hold& HoldOn(int objective, Side side) const { return holds_[side][objective]; }

  void WriteUnit(const Piece& piece, Row<UnitColumn> row) const;
  // `moves_now` is whether it still has this turn's move.
  void WritePlace(const Piece& piece, SpotId spot, bool moves_now, Row<PlaceColumn> row) const;

 private:
  // The fire that a unit can expect to draw.
  struct Fire {
    float worth = 0;
    float worth_now = 0;
    float peril = 0;
    int firers = 0;
  };
  // A unit on the table, in inches.
  struct Presence {
    float x, y, material, melee, charge, reach, command;
    UnitId id;
    bool is_to_act;
  };

  float RunOf(const Piece& piece) const;
  float ReachOf(const Piece& piece) const;
  float WholeWorth(int unit) const;
  void WeighFire(int unit);
  void AddToHolds(const Piece& piece, SpotId spot);
  void WriteNeighbours(const Piece& piece, SpotId spot, Row<PlaceColumn> row) const;
  void WriteGoal(const Piece& piece, SpotId spot, bool moves_now, Row<PlaceColumn> row) const;

  const Appraisal& appraisal_;
  const View& view_;
  float turns_after_;
  std::array<Fire, kMaxUnits> fires_;
  std::array<FixedList<Presence, kMaxUnitsPerSide>, 2> presences_;
  std::array<std::array<Hold, kMaxObjectives>, 2> holds_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_INFERENCE_ROW_WRITER_H_
