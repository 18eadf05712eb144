// Where the arrays of the entities lie in a buffer, and what their columns are called.
//
// A table has an array of features, a mask of the rows in use, and perhaps links: the rows of
// other tables that each row belongs or points to, or -1.

#ifndef ORTONA_AGENTS_ENTITIES_ENTITY_LAYOUT_H_
#define ORTONA_AGENTS_ENTITIES_ENTITY_LAYOUT_H_

#include <map>
#include <string>
#include <vector>

#include "env/model/game.h"
#include "env/observe/layout.h"

namespace ortona {

enum class Entity : uint8_t {
  kUnits,
  kGroups,
  kWeapons,
  kAbilities,
  kTerrain,
  kOutlines,
  kBuildings,
  kRooms,
  kOpenings,
  kObjectives,
  kTokens,
  kTasks,
};

// The places of split units that an observation shows. Games come to far fewer.
inline constexpr int kMostGroups = 128;

enum class ActionLink : uint8_t { kWord, kUnit, kRoom, kOpening, kToken, kObjective };

// The rows of each table. There is at least one.
struct EntityCounts : EnumArray<Entity, int> {
  static EntityCounts Of(const Game& game);
  // The least that holds both.
  EntityCounts With(const EntityCounts& other) const;
};

// For each array, the names of its last dimension. It has "actions" and "actions_links" too.
const std::map<std::string, std::vector<std::string>>& EntityColumnNames();

struct EntityLayout {
  // Its arrays start at `first`.
  explicit EntityLayout(const EntityCounts& counts, int first = 0);

  struct Table {
    int features, mask, links;  // Where each starts.
    int columns, num_links;
  };

  EntityCounts rows;
  EnumArray<Entity, Table> tables;
  int pairs, unit_weapons, unit_abilities, weapon_abilities, zones, global, mission, rules;
  int end;
  std::vector<Part> parts;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_ENTITIES_ENTITY_LAYOUT_H_
