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
  kFire,
  kAdvance,
  kRun,
  kAmbush,
  kRally,
  kDown,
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
constexpr auto NamesOf(UnitFeature) {
  return Names("in_play", "on_table", "waiting", "x", "y", "storey", "cover", "facing_x",
               "facing_y", "pins", "order_fire", "order_advance", "order_run", "order_ambush",
               "order_rally", "order_down", "figures", "officers", "ncos", "gunners", "anti_tank",
               "loaded", "shots", "immobilised", "ranging", "ranged_on", "is_actor", "is_target",
               "arms_aimed_at", "was_asked", "is_mine", "is_infantry", "is_gun", "is_vehicle",
               "is_spotter", "morale", "armour", "range", "pen", "points", "is_cavalry", "is_recce",
               "has_radio", "has_grenades", "capacity", "aboard", "detached", "exited",
               "barrage_ready", "aim", "laid_indirect", "cumbersome", "officers_lost",
               "lost_this_turn", "tested");
}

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
constexpr auto NamesOf(MarkerFeature) {
  return Names("is_objective", "is_building", "x", "y", "is_mine", "is_theirs", "ruined", "burning",
               "cover");
}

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
constexpr auto NamesOf(TokenFeature) {
  return Names("is_blast", "is_smoke", "is_gas", "is_barrage", "is_mine", "x", "y", "radius",
               "marked");
}

// In the order of `Map::rooms`, and so of their actions.
enum class RoomFeature : uint8_t { kMyFigures, kTheirFigures, kFurniture };
constexpr auto NamesOf(RoomFeature) { return Names("my_figures", "their_figures", "furniture"); }

// Likewise. A barricade is 1 on the side of the room that names the opening, and -1 on the other.
enum class OpeningFeature : uint8_t { kOpen, kBarricade };
constexpr auto NamesOf(OpeningFeature) { return Names("open", "barricade"); }

// In the order of `Map::features`.
enum class TerrainFeature : uint8_t { kCover };
constexpr auto NamesOf(TerrainFeature) { return Names("cover"); }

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
constexpr auto NamesOf(GlobalFeature) {
  return Names("side", "turn", "turns_left", "my_dice", "their_dice", "is_attrition", "my_points",
               "their_points", "is_over", "amount", "arms", "indirect_arms", "wounds_pending",
               "strength_before", "scorched", "is_charge", "from_x", "from_y", "to_x", "to_y",
               "is_point_defence", "is_envelopment", "is_attacker", "dial", "actions",
               "i_may_set_up", "they_may_set_up", "has_holed", "has_fired", "focus_x", "focus_y",
               "impact_radius", "drift_direction", "drift_distance", "is_direct_shell", "is_cloud",
               "is_my_choice");
}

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
