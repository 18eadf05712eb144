// Scenarios made from a seed, as documents like any other. They use integers
// and `Random` only, so a seed gives the same one everywhere.

#ifndef ORTONA_ENV_GENERATE_GENERATOR_H_
#define ORTONA_ENV_GENERATE_GENERATOR_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "env/base/names.h"
#include "env/base/random.h"
#include "env/board/geometry.h"
#include "env/io/document/node.h"

namespace ortona {

// Each is a scenario's name, before its seed.
enum class Generator : uint8_t { kStandard, kSmall, kCity, kBarrage, kMusket };
constexpr auto NamesOf(Generator) {
  return Names("generated", "generated_small", "generated_city", "generated_barrage",
               "generated_musket");
}

std::optional<Generator> GeneratorNamed(std::string_view name);

inline constexpr Point kStandardTable{72, 48};  // In inches.

// A table with three objectives near its middle line, or `objective_shift`
// inches north of it.
Node GenerateMap(Generator generator, Random& random, int objective_shift = 0);

// A platoon of first edition, of exactly `points` by the generator's own prices.
Node GenerateArmy(Random& random, int points);

// A legal force of second or third edition. It is at most 10 short of `points`, which is from 300
// to 1,250.
Node GenerateForce(Random& random, int edition, int points);

// A platoon of first edition with whole batteries, of about `points`, which is at least 500.
Node GenerateBattleGroup(Random& random, int points);

// Foot, horse and guns for the ruleset `horse_and_musket`, of about `points`, which is at least
// 500.
Node GenerateBrigade(Random& random, int points);

// `edition` is 1, 2 or 3.
Node GenerateScenario(Generator generator, uint64_t seed, int edition = 1);

// A seed for which every generator makes the widest and deepest table that it can.
uint64_t SeedOfLargestTable();

// From `least` to `most`, both included.
inline int Between(Random& random, int least, int most) {
  return least + random.Below(most - least + 1);
}

}  // namespace ortona

#endif  // ORTONA_ENV_GENERATE_GENERATOR_H_
