// The features of an observation, in the order of their columns.

#ifndef ORTONA_ENV_OBSERVE_FEATURES_H_
#define ORTONA_ENV_OBSERVE_FEATURES_H_

#include <cstddef>

#include "env/base/names.h"
#include "env/board/geometry.h"

namespace ortona {

inline constexpr Length kObservedLength = Inches(48);
inline constexpr float kTenth = 0.1F;  // The scale of most counts.

constexpr float Scaled(Length length) {
  return static_cast<float>(length) * (1.0F / kObservedLength);
}

enum class UnitFeature : uint8_t {
  kInPlay,
  kOnTable,
  kWaiting,
  kX,
  kY,
  kStorey,
  kCover,
  kFacingX,
  kFacingY,
  kPins,
  kOrderFire,
  kOrderAdvance,
  kOrderRun,
  kOrderAmbush,
  kOrderRally,
  kOrderDown,
  kFigures,
  kOfficers,
  kNcos,
  kGunners,
  kAntiTank,
  kLoaded,
  kShots,
  kImmobilised,
  kRanging,
  kRangedOn,
  kIsActor,
  kIsTarget,
  kArmsAimedAt,
  kWasAsked,
  kIsMine,
  kIsInfantry,
  kIsGun,
  kIsVehicle,
  kIsSpotter,
  kMorale,
  kArmour,
  kRange,
  kPen,
  kPoints,
  kIsCavalry,
  kIsRecce,
  kHasRadio,
  kHasGrenades,
  kCapacity,
  kAboard,
  kDetached,
  kExited,
  kBarrageReady,
  kAim,
  kLaidIndirect,
  kCumbersome,
  kOfficersLost,
  kLostThisTurn,
  kTested,
};

enum class MarkerFeature : uint8_t {
  kIsObjective,
  kIsBuilding,
  kX,
  kY,
  kIsMine,
  kIsTheirs,
  kRuined,
  kBurning,
  kCover,
};

enum class TokenFeature : uint8_t {
  kIsBlast,
  kIsSmoke,
  kIsGas,
  kIsBarrage,
  kIsMine,
  kX,
  kY,
  kRadius,
  kMarked
};

// In the order of `Map::rooms`, and so of their actions.
enum class RoomFeature : uint8_t { kMyFigures, kTheirFigures, kFurniture };

// Likewise. A barricade is 1 on the side of the room that names the opening, and -1 on the other.
enum class OpeningFeature : uint8_t { kOpen, kBarricade };

// In the order of `Map::features`.
enum class TerrainFeature : uint8_t { kCover };

// For each row of the tokens, the kinds that `TokenFeature` has no column for.
enum class TokenKindFeature : uint8_t {
  kIsSmokeBarrage,
  kIsAirStrike,
  kIsCharge,
  kIsMarker,
  kIsBase
};

// In the order of `Map::features`. The row of any other piece, or of one that is gone, is zero.
enum class HazardFeature : uint8_t { kIsWire, kIsMines, kWest, kSouth, kEast, kNorth };

// These are followed by a one-hot of the choice to be made: see layout.h.
enum class GlobalFeature : uint8_t {
  kSide,
  kTurn,
  kTurnsLeft,
  kMyDice,
  kTheirDice,
  kIsAttrition,
  kMyPoints,
  kTheirPoints,
  kIsOver,
  kAmount,
  kArms,
  kIndirectArms,
  kWoundsPending,
  kStrengthBefore,
  kScorched,
  kIsCharge,
  kFromX,
  kFromY,
  kToX,
  kToY,
  kIsPointDefence,
  kIsEnvelopment,
  kIsAttacker,
  kDial,
  kActions,
  kIMaySetUp,
  kTheyMaySetUp,
  kHasHoled,
  kHasFired,
  kFocusX,
  kFocusY,
  kImpactRadius,
  kDriftDirection,
  kDriftDistance,
  kIsDirectShell,
  kIsCloud,
  kIsMyChoice,
};

// A row of a buffer, indexed by feature.
template <typename Feature>
class Row {
 public:
  explicit Row(float* values) : values_(values) {}
  Row(float* table, int row) : values_(table + static_cast<ptrdiff_t>(row) * kCount<Feature>) {}

  float& operator[](Feature feature) const { return values_[Index(feature)]; }
  template <typename Number>
  void Set(Feature feature, Number value, float scale = 1) const {
    values_[Index(feature)] = static_cast<float>(value) * scale;
  }

 private:
  float* values_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_OBSERVE_FEATURES_H_
