// Rule 9.1: buildings, storey by storey.

#include "tests/support/table.h"

namespace ortona {
namespace {

// The house has two openings in its north and south walls, and one in the others.
Table Siege(std::vector<Entry> blue, std::vector<Entry> red) {
  return Table({.blue = std::move(blue),
                .red = std::move(red),
                .map = "buildings = [{name = 'House', rect = [7, 19, 8, 4], storeys = 3}]",
                .rules = "buildings = 'storeys'"});
}
Entry Inside(const Entry& unit, int storey = 1) {
  return unit.At(11, 21).With("storey = " + std::to_string(storey));
}
Entry Outside(const Entry& unit, int y = 11) { return unit.At(11, y).Facing("north"); }

TEST(Rule9_1, FiguresInsideHaveHardCoverAndAreDamagedOnSix) {
  Table table = Siege({Outside(Rifles(3))}, {Inside(Squad(10))});
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {4, 5, 5, 5, 6, 1}).Figures(kRed), 9);
}

TEST(Rule9_1, TwoFiguresShootFromEachOpeningThatSees) {
  EXPECT_THAT(Siege({Inside(Rifles(10))}, {Outside(Squad(5))}).Shots(kBlue), ElementsAre(4));
  EXPECT_THAT(Siege({Inside(Rifles(10))}, {Squad(5).At(25, 21)}).Shots(kBlue), ElementsAre(2));
  EXPECT_THAT(Siege({Inside(Rifles(10))}, {Squad(5).At(21, 11)}).Shots(kBlue), ElementsAre(6));
  EXPECT_THAT(Siege({Inside(From("grenadier_squad"))}, {Squad(5).At(25, 21)}).Shots(kBlue),
              ElementsAre(3, 1));
}

TEST(Rule9_1, DirectHeIgnoresCoverDownSmallTargetsAndTheSix) {
  Table table = Siege({Outside(Team("light_howitzer"))}, {Inside(Rifles(2))});
  table.now(kRed).order = Order::kDown;
  EXPECT_TRUE(table.Order(kBlue, {"fire", "red:A"}, {3, 4, 1, 3, 3}).IsLost(kRed));
}

TEST(Rule9_1, IndirectHeBurstsOnTheFirstStoreyThatRollsFour) {
  const auto mortar = [](const Rolls& rolls) {
    Table table =
        Siege({Outside(Team("light_mortar"), 1)}, {Inside(Squad(10)), Inside(Squad(10), 3)});
    table.Order(kBlue, {"fire", "red:A"}, Rolls{6} + rolls);
    return std::vector{table.Figures(kRed), table.Figures(kRed + 1)};
  };
  EXPECT_THAT(mortar({4, 1, 3}), ElementsAre(10, 9));
  EXPECT_THAT(mortar({3, 4, 1}), ElementsAre(10, 10));
  EXPECT_THAT(mortar({3, 3, 4, 1, 3}), ElementsAre(9, 10));
  EXPECT_THAT(mortar({3, 3, 3}), ElementsAre(10, 10));
}

TEST(Rule9_1, TwelveHitsBringTheBuildingDownAndLeaveRuins) {
  Table table = Siege({Outside(Team("medium_howitzer")), Rifles(5).At(31, 17)},
                      {Inside(Squad(10)), Inside(Squad(10), 3), Squad(10).At(11, 27)});
  table.Order(kBlue, {"fire", "red:A"}, {3, 6, 6});
  EXPECT_TRUE(table.IsLost(kRed));
  EXPECT_TRUE(table.IsLost(kRed + 1));
  table.Order(kBlue + 1, {"run", "19,17"}).Order(kBlue + 1, {"run", "11,17"});
  EXPECT_EQ(table.Needed(kBlue + 1), 5);
  EXPECT_THAT(table.Moves(kBlue + 1, "advance"), Contains("11,21"));
  EXPECT_THAT(table.Moves(kBlue + 1, "run"),
              AllOf(Not(Contains("11,21")), Not(Contains("House/1"))));
}

TEST(Rule9_1, FlamesIgnoreTheSixAndMayDriveEveryoneOutForGood) {
  Table table =
      Siege({Outside(Team("flamethrower"), 15)}, {Inside(Squad(10)), Inside(Squad(10), 2)});
  table.Order(kBlue, {"fire", "red:A"}, Rolls{1, 1, 2} + Rolls{4} + Rolls{3} + Rolls{1, 1});
  EXPECT_EQ(table.Figures(kRed), 9);
  EXPECT_FALSE(table.view().IsInside(table.view().piece(kRed)));
  EXPECT_FALSE(table.view().IsInside(table.view().piece(kRed + 1)));
  EXPECT_THAT(table.Moves(kRed, "run"), Not(Contains("House/1")));
}

TEST(Rule9_1, OnlyInfantryEntersAndOnlyByARunToAnOpening) {
  Table table = Siege({Outside(Rifles(5), 15), Tank(9).At(15, 15), Rifles(5).At(11, 5)},
                      {Squad(5).At(71, 71)});
  EXPECT_THAT(table.Moves(kBlue, "advance"), Not(Contains("House/1")));
  EXPECT_THAT(table.Moves(kBlue + 1, "run"), Not(Contains("House/1")));
  EXPECT_THAT(table.Moves(kBlue + 2, "run"), Not(Contains("House/1")));
  EXPECT_THAT(table.Moves(kBlue, "run"), Not(Contains("House/2")));
  EXPECT_EQ(table.Order(kBlue, {"run", "House/1"}).Where(kBlue), "House/1");
}

TEST(Rule9_1, AnAdvanceChangesOneStoreyAndEachHoldsOneUnit) {
  Table table = Siege({Inside(Rifles(5), 2), Inside(Rifles(5), 3)}, {Squad(5).At(71, 71)});
  EXPECT_THAT(table.Moves(kBlue, "advance"), ElementsAre("House/1"));
  EXPECT_THAT(table.Moves(kBlue, "run"), IsEmpty());
  EXPECT_THAT(table.Order(kBlue, {"advance"}).Moves(kBlue, "advance"),
              AllOf(Contains("9,13"), Not(Contains("9,11"))));
}

TEST(Rule9_1, UnitsInOneBuildingAssaultButDoNotShoot) {
  Table table = Siege({Inside(Rifles(2))}, {Inside(Rifles(1), 2)});
  EXPECT_THAT(table.Activate(kBlue).Options(), Not(Contains("fire")));
  table.Order(kBlue, {"run", "red:A"}, {4, 1, 4, 1});  // Both strike at once, and kill on 4+.
  EXPECT_EQ(table.Figures(kBlue), 1);
  EXPECT_EQ(table.Where(kBlue), "House/2");
}

TEST(Rule9_1, AHeavyWeaponUpstairsHasOneMorePen) {
  const auto total = [](int storey) {
    Table table = Siege({Inside(Team("at_rifle"), storey)}, {Outside(Tank(8))});
    return table.Order(kBlue, {"fire"}, {6, 2}).Events(EventKind::kPenetration).at(0).values[0];
  };
  EXPECT_EQ(total(1), 4);
  EXPECT_EQ(total(2), 5);
}

}  // namespace
}  // namespace ortona
