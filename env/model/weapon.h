// A line of the weapons table (rules 5, 6 and 10).

#ifndef ORTONA_ENV_MODEL_WEAPON_H_
#define ORTONA_ENV_MODEL_WEAPON_H_

#include <algorithm>
#include <optional>
#include <string>

#include "env/board/geometry.h"
#include "env/model/ability.h"
#include "env/model/types.h"

namespace ortona {

// What one high-explosive hit does (rule 6.1).
struct Shell {
  DiceSum hits;
  int pen = 0;
  DiceSum pins;
  // A shell with a circle, this many inches across, touches `figures` in the open. Its `hits` are
  // then only for a building.
  int across = 0;
  int figures = 0;
};

struct Weapon {
  std::string name;
  Length range = 0;
  Length least_range = 0;  // Nearer than this, it is its `Arm::after_moving`.
  int shots = 1;
  int pen = 0;
  int points = 0;  // On top of the man who carries it.

  bool assault = false;
  bool team = false;
  bool fixed = false;
  bool shaped_charge = false;
  bool one_shot = false;
  bool any_target = false;  // A one-shot weapon that is not kept for vehicles.
  bool own_target = false;  // In a squad, each of these picks a target of its own.
  bool anti_tank = false;   // Gives its unit the nerve to assault armour (8.3).
  bool back_blast = false;  // 9.12.

  std::optional<Shell> shell;
  bool direct = true;
  std::optional<Length> indirect_from;
  Length indirect_to = 0;
  Length area = 0;  // A multiple launcher attacks every enemy this near its target.
  int pins_firer = 0;

  int smoke = 0;  // The inches across of the smoke that it can lay.

  // Rule 10. None of these is set unless the game is played with blast tokens.
  int ordnance = 0;
  int bombard = 0;
  int dial_in = 0;          // For one gun,
  int battery_dial_in = 0;  // and for several.
  bool setting_up = false;
  bool gas = false;  // It can lay that too.

  std::optional<DiceSum> flame_hits;
  int runs_dry = 0;  // On this roll or less.

  Effects effects;  // On its rolls to hit and damage, in the hands of the unit that carries it.

  // Whether it has something to fire other than its shell.
  bool HasSolidShot() const { return !shell || pen > 0; }
  bool HasBothRounds() const { return shell && pen > 0; }
  Length LongestRange() const { return std::max(range, indirect_to); }
  bool IsHeavy() const { return pen > 0 || shell.has_value(); }
  bool CanBeSpent() const { return one_shot || runs_dry > 0; }
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_WEAPON_H_
