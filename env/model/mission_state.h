// What a mission keeps track of, beyond the statuses of units and the tokens on the table.

#ifndef ORTONA_ENV_MODEL_MISSION_STATE_H_
#define ORTONA_ENV_MODEL_MISSION_STATE_H_

#include <array>
#include <cstdint>

#include "env/model/types.h"

namespace ortona {

// What a side can do once in a game.
enum class Feat : uint8_t {
  kMarker,   // It has carried the marker off.
  kBase,     // It has destroyed the enemy's base.
  kCapture,  // It has captured the enemy's commander.
};

// It is part of `State`, so it has no padding and its size is a multiple of 8.
struct MissionState {
  bool HasDone(Side side, Feat feat) const { return Has(feats[side], Index(feat)); }

  std::array<uint8_t, 2> feats{};      // By side, a set of them.
  std::array<uint8_t, 2> taken{};      // By side, the objectives that it was the last to hold.
  std::array<uint8_t, 2> last_edge{};  // By side, a set of the one `Facing` that it last came by.
  uint8_t removed = 0;                 // The objectives that the roll has left out of the game.
  uint8_t padding = 0;

  bool operator==(const MissionState&) const = default;
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_MISSION_STATE_H_
