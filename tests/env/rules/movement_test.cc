// Section 4: movement.

#include "tests/support/table.h"

namespace ortona {
namespace {

Table Alone(const Entry& unit, const std::string& terrain = "") {
  return Table({.blue = {unit.At(41, 11).Facing("north")},
                .red = {Rifles(1).At(95, 71)},
                .map = "terrain = [" + terrain + "]"});
}

// How far an order takes it straight ahead, in whole spots.
int Ahead(const Table& table, const std::string& order) {
  const Script moves = table.Moves(kBlue, order);
  int farthest = 0;
  for (int inches = 2; inches <= 60; inches += 2) {
    if (std::ranges::count(moves, "41," + std::to_string(11 + inches)) > 0) farthest = inches;
  }
  return farthest;
}

std::vector<int> AdvanceAndRun(const Entry& unit, const std::string& terrain = "") {
  const Table table = Alone(unit, terrain);
  return {Ahead(table, "advance"), Ahead(table, "run")};
}

Entry Cavalry() { return Rifles(5).With("type = 'cavalry'"); }

TEST(Rule4, OpenGround) {
  EXPECT_THAT(AdvanceAndRun(Rifles(5)), ElementsAre(6, 12));
  EXPECT_THAT(AdvanceAndRun(Cavalry()), ElementsAre(8, 18));
  EXPECT_THAT(AdvanceAndRun(From("medium_at_gun")), ElementsAre(0, 6));
  EXPECT_THAT(AdvanceAndRun(From("heavy_at_gun")), ElementsAre(0, 0));
  EXPECT_THAT(AdvanceAndRun(Tank(9)), ElementsAre(8, 18));
  EXPECT_THAT(AdvanceAndRun(From("half_track")), ElementsAre(8, 18));
  EXPECT_THAT(AdvanceAndRun(From("truck")), ElementsAre(12, 24));
}

TEST(Rule4, RoughGround) {
  const std::string rough = "{type = 'rough', rect = [0, 14, 96, 2]}";
  EXPECT_THAT(AdvanceAndRun(Rifles(5), rough), ElementsAre(6, 2));
  EXPECT_THAT(AdvanceAndRun(Cavalry(), rough), ElementsAre(8, 2));
  EXPECT_THAT(AdvanceAndRun(From("medium_at_gun"), rough), ElementsAre(0, 2));
  EXPECT_THAT(AdvanceAndRun(Tank(9), rough), ElementsAre(8, 2));
  EXPECT_THAT(AdvanceAndRun(From("truck"), rough), ElementsAre(2, 2));
}

TEST(Rule4, Obstacles) {
  const std::string hedge = "{type = 'hedge', points = [[0, 14], [96, 14]]}";
  EXPECT_THAT(AdvanceAndRun(Rifles(5), hedge), ElementsAre(6, 2));
  EXPECT_THAT(AdvanceAndRun(Cavalry(), hedge), ElementsAre(8, 2));
  EXPECT_THAT(AdvanceAndRun(Tank(9), hedge), ElementsAre(8, 18));
  EXPECT_THAT(AdvanceAndRun(From("truck"), hedge), ElementsAre(2, 2));
}

TEST(Rule4, AVehicleThatKeepsToARoadGoesTwiceAsFar) {
  const std::string road = "{type = 'road', points = [[41, 0], [41, 72]]}";
  EXPECT_THAT(AdvanceAndRun(Rifles(5), road), ElementsAre(6, 12));
  EXPECT_THAT(AdvanceAndRun(Cavalry(), road), ElementsAre(8, 18));
  EXPECT_THAT(AdvanceAndRun(Tank(9), road), ElementsAre(18, 36));
  EXPECT_THAT(AdvanceAndRun(From("truck"), road), ElementsAre(24, 48));
  EXPECT_THAT(Alone(Tank(9), road).Moves(kBlue, "advance"), Not(Contains("45,25")));
}

TEST(Rule4, CavalryAdvancesNineAndTurnsFreely) {
  // These are 8.9 and 10 inches away, and the others to its side and rear.
  EXPECT_THAT(Alone(Cavalry()).Moves(kBlue, "advance"),
              AllOf(Contains("45,19"), Not(Contains("47,19"))));
  EXPECT_THAT(Alone(Cavalry()).Moves(kBlue, "run"), IsSupersetOf({"59,11", "23,11", "41,1"}));
}

TEST(Rule4, AGunAdvancesOnlyToTurn) {
  Table table = Alone(From("heavy_at_gun"));
  EXPECT_EQ(table.Order(kBlue, {"advance", "south_west"}).now(kBlue).facing, Facing::kSouthWest);
  EXPECT_EQ(table.Where(kBlue), "41,11");
}

TEST(Rule4_1, AVehicleHeadsWithin45DegreesPlusItsTurns) {
  EXPECT_THAT(Alone(Tank(9)).Moves(kBlue, "run"), AllOf(Contains("49,19"), Not(Contains("51,19"))));
  EXPECT_THAT(Alone(Tank(9)).Moves(kBlue, "advance"),
              AllOf(Contains("47,5"), Not(Contains("45,5"))));
  EXPECT_THAT(Alone(From("truck")).Moves(kBlue, "advance"), Contains("41,1"));
}

TEST(Rule4_1, TurnsLeftOverGoOnTheFinalFacing) {
  EXPECT_THAT(Alone(Tank(9)).Order(kBlue, {"advance", "41,17"}).Options(),
              ElementsAre("north", "north_east", "east", "west", "north_west"));
  EXPECT_EQ(Alone(Tank(9)).Order(kBlue, {"advance", "47,11"}).now(kBlue).facing, Facing::kEast);
}

TEST(Rule4_1, AVehicleReversesAtHalfItsAdvance) {
  EXPECT_THAT(Alone(Tank(9)).Moves(kBlue, "advance"),
              AllOf(Contains("41,7"), Not(Contains("41,5"))));
  EXPECT_THAT(Alone(Tank(9)).Order(kBlue, {"advance", "41,7"}).Options(),
              AllOf(Contains("north"), Not(Contains("south"))));
}

TEST(Rule4, ASlowVehicleAdvancesSixAndRunsTwelve) {
  const Table table({.blue = {Tank(9).With("slow = true").At(11, 11).Facing("north")},
                     .red = {Rifles(1).At(11, 27)}});
  EXPECT_THAT(table.Moves(kBlue, "advance"), AllOf(IsSupersetOf({"11,17", "11,9"}),
                                                   Not(Contains("11,19")), Not(Contains("11,7"))));
  EXPECT_THAT(table.Moves(kBlue, "run"),
              AllOf(Contains("11,23"), Not(Contains("11,25")), Not(Contains("red:A"))));
}

}  // namespace
}  // namespace ortona
