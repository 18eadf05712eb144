#include "agents/entities/entity_layout.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "agents/entities/catalogue.h"
#include "agents/entities/columns.h"
#include "agents/entities/profiles.h"

namespace ortona {
namespace {

template <typename... Enums>
Cells ColumnsNamedBy() {
  Cells cells(true);
  (cells.AddSet<Enums>(0, kCount<Enums>, ""), ...);
  return cells;
}

template <typename Head, typename Kind>
std::vector<std::string> WithKinds(int columns, std::string_view prefix) {
  Cells cells = ColumnsNamedBy<Head>();
  cells.AddSet<Kind>(0, columns, prefix);
  return cells.names();
}

template <typename... Things>
std::vector<std::string> WithProfile(Cells cells, const Things&... things) {
  AddProfile(things..., cells);
  return cells.names();
}

std::map<std::string, std::vector<std::string>> NameEntityColumns() {
  Cells unit = ColumnsNamedBy<ConditionColumn, SiteColumn>();
  unit.AddSet<Status>(0, kStatusColumns, "status_");
  const Arm arm;
  return {
      {"units", WithProfile(unit, Unit())},
      {"units_links", {"carrier", "ranged_on", "spotter"}},
      {"groups", FeatureNames<GroupColumn>()},
      {"groups_links", {"unit", "room"}},
      {"weapons", WithProfile(ColumnsNamedBy<FiringColumn>(), arm, arm.weapon)},
      {"weapons_links", {"target"}},
      {"abilities", WithProfile(Cells(true), Effect())},
      {"terrain", WithKinds<TerrainColumn, Terrain>(kTerrainColumns, "is_")},
      {"outlines", FeatureNames<OutlineColumn>()},
      {"outlines_links", {"terrain", "zone"}},
      {"buildings", FeatureNames<BuildingColumn>()},
      {"rooms", FeatureNames<RoomColumn>()},
      {"rooms_links", {"building"}},
      {"openings", FeatureNames<OpeningColumn>()},
      {"openings_links", {"room", "beyond"}},
      {"objectives", FeatureNames<ObjectiveColumn>()},
      {"tokens", WithKinds<TokenColumn, TokenKind>(kTokenColumns, "is_")},
      {"tokens_links", {"unit", "target"}},
      {"tasks", FeatureNames<TaskColumn>()},
      {"tasks_links", {"kind", "unit", "target", "first_weapon", "last_weapon"}},
      {"pairs", FeatureNames<PairColumn>()},
      {"zones", FeatureNames<ZoneColumn>()},
      {"global", WithKinds<MomentColumn, TaskKind>(kChoiceColumns, "choice_")},
      {"mission", WithProfile(Cells(true), Mission(), 0)},
      {"rules", WithProfile(Cells(true), Ruleset())},
      {"actions", ColumnsNamedBy<ActionColumn, SiteColumn>().names()},
      {"actions_links", FeatureNames<ActionLink>()},
  };
}

int ColumnsOfArray(const std::string& name) {
  const auto found = EntityColumnNames().find(name);
  return found == EntityColumnNames().end() ? 0 : static_cast<int>(found->second.size());
}

}  // namespace

const std::map<std::string, std::vector<std::string>>& EntityColumnNames() {
  static const auto kColumnNames = NameEntityColumns();
  return kColumnNames;
}

EntityCounts EntityCounts::Of(const Game& game) {
  using enum Entity;
  const auto& catalogue = game.Derived<Catalogue>();
  const Map& map = game.map();
  EntityCounts counts;
  counts.values.fill(1);
  const auto set = [&](Entity entity, auto rows) {
    counts[entity] = std::max(1, static_cast<int>(rows));
  };
  int figures = 0;
  for (const int id : Members(game.units())) figures += Count(game.unit(id).figures);
  size_t corners = map.zones[0].outline.size() + map.zones[1].outline.size();
  for (const Feature& feature : map.features) corners += feature.points.size();
  set(kUnits, Count(game.units()));
  set(kGroups, map.rooms.empty() ? 0 : std::min(figures, kMostGroups));
  set(kWeapons, catalogue.weapons.size());
  set(kAbilities, catalogue.abilities.size());
  set(kTerrain, map.features.size());
  set(kOutlines, corners);
  set(kBuildings, map.buildings.size());
  set(kRooms, map.rooms.size());
  set(kOpenings, map.openings.size());
  set(kObjectives, map.objectives.size());
  set(kTokens, kMaxTokens);
  set(kTasks, kMaxPending);
  return counts;
}

EntityCounts EntityCounts::With(const EntityCounts& other) const {
  EntityCounts both;
  std::ranges::transform(values, other.values, both.values.begin(), std::ranges::max);
  return both;
}

EntityLayout::EntityLayout(const EntityCounts& counts, int first) : rows(counts), end(first) {
  const auto add = [&](const std::string& name, std::vector<int> dimensions) {
    if (const int columns = ColumnsOfArray(name); columns > 0) dimensions.push_back(columns);
    const int size = std::reduce(dimensions.begin(), dimensions.end(), 1, std::multiplies());
    parts.push_back({name, end, std::move(dimensions)});
    return std::exchange(end, end + size);
  };
  for (int index = 0; index < kCount<Entity>; ++index) {
    const std::string name(kNames<Entity>[index]);
    Table& table = tables.values[index];
    table.columns = ColumnsOfArray(name);
    table.num_links = ColumnsOfArray(name + "_links");
    table.features = add(name, {rows.values[index]});
    table.mask = add(name + "_mask", {rows.values[index]});
    table.links = table.num_links > 0 ? add(name + "_links", {rows.values[index]}) : end;
  }
  const int units = rows[Entity::kUnits];
  pairs = add("pairs", {units, units});
  unit_weapons = add("unit_weapons", {units, rows[Entity::kWeapons]});
  unit_abilities = add("unit_abilities", {units, rows[Entity::kAbilities]});
  weapon_abilities = add("weapon_abilities", {rows[Entity::kWeapons], rows[Entity::kAbilities]});
  zones = add("zones", {2});
  global = add("global", {});
  mission = add("mission", {});
  rules = add("rules", {});
}

}  // namespace ortona
