// What a game is played for, and how its armies come on (section 12). The built-in victories, zones
// and deployments are in configs/core_rules.toml.

#ifndef ORTONA_ENV_MODEL_MISSION_H_
#define ORTONA_ENV_MODEL_MISSION_H_

#include <array>
#include <optional>
#include <string>

#include "env/board/geometry.h"
#include "env/model/types.h"

namespace ortona {

// The victory points that one side gets. A term that is set counts as a goal, even at 0 points.
struct Scoring {
  std::optional<int> objective;        // For each that it holds.
  std::optional<int> kill;             // For each unit that the enemy loses.
  std::optional<int> zone;             // For each of its units in the enemy's deployment zone.
  std::optional<int> exit;             // For each that leaves by the enemy's edge.
  std::optional<int> neutral_quarter;  // For each in a quarter of the table that has no zone.
  std::optional<int> enemy_quarter;    // For each in the quarter that has the enemy's.
  std::optional<int> marker;           // For carrying the marker off its own edge.
  std::optional<int> base;             // For destroying the enemy's base.
  std::optional<int> capture;          // For taking the enemy's commander in an assault.
  std::optional<int> survival;         // While its own commander is alive and free.

  bool SeeksFarZone() const { return zone || exit; }
  bool SeeksQuarters() const { return neutral_quarter || enemy_quarter; }
  bool HasFeats() const { return marker || base || capture || survival; }
  bool ScoresOnlyKills() const {
    return !objective && !SeeksFarZone() && !SeeksQuarters() && !HasFeats();
  }
};

// Where a mission's objectives lie.
enum class ObjectiveLayout : uint8_t { kMap, kNone, kCentre, kScattered, kDefended };

// A [victory] table of a ruleset.
struct Victory {
  std::string name;
  std::string aim;  // A sentence for players.
  Scoring attacker;
  Scoring defender;  // The same as `attacker`, unless it `has_attacker`.
  int lead = 1;      // In victory points, to win.
  bool has_attacker = false;
  bool defender_holds_the_rest = false;  // Every objective that the attacker does not hold.
  bool defender_needs_shut_out = false;  // He wins only if the attacker scores nothing.
  bool sudden_death = false;  // The game ends with a `Feat`, or with the hunted commander's death.

  ObjectiveLayout objectives = ObjectiveLayout::kMap;
  DiceSum count;            // Of scattered objectives.
  bool stay_taken = false;  // An objective is a side's until the enemy holds it.
  Length reach = 0;         // From which the marker is picked up, and a base attacked.
  int destroys_on = 1;      // The roll that destroys a base.
};

// The edges by which a side's units come on, unless they outflank.
enum class Entrance : uint8_t {
  kOwnEdge,
  kAnyEdge,
  kUnusedEdge,  // Any, but for a reserve not the one that the enemy last used.
};

// One side's part of a [deployment] table.
struct SetUp {
  bool is_first_wave = false;  // Those not in reserve come on in turn 1, and do not deploy,
  int deployed = 0;            // but for this many.
  int least_reserves = 0;      // In percent of the others.
  int most_reserves = 0;
  Entrance entrance = Entrance::kOwnEdge;
  bool enters_within_zone = false;  // Its own edge is wherever its zone meets the table's edges.
  bool may_outflank = true;
  bool deploys_forward = true;  // Those that have the perk.
  bool is_hidden = false;
  bool bombards = false;

  bool operator==(const SetUp&) const = default;
};

struct Mission {
  Victory victory;
  int turns = 6;
  bool extra_turn = true;  // More may follow, each on a roll:
  int extra_turns = 1;     // at most so many.
  Side attacker = 0;       // If it has one.
  // Without one, units arrive as their army lists say.
  bool has_deployment = false;
  bool is_one_sided = false;  // Its zones or its deployment tell the attacker from the defender.
  std::array<SetUp, 2> set_up;
  std::optional<int> reserve_turn;  // In place of the ruleset's.
  bool has_hidden_units = false;    // By its deployment, or by an army list.
  // By side, the commander whom the enemy is to capture.
  std::array<UnitId, 2> hunted{kNoUnit, kNoUnit};

  const Scoring& ScoringOf(Side side) const {
    return side == attacker ? victory.attacker : victory.defender;
  }
  bool HasAttacker() const { return victory.has_attacker || is_one_sided; }
  bool IsAttacker(Side side) const { return HasAttacker() && side == attacker; }
  bool MayExit(Side side) const { return ScoringOf(side).exit.has_value(); }

  bool HasObjectives() const { return victory.attacker.objective || victory.defender.objective; }
  bool HasMarker() const { return victory.attacker.marker || victory.defender.marker; }
  bool HasBase(Side side) const { return ScoringOf(Other(side)).base.has_value(); }
  bool HasCommander(Side side) const {
    return ScoringOf(side).survival || ScoringOf(Other(side)).capture;
  }
  bool HasFeats() const { return victory.attacker.HasFeats() || victory.defender.HasFeats(); }
  // Whether there is an attacker who makes for the enemy's zone.
  bool HasBreakthrough() const { return victory.has_attacker && victory.attacker.SeeksFarZone(); }
  bool BreaksThrough(Side side) const { return side == attacker && HasBreakthrough(); }
  bool ScoresOnlyKills() const {
    return victory.attacker.ScoresOnlyKills() && victory.defender.ScoresOnlyKills();
  }

  int MostTurns() const { return extra_turn ? turns + extra_turns : turns; }
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_MISSION_H_
