// Rules 1.7 and 6.6: those who stand in the way of a shot, or near its target.

#include "env/analysis/reasons.h"
#include "tests/support/duels.h"

namespace ortona {
namespace {

Table InFirst(const Duel& duel) { return Under("first_edition", duel); }

TEST(Lanes, RuleS3_NobodyShootsThroughFriendlyTroops) {
  const auto targets = [](const Entry& other, const std::string& rules = "") {
    return InFirst({.firer = Rifles(10), .inches = 20, .friends = {other}, .rules = rules})
        .Targets(kBlue);
  };
  EXPECT_THAT(targets(Rifles(10).At(11, 21)), IsEmpty());
  EXPECT_THAT(targets(From("medium_at_gun").At(11, 21)), IsEmpty());
  EXPECT_THAT(targets(Rifles(10).At(13, 21)), ElementsAre("red:A"));  // It only touches the lane.
  EXPECT_THAT(targets(Rifles(13).At(13, 21)), IsEmpty());
  EXPECT_THAT(targets(Rifles(10).At(11, 5)), ElementsAre("red:A"));
  EXPECT_THAT(targets(Tank(9).At(11, 21)), ElementsAre("red:A"));
  EXPECT_THAT(targets(Rifles(10).At(11, 21), "footprints = false"), ElementsAre("red:A"));
}

TEST(Lanes, RuleS3_TheyShootOverFriendsFromAHillOrAtOneOrFromAmongThem) {
  Duel duel{.firer = Rifles(2), .inches = 20, .ground = "hill", .friends = {Rifles(10).At(11, 21)}};
  Table table = InFirst(duel);
  EXPECT_THAT(table.Targets(kBlue), ElementsAre("red:A"));
  EXPECT_THAT(Table({.blue = {Rifles(2).At(11, 11), Rifles(10).At(11, 21)},
                     .red = {Rifles(5).At(11, 31)},
                     .map = "terrain = [{type = 'hill', rect = [8, 8, 6, 6]}]"})
                  .Targets(kBlue),
              ElementsAre("red:A"));
  EXPECT_THAT(InFirst({.firer = Rifles(2), .inches = 20, .friends = {Rifles(13).At(11, 13)}})
                  .Targets(kBlue),
              ElementsAre("red:A"));
}

TEST(Lanes, RuleS3_AMortarLobsOverThem) {
  Table table =
      InFirst({.firer = Team("light_howitzer"), .inches = 30, .friends = {Rifles(10).At(11, 21)}});
  table.Order(kBlue, FireAtRed(), {1});
  EXPECT_EQ(table.Events(EventKind::kAttack).at(0).values[2], 1);
}

TEST(Lanes, RuleS3_TheRefusalNamesTheFriend) {
  Table table = InFirst({.firer = Rifles(10),
                         .inches = 20,
                         .friends = {Rifles(10).At(11, 21)},
                         .enemies = {Rifles(5).At(21, 11), Rifles(5).At(21, 5)}});
  table.Order(kBlue, {"fire"});
  EXPECT_EQ(WhyNot(table.view(), UnitAction(0, kRed)), "B is in the line of fire.");
}

TEST(Lanes, RuleS3_EnemyTroopsInTheWayGiveSoftCoverAndAWreckHard) {
  Duel duel{.firer = Rifles(10), .inches = 12, .enemies = {Rifles(4).At(11, 19)}};
  EXPECT_EQ(InFirst(duel).Needed(kBlue, FireAtRed()), 4);
  duel.enemies = {Rifles(4).At(13, 19)};
  EXPECT_EQ(InFirst(duel).Needed(kBlue, FireAtRed()), 3);

  Table table = InFirst({.firer = Rifles(10),
                         .inches = 12,
                         .friends = {Team("heavy_at_gun").At(31, 19).Facing("west")},
                         .enemies = {From("truck").At(11, 19)}});
  table.Order(kBlue + 1, {"fire", "red:B"}, {6, 6});
  ASSERT_TRUE(table.IsLost(kRed + 1));
  EXPECT_EQ(table.Needed(kBlue), 5);
}

TEST(Splash, RuleS6_ANeighbourTakesHalfAsManyHits) {
  // Circles of radius 2, whose edges are 2 apart and 4 apart. The shell is 4 across.
  Table table = InSecond(
      {.firer = Team("heavy_howitzer"), .enemies = {Rifles(10).At(17, 21), Rifles(10).At(3, 21)}});
  table.Order(kBlue, FireAtRed(), Rolls{3, 1} + Times(6, 1) + Rolls{2} + Rolls{2, 2, 1});
  EXPECT_EQ(table.Figures(kRed + 1), 8);
  EXPECT_EQ(table.now(kRed + 1).pins, 2);
  EXPECT_EQ(table.now(kRed + 2).pins, 0);
}

TEST(Splash, RuleS6_NotWithoutFootprintsNorAfterAMiss) {
  Duel duel{.firer = Team("heavy_howitzer"), .enemies = {Rifles(10).At(15, 21)}};
  EXPECT_EQ(InSecond(duel).Order(kBlue, FireAtRed(), {1}).now(kRed + 1).pins, 0);
  duel.rules = "footprints = false";
  EXPECT_EQ(InSecond(duel).Order(kBlue, FireAtRed(), Rolls{3, 1} + Times(6, 1)).now(kRed + 1).pins,
            0);
}

}  // namespace
}  // namespace ortona
