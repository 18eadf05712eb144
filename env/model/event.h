// What the rules report as they are applied. Commentary, replays, statistics
// and the golden signature are all made from events.

#ifndef ORTONA_ENV_MODEL_EVENT_H_
#define ORTONA_ENV_MODEL_EVENT_H_

#include <array>
#include <cstdint>
#include <vector>

#include "env/base/names.h"
#include "env/model/modifier_breakdown.h"
#include "env/model/types.h"

namespace ortona {

// Each kind's `values` are listed beside it, and named in env/io/records/event_json.cc.
// A salvo's arm is -1 in an assault, and kMaxArmsPerUnit more for `Arm::after_moving`.
enum class EventKind : uint8_t {
  kRoll,           // purpose, outcomes, result
  kTurn,           // turn
  kDraw,           // side
  kDeploy,         // spot
  kOrder,          // order, reason
  kTest,           // purpose, needed, rolled, passed
  kFubar,          // blunder
  kMove,           // from, to, manner
  kFace,           // facing
  kAttack,         // range, cover, indirect, spot aimed at
  kSalvo,          // arm, dice, needed (0 for flames), hits
  kBlast,          // hits rolled, hits taken
  kBurst,          // spot, or -1 for a dud
  kPins,           // change, total
  kExceptional,    // role
  kCasualties,     // lost, left
  kPenetration,    // total, armour, pierced
  kVehicleDamage,  // damage
  kDestroyed,      // fate
  kAssault,        // spot
  kFight,          // attackers lost, defenders lost
  kRunDry,         //
  kCollapse,       // building
  kAblaze,         // building
  kScore,          // blue's points, red's
  kEnd,            // outcome for blue
  kBoard,          //
  kDismount,       //
  kEscape,         //
  kGroup,          // spot, figures: one for each place of a unit that has moved and is not in one
  kSpread,         //
  kRoomAssault,    // spot, who strikes first
  kBarricade,      // opening
  kBarricadeLost,  // opening
  kWallShot,       // opening
  kBreach,         // opening
  kMouseHole,      // opening
  kBackBlast,      // spot, lost
  kLaying,         // indirect
  kToken,          // x, y, kind
  kAdjust,         // from, to
  kGun,            // spot, kind of round, indirect
  kAim,            // direction roll, distance
  kDrift,          // x, y, kind, distance
  kClear,          // x, y, kind
  kBarrage,        // x, y, timing
  kImpact,         // x, y, radius
  kUnderFire,      //
  kFallBack,       //
  kBombard,        // feature, or kMaxFeatures plus building; level before; level after
  kBailOut,        // lost
  kVolley,         // dice, different faces
  kOfficerLost,    // officers lost in all
  kLossTest,       // needed, rolled, passed
};
constexpr auto NamesOf(EventKind) {
  return Names("roll", "turn", "draw", "deploy", "order", "test", "fubar", "move", "face", "attack",
               "salvo", "blast", "burst", "pins", "exceptional", "casualties", "penetration",
               "vehicle_damage", "destroyed", "assault", "fight", "run_dry", "collapse", "ablaze",
               "score", "end", "board", "dismount", "escape", "group", "spread", "room_assault",
               "barricade", "barricade_lost", "wall_shot", "breach", "mouse_hole", "back_blast",
               "laying", "token", "adjust", "gun", "aim", "drift", "clear", "barrage", "impact",
               "under_fire", "fall_back", "bombard", "bail_out", "volley", "officer_lost",
               "loss_test");
}

// Why a unit has an order.
enum class Reason : uint8_t {
  kGiven,
  kFailedTest,
  kReaction,
  kAmbush,
  kDefensiveFire,
  kDamage,
  kFubar,
  kKept,
  kFallBack,
  kHalted,
};
constexpr auto NamesOf(Reason) {
  return Names("given", "failed_test", "reaction", "ambush", "defensive_fire", "damage", "fubar",
               "kept", "fall_back", "halted");
}

enum class Blunder : uint8_t { kFriendlyFire, kPanic };
constexpr auto NamesOf(Blunder) { return Names("friendly_fire", "panic"); }

enum class Manner : uint8_t {
  kAdvance,
  kRun,
  kEnter,
  kReverse,
  kFlee,
  kHalt,
  kClose,
  kRegroup,
  kEvade,
  kBoard,
  kExit,
  kFallBack,
};
constexpr auto NamesOf(Manner) {
  return Names("advance", "run", "enter", "reverse", "flee", "halt", "close", "regroup", "evade",
               "board", "exit", "fall_back");
}

enum class VehicleDamage : uint8_t { kStunned, kImmobilised, kOnFire, kKnockedOut };
constexpr auto NamesOf(VehicleDamage) {
  return Names("stunned", "immobilised", "on_fire", "knocked_out");
}

enum class Fate : uint8_t {
  kKilled,
  kBroken,
  kRouted,
  kKnockedOut,
  kAbandoned,
  kOverwhelmed,
  kCrushed,
  kBuried,
  kWithdrawn,
  kExited,
};
constexpr auto NamesOf(Fate) {
  return Names("killed", "broken", "routed", "knocked_out", "abandoned", "overwhelmed", "crushed",
               "buried", "withdrawn", "exited");
}

// Who strikes first in the first round of an assault.
enum class Initiative : uint8_t { kAttackers, kBoth, kDefenders };
constexpr auto NamesOf(Initiative) { return Names("attackers", "both", "defenders"); }

enum class Timing : uint8_t { kAstray, kLate, kOnTime };
constexpr auto NamesOf(Timing) { return Names("astray", "late", "on_time"); }

struct Event {
  EventKind kind = EventKind::kRoll;
  UnitId unit = kNoUnit;    // Who acts, or to whom it happens.
  UnitId target = kNoUnit;  // The other party, if there is one.
  std::array<int, 4> values{};
  // These only explain a salvo or a test, so no signature takes them in.
  ModifierBreakdown breakdown;
  int to_damage = 0;  // 0 where hits are not rolled for in that way.

  bool operator==(const Event&) const = default;
};

class EventSink {
 public:
  virtual ~EventSink() = default;
  virtual void Report(const Event& event) = 0;
};

class EventLog final : public EventSink {
 public:
  void Report(const Event& event) override { events.push_back(event); }

  std::vector<Event> events;
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_EVENT_H_
