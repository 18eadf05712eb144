// Rule 9.12: shaped charges fired from a room.

#include "tests/env/rules/house.h"

namespace ortona {
namespace {

Entry TankInStreet() { return Tank(9).At(11, 11).Facing("north"); }

TEST(Rule9_12, EachFigureInTheRoomTakesADamageRollByItsQuality) {
  for (const auto& [quality, needed] :
       {std::pair{"inexperienced", 3}, {"regular", 4}, {"veteran", 5}}) {
    Table table = House({In("1a", Team("bazooka")), In("1a", Rifles(3).Of(quality)),
                         In("1b", Rifles(3)), In("2a", Rifles(3))},
                        {TankInStreet()});
    table.Order(kBlue, {"fire"}, Rolls{1} + Rolls{3, 3} + Rolls{needed, needed - 1, needed - 1});
    EXPECT_EQ(table.Figures(kBlue), 2) << quality;
    EXPECT_EQ(table.Figures(kBlue + 1), 2) << quality;
  }
}

TEST(Rule9_12, TheShotIsResolvedThoughTheFirerDies) {
  Table table = House({In("1a", Team("panzerschreck"))}, {TankInStreet()});
  table.Order(kBlue, {"fire"}, Rolls{6, 4, 4} + Rolls{4, 4});
  EXPECT_TRUE(table.IsLost(kRed));
  EXPECT_TRUE(table.IsLost(kBlue));
}

TEST(Rule9_12, WhicheverOfATeamSurvivesIsItsLastManAndKeepsTheWeapon) {
  for (const Rolls& blast : {Rolls{1, 4}, Rolls{4, 1}}) {
    Table table = House({In("1a", Team("bazooka"))}, {TankInStreet()});
    table.Order(kBlue, {"fire"}, Rolls{1} + blast + Rolls{1, 1});
    EXPECT_EQ(table.Events(EventKind::kTest).at(0).values[1], 9 - 1);
    ASSERT_THAT(table.Targets(kBlue), ElementsAre("red:A"));
    EXPECT_EQ(table.Needed(kBlue), 3 + 1 + 1);
  }
}

TEST(Rule9_12, APanzerfaustSparesThoseOfItsSquadInOtherRooms) {
  const Entry squad{
      "figures = [{weapon = 'rifle', one_shot = 'panzerfaust'}, {count = 5, weapon = 'rifle'}]"};
  Table table = House({In("1a", squad)}, {TankInStreet()});
  table.Order(kBlue, {"run", "spread", "no"}).Order(kBlue, {"fire"}, Rolls{1} + Rolls{1, 4, 4});
  EXPECT_EQ(table.PlacesOf(kBlue), (Places{{"House/1a", 1}, {"House/1b", 3}}));
}

int BackBlastsOf(Table table, const Rolls& rolls) {
  return std::ssize(table.Order(kBlue, {"fire"}, rolls).Events(EventKind::kBackBlast));
}

TEST(Rule9_12, ThereIsNoneFromAPiatAnAtRifleOrTheOpenAir) {
  for (const Entry& team :
       {In("1a", Team("piat")), In("1a", Team("at_rifle")), Team("bazooka").At(11, 17)})
    EXPECT_EQ(BackBlastsOf(House({team}, {TankInStreet()}), {1}), 0);
}

TEST(Rule9_12, AnOptionSparesVeteransInARoomThatIsOpenInTwoWalls) {
  const auto hut = [](const std::string& quality, const std::string& window, bool vents) {
    return Table({.blue = {In("1", Team("bazooka").Of(quality))},
                  .red = {TankInStreet()},
                  .map = "buildings = [{rect = [9, 19, 4, 4], rooms = [{rect = [9, 19, 4, 4], "
                         "doors = [[10, 19]], windows = [" +
                         window + "]}]}]",
                  .rules = vents ? "veterans_vent = true" : ""});
  };
  EXPECT_EQ(BackBlastsOf(hut("veteran", "[11, 23]", true), {1}), 0);
  EXPECT_EQ(BackBlastsOf(hut("veteran", "[12, 19]", true), {1, 1, 1}), 1);
  EXPECT_EQ(BackBlastsOf(hut("regular", "[11, 23]", true), {1, 1, 1}), 1);
  EXPECT_EQ(BackBlastsOf(hut("veteran", "[11, 23]", false), {1, 1, 1}), 1);
}

TEST(Rule9_12, PlainSoldiersFallFirstWhoeverTheDiceWereRolledFor) {
  Table table = House({In("1a", Team("bazooka")), In("1a", Squad(3))}, {TankInStreet()});
  table.Order(kBlue, {"fire"}, Rolls{1} + Rolls{1, 1} + Rolls{6, 1, 1});
  EXPECT_EQ(table.now(kBlue + 1).figures, 0b11);
}

}  // namespace
}  // namespace ortona
