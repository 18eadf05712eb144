// Rule 10.11: Bombard, and bailing out.

#include "tests/support/gunnery.h"

namespace ortona {
namespace {

// Each lies around 41,31.
constexpr const char* kWoods = "terrain = [{type = 'woods', rect = [38, 28, 6, 6]}]";
constexpr const char* kRuins = "terrain = [{type = 'ruins', rect = [38, 28, 6, 6]}]";
constexpr const char* kStone = "buildings = [{rect = [38, 29, 6, 4]}]";
constexpr const char* kTimber = "buildings = [{rect = [38, 29, 6, 4], material = 'timber'}]";

// A medium howitzer has Bombard 2, so each level needs a 5.
Table Before(const std::string& map, std::vector<Entry> red = {},
             const std::string& weapon = "medium_howitzer") {
  return WithTokens(
      {.blue = {Emplaced(weapon), Rifles(5).At(41, 21)}, .red = std::move(red), .map = map});
}

Table& Pound(Table& table, const Rolls& rolls, const std::string& spot = "41,31") {
  return LayOn(table, kBlue, {spot}).Order(kBlue, Unaimed(), NoDrift() + rolls);
}

int FeatureLevel(const Table& table, int feature = 0) {
  return table.game().board().FeatureLevel(feature, table.state.terrain);
}
int HouseLevel(const Table& table) {
  return table.game().board().BuildingLevel(0, table.state.terrain);
}

TEST(WorkedValues, BombardTwoOnHeavyCover) {
  Table fired = Before(kStone);
  LayOn(fired, kBlue, {"41,31"}).Order(kBlue, {"fire", "shell", "no"}, NoDrift());
  int lost = 0;
  for (int roll = 0; roll < 1000; ++roll)
    lost += 3 - HouseLevel(
                    Table(fired).Play({"no"}, {1 + roll / 100, 1 + roll / 10 % 10, 1 + roll % 10}));
  EXPECT_EQ(lost, 216);
}

TEST(Rule10_11, TheDieAndBombardMustReachSeven) {
  int bombard = 0;
  for (const std::string calibre : {"light", "medium", "heavy"}) {
    ++bombard;
    Table table = Before(kWoods, {}, calibre + "_howitzer");
    EXPECT_EQ(FeatureLevel(Pound(table, {6 - bombard})), 1) << calibre;
    EXPECT_EQ(FeatureLevel(Pound(table, {7 - bombard})), 0) << calibre;
  }
}

TEST(Rule10_11, OneDieForEachLevelThatIsLeft) {
  Table table = Before(kStone);
  EXPECT_EQ(HouseLevel(Pound(table, {4, 10, 10})), 3);
  EXPECT_EQ(HouseLevel(Pound(table, {5, 5, 5})), 2);
  EXPECT_EQ(HouseLevel(Pound(table, {5, 5})), 1);
  EXPECT_EQ(HouseLevel(Pound(table, {5})), 0);
  EXPECT_EQ(HouseLevel(Pound(table, {})), 0);
}

TEST(Rule10_11, EachFeatureInTheRadiusRollsForItself) {
  Table table = Before(R"(terrain = [{type = 'hedge', points = [[30, 33], [50, 33]]},
      {type = 'wall', points = [[30, 30], [50, 30]]}, {type = 'fence', points = [[30, 34], [50, 34]]},
      {type = 'rough', rect = [38, 28, 6, 6]}])");
  Pound(table, {4, 5, 5});
  EXPECT_EQ(FeatureLevel(table, 0), 1);
  EXPECT_EQ(FeatureLevel(table, 1), 1);
  EXPECT_EQ(FeatureLevel(table, 2), 1);
}

TEST(Rule10_11, AShellInTheMiddleOfAYardLeavesItsWallAlone) {
  Table table = Before("terrain = [{type = 'wall', rect = [34, 24, 14, 14]}]");
  EXPECT_EQ(FeatureLevel(Pound(table, {})), 2);
}

TEST(Rule10_11, DirectFireBombardsButMortarsAndSmokeDoNot) {
  const Table alone = WithTokens({.blue = {Emplaced("medium_howitzer")}, .map = kWoods});
  EXPECT_EQ(FeatureLevel(Table(alone).Order(kBlue, {"fire", "shell", "41,29"}, {5})), 0);
  EXPECT_EQ(FeatureLevel(Table(alone).Order(kBlue, {"fire", "smoke", "41,29"})), 1);
  Table mortar = Before(kWoods, {}, "heavy_mortar");
  EXPECT_EQ(FeatureLevel(Pound(mortar, {})), 1);
}

TEST(Rule1_7, RuleS3_NoShellIsFiredDirectlyThroughAFriendAtTheGroundOrAWall) {
  EXPECT_THAT(Before(kWoods).Order(kBlue, {"fire", "shell"}).Options(),
              AllOf(Contains("49,29"), Not(Contains("41,29"))));
  const auto words = [](int x) {
    Table table({.blue = {Emplaced("medium_howitzer"), Rifles(10).At(x, 21)},
                 .red = {Squad(5).At(61, 41)},
                 .map = "buildings = [{rect = [39, 29, 4, 4]}]"});
    return table.Order(kBlue, {"fire"}).Options();
  };
  EXPECT_THAT(words(31), Contains("breach"));
  EXPECT_THAT(words(41), Not(Contains("breach")));
}

TEST(Rule10_11, WornRuinsGiveSoftCoverAndThenNone) {
  Table table = Before(kRuins, {Squad(10).At(41, 31)});
  EXPECT_EQ(table.Needed(kBlue + 1), 5);
  EXPECT_EQ(Pound(table, {1, 5, 5}).Needed(kBlue + 1), 4);
  EXPECT_EQ(Pound(table, Rolls{1, 5} + Times(10, 10)).Needed(kBlue + 1), 3);
}

TEST(Rule10_11, AHouseWornToLightCoverGivesSoftCover) {
  Table table = Before(kTimber, {Squad(10).At(41, 31)});
  EXPECT_EQ(table.Needed(kBlue + 1), 5);
  EXPECT_EQ(Pound(table, {1, 5, 5}).Needed(kBlue + 1), 4);
}

TEST(Rule10_11, WhatIsRemovedStopsNeitherSightNorMovement) {
  for (const std::string map : {kWoods, kTimber}) {
    Table table = Before(map, {Squad(10).At(41, 37)});
    EXPECT_THAT(table.Moves(kBlue + 1, "run"), Not(Contains("41,31")));
    if (map == kTimber) Pound(table, {5, 5});
    EXPECT_THAT(Pound(table, {5}).Moves(kBlue + 1, "run"), Contains("41,31")) << map;
    EXPECT_EQ(table.Needed(kBlue + 1), 4) << map;  // For long range alone.
  }
}

TEST(Rule10_11, AHedgeThatIsRemovedIsNoObstacle) {
  Table table = Before("terrain = [{type = 'hedge', points = [[20, 30], [60, 30]]}]");
  EXPECT_THAT(table.Moves(kBlue + 1, "run"), Not(Contains("41,31")));
  EXPECT_THAT(Pound(table, {5}).Moves(kBlue + 1, "run"), Contains("41,31"));
}

// Shells that miss ten men wear their cover away, and the men then roll 1 to 10.
Table BailedOut(const std::string& map, int level, const Rolls& morale = {}) {
  Table table = Before(map, {Rifles(10).At(41, 31)});
  for (; level > 1; --level) Pound(table, Rolls{1} + Times(level, 5));
  return Pound(table, Rolls{1, 5} + Rolls{1, 2, 3, 4, 5, 6, 7, 8, 9, 10} + morale);
}

TEST(Rule10_11, FiguresDieBailingOutByTheOriginalLevel) {
  EXPECT_EQ(BailedOut(kWoods, 1).Figures(kRed), 9);
  EXPECT_EQ(BailedOut(kRuins, 2).Figures(kRed), 7);
  EXPECT_EQ(BailedOut(kTimber, 2).Figures(kRed), 7);
  EXPECT_EQ(BailedOut(kStone, 3, {1, 1}).Figures(kRed), 5);
}

TEST(Rule10_11, TheRestArePlacedWithinThree) {
  const Table table = BailedOut(kTimber, 2);
  EXPECT_FALSE(table.view().IsInside(table.view().piece(kRed)));
  EXPECT_TRUE(Within(table.view().At(kRed), {Inches(41), Inches(31)}, Inches(3)));
}

TEST(Rule10_11, ThoseInsideBailOutThoughTheyAreBeyondTheRadius) {
  Table table = Before("terrain = [{type = 'woods', rect = [38, 28, 16, 6]}]",
                       {Rifles(3).At(51, 31), Rifles(3).At(51, 35)});
  EXPECT_EQ(Pound(table, {5, 1, 2, 2}).Figures(kRed), 2);
  EXPECT_EQ(table.Figures(kRed + 1), 3);
}

}  // namespace
}  // namespace ortona
