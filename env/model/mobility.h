// How a unit moves (rule 4).

#ifndef ORTONA_ENV_MODEL_MOBILITY_H_
#define ORTONA_ENV_MODEL_MOBILITY_H_

#include <cstdint>

#include "env/board/geometry.h"

namespace ortona {

// What rough ground or an obstacle does to it.
enum class Passage : uint8_t { kNo, kNoRun, kYes };

struct Mobility {
  Length advance = 0;
  Length run = 0;
  Passage rough = Passage::kNo;
  Passage obstacles = Passage::kNo;
  int road_factor = 1;
  int advance_turns = 0;
  int run_turns = 0;
  int reverse_percent = 0;  // Of an Advance.
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_MOBILITY_H_
