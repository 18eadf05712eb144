// Section 1: spots, cover and sight.

#include "tests/support/table.h"

namespace ortona {
namespace {

// Ten rifles at 10 inches, which need 3+ in the open.
Table Across(const std::string& map) {
  return Table({.blue = {Rifles(10).At(11, 11)}, .red = {Rifles(10).At(11, 21)}, .map = map});
}
std::string Line(const std::string& type, int y) {
  const std::string at = std::to_string(y);
  return "{type = '" + type + "', points = [[0, " + at + "], [30, " + at + "]]}";
}
std::string Terrain(const std::string& features) { return "terrain = [" + features + "]"; }
bool CanFire(Table table) {
  return std::ranges::count(table.Activate(kBlue).Options(), "fire") > 0;
}

TEST(Rule1_1, WaterStopsMovementButARoadBridgesIt) {
  const std::string river = "{type = 'water', rect = [0, 12, 96, 2]}";
  EXPECT_THAT(Across(Terrain(river)).Moves(kBlue, "advance"), Not(Contains("11,15")));
  Table bridged = Across(Terrain(river + ", {type = 'road', points = [[11, 0], [11, 30]]}"));
  EXPECT_EQ(bridged.Order(kBlue, {"advance", "11,15", "hold_fire"}).Where(kBlue), "11,15");
}

TEST(Rule1_2, DistanceIsTheStraightLineAtAnyAngle) {
  const Script moves = Across("").Moves(kBlue, "run");
  EXPECT_THAT(moves, IsSupersetOf({"23,11", "21,17", "19,19"}));
  EXPECT_THAT(moves, Not(Contains("23,13")));  // 12.17 inches.
}

TEST(Rule1_2, ARouteGoesRoundABuilding) {
  const Script moves = Across("buildings = [{rect = [12, 6, 2, 10]}]").Moves(kBlue, "run");
  EXPECT_THAT(moves, Contains("15,17"));
  EXPECT_THAT(moves, Not(Contains("15,11")));
}

TEST(Rule1_2, RoutesPassThroughFriendsButNoTwoUnitsShareASpot) {
  const Table table(
      {.blue = {Rifles(5).At(11, 11), Rifles(5).At(11, 13)}, .red = {Rifles(5).At(61, 61)}});
  EXPECT_THAT(table.Moves(kBlue, "advance"), AllOf(Contains("11,17"), Not(Contains("11,13"))));
}

TEST(Rule1_2, RoutesKeepClearOfEnemies) {
  const Table table({.blue = {Rifles(5).At(11, 11)},
                     .red = {Rifles(5).At(11, 13)},
                     .rules = "footprints = false"});
  EXPECT_THAT(table.Moves(kBlue, "advance"), AllOf(Contains("13,13"), Not(Contains("11,17"))));
  EXPECT_THAT(table.Moves(kBlue, "run"), Contains("11,17"));
}

TEST(Rule1_2, SpacingOneHasASpotInEverySquareInch) {
  const Table table({.blue = {Rifles(5).At(10.5, 10.5)},
                     .red = {Rifles(5).At(10.5, 13.5)},
                     .map = "spacing = 1",
                     .rules = "footprints = false"});
  EXPECT_THAT(table.Moves(kBlue, "advance"),
              AllOf(Contains("10.5,11.5"), Not(Contains("10.5,12.5"))));
}

TEST(Rule1_3, EachFigureHasItsOwnWeapon) {
  const Table table({.blue = {From("us_rifle_squad").At(11, 11)},
                     .red = {Rifles(5).At(11, 21), Rifles(5).At(11, 39)}});
  EXPECT_THAT(table.Shots(kBlue, {"fire", "red:A"}), ElementsAre(2, 2, 8));
  EXPECT_THAT(table.Shots(kBlue, {"fire", "red:B"}),
              ElementsAre(2));  // Only the automatic rifle reaches.
}

TEST(Rule1_4, CoverIsSoftOrHardByItsLevel) {
  EXPECT_EQ(Across("").Needed(kBlue), 3);
  EXPECT_EQ(Across(Terrain(Line("hedge", 16))).Needed(kBlue), 4);
  EXPECT_EQ(Across(Terrain(Line("fence", 16))).Needed(kBlue), 4);
  EXPECT_EQ(Across(Terrain("{type = 'woods', rect = [8, 18, 6, 6]}")).Needed(kBlue), 4);
  EXPECT_EQ(Across(Terrain(Line("wall", 16))).Needed(kBlue), 5);
  EXPECT_EQ(Across(Terrain("{type = 'ruins', rect = [8, 18, 6, 6]}")).Needed(kBlue), 5);
}

TEST(Rule1_4, OnlyTheBestCoverCounts) {
  EXPECT_EQ(Across(Terrain(Line("hedge", 16) + ", " + Line("wall", 18))).Needed(kBlue), 5);
}

TEST(Rule1_4, TheObstacleThatTheFirerStandsBehindDoesNotCount) {
  const Table table = Across(Terrain(Line("wall", 12)));
  EXPECT_EQ(table.Needed(kBlue), 3);
  EXPECT_EQ(table.Needed(kRed, {"fire", "no"}), 5);
}

TEST(Rule1_4, AVehicleInTheWayIsHardCover) {
  const auto with_tank_at = [](int x) {
    return Table(
               {.blue = {Rifles(10).At(11, 11), Tank(9).At(x, 15)}, .red = {Rifles(10).At(11, 21)}})
        .Needed(kBlue);
  };
  EXPECT_EQ(with_tank_at(11), 5);
  EXPECT_EQ(with_tank_at(13), 3);
}

TEST(Rule1_5, BuildingsHillsAndWoodsBlockSight) {
  EXPECT_TRUE(CanFire(Across(Terrain("{type = 'ruins', rect = [8, 14, 6, 4]}"))));
  EXPECT_FALSE(CanFire(Across("buildings = [{rect = [8, 14, 6, 4]}]")));
  EXPECT_FALSE(CanFire(Across(Terrain("{type = 'hill', rect = [8, 14, 6, 4]}"))));
  EXPECT_FALSE(CanFire(Across(Terrain("{type = 'woods', rect = [8, 14, 6, 4]}"))));
}

TEST(Rule1_5, WoodsCanBeSeenOutOf) {
  EXPECT_EQ(Across(Terrain("{type = 'woods', rect = [8, 8, 6, 8]}")).Needed(kBlue), 3);
}

TEST(Rule1_5, FromAHillOnlyObstaclesAtTheTargetGiveCover) {
  const std::string hill = "{type = 'hill', rect = [8, 8, 6, 6]}, ";
  EXPECT_EQ(Across(Terrain(hill + Line("wall", 16))).Needed(kBlue), 3);
  EXPECT_EQ(Across(Terrain(hill + Line("wall", 20))).Needed(kBlue), 5);
}

}  // namespace
}  // namespace ortona
