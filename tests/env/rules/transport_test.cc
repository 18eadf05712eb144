// Rules 4.2 and 4.3, and the passengers of 12.1.

#include "tests/support/table.h"

namespace ortona {
namespace {

constexpr int kCarrier = kBlue + 1;

Table Boarding(const Entry& unit, const Entry& vehicle = From("truck")) {
  return Table({.blue = {unit, vehicle.At(11, 23)}, .red = {Rifles(1).At(91, 71)}});
}

// Ten men ride in a vehicle, 10 inches from the enemy.
Table Riding(const Entry& vehicle = From("truck"), const Entry& red = Rifles(1)) {
  return Table({.blue = {Squad(10).With("aboard = 'B'"), vehicle.At(21, 21).Facing("north")},
                .red = {red.At(31, 21)}});
}

TEST(Rule4_2, InfantryBoardsByARunToTheTransport) {
  EXPECT_THAT(Boarding(Squad(10).At(11, 19)).Moves(kBlue, "advance"), Not(Contains("blue:B")));
  EXPECT_THAT(Boarding(Squad(10).At(11, 9)).Moves(kBlue, "run"), Not(Contains("blue:B")));
  Table table = Boarding(Squad(10).At(11, 11)).Order(kBlue, {"run", "blue:B"});
  EXPECT_EQ(table.now(kBlue).carrier, kCarrier);
  EXPECT_FALSE(table.view().IsOnTable(kBlue));
}

TEST(Rule4_2, OnlyInfantryBoardsAndOnlyWhereThereAreSeats) {
  const auto moves = [](const Entry& unit, const Entry& vehicle) {
    return Boarding(unit.At(11, 19), vehicle).Moves(kBlue, "run");
  };
  EXPECT_THAT(moves(Rifles(3), From("jeep")), Contains("blue:B"));
  EXPECT_THAT(moves(Rifles(4), From("jeep")), Not(Contains("blue:B")));
  EXPECT_THAT(moves(Rifles(3), Tank(9)), Not(Contains("blue:B")));
  EXPECT_THAT(moves(From("cavalry_troop"), From("truck")), Not(Contains("blue:B")));
  EXPECT_THAT(moves(From("light_at_gun"), From("truck")), Not(Contains("blue:B")));
}

TEST(Rule4_2, ThoseAlreadyAboardTakeUpSeats) {
  const Table table({.blue = {Squad(10).With("aboard = 'B'"), From("truck").At(11, 23),
                              Rifles(2).At(11, 19), Rifles(3).At(13, 19)},
                     .red = {Rifles(1).At(91, 71)}});
  EXPECT_THAT(table.Moves(kBlue + 2, "run"), Contains("blue:B"));
  EXPECT_THAT(table.Moves(kBlue + 3, "run"), Not(Contains("blue:B")));
}

TEST(Rule4_2, PassengersLeaveByAnAdvanceOrRunFromWhereverItHasGot) {
  Table table = Riding().Order(kCarrier, {"run", "21,41", "north"});
  EXPECT_THAT(table.Moves(kBlue, "advance"), AllOf(Contains("21,47"), Not(Contains("21,49"))));
  EXPECT_THAT(table.Moves(kBlue, "run"), AllOf(Contains("21,53"), Not(Contains("21,55"))));
  EXPECT_EQ(table.Order(kBlue, {"run", "21,53"}).Where(kBlue), "21,53");
  EXPECT_TRUE(table.view().IsOnTable(kBlue));
  EXPECT_FALSE(table.view().IsAboard(kBlue));
}

TEST(Rule4_2, TheyMayShootOnceTheyHaveAdvancedOut) {
  EXPECT_EQ(Riding(From("truck"), Squad(5)).Needed(kBlue, {"advance", "21,25", "red:A"}), 3 + 1);
}

TEST(Rule4_2, PassengersNeitherShootNorAreShotAt) {
  EXPECT_THAT(Riding().Activate(kBlue).Options(), ElementsAre("advance", "run", "down"));
  EXPECT_THAT(Riding().Targets(kRed), ElementsAre("blue:B"));
}

TEST(Rule4_2, TheyShareItsPinsAndTestForThem) {
  Table table = Riding().Order(kRed, {"fire"}, {3, 1});
  EXPECT_EQ(table.now(kCarrier).pins, 1);
  EXPECT_EQ(table.now(kBlue).pins, 1);
  EXPECT_TRUE(table.Order(kBlue, {"run"}, {4, 5}).view().IsAboard(kBlue));
}

TEST(Rule4_2, IfItIsDestroyedTheyTakeD6HitsGetOutAndGoDown) {
  Table table = Riding().Order(kRed, {"fire"}, Rolls{3, 6} + Rolls{3} + Rolls{4, 4, 3});
  EXPECT_TRUE(table.IsLost(kCarrier));
  EXPECT_EQ(table.PlacesOf(kBlue), (Places{{"21,17", 8}}));  // Clear of the wreck.
  EXPECT_TRUE(table.view().IsOnTable(kBlue));
  EXPECT_EQ(table.now(kBlue).order, Order::kDown);
  EXPECT_FALSE(table.view().AwaitsOrder(kBlue));
}

TEST(Rule4_2, TheSameFollowsAnAssault) {
  Table table = Riding(From("half_track"), Rifles(2));
  table.now(kCarrier).order = Order::kFire;
  Erase(table.state.waiting, kCarrier);
  table.Order(kRed, {"run", "blue:B"}, Rolls{4, 4, 5} + Rolls{1} + Rolls{1, 4});
  EXPECT_TRUE(table.IsLost(kCarrier));
  EXPECT_EQ(table.Figures(kBlue), 9);
  EXPECT_NE(table.Where(kBlue), table.Where(kRed));
}

TEST(Rule4_2, AnEmptyTransportDoesNotShoot) {
  Table table = Riding(From("half_track"));
  table.now(kCarrier).facing = Facing::kEast;
  EXPECT_THAT(table.Shots(kCarrier), ElementsAre(4));
  table.Order(kBlue, {"run", "11,21"});
  EXPECT_THAT(table.Activate(kCarrier).Options(), ElementsAre("advance", "run", "down"));
  EXPECT_THAT(table.Shots(kCarrier, {"advance", "23,21", "east"}), IsEmpty());
}

// The house hides 19,41 from the rifle, whose range ends at 11,47.
Table Hunting(const Entry& vehicle = From("armoured_car")) {
  return Table({.blue = {Team("at_rifle").At(11, 11)},
                .red = {vehicle.At(11, 41).Facing("north")},
                .map = "buildings = [{rect = [14, 24, 6, 4]}]"})
      .Ready(kRed);
}

TEST(Rule4_3, ARecceVehicleThatIsShotAtMayMakeAnAdvanceMoveAndGoDown) {
  Table table = Hunting().Order(kBlue, {"fire"});
  EXPECT_EQ(table.state.to_move(), 1);
  EXPECT_THAT(table.Options(), AllOf(IsSupersetOf({"no", "11,53"}), Not(Contains("11,55"))));
  EXPECT_EQ(table.Play({"11,53"}).Where(kRed), "11,53");
  EXPECT_EQ(table.now(kRed).order, Order::kDown);
  EXPECT_FALSE(table.view().AwaitsOrder(kRed));
}

TEST(Rule4_3, TheShotIsLostOnlyIfItEndsOutOfSightOrRange) {
  EXPECT_THAT(Hunting().Shots(kBlue, {"fire", "11,49"}), IsEmpty());
  EXPECT_THAT(Hunting().Shots(kBlue, {"fire", "19,41"}), IsEmpty());
  EXPECT_EQ(Hunting().Needed(kBlue, {"fire", "11,47"}), 3 + 1);
}

TEST(Rule4_3, ItMayStandAndKeepItsDie) {
  Table table = Hunting().Order(kBlue, {"fire", "no"}, {1});
  EXPECT_EQ(table.Where(kRed), "11,41");
  EXPECT_TRUE(table.view().AwaitsOrder(kRed));
}

TEST(Rule4_3, NeitherOneWithAnOrderNorAnyOtherVehicleIsAsked) {
  EXPECT_THAT(Hunting().Order(kRed, {"down"}).Shots(kBlue), ElementsAre(1));
  EXPECT_THAT(Hunting(Vehicle("wheeled", 7)).Shots(kBlue), ElementsAre(1));
}

TEST(Rule12_1, PassengersMayTakeDownAndStayAboard) {
  Table table = Riding().Order(kBlue, {"down"});
  EXPECT_TRUE(table.view().IsAboard(kBlue));
  EXPECT_FALSE(table.view().AwaitsOrder(kBlue));
}

TEST(Rule12_1, PassengersOfAReserveWaitForItAndNeedNoTestOfTheirOwn) {
  Table table({.blue = {Squad(10).With("aboard = 'B'"), From("truck").With("arrives = 'reserve'")},
               .red = {Rifles(1).At(91, 71)}});
  table.state.turn = 2;
  EXPECT_THAT(table.Activate(kBlue).Options(), ElementsAre("down"));
  table.Order(kCarrier, {"run", "21,11", "north"}, {4, 4});
  EXPECT_EQ(table.Order(kBlue, {"run", "21,23"}).Where(kBlue), "21,23");
}

TEST(Rule12_1, PassengersAndReservesNeverHoldUpOrdnance) {
  for (const char* weapon : {"medium_mortar", "medium_howitzer"}) {
    Table table({.blue = {Squad(10).With("aboard = 'B'"), From("truck").At(21, 21),
                          From(weapon).At(11, 11)},
                 .red = {Rifles(1).At(91, 71)},
                 .rules = "artillery = 'tokens'"});
    EXPECT_THAT(table.Options(), Not(Contains("blue:C"))) << weapon;
    Erase(table.state.waiting, kCarrier);
    EXPECT_THAT(table.Options(), IsSupersetOf({"blue:A", "blue:C", "blue:Spare"})) << weapon;
  }
}

TEST(Rule2_4, PassengersMayStayDownToShedAPin) {
  Table table({.blue = {Squad(10).With("aboard = 'B'"), From("truck").At(21, 21)},
               .red = {Rifles(1).At(91, 71)},
               .spares = false});
  table.now(kBlue).pins = 3;
  table.Order(kCarrier, {"run", "21,31", "north"}).Play({"down"});
  ASSERT_EQ(table.Choice(), "keep_order");
  EXPECT_EQ(table.Play({"yes"}).now(kBlue).pins, 2);
}

}  // namespace
}  // namespace ortona
