// The rows and columns of spots that cover a table.

#ifndef ORTONA_ENV_BOARD_LATTICE_H_
#define ORTONA_ENV_BOARD_LATTICE_H_

#include <algorithm>

#include "env/board/geometry.h"

namespace ortona {

// The numbers from `first` up to, but not including, `end`. There may be none.
struct Run {
  int first;
  int end;
};

struct Lattice {
  // The rows from `south` to `north`, and the spots of one from `west` to `east`, ends included.
  Run Rows(Length south, Length north) const { return Between(south, north, rows); }
  Run Spots(int row, Length west, Length east) const {
    const Run run = Between(west, east, columns);
    return {row * columns + run.first, row * columns + run.end};
  }
  Length Y(int row) const { return row * spacing + spacing / 2; }

  Run Between(Length low, Length high, int count) const {
    const auto up_to = [&](Length limit) {
      return std::min(count, std::max(0, limit + spacing - spacing / 2) / spacing);
    };
    return {up_to(low - 1), up_to(high)};
  }

  Length spacing;
  int columns;
  int rows;
};

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_LATTICE_H_
