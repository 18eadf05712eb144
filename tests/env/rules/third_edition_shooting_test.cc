// What third edition changes in sections 5 to 7.

#include "env/analysis/forecast.h"
#include "tests/support/duels.h"

namespace ortona {
namespace {

Forecast Foreseen(const Table& table) {
  const View view = table.view();
  return ForecastOf(view, view.piece(kBlue), view.piece(kRed), view.game().unit(kBlue).AllArms());
}

// 0 if there is none.
int CoverSave(const Table& table) {
  const HitStages stages = Foreseen(table).engagement.attack[0].stages;
  return stages[0].purpose == Purpose::kCoverSave ? stages[0].needed : 0;
}

TEST(ThirdEdition, RuleK1_TheModifiersToHit) {
  EXPECT_EQ(
      InThird({.firer = Rifles(1), .inches = 20}).Order(kBlue, {"fire"}, {4, 4}).Figures(kRed), 9);
  EXPECT_EQ(InThird({.firer = Rifles(1), .inches = 6}).Needed(kBlue), 2);
  EXPECT_EQ(InThird({.firer = Rifles(1).Of("inexperienced")}).Needed(kBlue), 5);
  EXPECT_EQ(WithRedDown(InThird({.firer = Rifles(1), .target = Rifles(2), .ground = "ruins"}))
                .Needed(kBlue),
            4);
  EXPECT_EQ(InThird({.firer = Rifles(1)}).Needed(kBlue, {"advance", "11,13", "red:A"}), 5);
  EXPECT_EQ(InThird({.firer = Men(1, "smg")}).Needed(kBlue, {"advance", "11,13", "red:A"}), 4);

  Table table = InThird({.firer = Team("mmg")});
  table.now(kBlue).pins = 4;
  EXPECT_EQ(Foreseen(table).engagement.attack[0].hit.needed, 5);
  table.now(kBlue).figures = 1;
  EXPECT_EQ(Foreseen(table).engagement.attack[0].hit.needed, 6);
}

TEST(ThirdEdition, RuleK1_AnAtGunThatStaysStillHitsAVehicleOnThree) {
  const Entry tank = Tank(9, "medium_at_gun");
  EXPECT_EQ(InThird({.firer = tank, .target = Tank(9), .inches = 20})
                .Needed(kBlue, {"fire", "solid_shot"}),
            3);
  EXPECT_EQ(InThird({.firer = tank, .inches = 20}).Needed(kBlue), 4);
}

TEST(ThirdEdition, RuleK2_AOneMissesAndANeedAboveSixIsTwoSixes) {
  EXPECT_EQ(InThird({.firer = Rifles(1), .inches = 4}).Order(kBlue, {"fire"}, {1}).now(kRed).pins,
            0);
  Table table = InThird({.firer = Team("at_rifle").Of("inexperienced")});
  table.now(kBlue).figures = 1;
  table.now(kBlue).pins = 2;
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {1, 2, 6, 6, 2}).Figures(kRed), 9);
}

TEST(ThirdEdition, RuleK3_CoverSavesOnFiveOrFour) {
  EXPECT_EQ(InThird({.firer = Rifles(2), .ground = "woods"})
                .Order(kBlue, {"fire"}, {4, 4, 5, 4, 4})
                .Figures(kRed),
            9);
  Table table = InThird({.firer = Rifles(2), .ground = "ruins"});
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {4, 4, 4, 3, 4}).Figures(kRed), 9);
  EXPECT_THAT(table.Events(EventKind::kCoverSaves).at(0).values, ElementsAre(2, 4, 1, 0));
}

TEST(ThirdEdition, RuleK4_DownSavesOnFiveOrTwoBetterButNotAtPointBlank) {
  const auto save = [](const std::string& ground, int inches) {
    return CoverSave(
        WithRedDown(InThird({.firer = Rifles(1), .inches = inches, .ground = ground})));
  };
  EXPECT_THAT((std::array{save("", 10), save("woods", 10), save("ruins", 10), save("", 6),
                          save("ruins", 6)}),
              ElementsAre(5, 3, 2, 0, 4));
  EXPECT_EQ(WithRedDown(InThird({.firer = Rifles(1)})).Order(kBlue, {"fire"}, {4, 5}).Figures(kRed),
            10);
}

TEST(ThirdEdition, RuleK5_ASavedHitStillPins) {
  EXPECT_EQ(InThird({.firer = Rifles(1), .ground = "woods"})
                .Order(kBlue, {"fire"}, {4, 6})
                .now(kRed)
                .pins,
            1);
}

TEST(ThirdEdition, RuleK6_SavesAndDamageGiveTheSameOddsInEitherOrder) {
  Duel duel{.firer = Rifles(10), .ground = "woods"};
  const double saves_first = Foreseen(InThird(duel)).odds.mean_kills;
  duel.rules = "attack.troops = ['damage', 'cover_save']";
  EXPECT_NEAR(Foreseen(InThird(duel)).odds.mean_kills, saves_first, 1e-12);
}

TEST(ThirdEdition, RuleK7_AVehicleSavesButDownIsNoHelp) {
  Table table =
      WithRedDown(InThird({.firer = Team("bazooka"), .target = Tank(7), .ground = "woods"}));
  EXPECT_EQ(CoverSave(table), 5);
  EXPECT_THAT(table.Order(kBlue, {"fire"}, {4, 5}).Events(EventKind::kPenetration), IsEmpty());
  EXPECT_EQ(
      CoverSave(InThird({.firer = Rifles(1), .inches = 20, .enemies = {Rifles(4).At(11, 21)}})), 5);
}

TEST(ThirdEdition, RuleK8_IndirectFireFlamesAndAScopeAllowNoSave) {
  for (const auto& [weapon, inches] :
       {std::pair{"medium_mortar", 20}, {"flamethrower", 6}, {"sniper_rifle", 20}})
    EXPECT_EQ(CoverSave(WithRedDown(
                  InThird({.firer = Team(weapon), .inches = inches, .ground = "ruins"}))),
              0)
        << weapon;
}

TEST(ThirdEdition, RuleK9_DamageScoresStay) {
  for (const auto& [quality, score] :
       {std::pair{"inexperienced", 3}, {"regular", 4}, {"veteran", 5}})
    EXPECT_EQ(InThird({.firer = Rifles(2), .target = Squad(10).Of(quality)})
                  .Order(kBlue, {"fire"}, {4, 4, score - 1, score})
                  .Figures(kRed),
              9);
}

TEST(ThirdEdition, RuleK10_ThereIsNoExceptionalDamage) {
  EXPECT_EQ(InThird({.firer = Rifles(1), .target = Team("mmg", 3)})
                .Order(kBlue, {"fire"}, {4, 6})
                .Figures(kRed),
            2);
}

TEST(ThirdEdition, RuleK11_AShieldIsSoftCoverAgainstSmallArmsFromTheFront) {
  const Entry gun = Team("light_at_gun", 3).With("type = 'gun', shield = true");
  Table table = InThird({.firer = Rifles(1), .target = gun});
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {4, 4, 4}).Figures(kRed), 2);
  EXPECT_EQ(CoverSave(table), 5);
  table.now(kRed).facing = Facing::kEast;
  EXPECT_EQ(CoverSave(table), 0);
  EXPECT_EQ(CoverSave(InThird({.firer = Team("hmg"), .target = gun})), 0);
}

TEST(ThirdEdition, RuleK14_AOneShotWeaponPicksATargetOfAnyKind) {
  Table table = InThird({.firer = {"figures = [{count = 2, weapon = 'rifle'}, {weapon = 'rifle', "
                                   "one_shot = 'panzerfaust'}]"},
                         .enemies = {Rifles(5).At(21, 11)}});
  table.Order(kBlue, {"fire", "red:B", "red:A"}, {4, 2, 1, 1});
  EXPECT_EQ(table.Figures(kRed + 1), 4);
  EXPECT_THAT(table.Shots(kBlue, FireAtRed()), ElementsAre(3));
}

TEST(ThirdEdition, RuleK15_AScopeAddsOneToHitAndToDamageAndMayTakeTheLeader) {
  Table table = InThird({.firer = Team("sniper_rifle"), .inches = 20});
  table.Order(kBlue, {"fire", "nco"}, {3, 3});
  EXPECT_EQ(table.now(kRed).figures & 1, 0);
  table.now(kBlue).figures = 1;
  EXPECT_EQ(table.Needed(kBlue), 4);

  Table team = InThird({.firer = Team("sniper_rifle"), .target = Team("mmg", 3), .inches = 20});
  EXPECT_EQ(team.Order(kBlue, {"fire"}, {3, 3}).Figures(kRed), 2);
  EXPECT_TRUE(team.now(kRed).Is(Status::kLeaderLost));
}

TEST(ThirdEdition, RuleK16_FlamesHitAsUsualThenPinAndForceATest) {
  Table table = InThird({.firer = Team("flamethrower"), .inches = 6});
  EXPECT_EQ(table.Needed(kBlue), 2);
  table.Order(kBlue, {"fire"}, {2, 2, 3, 2, 1, 3, 3, 3});
  EXPECT_THAT(table.Events(EventKind::kCasualties).at(0).values, ElementsAre(1, 9, 0, 0));
  EXPECT_TRUE(table.IsLost(kRed));
}

TEST(ThirdEdition, RuleK17_FlamesPinTheFirerWhoStaysOnOnceDry) {
  Table table = InThird({.firer = Team("flamethrower"), .inches = 6});
  table.Order(kBlue, {"fire"}, {1, 2});
  EXPECT_EQ(table.now(kBlue).pins, 1);
  EXPECT_EQ(table.Figures(kBlue), 2);
  EXPECT_NE(table.now(kBlue).spent, 0);
}

TEST(ThirdEdition, RuleL1_TheSmallestCircleCatchesTwo) {
  Table table = InThird({.firer = Team("light_mortar"), .inches = 30});
  EXPECT_EQ(table.Order(kBlue, FireAtRed(), {6, 2, 3, 3}).Figures(kRed), 8);
  EXPECT_EQ(table.now(kRed).pins, 2);
}

TEST(ThirdEdition, RuleL2_DownHalvesDirectHeAndSavesToo) {
  Table table = WithRedDown(InThird({.firer = Team("light_howitzer")}));
  EXPECT_EQ(table.Order(kBlue, FireAtRed(), {4, 1, 5, 4, 2}).Figures(kRed), 9);
}

TEST(ThirdEdition, RuleL3_SeveralShellsGiveOneRollOfPins) {
  Table table = InThird({.firer = Team("light_autocannon"), .target = Rifles(3)});
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {4, 4, 2, 1, 1, 1}).now(kRed).pins, 2);
}

TEST(ThirdEdition, RuleL4_AGunChoosesItsRoundAgainstAVehicle) {
  const auto total = [](const std::string& round, const Rolls& rolls) {
    return InThird({.firer = Team("heavy_at_gun"), .target = Tank(8)})
        .Order(kBlue, {"fire", round}, rolls)
        .Events(EventKind::kPenetration)
        .at(0)
        .values[0];
  };
  EXPECT_EQ(total("solid_shot", {3, 1}), 7);
  EXPECT_EQ(total("shell", {3, 1, 1}), 3);
}

TEST(ThirdEdition, RuleL4_InAmbushItNamesItsRoundBeforehand) {
  for (const std::string round : {"shell", "solid_shot"}) {
    Table table = InThird({.firer = Team("heavy_at_gun"), .inches = 30});
    table.Order(kBlue, {"ambush", round}).Order(kRed, {"run", "11,31"});
    EXPECT_EQ(table.Choice() == "ambush", round == "shell");
  }
}

Table RangedIn(const std::vector<Entry>& friends = {}) {
  Table table = InThird({.firer = Team("light_howitzer"), .inches = 40, .friends = friends});
  table.Order(kBlue, {"fire", "red:A", "indirect"}, {1});
  return table;
}
int NextNeeds(const Table& table) { return table.Needed(kBlue, {"fire", "red:A", "indirect"}); }

TEST(ThirdEdition, RuleL5_RangingStartsAgainAfterAnotherOrderOrAMoveOfTwo) {
  EXPECT_EQ(NextNeeds(RangedIn()), 5);
  EXPECT_EQ(NextNeeds(RangedIn().Order(kBlue, {"down"})), 6);
  EXPECT_EQ(NextNeeds(RangedIn().Order(kRed, {"run", "11,53"})), 6);
}

TEST(ThirdEdition, RuleL6_AndAfterDirectFireOrAChangeOfSpotter) {
  EXPECT_EQ(NextNeeds(RangedIn().Order(kBlue, {"fire", "red:A", "direct"}, {1})), 6);

  Table table = RangedIn({Rifles(1).With("observer = true").At(31, 51)});
  table.state.tokens[table.state.num_tokens++] = {Mark::At({Inches(11), Inches(25)}),
                                                  TokenKind::kSmoke, kRed, 4};
  EXPECT_EQ(table.Needed(kBlue, FireAtRed()), 6);
  EXPECT_EQ(table.Order(kBlue, FireAtRed(), {1}).Needed(kBlue, FireAtRed()), 5);
}

TEST(ThirdEdition, RuleL7_EachMortarOfASquadPicksItsOwnTarget) {
  Table table = InThird(
      {.firer = {"figures = [{count = 2, weapon = 'light_mortar'}, {count = 4, weapon = 'rifle'}]"},
       .inches = 30,
       .enemies = {Rifles(5).At(41, 11)}});
  table.Order(kBlue, {"fire", "red:A", "red:B"}, {1, 1});
  EXPECT_EQ(table.Events(EventKind::kAttack).at(0).target, kRed);
  EXPECT_EQ(table.Events(EventKind::kAttack).at(1).target, kRed + 1);
}

Table BehindAHouse(const std::vector<Entry>& blue, const std::string& edition) {
  return Table({.blue = blue,
                .red = {Squad(5).At(11, 41)},
                .map = "buildings = [{rect = [6, 20, 10, 4]}]",
                .rules = "extend = '" + edition + "'"});
}

TEST(ThirdEdition, RuleL8_ASpotterHasNoDieAndCountsAsDown) {
  const Table table = BehindAHouse(
      {Team("medium_mortar").At(11, 11).Facing("north").With("spotter = {at = [31, 41]}")},
      "third_edition");
  EXPECT_THAT(table.Targets(kBlue), ElementsAre("red:A"));
  EXPECT_FALSE(table.view().AwaitsOrder(kBlue + 1));
  EXPECT_TRUE(table.view().piece(kBlue + 1).IsDown());
}

TEST(ThirdEdition, RuleL9_AnObserverSpotsForIndirectFire) {
  const std::vector blue = {Team("medium_mortar").At(11, 11).Facing("north"),
                            Rifles(1).With("observer = true").At(31, 41)};
  EXPECT_THAT(BehindAHouse(blue, "third_edition").Targets(kBlue), ElementsAre("red:A"));
  EXPECT_THAT(BehindAHouse(blue, "second_edition").Targets(kBlue), IsEmpty());
}

Table Piercing(int inches, const Rolls& rolls, const std::string& weapon = "at_rifle",
               const Entry& target = Tank(7)) {
  Table table = InThird({.firer = Team(weapon), .target = target, .inches = inches});
  table.Order(kBlue, {"fire"}, rolls);
  return table;
}

TEST(ThirdEdition, RuleN2_PenIsOneMoreAtPointBlankAndOneLessAtLongRange) {
  const auto total = [](const Table& table) {
    return table.Events(EventKind::kPenetration).at(0).values[0];
  };
  EXPECT_EQ(total(Piercing(6, {6, 2})), 5);
  EXPECT_EQ(total(Piercing(10, {6, 2})), 4);
  EXPECT_EQ(total(Piercing(30, {6, 2})), 3);
  EXPECT_EQ(total(Piercing(6, {6, 2}, "bazooka", Tank(9))), 7);
}

TEST(ThirdEdition, RuleN3_AnyDamageDestroysASoftVehicleAndSmallArmsCannotHurtArmour) {
  EXPECT_TRUE(InThird({.firer = Rifles(1), .target = Vehicle("wheeled", 0)})
                  .Order(kBlue, {"fire"}, {4, 6})
                  .IsLost(kRed));
  EXPECT_THAT(InThird({.firer = Rifles(1), .target = Tank(7)}).Targets(kBlue), IsEmpty());
}

TEST(ThirdEdition, RuleN4_RuleT1_SuperficialDamageHasItsOwnTable) {
  EXPECT_FALSE(Piercing(10, {4, 5, 4}).now(kRed).immobilised);
  EXPECT_TRUE(Piercing(10, {4, 5, 5}).now(kRed).immobilised);
  Table changed = InThird({.firer = Team("at_rifle"),
                           .target = Tank(7),
                           .rules = "armour.superficial_table.1 = 'knocked_out'"});
  EXPECT_TRUE(changed.Order(kBlue, {"fire"}, {4, 5, 1}).IsLost(kRed));
}

TEST(ThirdEdition, RuleN5_AThreeIsAFireAndATest) {
  EXPECT_TRUE(Piercing(10, {4, 6, 3, 4, 4}).IsLost(kRed));
  EXPECT_FALSE(Piercing(10, {4, 6, 3, 4, 3}).IsLost(kRed));
}

TEST(ThirdEdition, RuleN6_ArmourIsPinnedByQualityAndTurretsJam) {
  EXPECT_EQ(Piercing(10, {4}, "at_rifle", Tank(9).Of("veteran")).now(kRed).pins, 0);
  EXPECT_TRUE(Piercing(10, {4, 6, 1, 4}, "at_rifle", Tank(7, "light_at_gun"))
                  .now(kRed)
                  .Is(Status::kJammedFront));
}

TEST(ThirdEdition, RuleN7_SmallArmsPinAnOpenTopAndAnyHitFromAboveAddsOne) {
  const Entry open = Tank(7).With("open_topped = true");
  EXPECT_EQ(
      InThird({.firer = Rifles(1), .target = open}).Order(kBlue, {"fire"}, {4}).now(kRed).pins, 1);
  EXPECT_TRUE(Piercing(6, {2, 1, 1, 5, 3, 3}, "flamethrower", open).IsLost(kRed));
}

TEST(ThirdEdition, RuleN8_RuleN9_APintleOpensTheHatchAndACoaxialGunReplacesTheMainOne) {
  Table table =
      InThird({.firer = {"type = 'tracked', armour = 9, weapons = [{weapon = 'medium_at_gun'}, "
                         "{weapon = 'mmg', coaxial = true}, {weapon = 'hmg', pintle = true}]"}});
  table.Order(kBlue, {"fire", "red:A", "red:A"}, Times(4, 1));
  EXPECT_FALSE(table.view().piece(kBlue).IsEnclosed());
}

TEST(ThirdEdition, RuleN16_ABuildingIsHardCoverAndAddsOne) {
  Table table = InThird({.firer = Rifles(3), .ground = "house"});
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {4, 4, 4, 4, 3, 4, 3, 5}).Figures(kRed), 9);
}

TEST(ThirdEdition, RuleT2_AHiddenUnitSavesTwoBetter) {
  Table table = InThird({.firer = Rifles(1), .inches = 20, .ground = "woods"});
  table.now(kRed).Set(Status::kHidden);
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {4, 3}).Events(EventKind::kCoverSaves).at(0).values[2], 1);
}

TEST(WorkedValues, ThirdEdition) {
  const auto kills = [](const Table& table) { return Foreseen(table).odds.mean_kills; };
  EXPECT_NEAR(kills(InThird({.firer = Rifles(10), .inches = 20})), 2.5, 5e-7);
  EXPECT_NEAR(kills(InThird({.firer = Rifles(10), .inches = 20, .ground = "woods"})), 1.666667,
              5e-7);
  EXPECT_NEAR(kills(WithRedDown(InThird({.firer = Rifles(10), .inches = 20, .ground = "ruins"}))),
              0.416667, 5e-7);
  Table shaken = InThird({.firer = Rifles(10), .inches = 20});
  shaken.now(kBlue).pins = 3;
  shaken.now(kBlue).order = Order::kAdvance;
  EXPECT_NEAR(kills(shaken), 0.833333, 5e-7);
  const Table near({.blue = {Rifles(10).At(11.5, 11.5)},
                    .red = {Squad(10).At(11.5, 16.5)},
                    .map = "spacing = 1",
                    .rules = "extend = 'third_edition'"});
  EXPECT_NEAR(kills(WithRedDown(near)), 4.166667, 5e-7);
  EXPECT_NEAR(kills(InThird({.firer = Team("mmg", 3), .inches = 30, .ground = "ruins"})), 0.75,
              5e-7);
}

}  // namespace
}  // namespace ortona
