#include "env/io/generator.h"

namespace ortona {

Node GenerateScenario(uint64_t seed, const Node& rules) {
  Random random(seed);
  Node scenario = Node::Table({{"name", "Generated " + std::to_string(seed)}});
  const std::string_view victory =
      std::array{"objectives", "objectives",    "objectives",
                 "attrition",  "point_defence", "envelopment"}[random.Below(6)];
  const int attacker = random.Below(2);
  scenario.Set("mission",
               Node::Table({{"victory", victory}, {"attacker", attacker == 0 ? "blue" : "red"}}));
  // A defender's objectives are in his own half.
  scenario.Set("map", GenerateMap(random, victory == "point_defence" ? 4 - 8 * attacker : 0));
  const int points = 50 * Between(random, 14, 22);
  Node& armies = scenario.Set("armies", Node::List());
  while (armies.items().size() < 2) armies.Append(GenerateArmy(random, rules, points));
  return scenario;
}

}  // namespace ortona
