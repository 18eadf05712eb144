#include "env/generate/generator.h"

#include "env/generate/drafting.h"

namespace ortona {
namespace {

struct GeneratorKind {
  const char* title;
  int least_points, most_points;
};
constexpr EnumArray<Generator, GeneratorKind> kGeneratorKinds{
    {{{"Generated ", 700, 1100}, {"Generated small ", 300, 600}, {"Generated city ", 400, 800}}}};

// Small tables and cities, in steps of four inches.
constexpr Point kLeastSteps{9, 9};
constexpr Point kMostSteps{12, 10};

Point DrawSteps(Random& random) {
  return {Between(random, kLeastSteps.x, kMostSteps.x),
          Between(random, kLeastSteps.y, kMostSteps.y)};
}

// The first draws of a scenario: its victory and its attacker.
std::pair<std::string_view, int> DrawMission(Random& random) {
  const std::string_view victory =
      std::array{"objectives", "objectives",    "objectives",
                 "attrition",  "point_defence", "envelopment"}[random.Below(6)];
  return {victory, random.Below(2)};
}

}  // namespace

std::optional<Generator> GeneratorNamed(std::string_view name) {
  const auto* const found = std::ranges::find(kNames<Generator>, name);
  if (found == kNames<Generator>.end()) return std::nullopt;
  return static_cast<Generator>(found - kNames<Generator>.begin());
}

Node GenerateMap(Generator generator, Random& random, int objective_shift) {
  if (generator == Generator::kStandard)
    return GenerateCountry(random, kStandardTable, objective_shift);
  const Point size = DrawSteps(random) * 4;
  return generator == Generator::kCity ? GenerateCity(random, size, objective_shift)
                                       : GenerateCountry(random, size, objective_shift);
}

Node GenerateScenario(Generator generator, uint64_t seed) {
  const auto [title, least_points, most_points] = kGeneratorKinds[generator];
  Random random(seed);
  Node scenario = Node::Table({{"name", title + std::to_string(seed)}});
  const auto [victory, attacker] = DrawMission(random);
  scenario.Set("mission",
               Node::Table({{"victory", victory}, {"attacker", attacker == 0 ? "blue" : "red"}}));
  // A defender's objectives are in his own half.
  scenario.Set("map",
               GenerateMap(generator, random, victory == "point_defence" ? 4 - 8 * attacker : 0));
  const int points = 50 * Between(random, least_points / 50, most_points / 50);
  Node& armies = scenario.Set("armies", Node::List());
  while (armies.items().size() < 2) armies.Append(GenerateArmy(random, points));
  return scenario;
}

uint64_t SeedOfLargestTable() {
  for (uint64_t seed = 0;; ++seed) {
    Random random(seed);
    DrawMission(random);
    if (DrawSteps(random) == kMostSteps) return seed;
  }
}

}  // namespace ortona
