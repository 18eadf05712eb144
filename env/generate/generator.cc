#include "env/generate/generator.h"

#include "env/generate/drafting.h"

namespace ortona {
namespace {

struct GeneratorKind {
  const char* title;
  int least_points, most_points;
  int more_points;                            // In the later editions.
  Node (*army)(Random&, int) = GenerateArmy;  // In the first.
};
constexpr EnumArray<Generator, GeneratorKind> kGeneratorKinds{
    {{{"Generated ", 700, 1100, 150},
      {"Generated small ", 300, 600, 0},
      {"Generated city ", 400, 800, 0},
      {"Generated barrage ", 850, 1100, 150, GenerateBattleGroup},
      {"Generated musket ", 700, 1050, 150, GenerateBrigade}}}};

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

template <size_t kSize>
std::string_view DrawName(Random& random, const std::array<std::string_view, kSize>& names) {
  return names[random.Below(static_cast<int>(kSize))];
}

// Three rolls of a D6.
Node DrawThirdEditionMission(Random& random) {
  Node mission = Node::Table();
  mission.Set("victory",
              DrawName(random, Names("seek_and_destroy", "key_positions", "breakthrough",
                                     "top_secret", "demolition", "hold_until_relieved")));
  mission.Set("zones", DrawName(random, Names("long_edges", "quarters")));
  mission.Set("deployment", DrawName(random, Names("meeting_engagement", "meeting_engagement",
                                                   "meeting_engagement", "prepared_positions",
                                                   "prepared_positions", "fog_of_war")));
  return mission;
}

Node DrawSecondEditionMission(Random& random, int attacker) {
  const std::string_view name = DrawName(
      random, Names("no_mans_land", "meeting_engagement", "key_positions", "double_envelopment",
                    "top_secret", "demolition", "envelopment_2nd", "manhunt", "point_defence_2nd",
                    "hold_until_relieved", "surrounded", "sectors"));
  return Node::Table({{"extend", name}, {"attacker", attacker == 0 ? "blue" : "red"}});
}

}  // namespace

std::optional<Generator> GeneratorNamed(std::string_view name) {
  const auto* const found = std::ranges::find(kNames<Generator>, name);
  if (found == kNames<Generator>.end()) return std::nullopt;
  return static_cast<Generator>(found - kNames<Generator>.begin());
}

Node GenerateMap(Generator generator, Random& random, int objective_shift) {
  if (generator == Generator::kMusket)
    return GeneratePlain(random, kStandardTable, objective_shift);
  if (generator == Generator::kStandard || generator == Generator::kBarrage)
    return GenerateCountry(random, kStandardTable, objective_shift);
  const Point size = DrawSteps(random) * 4;
  return generator == Generator::kCity ? GenerateCity(random, size, objective_shift)
                                       : GenerateCountry(random, size, objective_shift);
}

Node GenerateScenario(Generator generator, uint64_t seed, int edition) {
  const auto [title, least_points, most_points, more_points, army] = kGeneratorKinds[generator];
  Random random(seed);
  Node scenario = Node::Table({{"name", title + std::to_string(seed)}});
  const auto [victory, attacker] = DrawMission(random);
  // A defender's objectives are in his own half.
  scenario.Set("map",
               GenerateMap(generator, random, victory == "point_defence" ? 4 - 8 * attacker : 0));
  const int points = 50 * Between(random, least_points / 50, most_points / 50);
  Node armies = Node::List();
  while (armies.items().size() < 2) {
    armies.Append(edition == 1 ? army(random, points)
                               : GenerateForce(random, edition, points + more_points));
  }
  scenario.Set("armies", std::move(armies));
  if (edition == 1) {
    scenario.Set("mission",
                 Node::Table({{"victory", victory}, {"attacker", attacker == 0 ? "blue" : "red"}}));
  } else {
    scenario.Set("mission", edition == 2 ? DrawSecondEditionMission(random, attacker)
                                         : DrawThirdEditionMission(random));
  }
  if (generator == Generator::kBarrage)
    scenario.Set("rules", Node::Table({{"artillery", "tokens"}}));
  if (generator == Generator::kMusket && edition == 1) {
    scenario.Set("rules", "horse_and_musket");
    // Close order is slow. It would not get across the table in time for any other mission.
    scenario.Set("mission",
                 Node::Table({{"victory", victory == "objectives" ? victory : "attrition"},
                              {"turns", Between(random, 9, 12)}}));
  }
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
