// Section 6: high explosive, ranging and flames.

#include "tests/support/table.h"

namespace ortona {
namespace {

Table Shelling(const std::string& weapon, int inches, const Entry& target = Squad(20)) {
  return Table({.blue = {Team(weapon).At(11, 11).Facing("north")},
                .red = {target.At(11, 11 + inches).Facing("south")}});
}
// Mortars and howitzers could lay smoke instead, so they must name their target.
Script Shoot() { return {"fire", "red:A"}; }

TEST(Rule6_1, AHitBecomesSeveralWithTheShellsPenAndPins) {
  Table table = Shelling("medium_howitzer", 10);
  table.Order(kBlue, Shoot(), Rolls{3} + Rolls{1, 3} + Rolls{3} + Rolls{1, 2, 2, 2});
  EXPECT_EQ(table.Figures(kRed), 17);
  EXPECT_EQ(table.now(kRed).pins, 3);
}

TEST(Rule6_1, TheTableOfShells) {
  const auto shell = [](const std::string& weapon) {
    const Shell he = Shelling(weapon, 10).game().unit(kBlue).arms[0].weapon.shell.value_or(Shell{});
    return std::vector{he.hits.Max(), he.pen, he.pins.Max()};
  };
  EXPECT_THAT(shell("medium_at_gun"), ElementsAre(2, 1, 1));
  EXPECT_THAT(shell("heavy_autocannon"), ElementsAre(2, 3, 1));
  EXPECT_THAT(shell("light_mortar"), ElementsAre(3, 1, 1));
  EXPECT_THAT(shell("medium_mortar"), ElementsAre(6, 2, 2));
  EXPECT_THAT(shell("light_howitzer"), ElementsAre(6, 1, 2));
  EXPECT_THAT(shell("heavy_mortar"), ElementsAre(12, 3, 3));
  EXPECT_THAT(shell("heavy_howitzer"), ElementsAre(18, 4, 6));
}

TEST(Rule6_1, HitsAreHalvedOnTroopsThatAreDown) {
  Table table = Shelling("light_howitzer", 10);
  table.now(kRed).order = Order::kDown;
  EXPECT_EQ(table.Order(kBlue, Shoot(), {4, 5, 1, 3, 3}).Figures(kRed), 18);
}

TEST(Rule6_1, AShellIsOneHitOnArmour) {
  Table table = Shelling("heavy_howitzer", 10, Tank(9));
  table.Order(kBlue, Shoot(), {3, 4, 4});
  EXPECT_THAT(table.Events(EventKind::kPenetration).at(0).values, ElementsAre(8, 9, 0, 0));
  EXPECT_EQ(table.now(kRed).pins, 4);
}

TEST(Rule6_2, EachMissMakesTheNextShotEasierDownToTwo) {
  Table table = Shelling("medium_mortar", 40);
  table.now(kRed).order = Order::kDown;
  for (const int needed : {6, 5, 4, 3, 2, 2}) {
    EXPECT_EQ(table.Needed(kBlue, Shoot()), needed);
    table.Order(kBlue, Shoot(), {1});
  }
}

TEST(Rule6_2, OnceItHasHitItNeedsTwo) {
  EXPECT_EQ(Shelling("light_mortar", 20).Order(kBlue, Shoot(), {6, 1, 1}).Needed(kBlue, Shoot()),
            2);
}

TEST(Rule6_2, AMoveOrANewTargetStartsAgain) {
  Table table({.blue = {Team("light_mortar").At(11, 11)},
               .red = {Squad(5).At(11, 31), Squad(5).At(15, 31)}});
  table.Order(kBlue, {"fire", "red:A"}, {1});
  EXPECT_EQ(table.Needed(kBlue, {"fire", "red:A"}), 5);
  EXPECT_EQ(table.Needed(kBlue, {"fire", "red:B"}), 6);
  EXPECT_EQ(table.Needed(kBlue, {"advance", "11,13", "red:A"}), 6);
  EXPECT_EQ(table.Order(kRed, {"run", "11,33"}).Needed(kBlue, {"fire", "red:A"}), 6);
}

TEST(Rule6_2, IndirectFireHasAMinimumRangeAndStrikesTopArmour) {
  EXPECT_THAT(Shelling("medium_mortar", 16).Targets(kBlue), IsEmpty());
  EXPECT_THAT(Shelling("medium_mortar", 18).Targets(kBlue), ElementsAre("red:A"));
  Table table = Shelling("medium_howitzer", 40, Tank(9));
  table.Order(kBlue, {"fire", "red:A", "indirect"}, {6, 1, 4});
  EXPECT_EQ(table.Events(EventKind::kPenetration).at(0).values[0], 4 + 3 + 1);
}

TEST(Rule6_2, ASpotterSeesForItsWeaponAndHasNoDie) {
  const auto behind_a_house = [](const std::string& spotter) {
    return Table(
        {.blue = {Team("medium_mortar").At(11, 11).Facing("north").With("spotter = " + spotter)},
         .red = {Squad(5).At(11, 41)},
         .map = "buildings = [{rect = [8, 14, 6, 4]}]"});
  };
  EXPECT_THAT(behind_a_house("false").Targets(kBlue), IsEmpty());
  Table table = behind_a_house("{at = [11, 31]}");
  EXPECT_EQ(table.Needed(kBlue, Shoot()), 6);
  EXPECT_FALSE(table.view().AwaitsOrder(kBlue + 1));
  table.Order(kRed, {"fire"}, {6, 1, 1, 1, 1, 4});
  EXPECT_THAT(table.Targets(kBlue), IsEmpty());
}

TEST(Rule6_5, FlamesHitWithoutARollPinAndForceATest) {
  const Rolls attack = Rolls{2} + Rolls{2} + Rolls{1, 2} + Rolls{3};  // Hits, pins, damage, fuel.
  Table holds = Shelling("flamethrower", 6);
  holds.Order(kBlue, {"fire"}, attack + Rolls{3, 3});
  EXPECT_EQ(holds.now(kRed).pins, 3);
  EXPECT_EQ(holds.Figures(kRed), 19);
  EXPECT_TRUE(
      Shelling("flamethrower", 6).Order(kBlue, {"fire"}, attack + Rolls{3, 4}).IsLost(kRed));
}

TEST(Rule6_5, FlamesIgnoreAGunShield) {
  EXPECT_EQ(Shelling("flamethrower", 6, From("medium_howitzer"))
                .Order(kBlue, {"fire"}, {1, 1, 2, 3, 1, 1})
                .Figures(kRed),
            3);
}

TEST(Rule6_5, TheWeaponRunsDry) {
  const auto can_fire_again = [](const std::string& weapon, const Rolls& rolls) {
    Table table = Shelling(weapon, 6);
    return std::ranges::count(
               table.Order(kBlue, {"fire"}, rolls + Rolls{1, 1}).Activate(kBlue).Options(),
               "fire") > 0;
  };
  EXPECT_FALSE(can_fire_again("flamethrower", {1, 1, 1, 2}));
  EXPECT_TRUE(can_fire_again("vehicle_flamethrower", {1, 1, 1, 1, 1, 2}));
  EXPECT_FALSE(can_fire_again("vehicle_flamethrower", {1, 1, 1, 1, 1, 1}));
}

}  // namespace
}  // namespace ortona
