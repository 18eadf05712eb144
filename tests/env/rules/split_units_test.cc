// Rules 2.5, 3.4, 8.4 and 9: a unit that is partly indoors and partly out.

#include "env/rules/kernel/placement.h"
#include "tests/env/rules/house.h"

namespace ortona {
namespace {

// The last `outside` figures of `unit` are on the doorstep.
Table Split(Table table, int unit, int outside) {
  const Piece piece = table.view().piece(unit);
  Placement placement = Placement::Together(piece.now.spot);
  for (int figure = piece.strength() - outside; figure < piece.strength(); ++figure)
    placement.places[figure] = table.game().board().NearestOutdoorSpot({1100, 1825});
  Put(table.game(), table.state, unit, placement);
  return table;
}

// Red can see the doorstep, and not through the door.
Table Watched(const Entry& mover) {
  Table table = House({mover}, {Rifles(6).At(1, 19)});
  table.now(kRed).order = Order::kAmbush;
  return table;
}

TEST(Rule2_5, AnAmbushCanHitAllWhoCrossTheOpenThoughTheyEndInSeveralPlaces) {
  Table table = Watched(Rifles(6).At(11, 7));
  ASSERT_EQ(Table(table).Order(kBlue, {"run", "House/1a", "no"}).PlacesOf(kBlue),
            (Places{{"House/1a", 2}, {kDoorstep, 4}}));
  table.Order(kBlue, {"run", "House/1a", "yes"}, Times(6, 5) + Times(6, 5));
  EXPECT_TRUE(table.IsLost(kBlue));
}

TEST(Rule2_5, AnAmbushCatchesThoseWhoStartOutsideAndOnlyThem) {
  Table table = Split(Watched(In("1a", Rifles(6))), kBlue, 2);
  table.Order(kBlue, {"run", "House/1b", "yes"}, Times(6, 5) + Times(6, 5));
  EXPECT_EQ(table.PlacesOf(kBlue), (Places{{"House/1b", 4}}));
}

TEST(Rule2_5, AUnitThatStartsSplitIsCaughtWholeWhereItAllComesOut) {
  Table table = Split(Watched(In("1a", Rifles(4))), kBlue, 2);
  table.Order(kBlue, {"run", "11,15", "yes"}, Times(6, 5) + Times(6, 5));
  EXPECT_TRUE(table.IsLost(kBlue));
}

TEST(Rule8_4, ATankDrivesOverOnlyThoseOutside) {
  const auto overrun = [](const Rolls& test) {
    return Split(House({Tank(9).At(11, 9).Facing("north")}, {In("1a", Rifles(6))}), kRed, 1)
        .Order(kBlue, {"run", "red:A"}, test)
        .PlacesOf(kRed);
  };
  EXPECT_EQ(overrun({6, 6}), (Places{{"House/1a", 5}}));
  EXPECT_EQ(overrun({1, 1}), (Places{{"House/1a", 6}}));
}

TEST(Rule8_2, AFightOnTheDoorstepLeavesOutThoseInside) {
  Table table = Split(House({Rifles(2).At(11, 13)}, {In("1a", Rifles(6))}), kRed, 1);
  table.Order(kBlue, {"run", "red:A"}, Rolls{4, 4} + Rolls{1});
  EXPECT_EQ(table.PlacesOf(kRed), (Places{{"House/1a", 5}}));
  EXPECT_EQ(table.Where(kBlue), kDoorstep);
}

TEST(Rule5_4, ExceptionalDamageTakesATeamsWeaponOnlyWhereThatIs) {
  Table table = Split(House({Rifles(1).At(1, 19)}, {In("1a", Team("mmg", 3))}), kRed, 1);
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {5, 6, 6}).PlacesOf(kRed), (Places{{"House/1a", 2}}));
}

TEST(Rule3_4, InFriendlyFireTheOpponentPicksThePlace) {
  Table table = Split(House({Rifles(1).At(11, 11), In("1a", Rifles(6))}, {Rifles(1).At(11, 27)}),
                      kBlue + 1, 1);
  table.now(kBlue).pins = 1;
  table.Order(kBlue, {"rally"}, {6, 6, 1});
  EXPECT_EQ(table.Choice(), "aim_at");
  EXPECT_EQ(table.state.to_move(), 1);
}

TEST(Rule9_8, OnlyAUnitThatBeganWithSomeoneInsideMayBarricade) {
  EXPECT_EQ(House({Rifles(2).At(11, 15)}).Order(kBlue, {"run", "House/1a"}).Choice(), "unit");
  EXPECT_EQ(Split(House({In("1a", Rifles(2))}), kBlue, 1).Order(kBlue, {"down"}).Choice(),
            "barricade");
}

TEST(Rule9_8, ABarricadeIsHardCoverFromOutsideWhenTheWallsAreNot) {
  Table table({.blue = {Rifles(1).At(11, 11)},
               .red = {In("1a", Rifles(3))},
               .map = kHouse,
               .rules = "table.building_cover.stone = 1"});
  EXPECT_EQ(table.Needed(kBlue), 3 + 1);
  table.Order(kRed, {"down", "House/1a south door", "no"}).now(kRed).order = Order::kFire;
  EXPECT_EQ(table.Needed(kBlue), 3 + 2);
}

}  // namespace
}  // namespace ortona
