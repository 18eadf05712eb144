// What a game is played for (rule 12.2). The built-in victories are in configs/core_rules.toml.

#ifndef ORTONA_ENV_MODEL_MISSION_H_
#define ORTONA_ENV_MODEL_MISSION_H_

#include <optional>
#include <string>

#include "env/model/types.h"

namespace ortona {

// The victory points that one side gets. A term that is set counts as a goal, even at 0 points.
struct Scoring {
  std::optional<int> objective;  // For each that it holds.
  std::optional<int> kill;       // For each unit that the enemy loses.
  std::optional<int> zone;       // For each of its units in the enemy's deployment zone.
  std::optional<int> exit;       // For each that leaves by the enemy's edge.

  bool SeeksFarZone() const { return zone || exit; }
};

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
};

struct Mission {
  Victory victory;
  int turns = 6;
  bool extra_turn = true;  // One more may follow, on a roll.
  Side attacker = 0;       // If the victory has one.

  const Scoring& ScoringOf(Side side) const {
    return side == attacker ? victory.attacker : victory.defender;
  }
  bool IsAttacker(Side side) const { return victory.has_attacker && side == attacker; }
  bool MayExit(Side side) const { return ScoringOf(side).exit.has_value(); }

  bool HasObjectives() const { return victory.attacker.objective || victory.defender.objective; }
  // Whether there is an attacker who makes for the enemy's zone.
  bool HasBreakthrough() const { return victory.has_attacker && victory.attacker.SeeksFarZone(); }
  bool BreaksThrough(Side side) const { return side == attacker && HasBreakthrough(); }
  bool ScoresOnlyKills() const {
    return !HasObjectives() && !victory.attacker.SeeksFarZone() && !victory.defender.SeeksFarZone();
  }

  int MostTurns() const { return extra_turn ? turns + 1 : turns; }
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_MISSION_H_
