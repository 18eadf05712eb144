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
  kSnap,           // Which friend the officer `unit` orders as well; `amount` are left.
  kPlaceOrder,     // The order that is put beside `unit`, for it to carry out later.
  kNextOrder,      // Which unit carries out the order that was put beside it.
  kClosing,        // The turn closes, from unit number `amount` on.
  kExtraOrder,     // Which of the set of orders `amount` an ability gives `unit`.
  kLateFire,       // Whether `unit` tries to shoot from Ambush as the turn ends.
  kDeclareCharge,  // Whether the Run of `unit` is a charge.
  kFaceFear,       // Whether `unit` fires at the tank that it fears.
  kDismount,       // Whether `unit` leaves its horses or bicycles.
  kActed,          // `unit` has carried out its order, and an ability may offer it more.
  kRound,          // Whether `unit` loads HE or solid shot.
  kSplash,         // The next unit near `spot` is caught by the shells of `unit`.
  kStraySmoke,     // Where the smoke that `unit` aimed at `spot` lands instead.
  kSmokeBarrage,   // Where the observer `unit` calls for smoke.
  kMoveBarrage,    // Where the late barrage of `unit` is moved to.
  kAirStrike,      // Which enemy the observer `unit` calls an aircraft down on.
  kRetarget,       // Which other enemy his aircraft is to attack, since it is late.
  kStrayAircraft,  // Whom it attacks by mistake.
  kAirStrikes,     // The next air strike that is due is rolled for.
  kApproach,       // From which side the aircraft of `unit` comes in at `target`.
  kBomb,           // The next unit under a bomb or a charge is struck; `amount` is the `Bomb`.
  kLayCharge,      // Where `unit` lays its demolition charge.
  kDetonate,       // Whether `unit` sets off its demolition charge.
  kLoopholes,      // Which wall `unit` cuts loopholes in.
  kSetUp,          // The next unit, from number `amount` on, is told how it arrives.
  kArrival,        // Whether `unit` deploys, is in the first wave, is in reserve or outflanks.
  kFlank,          // By which side `unit` outflanks.
  kStartInAmbush,  // Whether the hidden `unit` starts the game in Ambush.
  kPlaceBase,      // Where the side puts its base.
  kBombardment,    // The next unit, from number `amount` on, is bombarded before the first turn.
  kLieInWait,      // The next hidden unit, from number `amount` on, is offered Ambush.
  kCutWire,        // Whether the engineers `unit` try to cut the wire beside them.
  kClearMines,     // Whether they try to clear the minefield.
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
  kSnap,
  kExtraOrder,
  kLateFire,
  kCharge,
  kSteadied,
  kCommissar,
  kNewLeader,
  kGreen,
  kOnFoot,
  kCoverSaves,
  kSplash,
  kTurretJam,
  kRam,
  kSmokeRound,
  kStraySmoke,
  kSmokeBarrage,
  kMoveBarrage,
  kAirStrike,
  kRetarget,
  kAircraft,
  kHoldFire,
  kFlak,
  kDrivenOff,
  kStrafing,
  kDetonation,
  kPartCollapse,
  kLoopholes,
  kProof,
  kArrival,
  kOutflank,
  kHide,
  kFound,
  kBombardment,
  kMarkerTaken,
  kMarkerDropped,
  kDemolition,
  kCapture,
  kObjectiveTaken,
  kObjectivesRolled,
  kMarkerCarriedOff,
  kUnderBombardment,
  kBasePlaced,
  kMines,
  kWireCut,
  kMinesCleared,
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
  kCoverSave,
  kLateFire,
  kNerve,
  kNewLeader,
  kGreen,
  kTurretJam,
  kRam,
  kAirStrike,
  kAircraft,
  kHoldFire,
  kFlak,
  kSetUp,
  kBombardment,
  kDemolition,
  kMines,
  kWire,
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
  kSolidShot,
  kAirStrike,
  kLayCharge,
  kSmokeBarrage,
  kDeploy,
  kFirstWave,
  kReserve,
  kOutflank,
  kLeft,
  kRight,
};

// Something that is so of a unit for a while. Stored states and positions list these by name.
enum class Status : uint8_t {
  kPromoted,  // These two pick the unit's form: see `Unit::forms`.
  kOnFoot,
  kOrderPlaced,
  kTestPassed,
  kCharging,
  kFacingFear,
  kTurnedInPlace,
  kBlooded,
  kLeaderLost,
  kLeaderReplaced,
  kJammedFront,  // In the order of `Quarter`.
  kJammedRight,
  kJammedRear,
  kJammedLeft,
  kHatchOpen,
  kLoadedHe,
  kLoadedSolidShot,
  kOnTarget,
  kSpotterDirects,
  kStrikeCalled,
  kSnapped,
  kChargeLaid,
  kWreck,
  kHidden,
  kInReserve,
  kFirstWave,
  kOutflanking,
  kLeftFlank,
  kCarriesMarker,
  kRightFlank,
  kHunted,
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_VOCABULARY_H_
