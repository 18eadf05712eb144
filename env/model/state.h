// Everything about a battle that changes.
//
// A `State` is plain bytes: copy it with `=`, compare it with `==`. It means
// something only beside the `Game` that it came from. It holds no random
// generator, so whoever is given one cannot see coming dice.

#ifndef ORTONA_ENV_MODEL_STATE_H_
#define ORTONA_ENV_MODEL_STATE_H_

#include <array>
#include <cstdint>
#include <type_traits>

#include "env/board/board.h"
#include "env/board/map.h"
#include "env/model/task.h"
#include "env/model/types.h"

namespace ortona {

// Rolls are counted apart by stream, so that an extra test in one line of play
// does not shift the dice of the shooting that follows it.
enum class Stream : uint8_t { kTests, kHits, kDamage, kOther };
constexpr auto NamesOf(Stream) { return Names("tests", "hits", "damage", "other"); }
using RollCounts = std::array<uint16_t, kCount<Stream>>;

struct UnitState {
  FigureSet figures = 0;  // Alive. None once the unit is lost, however it was.
  FigureSet spent = 0;    // Whose one-shot weapon is gone, or flamethrower dry.
  RollCounts rolls{};     // Made this turn.
  SpotId spot = 0;        // A valid id even while the unit is off the table.
  Facing facing = Facing::kNorth;
  Order order = Order::kNone;
  uint8_t pins = 0;
  bool immobilised = false;
  UnitId ranged_on = kNoUnit;  // The target of its last indirect shot (6.2),
  uint8_t ranging = 0;         // and the score that the next one needs.

  bool operator==(const UnitState&) const = default;
};

inline constexpr int kMaxRouteSteps = 28;

// The move under way.
struct Move {
  UnitSet asked = 0;  // Ambushers that have had their chance.
  SpotId from = 0;
  SpotId to = 0;
  // The spots passed, kept only while someone lies in ambush.
  std::array<SpotId, kMaxRouteSteps> route{};
  uint16_t steps = 0;
  uint16_t step = 0;  // How far the mover has got.

  bool operator==(const Move&) const = default;
};

// The shooting under way.
struct Shooting {
  static constexpr std::array<UnitId, kMaxArmsPerUnit> kNoTargets = [] {
    std::array<UnitId, kMaxArmsPerUnit> none{};
    none.fill(kNoUnit);
    return none;
  }();

  std::array<UnitId, kMaxArmsPerUnit> targets = kNoTargets;  // Declared, by arm.
  FigureSet busy = 0;     // Figures that fire a one-shot weapon instead.
  ArmSet indirect = 0;    // Arms that fire indirectly.
  uint16_t scorched = 0;  // 1 while the target owes a test for flames (6.5).

  bool operator==(const Shooting&) const = default;
};

enum class Phase : uint8_t { kDeployment, kOrders, kEndOfTurn, kOver };
constexpr auto NamesOf(Phase) { return Names("deployment", "orders", "end_of_turn", "over"); }

inline constexpr int kMaxPending = 16;

struct State {
  std::array<UnitState, kMaxUnits> units{};
  UnitSet in_play = 0;   // Not lost.
  UnitSet on_table = 0;  // In play, and neither in reserve nor yet to deploy.
  // Those that have a die in the bag, or just drawn: to deploy, to take an
  // order, or at a turn's end to say whether they keep theirs.
  UnitSet waiting = 0;
  TerrainChanges terrain;
  Move move;
  Shooting shooting;
  RollCounts rolls{};                       // Made this turn for no unit: the bag, the turn's end.
  std::array<Task, kMaxPending> pending{};  // A stack. Unused slots are blank.
  uint16_t depth = 0;
  uint16_t activations = 0;  // Dice drawn so far in the game.
  uint16_t turn = 0;         // 0 during deployment.
  Phase phase = Phase::kDeployment;
  int8_t outcome = 0;  // Once over: 1 if blue won, -1 if red did.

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
static_assert(sizeof(State) <= 4096);

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_STATE_H_
