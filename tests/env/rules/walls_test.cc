// Rules 9.8, 9.10 and 9.11: blocking openings, and making them.

#include "tests/env/rules/house.h"

namespace ortona {
namespace {

constexpr const char* kFrontDoor = "House/1a south door";
constexpr const char* kInnerDoor = "House/1a east door";
constexpr const char* kInnerWall = "House/1a east wall";
constexpr const char* kBlindWall = "House/1b south wall";

// What the unit could block at the end of an order.
Script Blockable(Table table, int unit) {
  table.Order(unit, {"down"});
  return table.Choice() == "barricade" ? table.Options() : Script{};
}

TEST(Rule9_8, AUnitMayBlockTheOpeningsOfTheRoomsThatItOccupies) {
  Table table = House({In("1a", Rifles(4)), Rifles(4).At(11, 17)});
  EXPECT_THAT(Blockable(table, kBlue),
              ElementsAre("no", kFrontDoor, kInnerDoor, "House/1a stairs"));
  EXPECT_THAT(Blockable(table, kBlue + 1), IsEmpty());
  EXPECT_THAT(table.Order(kBlue, {"run", "spread"}).Options(), Contains("House/1b east door"));
}

TEST(Rule9_8, ItIsAskedAtTheEndOfAnyOrder) {
  const auto after = [](const Script& script, int pins, const Rolls& rolls) {
    Table table = House({In("1a", Rifles(1))}, {Squad(5).At(11, 11)});
    table.now(kBlue).pins = static_cast<uint8_t>(pins);
    return table.Order(kBlue, script, rolls).Choice();
  };
  EXPECT_EQ(after({"fire"}, 0, {1}), "barricade");
  EXPECT_EQ(after({"advance", "House/1b"}, 0, {}), "barricade");
  EXPECT_EQ(after({"run", "House/1c"}, 0, {}), "barricade");
  EXPECT_EQ(after({"ambush"}, 0, {}), "barricade");
  EXPECT_EQ(after({"rally"}, 2, {1, 1, 1}), "barricade");
}

TEST(Rule9_8, EachBarricadeTakesOnePieceOfTheRoomsFurniture) {
  Table table = House({In("1a", Rifles(4))});
  EXPECT_THAT(table.Order(kBlue, {"down", kFrontDoor}).Options(),
              ElementsAre("no", kInnerDoor, "House/1a stairs"));
  EXPECT_NE(table.Play({kInnerDoor}).Choice(), "barricade");
  EXPECT_THAT(Blockable(table, kBlue), IsEmpty());
}

// Red is in b, behind a barricade.
Table Barred(const Entry& blue, const Entry& red) {
  return House({In("1a", blue)}, {In("1b", red)}).Order(kRed, {"ambush", kInnerDoor, "no"});
}

TEST(Rule9_8, ItMakesTheCoverHardForThoseBehindIt) {
  Table table = Barred(Rifles(3), Rifles(3));
  EXPECT_EQ(table.Needed(kBlue), 3 - 1 + 2);
  EXPECT_EQ(table.Needed(kRed, {"fire", "no"}), 3 - 1 + 1);
}

TEST(Rule9_8, ItsDefendersStrikeFirst) {
  Table table = Barred(Rifles(3), Rifles(3));
  table.now(kRed).order = Order::kFire;
  table.Order(kBlue, {"advance", "red:A"}, Rolls{4, 4, 1} + Rolls{4} + Rolls{1});
  EXPECT_TRUE(table.IsLost(kBlue));
  EXPECT_EQ(table.Figures(kRed), 2);
}

TEST(Rule9_8, TheyDoSoAtAnOuterDoorToo) {
  Table table = House({Rifles(2).At(11, 17)}, {In("1a", Rifles(2))});
  table.Order(kRed, {"down", kFrontDoor, "no"}).Order(kBlue, {"run", "red:A"}, {4, 4, 1});
  EXPECT_TRUE(table.IsLost(kBlue));
}

TEST(Rule9_8, AnAssaultUsesItUpWithItsFurnitureEvenIfItFails) {
  Table table = House({In("1a", Rifles(1))}, {In("1b", Rifles(1))});
  table.Order(kRed, {"down", kInnerDoor, "no"}).Order(kBlue, {"advance", "red:A"}, {4, 1});
  EXPECT_THAT(table.Order(kRed, {"down"}).Options(), Contains(kInnerDoor));
  EXPECT_NE(table.Play({kInnerDoor}).Choice(), "barricade");
}

TEST(Rule9_8, ItIsGoneWhenAnyoneCrossesIt) {
  for (const int crosser : {kBlue + 1, kRed}) {
    Table table = House({In("1a", Rifles(2)), Rifles(2).At(9, 15)}, {Rifles(2).At(13, 15)});
    table.Order(kBlue, {"down", kFrontDoor, "no"}).Order(kBlue, {"run", "House/2c", "no"});
    EXPECT_THAT(table.Events(EventKind::kBarricadeLost), IsEmpty());
    table.Order(crosser, {"run", "House/1a"});
    EXPECT_EQ(table.Events(EventKind::kBarricadeLost).size(), 1);
    EXPECT_THAT(table.Order(crosser, {"down"}).Options(), Contains(kFrontDoor));
    EXPECT_NE(table.Play({kFrontDoor}).Choice(), "barricade");
  }
}

TEST(Rule9_8, SpreadingOutCrossesItToo) {
  Table table = House({In("1a", Rifles(4))});
  table.Order(kBlue, {"down", kInnerDoor, "no"});
  EXPECT_THAT(table.Order(kBlue, {"run", "spread"}).Options(), Contains(kInnerDoor));
}

// Its first unit faces the blind wall, 10 inches away.
Table Battery(const Entry& gun, const Entry& red = Squad(5).At(15, 13)) {
  return House({gun.At(15, 9).Facing("north"), Rifles(2).At(19, 15)}, {red});
}

TEST(Rule9_10, OnlyDirectHeAimsAtAWall) {
  for (const Entry& gun : {Team("light_howitzer"), Team("light_at_gun"), Tank(9, "medium_at_gun")})
    EXPECT_THAT(Battery(gun).Order(kBlue, {"fire"}).Options(), Contains("breach"));
  const auto offers = [](const std::string& weapon) {
    return House({Team(weapon).At(15, 5).Facing("north")},
                 {Squad(5).At(3, 19), Squad(5).At(27, 19)})
        .Order(kBlue, {"fire"})
        .Options();
  };
  for (const char* weapon : {"light_mortar", "bazooka", "hmg"})
    EXPECT_THAT(offers(weapon), AllOf(Contains("red:A"), Not(Contains("breach")))) << weapon;
}

TEST(Rule9_10, TheFirerChoosesAmongTheStretchesOfWallThatItSees) {
  EXPECT_THAT(Battery(Team("light_howitzer")).Order(kBlue, {"fire", "breach"}).Options(),
              ElementsAre("House/1a south wall", kBlindWall, "House/1c south wall",
                          "House/2a south wall", "House/2b south wall", "House/2c south wall",
                          "House/3a south wall", "House/3b south wall", "House/3c south wall"));
}

TEST(Rule9_10, AHitMakesAWayIn) {
  Table table = Battery(Team("light_howitzer"));
  const Script shot = {"fire", "breach", kBlindWall};
  EXPECT_THAT(table.Order(kBlue, shot, {2}).Moves(kBlue + 1, "run"), Not(Contains("House/1b")));
  EXPECT_THAT(table.Order(kBlue, shot, {3}).Moves(kBlue + 1, "run"), Contains("House/1b"));
}

TEST(Rule9_10, ItIsAnOpeningToShootThroughBothWays) {
  Table table = Battery(Team("light_howitzer"), In("1b", Squad(5)));
  EXPECT_THAT(table.Targets(kBlue + 1), IsEmpty());
  table.Order(kBlue, {"fire", "breach", kBlindWall}, {3});
  EXPECT_THAT(table.Targets(kBlue + 1), ElementsAre("red:A"));
  EXPECT_THAT(table.Shots(kRed, {"fire", "blue:A"}), ElementsAre(2));
}

TEST(Rule9_10, ItOutlastsABarricadeInIt) {
  Table table = Battery(Team("light_howitzer"), In("1b", Rifles(1)));
  table.Order(kBlue, {"fire", "breach", kBlindWall}, {3}).Order(kRed, {"down", kBlindWall, "no"});
  table.Order(kBlue + 1, {"run", "red:A"}, Rolls{1} + Rolls{4, 1} + Rolls{1});
  EXPECT_THAT(table.Moves(kBlue + 1, "advance"), Contains("15,15"));
}

Entry Sappers(int count) { return Rifles(count).With("anti_tank_grenades = true"); }

TEST(Rule9_11, ItTakesAntiTankGrenadesARunAndAStartAtTheWall) {
  EXPECT_THAT(House({Sappers(2).At(15, 17)}).Moves(kBlue, "run"), Contains(kBlindWall));
  EXPECT_THAT(House({Sappers(2).At(15, 17)}).Moves(kBlue, "advance"), Not(Contains(kBlindWall)));
  EXPECT_THAT(House({Sappers(2).At(15, 15)}).Moves(kBlue, "run"), Not(Contains(kBlindWall)));
  EXPECT_THAT(House({Rifles(2).At(15, 17)}).Moves(kBlue, "run"), Not(Contains(kBlindWall)));
}

TEST(Rule9_11, NoHoleIsMadeThatCostsMoreThanARun) {
  const auto moves = [](const std::string& cost) {
    return Table({.blue = {Sappers(2).At(15, 17)},
                  .red = {Squad(5).At(91, 71)},
                  .map = kHouse,
                  .rules = "rooms.mouse_hole_cost = " + cost})
        .Moves(kBlue, "run");
  };
  EXPECT_THAT(moves("12"), Contains(kBlindWall));
  EXPECT_THAT(moves("13"), Not(Contains(kBlindWall)));
}

TEST(Rule9_11, TheUnitHolesItsWayInAndThenMovesSix) {
  // It is 2 inches to the hole, and 4.8 to c.
  EXPECT_EQ(
      House({Sappers(8).At(15, 17)}).Order(kBlue, {"run", kBlindWall, "House/1c"}).PlacesOf(kBlue),
      (Places{{"House/1b", 4}, {"House/1c", 4}}));
}

TEST(Rule9_11, ItGoesFromRoomToRoomAndLeavesAnOpening) {
  Table table = House({In("1a", Sappers(2)), In("1a", Rifles(6))}, {In("1b", Squad(5))});
  table.Order(kBlue, {"run", kInnerWall, "House/1a", "no"});
  EXPECT_THAT(table.Shots(kBlue + 1), ElementsAre(4));
  EXPECT_EQ(
      House({In("1a", Sappers(2))}).Order(kBlue, {"run", kInnerWall, "House/1b"}).Where(kBlue),
      "House/1b");
}

// Blue's first unit has holed its way from c into the shop next door.
Table Terrace(const Entry& red) {
  Table table(
      {.blue = {In("1c", Sappers(3))},
       .red = {red},
       .map = std::string(kHouse) + "[[map.buildings]]\nname = 'Shop'\nrect = [21, 19, 4, 4]"});
  EXPECT_THAT(table.Moves(kBlue, "advance"), Not(Contains("Shop/1")));
  return table.Order(kBlue, {"run", "House/1c east wall", "Shop/1", "no"});
}

TEST(Rule9_11, AnAdjoiningBuildingBecomesOneWithItsOwn) {
  Table table = Terrace(In("1a", Rifles(3)));
  EXPECT_THAT(table.Moves(kBlue, "advance"), Contains("House/1b"));
  EXPECT_EQ(table.Order(kRed, {"run", "House/1c", "no"}).Needed(kBlue), 3 - 1 + 1);
}

TEST(Rule9_11, TheTwoThenFallTogether) {
  Table table = Terrace(Team("medium_howitzer").At(23, 9).Facing("north"));
  EXPECT_EQ(table.Order(kRed, {"fire", "blue:A"}, {3, 6, 6}).Events(EventKind::kCollapse).size(),
            2);
}

TEST(Rule9_11, ItHolesItsWayOutButMayNotThenAssault) {
  Table table = House({In("1b", Sappers(2))}, {Squad(5).At(17, 17)});
  EXPECT_THAT(table.Order(kBlue, {"run", kBlindWall}).Options(),
              AllOf(Contains("15,15"), Not(Contains("15,13")), Not(Contains("red:A"))));
  EXPECT_THAT(table.Play({"House/1b", "no"}).Moves(kBlue, "run"), Contains("red:A"));
}

TEST(Rule9_11, ThroughTheHoleItStrikesFirstWhateverIsBarricaded) {
  for (const auto& [sappers, wall] :
       {std::pair{In("1a", Sappers(3)), kInnerWall}, {Sappers(3).At(15, 17), kBlindWall}}) {
    Table table = House({sappers}, {In("1b", Rifles(2))});
    table.Order(kRed, {"down", kInnerDoor, "no"});
    table.Order(kBlue, {"run", wall, "red:A"}, Rolls{4, 1, 1} + Rolls{1} + Rolls{1});
    EXPECT_TRUE(table.IsLost(kRed)) << wall;
    EXPECT_EQ(table.Where(kBlue), "House/1b");
  }
}

}  // namespace
}  // namespace ortona
