// One piece of unfinished business: a choice that a player owes, or a part of
// the rules that must wait for a choice before it.

#ifndef ORTONA_ENV_MODEL_TASK_H_
#define ORTONA_ENV_MODEL_TASK_H_

#include <cstdint>

#include "env/base/names.h"
#include "env/board/board.h"
#include "env/model/types.h"
#include "env/model/vocabulary.h"

namespace ortona {

struct Task {
  TaskKind kind = TaskKind::kBegin;
  uint8_t side = 0;  // Who chooses.
  UnitId unit = kNoUnit;
  UnitId target = kNoUnit;
  ArmSet arms = 0;
  SpotId spot = 0;
  uint8_t amount = 0;
  uint8_t strength = 0;

  bool operator==(const Task&) const = default;
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_TASK_H_
