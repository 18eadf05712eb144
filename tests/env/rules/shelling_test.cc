// Rules 10.5 and 10.6: what happens to the units under a blast token.

#include "tests/support/gunnery.h"

namespace ortona {
namespace {

// A medium mortar (HE D6, Pen +2, D2 pins) has its token on the target, at 41,41.
Table Under(const Entry& target, const std::string& map = "", const std::string& rules = "",
            const std::string& quality = "regular") {
  Table table = WithTokens({.blue = {Emplaced("medium_mortar").Of(quality)},
                            .red = {target.At(41, 41).Facing("south")},
                            .map = map,
                            .rules = rules});
  return LayOn(table, kBlue, {"41,41"});
}

Table Shelled(Table table, const Rolls& rolls) {
  return table.Order(kBlue, Unaimed(), NoDrift() + rolls);
}

Table Warned(const Entry& target) { return Shelled(Under(target).Ready(kRed), {}); }

TEST(Rule10_5, OnlyAUnitWithNoOrderReacts) {
  const Table table = Warned(Squad(10));
  EXPECT_EQ(table.state.to_move(), 1);
  EXPECT_THAT(table.Options(), ElementsAre("down", "no", "fall_back"));
  EXPECT_EQ(Shelled(Under(Squad(10)), {1}).Choice(), "unit");
}

TEST(Rule10_5, ItIsThoseUnderTheTokenAfterTheDriftWhoReact) {
  Table table = WithTokens(
      {.blue = {Emplaced("medium_mortar"), Squad(10).At(47, 41)}, .red = {Squad(10).At(41, 41)}});
  LayOn(table, kBlue, {"41,41"}).Ready(kRed).Order(kBlue, Unaimed(), {2, 5});
  EXPECT_EQ(table.Choice(), "react");
  EXPECT_EQ(table.state.choice().unit, kBlue + 1);
  EXPECT_EQ(table.Play({"no"}, {1}).Choice(), "unit");
}

TEST(Rule10_5, GoingDownSpendsTheDieAndHalvesTheHits) {
  Table table = Warned(Squad(10));
  const int before = table.state.DiceInBag(1);
  EXPECT_EQ(table.Play({"down"}, {4, 5, 1, 2, 2}).Figures(kRed), 8);
  EXPECT_EQ(table.now(kRed).order, Order::kDown);
  EXPECT_EQ(table.state.DiceInBag(1), before - 1);
}

TEST(Rule10_5, AUnitThatStandsKeepsItsDie) {
  EXPECT_TRUE(Warned(Squad(10)).Play({"no"}, {1}).view().AwaitsOrder(kRed));
}

TEST(Rule10_5, FallingBackIsAnAdvanceMoveAndSpendsTheDie) {
  Table table = Warned(Squad(10));
  const int before = table.state.DiceInBag(1);
  EXPECT_THAT(table.Play({"fall_back"}).Options(),
              AllOf(Contains("41,47"), Not(Contains("41,49"))));
  EXPECT_EQ(table.Play({"41,47"}).Where(kRed), "41,47");
  EXPECT_EQ(table.state.DiceInBag(1), before - 1);
}

TEST(Rule10_5, OnlyFallingBackOutOfTheRadiusIsSafe) {
  EXPECT_EQ(Warned(Squad(10)).Play({"fall_back", "41,45"}).now(kRed).pins, 0);
  EXPECT_EQ(Warned(Squad(10)).Play({"fall_back", "41,43"}, {1}).now(kRed).pins, 1);
}

TEST(Rule10_5, AVehicleCannotGoDownNorAGunFallBack) {
  EXPECT_THAT(Warned(Tank(9)).Options(), ElementsAre("no", "fall_back"));
  EXPECT_THAT(Warned(From("light_at_gun")).Options(), ElementsAre("down", "no"));
}

TEST(Rule10_6, AHitOnFourIsHighExplosive) {
  EXPECT_EQ(Shelled(Under(Squad(10)), {3}).Figures(kRed), 10);
  Table table = Shelled(Under(Squad(10)), Rolls{4} + Rolls{3} + Rolls{2} + Rolls{1, 2, 2});
  EXPECT_EQ(table.Figures(kRed), 8);
  EXPECT_EQ(table.now(kRed).pins, 2);
}

TEST(Rule10_6, ArmourTakesOneHitOnTop) {
  // 5, with 2 for Pen and 1 for the top, beats armour 7.
  EXPECT_TRUE(Shelled(Under(Tank(7)), {4, 1, 5, 4}).IsLost(kRed));
  EXPECT_FALSE(Shelled(Under(Tank(7)), {4, 1, 3}).IsLost(kRed));
}

TEST(Rule10_6, NoCoverOrSmokeCounts) {
  const Rolls one_kill = {4, 1, 1, 2};
  EXPECT_EQ(
      Shelled(Under(Squad(10), "terrain = [{type = 'ruins', rect = [38, 38, 6, 6]}]"), one_kill)
          .Figures(kRed),
      9);
  Table smoked = Under(Squad(10));
  LayOn(smoked.Order(kBlue, Unaimed("smoke"), NoDrift()), kBlue, {"41,41"});
  EXPECT_EQ(Shelled(smoked, one_kill).Figures(kRed), 9);
}

TEST(Rule10_6, AShellOnAHouseBurstsAsIndirectFireDoes) {
  const Table table = Under(Squad(10), "buildings = [{rect = [38, 39, 6, 4]}]");
  EXPECT_EQ(Shelled(table, {4, 4, 1, 1, 2}).Figures(kRed), 9);
  EXPECT_EQ(Shelled(table, {4, 3}).now(kRed).pins, 1);
}

TEST(Rule10_6, ThereIsAtLeastOnePinHitOrMiss) {
  EXPECT_EQ(Shelled(Under(Squad(10)), {1}).now(kRed).pins, 1);
  EXPECT_EQ(Shelled(Under(Tank(11)), {1}).now(kRed).pins, 1);
  EXPECT_EQ(Shelled(Under(Tank(11), "", "armour_pins = 'can_damage'"), {4}).now(kRed).pins, 1);
}

TEST(Rule10_6, ThePinOfAMissCanRout) {
  Table table = Under(Squad(10));
  table.now(kRed).pins = 8;
  EXPECT_TRUE(Shelled(table, {1}).IsLost(kRed));
}

int NeededToHit(const Table& table) { return table.Events(EventKind::kSalvo).at(0).values[2]; }

TEST(Rule10_6, OnlyTheFirersPinsAndInexperienceCount) {
  EXPECT_EQ(NeededToHit(Shelled(Under(Squad(10), "", "", "inexperienced"), {1})), 5);
  EXPECT_EQ(NeededToHit(Shelled(Under(Squad(10), "", "", "veteran"), {1})), 4);
  EXPECT_EQ(NeededToHit(Shelled(Under(Rifles(2)), {1})), 4);
  Table pinned = Under(Squad(10));
  pinned.now(kBlue).pins = 3;  // Obeying sheds one.
  EXPECT_EQ(NeededToHit(pinned.Order(kBlue, Unaimed(), Rolls{1, 1} + NoDrift() + Rolls{1})), 6);
}

TEST(Rule10_5, FallingBackEndsNoNearerToTheShellNorToTheEnemy) {
  Table table = WithTokens(
      {.blue = {Emplaced("medium_mortar"), Squad(5).At(61, 41)}, .red = {Squad(10).At(41, 41)}});
  LayOn(table, kBlue, {"41,43"}).now(kBlue + 1).order = Order::kFire;
  table.Ready(kRed).Order(kBlue, Unaimed(), NoDrift()).Play({"fall_back"});
  EXPECT_THAT(table.Options(), IsSupersetOf({"35,41", "41,35", "41,47"}));
  EXPECT_THAT(table.Options(), Not(Contains("41,43"))) << "the shell";
  EXPECT_THAT(table.Options(), Not(Contains("43,41"))) << "the enemy";
}

}  // namespace
}  // namespace ortona
