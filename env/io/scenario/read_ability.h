// One [trait] or [ability] table. The two have the same keys.

#ifndef ORTONA_ENV_IO_SCENARIO_READ_ABILITY_H_
#define ORTONA_ENV_IO_SCENARIO_READ_ABILITY_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "env/io/document/node.h"
#include "env/model/ability.h"

namespace ortona {

struct TraitPrice {
  int for_unit = 0;  // At regular quality.
  int per_man = 0;
  int flat = 0;  // For the unit, at any quality.
};

struct MobilityChange {
  std::optional<Length> advance, run;
  std::optional<Passage> rough, obstacles;
  std::optional<int> road_factor, reverse_percent;
};

// An effect, with the conditions that are settled when a unit is given it.
struct Clause {
  Effect effect;
  Length aura = 0;  // If set, the effect is on the troops this near.
  bool is_on_enemies = false;
  // An empty list admits all.
  std::vector<Quality> qualities;
  std::vector<UnitType> types;
  std::vector<std::string> nations;
  std::vector<std::string> weapons;
  std::optional<bool> is_officer;
  std::optional<bool> is_main_gun;
  std::optional<bool> is_mounted;  // Not yet on foot.

  MobilityChange mobility;  // For kMobility.
  Leadership command;       // For kCommand.
};

struct Ability {
  std::vector<Clause> clauses;
  std::optional<TraitPrice> price;
  bool is_national = false;
  bool gives_anti_tank_grenades = false;
  std::string instead_of;  // Another, which a unit loses by having this one.
};

// Whether effects with this trigger belong to a weapon, rather than to a unit.
constexpr bool IsOfWeapon(Trigger trigger) {
  return trigger == Trigger::kHit || trigger == Trigger::kDamage || trigger == Trigger::kRange;
}

// Its numbers may name keys of `rules`, and its conditions any of `weapons`.
Ability ReadAbility(const Node& node, const Node& rules, std::span<const std::string_view> weapons);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_READ_ABILITY_H_
