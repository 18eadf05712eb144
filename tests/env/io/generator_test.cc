#include <gtest/gtest.h>

#include <set>
#include <string>

#include "agents/features/map_analysis.h"
#include "env/play/step.h"
#include "tests/support/games.h"

namespace ortona {
namespace {

class Generating : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Each, Generating,
                         testing::Values("generated:", "generated_small:", "generated_city:",
                                         "generated_barrage:"));

TEST_P(Generating, GivesVariedConnectedTablesAndArmiesOfAboutEqualPoints) {
  std::set<std::string> kinds;
  std::set<uint64_t> setups;
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    const auto game = GameFrom(GetParam() + std::to_string(seed));
    EXPECT_NEAR(game->army(0).Points(), game->army(1).Points(), 0.1 * game->army(0).Points());
    kinds.insert({game->map().name, game->army(0).name, game->mission().victory.name});
    setups.insert(game->hash());
    const auto& objectives = game->map().objectives;
    for (const int flank : {0, 2})
      EXPECT_GE(Distance(objectives[flank].at, objectives[1].at), Inches(4));

    const MapAnalysis map_analysis(*game);
    for (int spot = 0; spot < game->board().num_spots(); ++spot) {
      if (!CanStandOn(game->rules(), game->board(), kUntouched, game->unit(0), spot)) continue;
      ASSERT_LT(map_analysis.InchesTo(UnitType::kInfantry, 1, spot), 100)
          << "no way to the centre from " << spot;
    }
  }
  EXPECT_EQ(setups.size(), 60);
  const int landscapes = GetParam() == "generated_city:" ? 1 : 5;
  EXPECT_EQ(kinds.size(), landscapes + 4 + 5) << "landscapes, missions and nations";
}

TEST(OtherArmies, BatteriesPlaceTokensAndBrigadesCarryMuskets) {
  for (int seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    const auto barrage = GameFrom("generated_barrage:" + std::to_string(seed));
    const auto musket = GameFrom("generated_musket:" + std::to_string(seed));
    EXPECT_NEAR(musket->army(0).Points(), musket->army(1).Points(),
                0.15 * musket->army(0).Points());
    for (const Side side : {0, 1}) {
      EXPECT_GE(Count(barrage->ordnance() & AllOf(side)), 2);
      EXPECT_EQ(musket->army(side).units.back().arms[0].weapon.name, "musket");
    }
  }
}

}  // namespace
}  // namespace ortona
