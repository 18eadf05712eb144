// Section 8: assault.

#include "tests/support/table.h"

namespace ortona {
namespace {

Table Charge(const Entry& attacker, const Entry& defender, int inches = 10,
             const std::string& terrain = "") {
  return Table({.blue = {attacker.At(11, 11).Facing("north")},
                .red = {defender.At(11, 11 + inches)},
                .map = "terrain = [" + terrain + "]"});
}
Script Assault() { return {"run", "red:A"}; }
bool CanAssault(const Table& table) {
  return std::ranges::count(table.Moves(kBlue, "run"), "red:A") > 0;
}
constexpr const char* kWall = "{type = 'wall', points = [[0, 20], [96, 20]]}";

TEST(Rule8_1, AnAssaultReachesARunOverObstaclesButSixThroughRough) {
  const std::string rough = "{type = 'rough', rect = [0, 12, 96, 2]}";
  EXPECT_TRUE(CanAssault(Charge(Rifles(5), Rifles(5), 12, kWall)));
  EXPECT_FALSE(CanAssault(Charge(Rifles(5), Rifles(5), 14)));
  EXPECT_TRUE(CanAssault(Charge(Rifles(5), Rifles(5), 6, rough)));
  EXPECT_FALSE(CanAssault(Charge(Rifles(5), Rifles(5), 8, rough)));
}

TEST(Rule8_1, ATargetWithNoOrderMayShootFirstFromBeyondSix) {
  Table table = Charge(Rifles(1), Rifles(1), 8);
  EXPECT_EQ(table.Ready(kRed).Order(kBlue, Assault()).Choice(), "defensive_fire");
  table.Play({"yes"}, {6, 4});
  EXPECT_TRUE(table.IsLost(kBlue));
  EXPECT_EQ(table.now(kRed).order, Order::kFire);
  EXPECT_TRUE(
      Charge(Rifles(1), Rifles(1), 6).Ready(kRed).Order(kBlue, Assault(), {4, 1}).IsLost(kRed));
}

TEST(Rule8_2, SurvivorsStrikeBackAndTheSideThatLostMoreIsRemoved) {
  Table table = Charge(Rifles(3), Rifles(4));
  table.Order(kBlue, Assault(), Rolls{4, 4, 3} + Rolls{4, 3} + Rolls{2});
  EXPECT_TRUE(table.IsLost(kRed));
  EXPECT_EQ(table.Figures(kBlue), 2);
  EXPECT_EQ(table.Where(kBlue), "11,21");
}

TEST(Rule8_2, AnAssaultWeaponRollsTwoDice) {
  Table table = Charge(Men(2, "smg"), Rifles(3));
  table.Order(kBlue, Assault(), Rolls{1, 1, 1, 1} + Rolls{4, 1, 1} + Rolls{1});
  EXPECT_TRUE(table.IsLost(kBlue));
  EXPECT_EQ(table.Figures(kRed), 3);
}

TEST(Rule8_2, AgainstADefendedObstacleBothStrikeAtOnceAndBothMayLose) {
  Table table = Charge(Rifles(1), Rifles(1), 10, kWall);
  table.Order(kBlue, Assault(), {4, 4});
  EXPECT_TRUE(table.IsLost(kBlue));
  EXPECT_TRUE(table.IsLost(kRed));
}

TEST(Rule8_2, ADrawIsFoughtAgainAtOnce) {
  Table table = Charge(Rifles(3), Rifles(3));
  table.Order(kBlue, Assault(),
              Rolls{4, 1, 1} + Rolls{4, 1} + Rolls{4, 4} + Rolls{4, 1} + Rolls{1});
  EXPECT_TRUE(table.IsLost(kRed));
  EXPECT_EQ(table.Figures(kBlue), 1);
}

TEST(Rule8_2, AfterTenDrawsTheAttackerStaysWhereItWas) {
  Table table = Charge(Rifles(1), Rifles(1));
  EXPECT_EQ(table.Order(kBlue, Assault(), Times(20, 1)).Where(kBlue), "11,11");
  EXPECT_FALSE(table.IsLost(kRed));
}

TEST(Rule8_2, TheWinnerLosesItsPinsAndMayRegroup) {
  Table table = Charge(Rifles(1), Rifles(1));
  table.now(kBlue).pins = 3;
  table.Order(kBlue, Assault(), {1, 1, 4, 2});
  EXPECT_EQ(table.now(kBlue).pins, 0);
  EXPECT_THAT(table.Options(), ElementsAre("11,19", "9,21", "11,21", "13,21", "11,23"));
  EXPECT_EQ(table.Play({"13,21"}).Where(kBlue), "13,21");
}

Entry Grenadiers(int count) { return Rifles(count).With("anti_tank_grenades = true"); }

TEST(Rule8_3, WithoutAntiTankWeaponsItTakesATestAtMinusThree) {
  Table table = Charge(Rifles(4), Tank(8));
  EXPECT_EQ(table.Order(kBlue, Assault(), {3, 4}).now(kBlue).order, Order::kDown);
  EXPECT_EQ(table.Where(kBlue), "11,11");
}

TEST(Rule8_3, WithoutGrenadesTheDamageIsSuperficialAtBest) {
  Table table = Charge(Rifles(4), Tank(8));
  table.Order(kBlue, Assault(), Rolls{3, 3} + Rolls{4, 4, 4, 3} + Rolls{6, 5});
  EXPECT_TRUE(table.now(kRed).immobilised);
  EXPECT_EQ(table.Where(kBlue), "9,19");
  EXPECT_TRUE(Charge(Grenadiers(4), Tank(8))
                  .Order(kBlue, Assault(), Rolls{4, 4, 4, 3} + Rolls{6, 5, 1})
                  .IsLost(kRed));
}

TEST(Rule8_3, AVehicleThatAdvancedIsHitOnSixAndOneThatRanNotAtAll) {
  Table table = Charge(Grenadiers(4), Tank(8));
  table.now(kRed).order = Order::kAdvance;
  EXPECT_EQ(table.Needed(kBlue, Assault()), 6);
  table.now(kRed).order = Order::kRun;
  EXPECT_FALSE(CanAssault(table));
}

TEST(Rule8_3, AnyDamageDestroysAnOpenToppedVehicle) {
  EXPECT_TRUE(
      Charge(Rifles(2), From("half_track")).Order(kBlue, Assault(), {4, 4, 5, 1}).IsLost(kRed));
}

TEST(Rule8_4, TroopsThatATankRunsOverStepAsideOrBreak) {
  Table table = Charge(Tank(8), Squad(5));
  table.Order(kBlue, Assault(), {4, 5});
  EXPECT_EQ(table.Where(kBlue), "11,21");
  EXPECT_EQ(table.Where(kRed), "11,17");
  EXPECT_TRUE(Charge(Tank(8), Squad(5)).Order(kBlue, Assault(), {5, 5}).IsLost(kRed));
}

TEST(Rule8_4, AGunThatCannotMoveIsCrushedAndOnlyTanksMayTry) {
  EXPECT_TRUE(Charge(Tank(8), From("heavy_at_gun")).Order(kBlue, Assault(), {1, 1}).IsLost(kRed));
  EXPECT_FALSE(CanAssault(Charge(From("half_track"), Squad(5))));
}

TEST(Rule8_1, AFriendWithinAnInchOfTheTargetIsNoShield) {
  const Table close({.blue = {Rifles(3).At(11, 11)},
                     .red = {Rifles(1).At(11, 17), Rifles(1).At(11, 17.25)},
                     .map = "buildings = [{rect = [9, 18, 4, 4]}]",
                     .rules = "footprints = false"});
  ASSERT_EQ(close.Where(kRed + 1), "11,17.25");
  EXPECT_THAT(close.Moves(kBlue, "run"), IsSupersetOf({"red:A", "red:B"}));
  EXPECT_EQ(Table(close).Order(kBlue, {"run", "red:B"}, {4, 1, 1, 1}).Where(kBlue), "11,17.25");
}

}  // namespace
}  // namespace ortona
