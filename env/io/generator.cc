#include "env/io/generator.h"

namespace ortona {

Node GenerateScenario(uint64_t seed, const Node& rules) {
  Random random(seed);
  Node scenario = Node::Table({{"name", "Generated " + std::to_string(seed)}});
  scenario.Set("map", GenerateMap(random));
  const int points = 50 * Between(random, 14, 22);
  Node& armies = scenario.Set("armies", Node::List());
  while (armies.items().size() < 2) armies.Append(GenerateArmy(random, rules, points));
  scenario.Set("mission", random.Below(4) == 0 ? "attrition" : "objectives");
  return scenario;
}

}  // namespace ortona
