// The columns of the entities that change in play. Those that do not are in profiles.h.
//
// Every game has the same columns, so that one network can play them all. None may move or change
// its meaning. A later rule takes one of the spare columns, which are zero until then.

#ifndef ORTONA_AGENTS_ENTITIES_COLUMNS_H_
#define ORTONA_AGENTS_ENTITIES_COLUMNS_H_

#include <cstdint>

#include "env/base/names.h"
#include "env/board/map.h"
#include "env/model/state.h"

namespace ortona {

// The widths of the blocks that have a column for each value of an enum.
inline constexpr int kChoiceColumns = 96;
inline constexpr int kStatusColumns = 32;
inline constexpr int kTerrainColumns = 18;
inline constexpr int kTokenColumns = 12;
static_assert(kCount<TaskKind> <= kChoiceColumns && kCount<Status> <= kStatusColumns &&
              kCount<Terrain> <= kTerrainColumns && kCount<TokenKind> <= kTokenColumns);

// Where a unit stands, or where an action points. Friends and enemies are those of the unit.
enum class SiteColumn : uint8_t {
  kX,
  kY,
  kStorey,
  kIndoors,
  kCover,
  kHigh,
  kRough,
  kToObjective,  // The nearest, in a mission that scores them.
  kNearObjective,
  kAtObjective,
  kFriendsAtObjective,
  kEnemiesAtObjective,
  kToFreeObjective,  // The nearest at which no friend stands.
  kToEnemyZone,
  kInEnemyZone,
  kToEnemy,
  kToFriend,
  kSeenBy,
  kShot,  // The worth that its best shot can expect to destroy.
  kShotPins,
  kThreat,     // The share of it that every enemy's shot together can expect to destroy,
  kThreatNow,  // and that of those still to act.
};

// These are followed by the site, the statuses and the profile.
enum class ConditionColumn : uint8_t {
  kIsMine,
  kInPlay,
  kOnTable,
  kWaiting,
  kExited,
  kIsWreck,
  kFacingX,
  kFacingY,
  kRadius,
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
  kAssaultArmed,
  kUnarmed,
  kWorth,
  kImmobilised,
  kRanging,
  kAim,
  kOfficersLost,
  kLostThisTurn,
  kUses,
  kLaidIndirect,
  kHasCalled,
  kTested,
  kIsActor,
  kIsTarget,
  kIsActive,
  kIsMoving,
  kWasAsked,
  kIsUnderShell,
  kArmsAimedAt,
};

enum class PairColumn : uint8_t { kRange, kSees, kCover, kLoss, kPins };

enum class GroupColumn : uint8_t { kX, kY, kStorey, kFigures, kLeaders, kGunners, kAntiTank };

// These are followed by the weapon's profile.
enum class FiringColumn : uint8_t { kIsChoosing, kIsDeclared, kIsIndirect };

// These are followed by a one-hot of its kind.
enum class TerrainColumn : uint8_t { kX, kY, kWidth, kDepth, kLineWidth, kCover, kIsGone };

enum class OutlineColumn : uint8_t { kFromX, kFromY, kToX, kToY };

enum class ZoneColumn : uint8_t { kX, kY, kWidth, kDepth, kEdgeX, kEdgeY, kLastEdgeX, kLastEdgeY };

enum class BuildingColumn : uint8_t {
  kX,
  kY,
  kWidth,
  kDepth,
  kStoreys,
  kCover,
  kRuined,
  kBurning,
  kBreached,
  kTimber,
  kStone,
  kConcrete,
};

enum class RoomColumn : uint8_t {
  kX,
  kY,
  kWidth,
  kDepth,
  kStorey,
  kFurniture,
  kMyFigures,
  kTheirFigures,
};

enum class OpeningColumn : uint8_t {
  kX,
  kY,
  kOutwardX,
  kOutwardY,
  kOpen,
  kBarricade,  // 1 on the side of its room, and -1 on the other.
  kLoopholes,
  kIsBeingHoled,
  kDoor,
  kWindow,
  kStairs,
  kLadder,
  kWall,
};

enum class ObjectiveColumn : uint8_t {
  kX,
  kY,
  kScores,
  kIsMine,
  kIsTheirs,
  kWasMine,
  kWasTheirs,
  kMyUnits,
  kTheirUnits,
  kToMine,
  kToTheirs,
};

// These are followed by a one-hot of its kind.
enum class TokenColumn : uint8_t { kX, kY, kRadius, kIsMine, kMarked };

enum class TaskColumn : uint8_t { kIsMine, kAmount, kStrength, kArms, kX, kY };

// These are followed by a one-hot of the choice at hand.
enum class MomentColumn : uint8_t {
  kSide,
  kIsMyChoice,
  kIsOver,
  kOutcome,
  kIsDeployment,
  kIsEndOfTurn,
  kTurn,
  kTurnsLeft,
  kIsLastTurn,
  kMyDice,
  kTheirDice,
  kMyPoints,
  kTheirPoints,
  kOutcomeNow,
  kWidth,
  kDepth,
  kSpacing,
  kNorthX,
  kNorthY,
  kIHaveActed,
  kTheyHaveActed,
  kIMaySetUp,
  kTheyMaySetUp,
  kDial,
  kActions,
  kMyMarker,
  kMyBase,
  kMyCapture,
  kTheirMarker,
  kTheirBase,
  kTheirCapture,
  kFromX,
  kFromY,
  kToX,
  kToY,
  kProgress,
  kHalted,
  kStopped,
  kAimX,
  kAimY,
  kHasFired,
  kScorched,
  kBusy,
  kExposed,
  kNearest,
  kBackBlasts,
  kFiresSmoke,
  kFiresGas,
  kImpactX,
  kImpactY,
  kImpactRadius,
  kDriftDirection,
  kDriftDistance,
  kIsDirectShell,
};

// These are followed by the site.
enum class ActionColumn : uint8_t {
  kIsWord,
  kIsUnit,
  kIsSpot,
  kIsOpening,
  kIsEnemy,
  kIsWall,
  kFire,
  kAdvance,
  kRun,
  kAmbush,
  kRally,
  kDown,
  kYes,
  kNo,
  kDirectionX,  // From the actor, or of a facing.
  kDirectionY,
  kDistance,
  kFacesEnemy,
  kObjectiveGain,  // In feet, from where the actor stands.
  kFreeObjectiveGain,
  kZoneGain,
  kEnemyGain,
  kObeys,
  kDamage,  // The worth that it can expect to destroy,
  kPins,
  kLosses,  // and to lose.
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_ENTITIES_COLUMNS_H_
