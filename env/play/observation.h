// A state as numbers, from the side of the player to move.
//
// One buffer holds a row for each unit (the mover's first, each side padded to
// the longer list), a row for each objective and building, and a global vector.
// Places are in inches from the south-west corner over `kObservedLength`.

#ifndef ORTONA_ENV_PLAY_OBSERVATION_H_
#define ORTONA_ENV_PLAY_OBSERVATION_H_

#include <array>
#include <span>
#include <string>
#include <vector>

#include "env/base/names.h"
#include "env/model/game.h"
#include "env/model/state.h"

namespace ortona {

inline constexpr Length kObservedLength = Inches(48);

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
};
constexpr auto NamesOf(UnitFeature) {
  return Names("in_play", "on_table", "waiting", "x", "y", "storey", "cover", "facing_x",
               "facing_y", "pins", "order_fire", "order_advance", "order_run", "order_ambush",
               "order_rally", "order_down", "figures", "officers", "ncos", "gunners", "anti_tank",
               "loaded", "shots", "immobilised", "ranging", "ranged_on", "is_actor", "is_target",
               "arms_aimed_at", "was_asked", "is_mine", "is_infantry", "is_gun", "is_vehicle",
               "is_spotter", "morale", "armour", "range", "pen", "points");
}

enum class MarkerFeature : uint8_t {
  kIsObjective,
  kIsBuilding,
  kX,
  kY,
  kIsMine,
  kIsTheirs,
  kRuined,
  kBurning
};
constexpr auto NamesOf(MarkerFeature) {
  return Names("is_objective", "is_building", "x", "y", "is_mine", "is_theirs", "ruined",
               "burning");
}

// These are followed by a one-hot of the choice to be made.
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
};
constexpr auto NamesOf(GlobalFeature) {
  return Names("side", "turn", "turns_left", "my_dice", "their_dice", "is_attrition", "my_points",
               "their_points", "is_over", "amount", "arms", "indirect_arms", "wounds_pending",
               "strength_before", "scorched", "is_charge", "from_x", "from_y", "to_x", "to_y");
}
inline constexpr int kNumGlobalFeatures = kCount<GlobalFeature> + kNumChoices;
std::vector<std::string> GlobalFeatureNames();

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

// Observes the states of one game, which must outlive it. Threads may share it.
class Observer {
 public:
  explicit Observer(const Game& game);

  int unit_rows() const { return 2 * rows_per_side_; }
  int marker_rows() const { return marker_rows_; }
  int markers_at() const { return unit_rows() * kCount<UnitFeature>; }
  int globals_at() const { return markers_at() + marker_rows_ * kCount<MarkerFeature>; }
  int size() const { return globals_at() + kNumGlobalFeatures; }

  int RowOf(Side viewer, int unit) const {
    return (SideOf(unit) == viewer ? 0 : rows_per_side_) + unit % kMaxUnitsPerSide;
  }

  // `out` has `size()` values. Does not allocate.
  void Write(const State& state, std::span<float> out) const;

 private:
  void WriteUnits(const State& state, float* out) const;
  void WriteActivation(const State& state, float* out) const;
  void WriteScore(const State& state, float* out) const;

  const Game& game_;
  int rows_per_side_;
  int marker_rows_;
  UnitSet with_facing_ = 0;
  // For each viewer, what holds before anything has happened.
  std::array<std::vector<float>, 2> blank_;
  // For each spot, the features from kX to kCover of a unit on it.
  std::vector<std::array<float, 4>> places_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_PLAY_OBSERVATION_H_
