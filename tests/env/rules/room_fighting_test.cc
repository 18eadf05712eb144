// Rules 9.1, 9.5 to 9.7 and 9.9: fighting in, into and out of rooms.

#include "absl/strings/str_cat.h"
#include "tests/env/rules/house.h"

namespace ortona {
namespace {

// South of the door, 10 inches from the middle of the rooms above it.
Entry InStreet(const Entry& unit, int y = 11) { return unit.At(11, y).Facing("north"); }

Table WithRedSpread(Table table) {
  table.Order(kRed, {"run", "spread", "no"});
  return table;
}

TEST(Rule9_1, FiguresInARoomHaveHardCoverAndAreDamagedOnSix) {
  Table table = House({InStreet(Rifles(3))}, {In("1a", Squad(8))});
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {4, 5, 5, 5, 6, 1}).Figures(kRed), 7);
}

TEST(Rule9_1, ARoomSeesAndIsSeenOnlyThroughItsOwnOpenings) {
  const Table table =
      House({InStreet(Rifles(3))}, {In("1a", Squad(3)), In("1b", Squad(3)), In("1c", Squad(3))});
  EXPECT_THAT(table.Targets(kBlue), ElementsAre("red:A"));
  EXPECT_THAT(table.Targets(kRed), ElementsAre("blue:A"));
  EXPECT_THAT(table.Targets(kRed + 1), IsEmpty());
  EXPECT_THAT(table.Targets(kRed + 2), IsEmpty());
}

TEST(Rule9_1, TwoFiguresShootFromEachOpeningOfEachRoom) {
  const Table table = House({InStreet(Tank(7).With("open_topped = true"))}, {In("2b", Rifles(8))});
  EXPECT_THAT(table.Shots(kRed), ElementsAre(2));
  EXPECT_THAT(WithRedSpread(table).Shots(kRed), ElementsAre(2, 2));
}

TEST(Rule9_1, TwoOfThreePanzerfaustsShootFromOneOpeningWhateverTheirTargets) {
  const Table table =
      House({In("1a", {"figures = [{count = 3, weapon = 'rifle', one_shot = 'panzerfaust'}]"})},
            {InStreet(Tank(9)), Tank(9).At(7, 13), Tank(9).At(15, 13)});
  EXPECT_THAT(table.Shots(kBlue, {"fire", "red:A", "red:A", "red:A"}), ElementsAre(1, 1));
  EXPECT_THAT(table.Shots(kBlue, {"fire", "red:A", "red:B", "red:C"}), ElementsAre(1, 1));
}

TEST(Rule9_1, DirectHeAtARoomIgnoresCoverDownSmallTargetsAndTheSix) {
  Table table = House({InStreet(Team("light_howitzer"))}, {In("1a", Rifles(2))});
  table.now(kRed).order = Order::kDown;
  EXPECT_TRUE(table.Order(kBlue, {"fire", "red:A"}, {3, 4, 1, 3, 3}).IsLost(kRed));
}

TEST(Rule9_1, IndirectHeTriesTheRoomsFromTheTopStoreyDown) {
  const auto mortar = [](const Rolls& rolls) {
    Table table =
        House({InStreet(Team("light_mortar"), 5)}, {In("1a", Squad(8)), In("3a", Squad(8))});
    table.Order(kBlue, {"fire", "red:A"}, Rolls{6} + rolls);
    return std::vector{table.Figures(kRed), table.Figures(kRed + 1)};
  };
  EXPECT_THAT(mortar({4, 1, 3}), ElementsAre(8, 7));
  EXPECT_THAT(mortar({3, 4, 1}), ElementsAre(8, 8));
  EXPECT_THAT(mortar({3, 3, 4, 1, 3}), ElementsAre(7, 8));
  EXPECT_THAT(mortar({3, 3, 3}), ElementsAre(8, 8));
}

TEST(Rule9_1, ACollapseBuriesEveryRoomButNotTheDoorstep) {
  Table table = House({Team("medium_howitzer").At(17, 9).Facing("north"), In("3c", Rifles(2))},
                      {Rifles(8).At(11, 7)});
  table.Order(kRed, {"run", "House/1a"});
  table.Order(kBlue, {"fire", "red:A", "House/1a"}, {3, 6, 6});
  EXPECT_TRUE(table.IsLost(kBlue + 1));
  EXPECT_EQ(table.PlacesOf(kRed), (Places{{kDoorstep, 6}}));
  EXPECT_THAT(table.Moves(kRed, "advance"), Contains("11,21"));
}

TEST(Rule9_1, FireEmptiesEveryRoomForGood) {
  const auto flames = [](int ignition) {
    return House({InStreet(Team("flamethrower"), 15)}, {In("1a", Squad(8)), In("3c", Squad(8))})
        .Order(kBlue, {"fire"}, Rolls{1, 1, 2} + Rolls{ignition} + Rolls{3} + Rolls{1, 1});
  };
  EXPECT_EQ(flames(3).PlacesOf(kRed), (Places{{"House/1a", 7}}));
  const Table ablaze = flames(4);
  for (const int unit : {kRed, kRed + 1}) {
    EXPECT_THAT(ablaze.Where(unit), Not(HasSubstr("House")));
    EXPECT_THAT(ablaze.Moves(unit, "run"), Not(Contains(HasSubstr("House"))));
  }
}

TEST(Rule9_5, TheOnlyWayIntoOrPastAnEnemysRoomIsAnAssault) {
  const Table table = House({In("1a", Rifles(2))}, {In("1b", Rifles(2))});
  EXPECT_THAT(table.Moves(kBlue, "advance"),
              AllOf(Contains("red:A"), Not(Contains("House/1b")), Not(Contains("House/1c"))));
}

TEST(Rule9_5, BothSidesStrikeAtOnceOnAnAdvanceOrARun) {
  for (const char* order : {"advance", "run"}) {
    Table table = House({In("1a", Rifles(3))}, {In("1b", Rifles(2))});
    table.Order(kBlue, {order, "red:A"}, Rolls{4, 4, 3} + Rolls{4, 3} + Rolls{1});
    EXPECT_TRUE(table.IsLost(kRed));
    EXPECT_EQ(table.PlacesOf(kBlue), (Places{{"House/1b", 2}}));
  }
}

TEST(Rule9_5, FromOutsideItTakesARun) {
  Table table = House({InStreet(Rifles(2), 17)}, {In("1a", Rifles(1))});
  EXPECT_THAT(table.Moves(kBlue, "advance"), Not(Contains("red:A")));
  EXPECT_EQ(table.Order(kBlue, {"run", "red:A"}, {4, 1, 1, 1}).Where(kBlue), "House/1a");
}

TEST(Rule9_5, FiguresInEveryRoomOfTheStoreyFight) {
  Table table = WithRedSpread(House({In("1a", Rifles(2))}, {In("1c", Rifles(6))}));
  table.Order(kBlue, {"advance", "red:A"}, Rolls{1, 1} + Rolls{1, 1, 1, 1, 1, 4} + Rolls{1});
  EXPECT_TRUE(table.IsLost(kBlue));
}

TEST(Rule9_5, FiguresOnAnotherStoreyNeitherFightNorFallButTestForTheirLosses) {
  Table table = House({In("2b", Rifles(2))}, {In("1a", Rifles(4))});
  table.Order(kRed, {"advance", "House/3a", "hold_fire", "no"});
  ASSERT_EQ(table.PlacesOf(kRed), (Places{{"House/2a", 2}, {"House/3a", 2}}));
  const auto beaten = [&](const Rolls& test) {
    return Table(table).Order(kBlue, {"advance", "red:A"}, Rolls{4, 1, 1, 1, 1} + test);
  };
  EXPECT_EQ(beaten({4, 5}).PlacesOf(kRed), (Places{{"House/3a", 2}}));
  EXPECT_EQ(beaten({4, 5}).Where(kBlue), "House/2a");
  EXPECT_TRUE(beaten({5, 5}).IsLost(kRed));
}

TEST(Rule9_6, FiguresShootOnlyIntoTheAdjoiningRoomTwoToAnOpening) {
  const Table table =
      House({In("1a", Rifles(6))}, {In("1b", Squad(5)), In("1c", Squad(5)), In("2a", Squad(5))});
  EXPECT_THAT(table.Targets(kBlue), ElementsAre("red:A"));
  EXPECT_THAT(table.Shots(kBlue), ElementsAre(2));
}

TEST(Rule9_6, TheShotIsPointBlankInSoftCoverAndDamagesOnSix) {
  Table table = House({In("1a", Rifles(6))}, {In("1b", Squad(5))});
  EXPECT_EQ(table.Needed(kBlue), 3 - 1 + 1);
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {3, 3, 5, 6, 1}).Figures(kRed), 4);
}

TEST(Rule9_6, ItIsPointBlankHoweverLongTheCorridor) {
  const Table table({.blue = {In("1a", Men(1, "pistol"))},
                     .red = {In("1b", Squad(5))},
                     .map = "buildings = [{rect = [9, 19, 16, 5], style = 'block'}]"});
  EXPECT_EQ(table.Needed(kBlue), 3 - 1 + 1);
}

TEST(Rule9_6, OnlyFiguresInThatRoomCanBeHit) {
  Table table = WithRedSpread(House({In("1a", Rifles(2))}, {In("1c", Rifles(3))}));
  ASSERT_EQ(table.PlacesOf(kRed), (Places{{"House/1b", 1}, {"House/1c", 2}}));
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {3, 3, 6, 1, 6, 1}).PlacesOf(kRed),
            (Places{{"House/1c", 2}}));
}

TEST(Rule9_7, SmallArmsAimAtARoomWhoseOpeningTheySee) {
  Table table = WithRedSpread(House({InStreet(Rifles(4))}, {In("2b", Rifles(6))}));
  EXPECT_THAT(table.Order(kBlue, {"fire"}).Options(), ElementsAre("House/2a", "House/2b"));
}

TEST(Rule9_7, TheyHitOnlyFiguresInThatRoom) {
  Table table = WithRedSpread(House({InStreet(Rifles(3))}, {In("2b", Rifles(6))}));
  table.Order(kBlue, {"fire", "House/2a"}, Times(3, 5) + Rolls{6, 1, 6, 1, 6, 1});
  EXPECT_EQ(table.PlacesOf(kRed), (Places{{"House/2b", 2}, {"House/2c", 2}}));
}

TEST(Rule9_7, ExceptionalDamageCannotPickAFigureElsewhere) {
  Table table = WithRedSpread(House({InStreet(Rifles(1))}, {In("2b", Squad(6))}));
  table.Order(kBlue, {"fire", "House/2a"}, {5, 6, 6});
  EXPECT_EQ(table.PlacesOf(kRed), (Places{{"House/2a", 1}, {"House/2b", 2}, {"House/2c", 2}}));
}

// The target is `inches` from the wall of a tower.
Table Tower(const Entry& firer, int storey, double inches, const Entry& target) {
  return Table(
      {.blue = {In(std::to_string(storey), firer)},
       .red = {target.At(11, 41).Facing("south")},
       .map = absl::StrCat("buildings = [{storeys = 5, rect = [9, ", 37 - inches, ", 4, 4]}]")});
}

int ExtraPen(int storey, double inches) {
  Table table = Tower(Team("at_rifle"), storey, inches, Tank(8));
  return table.Order(kBlue, {"fire"}, {6, 2}).Events(EventKind::kPenetration).at(0).values[0] - 4;
}

TEST(Rule9_9, PlungingFireReachesSixFromTheSecondStoreyAndThreeMoreFromEachAbove) {
  EXPECT_EQ(ExtraPen(1, 2), 0);
  for (const auto& [storey, inches] : {std::pair{2, 6}, {3, 9}, {4, 12}, {5, 15}}) {
    EXPECT_EQ(ExtraPen(storey, inches), 1) << storey;
    EXPECT_EQ(ExtraPen(storey, inches + 0.5), 0) << storey;
  }
}

TEST(Rule9_9, OnlyAHeavyWeaponGainsByIt) {
  EXPECT_TRUE(
      Tower(Team("at_rifle"), 2, 6, From("truck")).Order(kBlue, {"fire"}, {6, 3}).IsLost(kRed));
  EXPECT_EQ(Tower(Rifles(1), 2, 6, Squad(5)).Order(kBlue, {"fire"}, {6, 3}).Figures(kRed), 5);
}

TEST(Rule9_1, TroopsLeaveABurningHouseByTheWallOppositeTheFlames) {
  Table table({.blue = {Team("flamethrower").At(11, 17)},
               .red = {In("1a", Squad(8))},
               .map = "buildings = [{rect = [8, 20, 12, 12]}]"});
  table.Order(kBlue, {"fire"}, Rolls{1, 1, 2} + Rolls{4} + Rolls{3} + Rolls{1, 1});
  EXPECT_GT(table.view().At(kRed).y, Inches(32));
}

}  // namespace
}  // namespace ortona
