// The columns that the network reads, beside those of an observation and a candidate's factors.
//
// None tells whose die has just been drawn. So a value is the mean over that draw, which
// spares the search from sampling it.
//
// "Mine" and "theirs" are from the side that the row belongs to. A weights file names its
// columns, so one may be added, but none may change its meaning.

#ifndef ORTONA_AGENTS_INFERENCE_COLUMNS_H_
#define ORTONA_AGENTS_INFERENCE_COLUMNS_H_

#include <array>

#include "env/base/names.h"
#include "env/observe/observation.h"

namespace ortona {

// Places and facings are left out, since they mean nothing on another table.
inline constexpr auto kObservedColumns = [] {
  using enum UnitFeature;
  return std::array{kInPlay,     kOnTable,     kStorey,      kOrderAmbush, kOrderDown,    kFigures,
                    kOfficers,   kNcos,        kLoaded,      kShots,       kImmobilised,  kRanging,
                    kIsInfantry, kIsGun,       kIsVehicle,   kIsSpotter,   kMorale,       kArmour,
                    kRange,      kPen,         kHasGrenades, kCapacity,    kBarrageReady, kDetached,
                    kAim,        kLostThisTurn};
}();

// What a unit is worth, can do and must fear.
enum class UnitColumn : uint8_t {
  kIsToAct,
  kIsChooser,  // These two are only for a choice that is not of an activation.
  kIsTarget,
  kIsAboard,
  kIsTeam,
  kIsSniper,
  kHasFlame,
  kLobs,
  kBlast,  // The hits of its largest shell.
  kSpeed,
  kPins,
  kDisobeys,
  kFrailty,   // One over its figures.
  kRoutNear,  // One over the pins that would rout it.
  kMelee,     // Its weight in an assault.
  kMaterial,
  kStake,
  kPinCost,
  kOpportunity,
  kBite,  // The share of an enemy's worth that its best shot takes.
  kTargets,
  kThreat,     // The worth of the fire that it can expect to draw,
  kThreatNow,  // from those still to act,
  kPeril,      // and as a share of its own.
  kFirers,
};

// Where a unit stands, or where a candidate would leave it.
enum class PlaceColumn : uint8_t {
  kCover,
  kShelter,
  kIndoors,
  kOverwatch,
  kIsLed,
  kNearEnemy,
  kFriendsNear,  // Their worth, the more the nearer.
  kEnemiesNear,
  kInTheirReach,  // The worth of enemies that an Advance would bring in range of it,
  kInItsReach,    // and the other way round.
  kCharges,       // Its odds against the weakest enemy that it could charge,
  kCharged,       // the odds of the strongest that could charge it,
  kChargedNow,    // and of those still to act.
  kToGoal,
  kClaim,
  kNearGoal,  // The goal is the nearest objective, or the zone to envelop.
  kAtGoal,
  kGoalInAMove,
  kGoalInTime,  // From -1 to 1, by the moves that it has to spare.
  kGoalInExtraTime,
  kExitInTime,
  kGoalIsMine,  // The chance that its side holds that objective in the end.
  kGoalIsTheirs,
  kFriendsAtGoal,
  kEnemiesAtGoal,
  kFriendsNearGoal,
  kEnemiesNearGoal,
};
constexpr auto NamesOf(PlaceColumn) {
  return Names("cover", "shelter", "indoors", "overwatch_here", "is_led", "near_enemy",
               "friends_near", "enemies_near", "in_their_reach", "in_its_reach", "charges",
               "charged", "charged_now", "to_goal", "claim", "near_goal", "at_goal",
               "goal_in_a_move", "goal_in_time", "goal_in_extra_time", "exit_in_time",
               "goal_is_mine", "goal_is_theirs", "friends_at_goal", "enemies_at_goal",
               "friends_near_goal", "enemies_near_goal");
}

// One side's hold on an objective. An objective's row has these for both sides.
enum class HoldColumn : uint8_t {
  kChance,
  kHolds,  // It has a unit there that could hold it.
  kUnits,
  kMelee,
  kPeril,     // That of the safest unit there.
  kArriving,  // The units that could still get there in this turn,
  kHoldersArriving,
  kInAMove,  // with a fresh order,
  kInTime,   // and by the end.
  kHoldersInTime,
  kNear,
  kMeleeNear,
};

enum class GlobalColumn : uint8_t {
  kAnswers,  // It has a choice that is not of an activation.
  kIsAttrition,
  kAttacksPoints,
  kDefendsPoints,
  kEnvelops,
  kIsEnveloped,
  kHasTokens,
  kHasPinsMorale,
  kTurnsLeft,
  kFuture,
  kNextTurn,
  kIsLastTurn,
  kIsExtraTurn,
  kMyDice,
  kTheirDice,
  kDiceShare,
  kPointsLead,  // In winning leads.
  kOutcomeNow,
  kStaticValue,
  kDeploys,  // The choice at hand, if it is not of an activation.
  kPicksTarget,
  kMayGoDown,
  kMayAmbush,
  kMayKeepOrder,
};

enum class PlanColumn : uint8_t { kScore, kIsSpecial, kDistance };

}  // namespace ortona

#endif  // ORTONA_AGENTS_INFERENCE_COLUMNS_H_
