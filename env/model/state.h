// Everything about a battle that changes.
//
// A `State` is plain bytes: copy it with `=`, compare it with `==`. It means
// something only beside the `Game` that it came from. It holds no random
// generator, so whoever is given one cannot see coming dice.

#ifndef ORTONA_ENV_MODEL_STATE_H_
#define ORTONA_ENV_MODEL_STATE_H_

#include <array>
#include <cstdint>
#include <span>
#include <type_traits>

#include "env/board/board.h"
#include "env/board/map.h"
#include "env/model/mission_state.h"
#include "env/model/task.h"
#include "env/model/types.h"

namespace ortona {

// Rolls are counted apart by stream, so that an extra test in one line of play
// does not shift the dice of the shooting that follows it.
enum class Stream : uint8_t { kTests, kHits, kDamage, kOther };
using RollCounts = std::array<uint16_t, kCount<Stream>>;

using StatusSet = uint32_t;
static_assert(kCount<Status> <= 32);

struct UnitState {
  bool Is(Status status) const { return Has(statuses, Index(status)); }
  void Set(Status status, bool holds = true) {
    holds ? Insert(statuses, Index(status)) : Erase(statuses, Index(status));
  }
  FigureSet figures = 0;  // Alive. None once the unit is lost, however it was.
  FigureSet spent = 0;    // Whose one-shot weapon is gone, or flamethrower dry.
  RollCounts rolls{};     // Made this turn.
  // Where its leading figures are. A valid id even while it is off the table.
  SpotId spot = 0;
  Facing facing = Facing::kNorth;
  Order order = Order::kNone;
  uint8_t pins = 0;
  bool immobilised = false;
  UnitId ranged_on = kNoUnit;  // The target of its last indirect shot (6.2),
  uint8_t ranging = 0;         // and the score that the next one needs.
  UnitId carrier = kNoUnit;    // The transport that it rides in (4.2).
  uint8_t aim = 0;             // Aim tokens (10.4).
  uint8_t officers_lost = 0;   // Under sixths (11.1).
  uint8_t lost_this_turn = 0;  // Under tenths (11.2).
  StatusSet statuses = 0;

  bool operator==(const UnitState&) const = default;
};

inline constexpr int kMaxRouteSteps = 29;

// Why a move has ended short.
enum class Check : uint8_t { kNone, kHalted, kStopped };  // A halted unit may still shoot.

// The move under way.
struct Move {
  UnitSet asked = 0;  // Ambushers that have had their chance.
  // For each spot of `route`, the figures that pass it.
  std::array<FigureSet, kMaxRouteSteps> passers{};
  SpotId from = 0;
  SpotId to = 0;
  int16_t hole = -1;  // The mouse-hole that it goes through.
  // The spots passed, kept only while someone lies in ambush.
  std::array<SpotId, kMaxRouteSteps> route{};
  // Where each figure is bound: 0 for `to`, else 1 more than its own spot.
  std::array<SpotId, kMaxFiguresPerUnit> ends{};
  uint8_t steps = 0;
  uint8_t step = 0;       // How far the mover has got.
  UnitId unit = kNoUnit;  // None once it has arrived.
  Check check = Check::kNone;

  bool operator==(const Move&) const = default;
};

enum class TokenKind : uint8_t {
  kNone,
  kBlast,
  kSmoke,
  kGas,
  kBarrage,
  kSmokeBarrage,
  kAirStrike,
  kCharge,
  kMarker,
  kBase
};

// A point that is small enough to store.
struct Mark {
  static Mark At(Point point) {
    return {static_cast<int16_t>(point.x), static_cast<int16_t>(point.y)};
  }
  Point point() const { return {x, y}; }

  int16_t x = 0;
  int16_t y = 0;

  bool operator==(const Mark&) const = default;
};

// A blast token, a cloud, a charge, or what an observer has called.
struct Token {
  Mark at;
  TokenKind kind = TokenKind::kNone;
  UnitId unit = 0;     // Who placed it.
  uint8_t across = 0;  // In inches.
  // A blast token that the active unit has adjusted, or a call that is due.
  bool is_marked = false;
  UnitId target = kNoUnit;  // Of an air strike.
  uint8_t padding = 0;

  Length radius() const { return Inches(across) / 2; }
  bool operator==(const Token&) const = default;
};
inline constexpr int kMaxTokens = 32;

// The shell or barrage that is coming down.
struct Impact {
  UnitSet victims = 0;  // Those still to react, or to be attacked.
  Mark at;
  uint8_t direction = 0;  // The rolls for drift, after any aiming (10.3).
  uint8_t distance = 0;
  uint8_t radius = 0;  // In inches.
  bool is_direct = false;

  bool operator==(const Impact&) const = default;
};

// The shooting under way.
struct Shooting {
  static constexpr std::array<UnitId, kMaxArmsPerUnit> kNoTargets = [] {
    std::array<UnitId, kMaxArmsPerUnit> none{};
    none.fill(kNoUnit);
    return none;
  }();

  std::array<UnitId, kMaxArmsPerUnit> targets = kNoTargets;  // Declared, by arm.
  UnitSet splashed = 0;                // Those near its target that its shells have yet to strike.
  FigureSet busy = 0;                  // Figures that fire a one-shot weapon instead.
  FigureSet exposed = 0;               // The target's figures that the attack can kill,
  FigureSet nearest = 0;               // and those of them that fall first.
  FigureSet back_blasts = 0;           // Figures whose back blast is to come.
  ArmSet indirect = 0;                 // Arms that fire indirectly.
  SpotId aimed_at = kNoSpot;           // The place of a target that is in several.
  uint16_t has_fired = 0;              // 1 once it has shot at something other than a unit.
  bool scorched = false;               // While the target owes a test for flames (6.5).
  TokenKind round = TokenKind::kNone;  // What its ordnance fires.

  bool operator==(const Shooting&) const = default;
};

// Where a player has found his real table to differ, for one unit's shots in this activation.
struct Ruling {
  UnitSet unseen = 0;
  Length range = 0;    // To `target`, or 0 for that between the spots.
  uint16_t cover = 0;  // 1 more than that of `target`, or 0 for what the map gives.
  UnitId firer = kNoUnit;
  UnitId target = kNoUnit;  // It is in sight.

  bool Concerns(UnitId from, UnitId to) const {
    return from == firer && (to == target || Has(unseen, to));
  }
  bool operator==(const Ruling&) const = default;
};

enum class Phase : uint8_t { kDeployment, kOrders, kEndOfTurn, kOver };

inline constexpr int kMaxPending = 28;

struct State {
  std::array<UnitState, kMaxUnits> units{};
  UnitSet in_play = 0;   // Not lost.
  UnitSet on_table = 0;  // In play, and not in reserve, in a transport or yet to deploy.
  // Those that have a die in the bag, or just drawn: to deploy, to take an
  // order, or at a turn's end to say whether they keep theirs.
  UnitSet waiting = 0;
  UnitSet split = 0;   // Those with figures away from their spot.
  UnitSet exited = 0;  // Gone by the far edge, rather than lost (12.2).
  UnitSet laid = 0;    // Ordnance that fires indirectly in this turn (10.1).
  UnitSet called = 0;  // Observers who have called their barrage (6.4).
  UnitSet tested = 0;  // Those that have had this turn's test under tenths (11.2).
  UnitSet wrecks = 0;  // Lost vehicles that are still on the table (7.4).
  MissionState mission;
  TerrainChanges terrain;
  Move move;
  Impact impact;
  Shooting shooting;
  Ruling ruling;
  // By `Game::FirstFigure`: 0 for a figure on its unit's spot, else 1 more than its own.
  std::array<SpotId, kMaxFigures> places{};
  std::array<uint8_t, kMaxUnits> uses{};    // Spent, of each unit's ability that has a limit.
  std::array<Token, kMaxTokens> tokens{};   // Unused slots come last, and are blank.
  RollCounts rolls{};                       // Made this turn for no unit: the bag, the turn's end.
  std::array<Task, kMaxPending> pending{};  // A stack. Unused slots are blank.
  uint16_t depth = 0;
  uint16_t acted = 0;  // The sides that have given an order in this turn, where a rule asks.
  std::array<uint16_t, 3> padding{};
  uint16_t num_tokens = 0;
  uint16_t actions = 0;      // What the actor has done so far, and
  uint16_t dial = 0;         // the counter for Dial In (10.8).
  UnitId actor = kNoUnit;    // The unit whose activation it is.
  uint8_t may_set_up = 0;    // A set of sides (10.9).
  uint16_t activations = 0;  // Dice drawn so far in the game.
  uint16_t turn = 0;         // 0 during deployment.
  Phase phase = Phase::kDeployment;
  int8_t outcome = 0;  // Once over: 1 if blue won, -1 if red did.

  std::span<const Token> placed_tokens() const { return {tokens.data(), num_tokens}; }

  bool is_over() const { return phase == Phase::kOver; }

  // The choice to be made now. A blank task once the game is over.
  const Task& choice() const { return pending[depth == 0 ? 0 : depth - 1]; }
  Side to_move() const { return choice().side; }

  // 1 for a win, -1 for a loss, 0 for a draw or a game in progress.
  int Return(Side side) const { return side == 0 ? outcome : -outcome; }

  int DiceInBag(Side side) const;

  // The same for equal states, in every process.
  uint64_t Hash() const;

  bool operator==(const State&) const = default;
};

static_assert(std::is_trivially_copyable_v<State>);
static_assert(std::has_unique_object_representations_v<State>, "Hash() reads every byte");
static_assert(sizeof(State) <= 5120, "Searches copy it at every node");

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_STATE_H_
