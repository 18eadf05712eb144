// Section 3: pins and morale.

#include "env/rules/morale/morale.h"

#include "tests/support/table.h"

namespace ortona {
namespace {

int Morale(const Table& table) {
  return TestValue(table.view(), table.view().piece(kBlue), Trigger::kMoraleTest);
}

Table Pinned(const Entry& unit, int pins, const std::string& rules = "") {
  Table table({.blue = {unit.At(11, 31), Rifles(5).At(21, 41)},
               .red = {Rifles(5).At(11, 41)},
               .rules = rules});
  table.now(kBlue).pins = static_cast<uint8_t>(pins);
  return table;
}

TEST(Rule3_1, MoraleByQualityLessPins) {
  EXPECT_EQ(Morale(Pinned(Squad(5).Of("inexperienced"), 0)), 8);
  EXPECT_EQ(Morale(Pinned(Squad(5), 2)), 7);
  EXPECT_EQ(Morale(Pinned(Squad(5).Of("veteran"), 0)), 10);
  EXPECT_EQ(Morale(Pinned(Squad(5), 8)), 2);
}

TEST(Rule3_1, ADeadNcoOrALastCrewmanCostsOne) {
  Table squad = Pinned(Squad(5), 0);
  Erase(squad.now(kBlue).figures, 0);
  EXPECT_EQ(Morale(squad), 8);
  Table team = Pinned(Team("mmg", 3), 0);
  team.now(kBlue).figures = 1;
  EXPECT_EQ(Morale(team), 8);
}

TEST(Rule3_1, OnlyTheBestOfficerWithinSixCountsUpToTen) {
  Table table({.blue = {Squad(5).At(11, 11), From("second_lieutenant").At(13, 11),
                        From("captain").At(17, 11), From("major").At(11, 19)},
               .red = {Rifles(5).At(61, 61)}});
  EXPECT_EQ(Morale(table), 10);
  table.now(kBlue).pins = 5;
  EXPECT_EQ(Morale(table), 7);
  Erase(table.now(kBlue + 2).figures, 0);  // The captain falls, and his man lives.
  EXPECT_EQ(Morale(table), 5);
  EXPECT_EQ(Morale(Pinned(From("first_lieutenant"), 4)), 7);
}

TEST(Rule3_2, APassLosesAPinAndActs) {
  Table table = Pinned(Squad(5), 2);
  table.Order(kBlue, {"ambush"}, {3, 4});
  EXPECT_EQ(table.now(kBlue).order, Order::kAmbush);
  EXPECT_EQ(table.now(kBlue).pins, 1);
}

TEST(Rule3_2, AFailureGoesDownAndDownNeedsNoTest) {
  Table table = Pinned(Squad(5), 2);
  EXPECT_EQ(table.Order(kBlue, {"run"}, {4, 4}).now(kBlue).order, Order::kDown);
  EXPECT_EQ(table.Order(kBlue, {"down"}).now(kBlue).pins, 2);
}

TEST(Rule3_2, AVehicleThatFailsReversesFromTheEnemyToItsFront) {
  Table facing = Pinned(Tank(9).Facing("north"), 2);
  EXPECT_EQ(facing.Order(kBlue, {"advance"}, {4, 4}).Where(kBlue), "9,27");
  EXPECT_EQ(facing.now(kBlue).facing, Facing::kNorth);
  EXPECT_EQ(Pinned(Tank(9).Facing("east"), 2).Order(kBlue, {"advance"}, {4, 4}).Where(kBlue),
            "11,31");
}

TEST(Rule3_3, ARallyRemovesOnePinPlusTheDie) {
  EXPECT_EQ(Pinned(Squad(10), 5).Order(kBlue, {"rally"}, {2, 2, 3}).now(kBlue).pins, 1);
  EXPECT_EQ(Pinned(Squad(10), 5).Order(kBlue, {"rally"}, {2, 3}).now(kBlue).pins, 5);
}

TEST(Rule3_4, OnOneOrTwoTheOpponentPicksAFriendNearTheEnemy) {
  Table table({.blue = {Rifles(1).At(11, 31), Rifles(5).At(21, 41), Rifles(5).At(3, 41),
                        Rifles(5).At(11, 21)},
               .red = {Rifles(5).At(11, 41)}});
  table.now(kBlue).pins = 1;
  table.Order(kBlue, {"fire"}, {6, 6, 2});
  EXPECT_EQ(table.state.to_move(), 1);
  EXPECT_THAT(table.Options(), ElementsAre("blue:B", "blue:C"));
  EXPECT_EQ(table.Play({"blue:C", "no"}, {5, 4}).Figures(kBlue + 2), 4);
}

TEST(Rule3_4, OnThreeOrMoreItRunsFromTheNearestEnemy) {
  Table table = Pinned(Squad(5), 1);
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {6, 6, 3}).Where(kBlue), "11,19");
  EXPECT_EQ(table.now(kBlue).order, Order::kRun);
}

TEST(Rule3_4, WhereThatCannotBeDoneItGoesDown) {
  for (const int blunder : {1, 6}) {
    Table table({.blue = {Squad(5).At(11, 31)},
                 .red = {Rifles(5).At(11, 41)},
                 .map = "buildings = [{rect = [8, 34, 6, 4]}]"});
    table.now(kBlue).pins = 1;
    EXPECT_EQ(table.Order(kBlue, {"run"}, {6, 6, blunder}).now(kBlue).order, Order::kDown);
  }
}

TEST(Rule3_4, CanBeTurnedOff) {
  EXPECT_EQ(Pinned(Squad(5), 1, "fubar = false").Order(kBlue, {"fire"}, {6, 6}).now(kBlue).order,
            Order::kDown);
}

Table UnderFire(const Entry& firer, const Entry& target, const std::string& rules = "") {
  return Table({.blue = {firer.At(11, 11).Facing("north")},
                .red = {target.At(11, 21).Facing("south")},
                .rules = rules});
}

TEST(Rule3_5, AnyNumberOfHitsGivesOnePin) {
  EXPECT_EQ(
      UnderFire(Rifles(3), Squad(10)).Order(kBlue, {"fire"}, {3, 4, 5, 1, 1, 1}).now(kRed).pins, 1);
  EXPECT_EQ(UnderFire(Rifles(3), Squad(10)).Order(kBlue, {"fire"}, {2, 2, 1}).now(kRed).pins, 0);
}

TEST(Rule3_6, LosingHalfForcesATestWithTheNewPin) {
  const Rolls three_kills = Times(6, 4);
  EXPECT_EQ(UnderFire(Rifles(3), Squad(7)).Order(kBlue, {"fire"}, three_kills).Figures(kRed), 4);
  EXPECT_EQ(UnderFire(Rifles(3), Squad(6))
                .Order(kBlue, {"fire"}, three_kills + Rolls{4, 4})
                .Figures(kRed),
            3);
  EXPECT_TRUE(UnderFire(Rifles(3), Squad(6))
                  .Order(kBlue, {"fire"}, three_kills + Rolls{4, 5})
                  .IsLost(kRed));
}

TEST(Rule3_6, HalfIsCountedFromTheStrengthBeforeTheAttack) {
  Table table = UnderFire(Rifles(2), Squad(10));
  table.now(kRed).figures = FirstN<FigureSet>(4);
  EXPECT_TRUE(table.Order(kBlue, {"fire"}, Times(4, 4) + Rolls{6, 6}).IsLost(kRed));
}

TEST(Rule3_7, PinsThatReachItsMoraleRemoveAUnit) {
  Table table = UnderFire(Rifles(1), Squad(10));
  table.now(kRed).pins = 7;
  EXPECT_FALSE(table.Order(kBlue, {"fire"}, {3, 1}).IsLost(kRed));
  EXPECT_TRUE(table.Order(kBlue, {"fire"}, {3, 1}).IsLost(kRed));
}

TEST(Rule3_8, SmallArmsPinOnlyOpenToppedAndSoftVehicles) {
  EXPECT_THAT(UnderFire(Rifles(1), Tank(8)).Activate(kBlue).Options(), Not(Contains("fire")));
  EXPECT_EQ(UnderFire(Rifles(1), From("half_track")).Order(kBlue, {"fire"}, {3}).now(kRed).pins, 1);
  EXPECT_EQ(UnderFire(Rifles(1), From("truck")).Order(kBlue, {"fire"}, {3, 5}).now(kRed).pins, 1);
}

TEST(Rule3_8, ArmourPinsDecidesWhetherAHarmlessHitPins) {
  const std::string option = "armour_pins = 'can_damage'";
  EXPECT_EQ(UnderFire(Team("hmg"), Tank(11)).Order(kBlue, {"fire"}, {3, 1, 1}).now(kRed).pins, 1);
  EXPECT_EQ(
      UnderFire(Team("hmg"), Tank(11), option).Order(kBlue, {"fire"}, {3, 1, 1}).now(kRed).pins, 0);
  EXPECT_EQ(
      UnderFire(Team("hmg"), Tank(7), option).Order(kBlue, {"fire"}, {3, 1, 1, 2}).now(kRed).pins,
      1);
}

}  // namespace
}  // namespace ortona
