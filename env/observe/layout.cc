#include "env/observe/layout.h"

#include <algorithm>

#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

// The base layout has a column for each choice up to this one.
constexpr TaskKind kLastBaseChoice = TaskKind::kFallBack;

// Every game has room for all that its own start holds.
int MostTokens(const Game& game) {
  for (const int id : Members(game.units())) {
    const Unit& unit = game.unit(id);
    const auto lays_smoke = [](const Arm& arm) { return arm.weapon.smoke > 0; };
    if (unit.ordnance != 0 || unit.is_observer || std::ranges::any_of(unit.arms, lays_smoke))
      return kMaxTokens;
  }
  return game.start().num_tokens;
}

}  // namespace

Shape Shape::Of(const Game& game) {
  const Map& map = game.map();
  const auto count = [](size_t size) { return static_cast<int>(size); };
  return {count(std::max(game.army(0).units.size(), game.army(1).units.size())),
          count(map.objectives.size() + map.buildings.size()),
          MostTokens(game),
          count(map.rooms.size()),
          count(map.openings.size()),
          count(map.features.size())};
}

Shape Shape::With(const Shape& other) const {
  return {std::max(units_per_side, other.units_per_side),
          std::max(markers, other.markers),
          std::max(tokens, other.tokens),
          std::max(rooms, other.rooms),
          std::max(openings, other.openings),
          std::max(terrain, other.terrain)};
}

std::vector<TaskKind> ObservedChoices(const Game& game) {
  std::vector<TaskKind> choices;
  for (int index = 0; index < kCount<TaskKind>; ++index) {
    const auto kind = static_cast<TaskKind>(index);
    const auto can_arise = RowOf(kind).can_arise;
    if (kind <= kLastBaseChoice || IsOffered(game, kind) ||
        (can_arise != nullptr && can_arise(game)))
      choices.push_back(kind);
  }
  return choices;
}

std::vector<Part> LayoutOf(const Shape& shape, const std::vector<TaskKind>& choices) {
  std::vector<Part> parts;
  int at = 0;
  const auto add = [&](const char* name, int rows, std::vector<std::string> features) {
    const int columns = static_cast<int>(features.size());
    parts.push_back({name, at, {rows, columns}, std::move(features)});
    at += rows * columns;
  };
  add("units", 2 * shape.units_per_side, FeatureNames<UnitFeature>());
  add("markers", shape.markers, FeatureNames<MarkerFeature>());
  add("tokens", shape.tokens, FeatureNames<TokenFeature>());
  add("rooms", shape.rooms, FeatureNames<RoomFeature>());
  add("openings", shape.openings, FeatureNames<OpeningFeature>());
  add("terrain", shape.terrain, FeatureNames<TerrainFeature>());
  std::vector<std::string> globals = FeatureNames<GlobalFeature>();
  for (const TaskKind kind : choices) globals.push_back("choice_" + std::string(Name(kind)));
  parts.push_back({"global", at, {static_cast<int>(globals.size())}, globals});
  return parts;
}

}  // namespace ortona
