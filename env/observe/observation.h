// A state as numbers, from the side of the player to move.
//
// One buffer holds a row for each unit (the mover's first, each side padded to
// the longer list), a row for each objective and building, each token that the
// game may need, each room, opening and piece of terrain, and a global vector.
// Places are in inches from the south-west corner over `kObservedLength`.

#ifndef ORTONA_ENV_OBSERVE_OBSERVATION_H_
#define ORTONA_ENV_OBSERVE_OBSERVATION_H_

#include <array>
#include <span>
#include <string>
#include <vector>

#include "env/base/names.h"
#include "env/model/game.h"
#include "env/model/state.h"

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

// How many rows each part of an observation has.
struct Shape {
  static Shape Of(const Game& game);

  // The least that holds both.
  Shape With(const Shape& other) const;
  bool operator==(const Shape&) const = default;

  int units_per_side = 0;
  int markers = 0;
  int tokens = 0;
  int rooms = 0;
  int openings = 0;
  int terrain = 0;
};

// One array of an observation, as it lies in the buffer.
struct Part {
  std::string name;
  int at;
  std::vector<int> dimensions;
};

// The objectives that each side holds.
using Holdings = std::array<ObjectiveSet, 2>;

// Observes the states of one game, which must outlive it. Threads may share it.
class Observer {
 public:
  // Rows of zeros make the observation up to `padding`.
  explicit Observer(const Game& game, const Shape& padding = {});

  const Game& game() const { return game_; }
  const Shape& shape() const { return shape_; }
  std::vector<Part> Parts() const;

  int unit_rows() const { return 2 * shape_.units_per_side; }
  int markers_at() const { return unit_rows() * kCount<UnitFeature>; }
  int tokens_at() const { return markers_at() + shape_.markers * kCount<MarkerFeature>; }
  int rooms_at() const { return tokens_at() + shape_.tokens * kCount<TokenFeature>; }
  int openings_at() const { return rooms_at() + shape_.rooms * kCount<RoomFeature>; }
  int terrain_at() const { return openings_at() + shape_.openings * kCount<OpeningFeature>; }
  int globals_at() const { return terrain_at() + shape_.terrain * kCount<TerrainFeature>; }
  int size() const { return globals_at() + kNumGlobalFeatures; }

  int RowOf(Side viewer, int unit) const {
    return (SideOf(unit) == viewer ? 0 : shape_.units_per_side) + unit % kMaxUnitsPerSide;
  }

  // `out` has `size()` values. Does not allocate. In a loop, a `IncrementalObserver` is faster.
  void Write(const State& state, Side viewer, std::span<float> out) const;
  void Write(const State& state, std::span<float> out) const { Write(state, state.to_move(), out); }

 private:
  friend class IncrementalObserver;

  void WriteBlankUnits(Side viewer, float* out);
  void WriteBlankTable(float* out) const;

  // Each of these adds to a part that is blank.
  void WriteUnit(const State& state, Side viewer, int id, float* out) const;
  void WriteTokens(const State& state, Side viewer, float* out) const;
  void WriteOccupants(const State& state, Side viewer, float* out) const;
  void WriteWorks(const TerrainChanges& terrain, float* out) const;
  // Returns the units whose rows it has marked, from kIsActor to kWasAsked.
  UnitSet WriteActivation(const State& state, Side viewer, float* out) const;
  void WriteHolders(const Holdings& held, Side viewer, float* out) const;
  void WriteScore(const State& state, const Holdings& held, Side viewer, float* out) const;

  const Game& game_;
  Shape shape_;
  // For each viewer, what holds before anything has happened.
  std::array<std::vector<float>, 2> blank_;
  // For each spot, the features from kX to kCover of a unit on it.
  std::vector<std::array<float, 4>> places_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_OBSERVE_OBSERVATION_H_
