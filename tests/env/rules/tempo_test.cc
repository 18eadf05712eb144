// Rules 10.8 and 10.9: when ordnance may take its order.

#include "tests/support/gunnery.h"

namespace ortona {
namespace {

// The letters of the units that could take a blue die now.
std::string Free(Table table) {
  std::string letters;
  for (const std::string& name : Ask(table, TaskKind::kUnit, kBlue).Options()) {
    if (name.find("Spare") == std::string::npos) letters += name.back();
  }
  return letters;
}

Entry Friends(int x = 11) { return Rifles(1).At(x, 11); }

TEST(Rule10_8, EachActivationOfEitherSideAddsOneUntilTheNextCommandPhase) {
  Table table = WithTokens({.blue = {Friends()}});
  EXPECT_EQ(table.Order(kBlue, {"ambush"}).state.dial, 1);
  EXPECT_EQ(table.Order(kRed, {"ambush"}).state.dial, 2);
  EXPECT_EQ(EndTheTurn(table).Play({"no"}).state.turn, 2);
  EXPECT_EQ(table.state.dial, 0);
}

TEST(Rule10_8, AFailedOrderIsAnActivationAndAReactionIsNot) {
  Table table = WithTokens({.blue = {Friends()}, .red = {Squad(5).At(11, 21)}});
  EXPECT_EQ(table.Ready(kRed).Order(kBlue, {"fire", "yes"}, {1}).state.dial, 1);
  table.now(kBlue).pins = 1;
  EXPECT_EQ(table.Order(kBlue, {"run"}, {5, 5}).state.dial, 2);
}

TEST(Rule10_8, TwoActionsAddNothingMore) {
  Table table = WithTokens({.blue = {Friends()}, .red = {Squad(5).At(11, 31)}});
  EXPECT_EQ(table.Order(kBlue, {"advance", "11,17", "red:A"}, {1}).state.dial, 1);
  EXPECT_EQ(table.Order(kBlue, {"run", "23,17"}).state.dial, 2);
}

TEST(Rule10_8, EachAdvanceLengthOfMovementIsAnAction) {
  const Table table =
      WithTokens({.blue = {From("truck").At(11, 11).Facing("east")},
                  .map = "terrain = [{type = 'road', points = [[0, 11], [96, 11]]}]"});
  EXPECT_EQ(Table(table).Order(kBlue, {"run", "35,11", "east"}).state.dial, 1);
  EXPECT_EQ(Table(table).Order(kBlue, {"run", "47,11", "east"}).state.dial, 2);
}

TEST(Rule10_8, EachAttackIsAnAction) {
  const Table table =
      WithTokens({.blue = {Tank(9)
                               .With("weapons = [{weapon = 'mmg'}, {weapon = 'mmg'}]")
                               .At(11, 11)
                               .Facing("north")},
                  .red = {Squad(5).At(11, 31), Squad(5).At(15, 31)}});
  const Rolls misses = Times(8, 1);
  EXPECT_EQ(Table(table).Order(kBlue, {"fire", "red:A", "red:B"}, misses).state.dial, 1);
  EXPECT_EQ(
      Table(table).Order(kBlue, {"advance", "11,15", "north", "red:A", "red:B"}, misses).state.dial,
      2);
}

Table AtTheDoor(const Entry& unit) {
  return WithTokens({.blue = {unit}, .map = R"([[map.buildings]]
name = 'House'
rect = [8, 19, 6, 4]
storeys = 2
rooms = [
  {name = 'Hall', rect = [8, 19, 6, 4], doors = [[11, 19]], stairs = [11, 21], furniture = 2},
  {name = 'Loft', storey = 2, rect = [8, 19, 6, 4], windows = [[11, 19]], furniture = 1},
])"});
}

int AfterBarricading(Table table) { return table.Play({table.Options().back()}).state.dial; }

TEST(Rule10_8, BarricadingIsAnAction) {
  Table table = AtTheDoor(Rifles(1).With("at = 'House/2 Loft'"));
  table.Order(kBlue, {"advance", "House/1 Hall", "House/1 Hall south door"});
  EXPECT_EQ(Table(table).Play({"no"}).state.dial, 1);
  EXPECT_EQ(AfterBarricading(table), 2);
}

TEST(Rule10_8, MovementIsMeasuredAsTheCrowFlies) {
  // The spot is 24 away, though it is 31 by the road round the lake.
  Table table = WithTokens({.blue = {From("truck").At(11, 11).Facing("east")}, .map = R"(terrain = [
  {type = 'road', points = [[11, 11], [23, 21], [35, 11]]},
  {type = 'water', rect = [20, 0, 6, 14]},
])"});
  EXPECT_EQ(table.Order(kBlue, {"run", "35,11", "east"}).state.dial, 1);
}

TEST(Rule10_8, AnAssaultIsDifficult) {
  Table table = WithTokens({.blue = {Friends()}, .red = {Rifles(1).At(11, 15), Bystanders()}});
  EXPECT_EQ(table.Order(kBlue, {"run", "red:A"}, {4, 1}).state.dial, 2);
}

TEST(Rule10_8, MouseHolingIsDifficult) {
  Table table = AtTheDoor(Rifles(1).With("anti_tank_grenades = true").At(7, 21));
  table.Order(kBlue, {"run"});
  EXPECT_EQ(table.Play({table.Options().back(), "7,21"}).state.dial, 2);
}

TEST(Rule10_8, AHowitzerIsCumbersomeBelowXAndABatteryBelowY) {
  struct DialIn {
    std::string weapon;
    int x;
    int y;
  };
  for (const auto& [weapon, x, y] :
       {DialIn{"light_howitzer", 4, 6}, DialIn{"medium_howitzer", 6, 9},
        DialIn{"heavy_howitzer", 8, 12}}) {
    for (const int guns : {1, 2}) {
      Table table = WithTokens({.blue = {Emplaced(weapon, guns), Friends()}});
      table.state.dial = static_cast<uint16_t>((guns == 1 ? x : y) - 1);
      EXPECT_EQ(Free(table), "B") << weapon << guns;
      EXPECT_EQ(Free(table.Order(kRed, {"down"})), "AB") << weapon << guns;
    }
  }
}

TEST(Rule10_8, CumbersomeUnitsActOnceAllOtherFriendsHave) {
  Table table = WithTokens(
      {.blue = {Emplaced("light_howitzer"), Team("heavy_howitzer").At(51, 11), Friends()}});
  EXPECT_EQ(Free(table.Ready(kRed).Order(kBlue + 2, {"down"})), "AB");
  table.state.dial = 4;
  EXPECT_EQ(Free(table), "A");
}

Table Mortars(const Entry& other = Friends(21)) {
  return WithTokens(
      {.blue = {Emplaced("medium_mortar"), Team("light_mortar").At(51, 11), Friends(), other}});
}

TEST(Rule10_9, AMortarIsNotItsSidesFirstOfAnyTurn) {
  Table table = Mortars();
  EXPECT_EQ(Free(table), "CD");
  EXPECT_EQ(Free(table.Order(kBlue + 2, {"run", "11,13"})), "ABD");
  EXPECT_EQ(Free(EndTheTurn(table).Play({"41,41", "51,31"})), "CD");
}

TEST(Rule10_9, AMortarDoesNotFollowAnother) {
  Table table = Mortars();
  EXPECT_EQ(Free(table.Order(kBlue + 2, {"down"}).Order(kBlue, {"down"})), "D");
}

TEST(Rule10_9, OnlyItsOwnSidesActivationsCount) {
  Table table = Mortars();
  EXPECT_EQ(Free(table.Order(kRed, {"down"})), "CD");
  EXPECT_EQ(Free(table.Order(kBlue + 2, {"down"}).Order(kRed, {"down"})), "ABD");
  EXPECT_EQ(Free(table.Order(kBlue, {"down"}).Order(kRed, {"down"})), "D");
}

TEST(Rule10_9, UnlessOnlyMortarsAndCumbersomeUnitsAreLeft) {
  Table table = Mortars(Team("light_howitzer").At(21, 11));
  EXPECT_EQ(Free(table.Order(kBlue + 2, {"down"}).Order(kBlue, {"down"})), "B");
  table.state.dial = 4;
  EXPECT_EQ(Free(table), "D");
}

TEST(Rule10_9, RangingHasNeitherRule) {
  EXPECT_EQ(
      Free(Table({.blue = {Emplaced("medium_mortar"), Team("heavy_howitzer").At(51, 11), Friends()},
                  .red = {Bystanders()}})),
      "ABC");
}

TEST(Rule12_1, WaitingReservesNeverHoldUpOrdnance) {
  for (const std::string weapon : {"heavy_howitzer", "medium_mortar"}) {
    Table table = WithTokens({.blue = {Emplaced(weapon), Rifles(5).With("arrives = 'reserve'")}});
    EXPECT_EQ(Free(table), "AB") << weapon;
    table.state.turn = 2;
    EXPECT_EQ(Free(table), "AB") << weapon;
  }
}

TEST(Rule12_1, PassengersNeverHoldUpOrdnance) {
  for (const std::string weapon : {"heavy_howitzer", "medium_mortar"}) {
    Table table = WithTokens(
        {.blue = {Emplaced(weapon), From("truck").At(11, 11), Rifles(5).With("aboard = 'B'")}});
    EXPECT_EQ(Free(table), "BC") << weapon;
    Erase(table.state.waiting, kBlue + 1);
    EXPECT_EQ(Free(table), "AC") << weapon;
  }
}

}  // namespace
}  // namespace ortona
