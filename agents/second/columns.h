// What the second network reads. Everything is as the side of the unit concerned sees it, so the
// same layers judge both sides. No script's score or list is among it. A "gain" weighs damage by
// all that its target has at stake, as appraisal.h estimates that.
//
// Files name their columns, so one may be added anywhere. Lengths are over 48 inches, "near"
// columns fall from 1 to 0 with distance, and worth is in hundreds of points.

#ifndef ORTONA_AGENTS_SECOND_COLUMNS_H_
#define ORTONA_AGENTS_SECOND_COLUMNS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "agents/entities/columns.h"
#include "env/model/action.h"

namespace ortona {

// A unit on a spot: where it stands, or where an option would put it. Ways are as it would walk.
enum class SpotColumn : uint8_t {
  kAcross,  // From the table's middle line, to either hand.
  kForward,
  kNearEdge,
  kStorey,
  kIndoors,
  kCover,
  kHigh,
  kRough,
  kShelter,
  kOverwatch,
  kInSmoke,
  kToObjective,
  kNearObjective,
  kAtObjective,
  kAloneAtObjective,
  kFriendsAtObjective,
  kEnemiesAtObjective,
  kToFreeObjective,  // The nearest at which no friend stands.
  kNearFreeObjective,
  kFreeWithinRun,
  kFreeWithinAdvance,
  kTimeForObjective,  // From -1 if it is far too late to get there, to 1.
  kToErrand,          // The nearest other place that the mission sends it to,
  kNearErrand,
  kAtErrand,
  kTimeForErrand,
  kErrandSoon,
  kErrandWithinRun,
  kErrandWithinAdvance,
  kToLastErrand,  // and the furthest.
  kNearWard,      // Its side's base, hunted commander or marker.
  kToEnemy,
  kNearEnemy,
  kToFriend,
  kCrowding,
  kLed,
  kLeads,
  kSeenBy,
  kShot,  // The worth that its best shot can expect to destroy,
  kShotShare,
  kShotPins,
  kAllShots,
  kThreat,     // The share of it that all the enemy's shots can expect to destroy,
  kThreatNow,  // and those that may yet come in this turn.
  kThreatOfAmbush,
  kThreatOfPins,
  kLurking,   // The worth of enemies that have no shot, but are in range after an Advance.
  kChargers,  // The figures that are a Run away.
  kChargersNow,
  kUnderTheirTokens,
  kUnderOwnTokens,
  kClaim,      // What it adds to its side's expected victory points.
  kRaceLead,   // For the nearest objective: its side's chance of holding it, less the enemy's.
  kBestGain,   // Of its best shot,
  kDanger,     // of all the enemy's shots at it,
  kDangerNow,  // and of those that may yet come in this turn.
};

// These are followed by the place.
enum class PieceColumn : uint8_t {
  kIsUnit,
  kOnTable,
  kAboard,
  kPassengers,
  kWaiting,
  kOrderFire,
  kOrderAdvance,
  kOrderRun,
  kOrderAmbush,
  kOrderRally,
  kOrderDown,
  kPins,
  kIsPinned,
  kObeys,
  kFigures,
  kShareLeft,
  kWorth,
  kOfficers,
  kNcos,
  kGunners,
  kAntiTank,
  kSpent,
  kSplit,
  kImmobilised,
  kRanging,
  kAim,
  kUses,
  kLaidIndirect,
  kHasCalled,
  kLostThisTurn,
  kBarricades,
  kFacesForward,
  kStake,
  kPinCost,
};
inline constexpr int kUnitColumns = kCount<PieceColumn> + kCount<SpotColumn>;

// A token is a unit in play, or an objective as one side sees it. These follow a unit's columns.
enum class PrizeColumn : uint8_t {
  kIsObjective,
  kIsHeld,
  kIsHeldByThem,
  kWasTaken,
  kWasTakenByThem,
  kOwnFiguresAt,
  kTheirFiguresAt,
  kOwnNearest,
  kTheirNearest,
  kOwnComingNow,  // Units that could get there in this turn,
  kTheirComingNow,
  kOwnComingInTime,  // and before the game's end.
  kTheirComingInTime,
  kOwnChance,  // Of holding it in the end.
  kTheirChance,
  kObjectiveForward,
  kObjectiveAcross,
  kObjectiveCover,
};

// These come last in a token. A sally is a shot after an Advance, and "now" is in this turn.
enum class ThreatColumn : uint8_t {
  kSallyGain,
  kChargeGain,
  kBestAttack,  // Of any sort.
  kBestAttackNow,
  kSallyDanger,  // What sallies add to the enemy's shots at it.
  kSallyDangerNow,
  kChargeDanger,
  kChargeDangerNow,
  kFocus,  // The enemy's attacks at it, each by how likely it is to be chosen.
  kFocusNow,
  kHunts,        // The harm that it could do to the enemy's army, wherever each unit stood,
  kHunted,       // and that which it could suffer.
  kShellGain,    // Of the blast tokens and barrages that it has placed,
  kShellDanger,  // and of those of the enemy that lie near it.
  kIsYetToLay,   // In the command phase.
};
inline constexpr int kFirstThreatColumn = kUnitColumns + kCount<PrizeColumn>;
inline constexpr int kTokenWidth = kFirstThreatColumn + kCount<ThreatColumn>;

// Whom a token or an option hears from.
enum class Relation : uint8_t {
  kShoots,
  kIsShotBy,
  kFriend,     // Those near, and those that it carries, rides in or spots for.
  kEnemy,      // Those near, the more so if they are in sight.
  kObjective,  // For an objective, its side's units.
  kNamed,      // The unit that an option names. For an objective, the enemy's units.
};

enum class SideColumn : uint8_t {
  kIsDeployment,
  kIsEndOfTurn,
  kTurn,
  kTurnsLeft,
  kIsLastButOne,
  kIsLastTurn,
  kIsExtraTurn,
  kMayGoOn,
  kOwnDice,
  kTheirDice,
  kShareOfDice,
  kOwnPoints,
  kTheirPoints,
  kLead,
  kMargin,
  kOutcomeNow,
  kLateOutcome,
  kExpectedLead,  // By the race for the objectives.
  kLateLead,
  kOwnUnits,
  kTheirUnits,
  kOwnWorth,
  kTheirWorth,
  kMaterial,
  kOwnTokens,
  kTheirTokens,
  kOwnFeats,
  kTheirFeats,
  kOwnRace,  // How near it is to a feat.
  kTheirRace,
  kOwnSoonest,  // Of the units that have errands,
  kTheirSoonest,
  kOwnSoonestNow,  // and the same once each has taken the order that it may still have.
  kTheirSoonestNow,
  kOwnAtErrands,
  kTheirAtErrands,
  kWidth,
  kDepth,
  // Always 0 in self-play, and its weights start at 0. So only a specialist heeds it.
  kIsOwnSide,
};

// The choice at hand. These are followed by the actor's columns, and a one-hot of the choice.
enum class ChoiceColumn : uint8_t {
  kAmount,
  kIsOwnActivation,
  kRangeToOther,
  kShotAtOther,
  kShotByOther,
  kProgress,  // Of the move under way.
  kHasHoled,
  kHasFired,
  kIsSmokeRound,
  kIsGasRound,
  kNearImpact,
};
inline constexpr int kChoiceWidth = kCount<ChoiceColumn> + kUnitColumns + kChoiceColumns;

// These are followed by the place, and a one-hot of its word.
enum class OptionColumn : uint8_t {
  kIsWord,
  kIsFriend,
  kIsEnemy,
  kIsSpot,
  kIsDoor,
  kIsWindow,
  kIsStairs,
  kIsWall,
  kDistance,
  kForwardGain,  // In feet, from where the actor stands.
  kObjectiveGain,
  kFreeObjectiveGain,
  kErrandGain,
  kEnemyGain,
  kShotGain,
  kThreatGain,
  kChance,  // That it is carried out.
  kDamage,  // The worth that it can expect to destroy,
  kDamageShare,
  kGivesPins,
  kLosses,  // and to lose.
  kLossShare,
  kIsHarmless,
  kIsRangedOn,
  kFacesEnemy,
  kFacesAhead,
  kEnemiesUnder,  // The worth right by the point that it aims at,
  kEnemiesAbout,  // and the worth within a drift of it.
  kFriendsUnder,
  kFriendsAbout,
  kScreensTheirs,  // The shots that pass over that point.
  kScreensOwn,
  kGain,
  kClaimGain,
  kDangerGain,
  kEnemiesBeyond,  // The figures on the other side of an opening.
  // For a place: the dangers there. For a unit that is named: its own.
  kDrawnFire,  // The enemy's shots, less for those who have better targets.
  kDrawnFireNow,
  kLurkingDanger,  // From those that have no shot, if an Advance gave them one.
  kLurkingDangerNow,
  kOpenToCharge,
  kOpenToChargeNow,
  kNextCharge,  // What it could gain by a charge,
  kNextSally,   // or by a shot after an Advance.
  kShelling,    // The gain of a shell that is aimed there, or of the tokens that a unit has placed.
  // For an order to move: the best that any of its destinations gives.
  kBestShot,
  kLeastThreat,
  kBestExchange,
  kBestObjectiveGain,
  kBestCover,
  kReachesObjective,
  kReachesRoom,
  kBestErrandGain,
  kReachesErrand,
  kMayLeave,
};
inline constexpr int kOptionColumns = kCount<OptionColumn> + kCount<SpotColumn>;
inline constexpr int kOptionWidth = kOptionColumns + kFirstUnitAction;

// Kinds and settings are the profiles of a unit, and of the mission and the rules: see profile.h.
enum class Sheet : uint8_t { kTokens, kKinds, kSides, kSettings, kChoices, kOptions };

const std::vector<std::string>& ColumnNames(Sheet sheet);
inline int WidthOf(Sheet sheet) { return static_cast<int>(ColumnNames(sheet).size()); }

}  // namespace ortona

#endif  // ORTONA_AGENTS_SECOND_COLUMNS_H_
