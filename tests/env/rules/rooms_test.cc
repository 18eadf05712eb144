// Rules 9.2 to 9.4: moving from room to room.

#include "tests/env/rules/house.h"

namespace ortona {
namespace {

Places AfterRunFrom(int y, int figures, const std::string& room) {
  return House({Rifles(figures).At(11, y)}).Order(kBlue, {"run", room}).PlacesOf(kBlue);
}

TEST(Rule9_2, InfantryEntersByARunThroughADoorOrWindow) {
  const Table table = House({Rifles(2).At(11, 17), Rifles(2).At(19, 33)});
  EXPECT_THAT(table.Moves(kBlue, "advance"), Not(Contains("House/1a")));
  EXPECT_THAT(table.Moves(kBlue, "run"), Contains("House/1a"));
  EXPECT_THAT(table.Moves(kBlue + 1, "run"), Contains("House/1c"));
}

TEST(Rule9_2, HorsesGunsAndVehiclesStayOut) {
  for (const Entry& unit : {From("cavalry_troop"), From("light_at_gun"), Tank(9)})
    EXPECT_THAT(House({unit.At(11, 17)}).Moves(kBlue, "run"), Not(Contains(HasSubstr("House"))));
}

TEST(Rule9_2, DistanceIsMeasuredThroughTheRoomsAndNeverThroughAWall) {
  // By the door it is 8.7 inches to b, and 12.7 to c. Their wall is 4 away.
  EXPECT_THAT(House({Rifles(2).At(15, 15)}).Moves(kBlue, "run"),
              AllOf(Contains("House/1b"), Not(Contains("House/1c"))));
  EXPECT_THAT(House({In("1b", Rifles(2))}).Moves(kBlue, "advance"), Not(Contains("15,17")));
}

TEST(Rule9_2, EachPairNeedsAnInchMoreAndTheRestStayOnTheDoorstep) {
  EXPECT_EQ(AfterRunFrom(11, 8, "House/1a"), (Places{{"House/1a", 8}}));
  EXPECT_EQ(AfterRunFrom(9, 8, "House/1a"), (Places{{"House/1a", 6}, {kDoorstep, 2}}));
  EXPECT_EQ(AfterRunFrom(7, 8, "House/1a"), (Places{{"House/1a", 2}, {kDoorstep, 6}}));
  EXPECT_THAT(House({Rifles(8).At(11, 5)}).Moves(kBlue, "run"), Not(Contains("House/1a")));
}

TEST(Rule9_2, ThoseWhoFallShortStayInTheLastRoomThatTheyReach) {
  // It is 10.8 inches to b.
  EXPECT_EQ(AfterRunFrom(11, 8, "House/1b"), (Places{{"House/1b", 4}, {"House/1a", 4}}));
}

TEST(Rule9_2, ARoomHoldsOneFigureOfASideToTwoSquareInches) {
  EXPECT_EQ(AfterRunFrom(17, 10, "House/1a"), (Places{{"House/1a", 8}, {kDoorstep, 2}}));
  Table shared = House({In("1a", Rifles(5)), In("1b", Rifles(5))});
  EXPECT_EQ(shared.Order(kBlue, {"advance", "House/1b"}).PlacesOf(kBlue),
            (Places{{"House/1b", 3}, {"House/1a", 2}}));
}

TEST(Rule9_2, EnemiesTakeUpNoneOfThatSpace) {
  Table table = House({In("1a", Rifles(8))}, {In("1b", Rifles(8))});
  table.Order(kBlue, {"advance", "red:A"}, Rolls{4} + Times(15, 1) + Rolls{1});
  EXPECT_EQ(table.PlacesOf(kBlue), (Places{{"House/1b", 8}}));
}

TEST(Rule9_2, AStoreyCostsThree) {
  const auto climb = [](const std::string& room) {
    return House({In("1a", Rifles(8))}).Order(kBlue, {"advance", room}).PlacesOf(kBlue);
  };
  EXPECT_EQ(climb("House/2a"), (Places{{"House/2a", 8}}));
  EXPECT_EQ(climb("House/3a"), (Places{{"House/3a", 2}, {"House/2a", 6}}));
}

TEST(Rule9_2, AUnitMaySpreadEvenlyOverItsRoomAndThoseAdjoining) {
  EXPECT_EQ(House({In("1b", Rifles(6))}).Order(kBlue, {"advance", "spread"}).PlacesOf(kBlue),
            (Places{{"House/1a", 2}, {"House/1b", 2}, {"House/1c", 2}}));
  EXPECT_EQ(House({In("1a", Rifles(6))}).Order(kBlue, {"advance", "spread"}).PlacesOf(kBlue),
            (Places{{"House/1a", 3}, {"House/1b", 3}}));
}

TEST(Rule9_2, ItDoesNotSpreadIntoAnEnemysRoom) {
  Table table = House({In("1b", Rifles(6))}, {In("1c", Rifles(1))});
  EXPECT_EQ(table.Order(kBlue, {"advance", "spread"}).PlacesOf(kBlue),
            (Places{{"House/1a", 3}, {"House/1b", 3}}));
}

TEST(Rule9_2, FiguresOutsideAreShotAtAsInTheOpen) {
  Table table = House({Rifles(8).At(11, 7)}, {Rifles(1).At(17, 11)});
  table.Order(kBlue, {"run", "House/1a"});
  EXPECT_EQ(table.Needed(kRed, {"fire", "House/1a"}), 5);
  EXPECT_EQ(table.Order(kRed, {"fire", kDoorstep}, {3, 4}).PlacesOf(kBlue),
            (Places{{"House/1a", 2}, {kDoorstep, 5}}));
}

TEST(Rule9_3, OnceAFigureIsInsideTheUnitMovesAboutOnAnAdvance) {
  EXPECT_THAT(House({Rifles(8).At(11, 18.25)}).Moves(kBlue, "advance"), Not(Contains("House/1a")));
  Table table = House({Rifles(8).At(11, 7)});
  table.Order(kBlue, {"run", "House/1a"}).Order(kBlue, {"advance", "House/1a", "no"});
  EXPECT_EQ(table.PlacesOf(kBlue), (Places{{"House/1a", 8}}));
  EXPECT_EQ(table.Order(kBlue, {"advance", "House/1b"}).PlacesOf(kBlue), (Places{{"House/1b", 8}}));
}

TEST(Rule9_3, ItChangesStoreyOnlyWhereThereAreStairs) {
  EXPECT_THAT(House({In("1c", Rifles(2))}).Moves(kBlue, "run"),
              AllOf(Contains("House/2a"), Not(Contains("House/2c"))));
  EXPECT_THAT(House({In("2b", Rifles(2))}).Moves(kBlue, "advance"),
              ElementsAre("spread", "House/2a", "House/2c"));
}

TEST(Rule9_3, ALadderServesAsWell) {
  Table table({.blue = {In("1", Rifles(2))},
               .red = {Squad(5).At(91, 71)},
               .map = "buildings = [{rect = [9, 19, 4, 4], storeys = 2, style = 'barn'}]"});
  EXPECT_EQ(table.Order(kBlue, {"advance", "House/2"}).Where(kBlue), "House/2");
}

TEST(Rule9_4, AUnitWhollyInsideIsInFormationHoweverSpread) {
  Table table = House({In("1a", Rifles(8)), In("1b", Rifles(8))});
  EXPECT_EQ(table.Order(kBlue, {"advance", "House/1c"}).PlacesOf(kBlue),
            (Places{{"House/1a", 6}, {"House/1c", 2}}));
}

TEST(Rule9_4, ItIsOnTwoStoreysAtMost) {
  // A fifth pair would still be on the ground floor as the first reached the third.
  EXPECT_THAT(House({In("1a", Rifles(8))}).Moves(kBlue, "advance"), Contains("House/3a"));
  EXPECT_THAT(House({In("1a", Rifles(10))}).Moves(kBlue, "advance"), Not(Contains("House/3a")));
}

TEST(Rule9_4, WhileAFigureIsOutsideItsSpotsFormAChain) {
  // Four reach b. With a full of friends, the rest would be left on the doorstep.
  EXPECT_THAT(House({Rifles(8).At(11, 11), In("1a", Rifles(7))}).Moves(kBlue, "run"),
              Contains("House/1b"));
  EXPECT_THAT(House({Rifles(8).At(11, 11), In("1a", Rifles(8))}).Moves(kBlue, "run"),
              Not(Contains("House/1b")));
}

TEST(Rule9_4, AUnitThatLeavesGoesNoFartherThanItsLastPairCan) {
  EXPECT_THAT(House({In("1a", Rifles(2))}).Moves(kBlue, "run"), Contains("11,9"));
  Table table = House({In("1a", Rifles(8))});
  EXPECT_THAT(table.Moves(kBlue, "run"), Not(Contains("11,11")));
  EXPECT_EQ(table.Order(kBlue, {"run", "11,13"}).PlacesOf(kBlue), (Places{{"11,13", 8}}));
}

}  // namespace
}  // namespace ortona
