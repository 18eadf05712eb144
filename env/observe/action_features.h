// A row of features for each legal action, which means the same on any map.

#ifndef ORTONA_ENV_OBSERVE_ACTION_FEATURES_H_
#define ORTONA_ENV_OBSERVE_ACTION_FEATURES_H_

#include <span>

#include "env/base/names.h"
#include "env/model/action.h"
#include "env/model/game.h"
#include "env/model/state.h"

namespace ortona {

enum class ActionFeature : uint8_t {
  kIsWord,
  kIsUnit,
  kIsSpot,
  kIsEnemy,
  kX,
  kY,
  kStorey,
  kCover,
  kDistance,
  kToObjective,
  kSeenBy,
  kExpectedHits,
  kIsOpening,
  kIsWall,
};

// `out` has one row for each of `legal`.
void WriteActionFeatures(const Game& game, const State& state, const ActionList& legal,
                         std::span<float> out);

}  // namespace ortona

#endif  // ORTONA_ENV_OBSERVE_ACTION_FEATURES_H_
