// The bounds of many things, to find at once those that a line may meet.

#ifndef ORTONA_ENV_BOARD_BOX_LIST_H_
#define ORTONA_ENV_BOARD_BOX_LIST_H_

#include <cstdint>
#include <vector>

#include "env/base/bits.h"
#include "env/board/geometry.h"

namespace ortona {

class BoxList {
 public:
  void push_back(const Box& box);

  // Whether `test(index)` holds for any box that `line` meets. They are tried in rising order.
  template <typename Test>
  bool AnyMet(const Segment& line, Test test) const {
    for (int first = 0; first < size_; first += 64) {
      for (const int index : Members(Met(line, first))) {
        if (test(first + index)) return true;
      }
    }
    return false;
  }
  // Of the 64 from `first` on.
  uint64_t Met(const Segment& line, int first = 0) const;

 private:
  int size_ = 0;
  std::vector<Length> west_, south_, east_, north_;  // In whole packs.
};

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_BOX_LIST_H_
