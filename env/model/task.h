// One piece of unfinished business: a choice that a player owes, or a part of
// the rules that must wait for a choice before it.
//
// Adding a kind takes its name here and its row in env/rules/kernel/handlers.cc.

#ifndef ORTONA_ENV_MODEL_TASK_H_
#define ORTONA_ENV_MODEL_TASK_H_

#include <cstdint>

#include "env/base/names.h"
#include "env/board/board.h"
#include "env/model/types.h"

namespace ortona {

enum class TaskKind : uint8_t {
  // Choices.
  kBegin,          // Starts the game. Its one action brings the first dice.
  kDeployUnit,     // Which unit to place.
  kDeploySpot,     // Where to place `unit`.
  kUnit,           // Which unit takes the die that was drawn.
  kOrder,          // Its order.
  kDestination,    // Where it moves to, whom it assaults or boards, or which wall it holes.
  kFacing,         // Its facing, one of the set `amount`.
  kTarget,         // The target of its volley number `amount`; `arms` may no longer fire.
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
  // The rest need no choice.
  kMove,       // `unit` goes on along its route; `amount` is the `Manner`.
  kAfterMove,  // `unit` shoots, if it may; `amount` is 1 after a charge.
  kOpenFire,   // `unit` attacks the next target that it has declared.
  kAttack,     // `unit` rolls `arms` against `target`.
  kBackBlast,  // `unit` has fired a shaped charge from a room.
  kAftermath,  // `target`, once `strength` strong, loses `amount` figures and tests.
  kFight,      // `unit` closes with `target`.
  kUnload,     // Passengers get out of a transport that is lost.
  kLand,       // The shell that `unit` fired with `arms` comes down.
  kWarn,       // The next unit under it may react.
  kShell,      // The next unit under it is attacked. A barrage has no `arms`.
  kBarrages,   // The next barrage that is due is rolled for.
  kCommand,    // The command phase goes on, from unit number `amount` in order of priority.
  kNextTurn,
};
constexpr auto NamesOf(TaskKind) {
  return Names("begin", "deploy_unit", "deploy_spot", "unit", "order", "destination", "facing",
               "target", "trajectory", "ambush", "go_down", "defensive_fire", "casualty",
               "friendly_fire", "regroup", "keep_order", "aim_at", "escape", "barricade", "wall",
               "smoke", "barrage", "stray_barrage", "laying", "place_token", "adjust", "adjust_to",
               "gun", "aim", "drift", "react", "fall_back", "move", "after_move", "open_fire",
               "attack", "back_blast", "aftermath", "fight", "unload", "land", "warn", "shell",
               "barrages", "command", "next_turn");
}

inline constexpr int kNumChoices = Index(TaskKind::kMove);
constexpr bool IsChoice(TaskKind kind) { return Index(kind) < kNumChoices; }

struct Task {
  TaskKind kind = TaskKind::kBegin;
  uint8_t side = 0;  // Who chooses.
  UnitId unit = kNoUnit;
  UnitId target = kNoUnit;
  ArmSet arms = 0;
  SpotId spot = 0;
  uint8_t amount = 0;
  uint8_t strength = 0;

  bool operator==(const Task&) const = default;
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_TASK_H_
