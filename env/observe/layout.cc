#include "env/observe/layout.h"

#include <algorithm>

#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

// The base layout has a column for each choice up to this one.
constexpr TaskKind kLastBaseChoice = TaskKind::kFallBack;

bool PlacesLaterTokens(const Extras& extras) {
  return std::ranges::any_of(
      std::array{TaskKind::kSmokeBarrage, TaskKind::kAirStrike, TaskKind::kDetonate},
      [&](TaskKind kind) { return extras.choices[Index(kind)]; });
}

// Every game has room for all that its own start holds.
int MostTokens(const Game& game, const Extras& extras) {
  if (PlacesLaterTokens(extras)) return kMaxTokens;
  for (const int id : Members(game.units())) {
    const Unit& unit = game.unit(id);
    const auto lays_smoke = [](const Arm& arm) { return arm.weapon.smoke > 0; };
    if (unit.ordnance != 0 || unit.is_observer || std::ranges::any_of(unit.arms, lays_smoke))
      return kMaxTokens;
  }
  return game.start().num_tokens;
}

}  // namespace

Extras Extras::Of(const Game& game) {
  Extras extras{.hazards = game.map().has_hazards};
  for (int index = Index(kLastBaseChoice) + 1; index < kCount<TaskKind>; ++index) {
    const auto kind = static_cast<TaskKind>(index);
    const auto can_arise = RowOf(kind).can_arise;
    extras.choices[index] = IsOffered(game, kind) || (can_arise != nullptr && can_arise(game));
  }
  for (const int index : Members(All().statuses)) {
    if (Rule::book().statuses.values[index].can_arise(game)) Insert(extras.statuses, index);
  }
  extras.token_kinds = PlacesLaterTokens(extras) ||
                       std::ranges::any_of(game.start().placed_tokens(), [](const Token& token) {
                         return token.kind > TokenKind::kBarrage;
                       });
  return extras;
}

Extras Extras::All() {
  Extras extras{.token_kinds = true, .hazards = true};
  for (int index = Index(kLastBaseChoice) + 1; index < kCount<TaskKind>; ++index)
    extras.choices[index] = IsChoice(static_cast<TaskKind>(index));
  for (int index = 0; index < kCount<Status>; ++index) {
    const StatusType& status = Rule::book().statuses.values[index];
    if (status.is_observed && status.can_arise != nullptr) Insert(extras.statuses, index);
  }
  return extras;
}

Extras Extras::With(const Extras& other) const {
  return {choices | other.choices, statuses | other.statuses, token_kinds || other.token_kinds,
          hazards || other.hazards};
}

Shape Shape::Of(const Game& game) {
  const Extras extras = Extras::Of(game);
  const Map& map = game.map();
  const auto count = [](size_t size) { return static_cast<int>(size); };
  return {count(std::max(game.army(0).units.size(), game.army(1).units.size())),
          count(map.objectives.size() + map.buildings.size()),
          MostTokens(game, extras),
          count(map.rooms.size()),
          count(map.openings.size()),
          count(map.features.size()),
          extras};
}

Shape Shape::With(const Shape& other) const {
  return {std::max(units_per_side, other.units_per_side),
          std::max(markers, other.markers),
          std::max(tokens, other.tokens),
          std::max(rooms, other.rooms),
          std::max(openings, other.openings),
          std::max(terrain, other.terrain),
          extras.With(other.extras)};
}

std::vector<TaskKind> ObservedChoices(const Extras& extras) {
  std::vector<TaskKind> choices;
  for (int index = 0; index < kCount<TaskKind>; ++index) {
    if (index <= Index(kLastBaseChoice) || extras.choices[index])
      choices.push_back(static_cast<TaskKind>(index));
  }
  return choices;
}

std::vector<Part> LayoutOf(const Shape& shape) {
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
  for (const TaskKind kind : ObservedChoices(shape.extras))
    globals.push_back("choice_" + std::string(Name(kind)));
  parts.push_back({"global", at, {static_cast<int>(globals.size())}, globals});
  at += static_cast<int>(globals.size());

  std::vector<std::string> statuses;
  for (const int index : Members(shape.extras.statuses))
    statuses.emplace_back(kNames<Status>[index]);
  if (!statuses.empty()) add("statuses", 2 * shape.units_per_side, statuses);
  if (shape.extras.token_kinds) add("token_kinds", shape.tokens, FeatureNames<TokenKindFeature>());
  if (shape.extras.hazards) add("hazards", shape.terrain, FeatureNames<HazardFeature>());
  return parts;
}

}  // namespace ortona
