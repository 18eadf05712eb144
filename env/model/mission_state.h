// What a mission keeps track of, beyond the statuses of units and the tokens on the table.

#ifndef ORTONA_ENV_MODEL_MISSION_STATE_H_
#define ORTONA_ENV_MODEL_MISSION_STATE_H_

#include <cstdint>

namespace ortona {

// It is part of `State`, so it has no padding and its size is a multiple of 8.
struct MissionState {
  uint64_t unused = 0;

  bool operator==(const MissionState&) const = default;
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_MISSION_STATE_H_
