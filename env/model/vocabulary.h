// The name of each task, event, roll and word. A rule adds its own here, and describes them in its
// own file (see env/rules/kernel/rulebook.h).
//
// Add each at the end of its list: signatures, dice and action ids depend on the numbers.

#ifndef ORTONA_ENV_MODEL_VOCABULARY_H_
#define ORTONA_ENV_MODEL_VOCABULARY_H_

#include <cstdint>

namespace ortona {

// A choice that a player owes, or a step of the rules that waits for one.
enum class TaskKind : uint8_t {
  kBegin,          // Starts the game. Its one action brings the first dice.
  kDeployUnit,     // Which unit to place.
  kDeploySpot,     // Where to place `unit`.
  kUnit,           // Which unit takes the die that was drawn.
  kOrder,          // Its order.
  kDestination,    // Where it moves to, whom it assaults or boards, or which wall it holes.
  kFacing,         // Its facing, one of the set `amount`.
  kTarget,         // The target of its weapon group number `amount`; `arms` may no longer fire.
  kTrajectory,     // Direct or indirect fire at `target`, with `arms`.
  kAmbush,         // Whether `unit` shoots at `target` as it moves.
  kGoDown,         // Whether `unit` goes Down as `target` shoots at it with `arms`.
  kDefensiveFire,  // Whether `unit` shoots as `target` charges it.
  kCasualty,       // Which figure of `target` dies; `amount` such picks are left.
  kFriendlyFire,   // Which friend `unit` shoots at.
  kRegroup,        // Where `unit` regroups to, within `amount` inches.
  kKeepOrder,      // Whether `unit` stays Down or in Ambush.
  kAimAt,          // Which room or doorstep of `target` the `arms` of `unit` shoot at.
  kEscape,         // Where the recce vehicle `unit` escapes to, as `target` shoots with `arms`.
  kBarricade,      // Which opening `unit` blocks next.
  kWall,           // Which wall `unit` shoots at with `arms`.
  kSmoke,          // Where `unit` lays smoke with `arms`.
  kBarrage,        // Where the observer `unit` calls his barrage.
  kStrayBarrage,   // Where the barrage that `unit` called falls instead.
  kLaying,         // Whether `unit` fires directly or indirectly in this turn.
  kPlaceToken,     // Where `unit` puts a blast token; `amount` are left.
  kAdjust,         // Which token `unit` adjusts; `amount` may yet be.
  kAdjustTo,       // Where it moves the token on `spot`.
  kGun,            // What the next gun of `arms` fires at; `amount` are left.
  kAim,            // How `unit` spends an aim token.
  kDrift,          // Which way the shell of `unit` drifts.
  kReact,          // What `unit` does about the shell that is coming.
  kFallBack,       // Where it falls back to.
  kMove,           // `unit` goes on along its route; `amount` is the `Manner`.
  kAfterMove,      // `unit` shoots, if it may; `amount` is 1 after a charge.
  kOpenFire,       // `unit` attacks the next target that it has declared.
  kAttack,         // `unit` rolls `arms` against `target`.
  kBackBlast,      // `unit` has fired a shaped charge from a room.
  kAftermath,      // `target`, once `strength` strong, loses `amount` figures and tests.
  kFight,          // `unit` closes with `target`.
  kUnload,         // Passengers get out of a transport that is lost.
  kLand,           // The shell that `unit` fired with `arms` comes down.
  kWarn,           // The next unit under it may react.
  kShell,          // The next unit under it is attacked. A barrage has no `arms`.
  kBarrages,       // The next barrage that is due is rolled for.
  kCommand,        // The command phase goes on, from unit number `amount` in order of priority.
  kNextTurn,
};

// What the rules report.
enum class EventKind : uint8_t {
  kRoll,
  kTurn,
  kDraw,
  kDeploy,
  kOrder,
  kTest,
  kFubar,
  kMove,
  kFace,
  kAttack,
  kSalvo,
  kBlast,
  kBurst,
  kPins,
  kExceptional,
  kCasualties,
  kPenetration,
  kVehicleDamage,
  kDestroyed,
  kAssault,
  kFight,
  kRunDry,
  kCollapse,
  kAblaze,
  kScore,
  kEnd,
  kBoard,
  kDismount,
  kEscape,
  kGroup,
  kSpread,
  kRoomAssault,
  kBarricade,
  kBarricadeLost,
  kWallShot,
  kBreach,
  kMouseHole,
  kBackBlast,
  kLaying,
  kToken,
  kAdjust,
  kGun,
  kAim,
  kDrift,
  kClear,
  kBarrage,
  kImpact,
  kUnderFire,
  kFallBack,
  kBombard,
  kBailOut,
  kVolley,
  kOfficerLost,
  kLossTest,
};

// What a die is rolled for.
enum class Purpose : uint8_t {
  // Stream::kTests.
  kOrderTest,
  kMoraleTest,
  kRally,
  kFubar,
  kLossTest,
  kOfficerLoss,
  // Stream::kHits.
  kHit,
  kBlastHits,
  kBurst,
  kFlameHits,
  kPins,
  // Stream::kDamage.
  kDamage,
  kExceptional,
  kSave,
  kPenetration,
  kVehicleDamage,
  kAssault,
  kVolley,
  kBackBlast,
  kBailOut,
  // Stream::kOther.
  kBag,
  kRegroup,
  kFuel,
  kIgnition,
  kExtraTurn,
  kSmoke,
  kDriftDirection,
  kDriftDistance,
  kBarrage,
  kBombard,
};

// The actions that name neither a unit nor a place.
enum class Word : uint8_t {
  kBegin,
  kFire,
  kAdvance,
  kRun,
  kAmbush,
  kRally,
  kDown,
  kNorth,
  kNorthEast,
  kEast,
  kSouthEast,
  kSouth,
  kSouthWest,
  kWest,
  kNorthWest,
  kNo,
  kYes,
  kOfficer,
  kNco,
  kGunner,
  kAntiTank,
  kSoldier,
  kHoldFire,
  kDirect,
  kIndirect,
  kSpread,
  kExit,
  kBreach,
  kShell,
  kSmoke,
  kGas,
  kBarrage,
  kAdjust,
  kFallBack,
  kAimLeft,
  kAimRight,
  kAimShorter,
  kAimLonger,
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_VOCABULARY_H_
