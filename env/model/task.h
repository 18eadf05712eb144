// One piece of unfinished business: a choice that a player owes, or a part of
// the rules that must wait for a choice before it.
//
// Adding a kind takes its name here and its row in env/rules/handlers.cc.

#ifndef ORTONA_ENV_MODEL_TASK_H_
#define ORTONA_ENV_MODEL_TASK_H_

#include <cstdint>

#include "env/base/names.h"
#include "env/model/types.h"

namespace ortona {

enum class TaskKind : uint8_t {
  // Choices.
  kBegin,          // Starts the game. Its one action brings the first dice.
  kDeployUnit,     // Which unit to place.
  kDeploySpot,     // Where to place `unit`.
  kUnit,           // Which unit takes the die that was drawn.
  kOrder,          // Its order.
  kDestination,    // Where it moves to, or whom it assaults.
  kFacing,         // Its facing, one of the set `amount`.
  kTarget,         // The target of its volley number `amount`.
  kTrajectory,     // Direct or indirect fire at `target`, with `arms`.
  kAmbush,         // Whether `unit` shoots at `target` as it moves.
  kGoDown,         // Whether `unit` goes Down as `target` shoots at it with `arms`.
  kDefensiveFire,  // Whether `unit` shoots as `target` charges it.
  kCasualty,       // Which figure of `target` dies; `amount` such picks are left.
  kFriendlyFire,   // Which friend `unit` shoots at.
  kRegroup,        // Where `unit` regroups to, within `amount` inches.
  kKeepOrder,      // Whether `unit` stays Down or in Ambush.
  // The rest need no choice.
  kMove,       // `unit` goes on along its route; `amount` is the `Manner`.
  kOpenFire,   // `unit` attacks the next target that it has declared.
  kAttack,     // `unit` rolls `arms` against `target`.
  kAftermath,  // `target`, once `strength` strong, loses `amount` figures and tests.
  kFight,      // `unit` closes with `target`.
  kNextTurn,
};
constexpr auto NamesOf(TaskKind) {
  return Names("begin", "deploy_unit", "deploy_spot", "unit", "order", "destination", "facing",
               "target", "trajectory", "ambush", "go_down", "defensive_fire", "casualty",
               "friendly_fire", "regroup", "keep_order", "move", "open_fire", "attack", "aftermath",
               "fight", "next_turn");
}

inline constexpr int kNumChoices = Index(TaskKind::kMove);
constexpr bool IsChoice(TaskKind kind) { return Index(kind) < kNumChoices; }

struct Task {
  TaskKind kind = TaskKind::kBegin;
  uint8_t side = 0;  // Who chooses.
  UnitId unit = kNoUnit;
  UnitId target = kNoUnit;
  ArmSet arms = 0;
  uint8_t amount = 0;
  uint8_t strength = 0;

  bool operator==(const Task&) const = default;
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_TASK_H_
