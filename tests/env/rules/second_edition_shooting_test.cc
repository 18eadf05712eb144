// What second edition changes in sections 5 to 7.

#include "tests/support/duels.h"

namespace ortona {
namespace {

int ScoreToDamage(Table table, const Script& script, const Rolls& rolls) {
  return table.Order(kBlue, script, rolls).Events(EventKind::kSalvo).at(0).to_damage;
}

TEST(SecondEdition, RuleB1_DownIsMinusTwo) {
  Table table = WithRedDown(InSecond({.firer = Rifles(2)}));
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {4, 5, 4}).Figures(kRed), 9);
}

TEST(SecondEdition, RuleB2_AShapedChargeHasNoPenalty) {
  Table table = InSecond({.firer = Team("bazooka"), .target = Tank(9)});
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {3, 1}).now(kRed).pins, 1);
}

TEST(SecondEdition, RuleB3_ANeedAboveSixIsTwoSixes) {
  Table table = WithRedDown(InSecond({.firer = Rifles(2), .ground = "ruins"}));
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {6, 5, 6, 6, 4}).Figures(kRed), 9);
}

TEST(SecondEdition, RuleB4_ExceptionalDamageDestroysATeam) {
  EXPECT_TRUE(InSecond({.firer = Rifles(1), .target = Team("mmg", 3)})
                  .Order(kBlue, {"fire"}, {3, 6, 6})
                  .IsLost(kRed));
}

TEST(SecondEdition, RuleB5_AFixedWeaponTurnsAndShootsAtMinusOne) {
  Table table = InSecond({.firer = Team("mmg", 3)});
  table.now(kBlue).facing = Facing::kSouth;
  table.Order(kBlue, {"advance", "11,11", "north", "red:A"}, Rolls{3, 3, 3, 3, 4} + Rolls{4});
  EXPECT_EQ(table.Figures(kRed), 9);
}

TEST(SecondEdition, RuleB6_AGunShieldAddsOneFromTheFront) {
  const Entry gun = Team("light_at_gun", 3).With("type = 'gun', shield = true");
  EXPECT_EQ(ScoreToDamage(InSecond({.firer = Rifles(1), .target = gun}), {"fire"}, {1}), 5);
  EXPECT_EQ(ScoreToDamage(InSecond({.firer = Rifles(1), .target = gun.Of("inexperienced")}),
                          {"fire"}, {1}),
            4);
  EXPECT_EQ(ScoreToDamage(InSecond({.firer = Team("light_at_gun"), .target = gun}), {"fire"}, {1}),
            3);
  Table behind = InSecond({.firer = Rifles(1), .target = gun});
  behind.now(kRed).facing = Facing::kNorth;
  EXPECT_EQ(ScoreToDamage(behind, {"fire"}, {1}), 4);
}

TEST(SecondEdition, RuleB7_ASniperTakesNoPenaltyForRangeOrCoverAndPicksEachKill) {
  Table table =
      WithRedDown(InSecond({.firer = Team("sniper_rifle"), .inches = 30, .ground = "house"}));
  table.Order(kBlue, {"fire", "nco"}, {3, 4});
  EXPECT_EQ(table.now(kRed).figures & 1, 0);
  table.now(kBlue).figures = 1;
  EXPECT_EQ(table.Needed(kBlue), 4);
}

TEST(SecondEdition, RuleB7_WithinTwelveHeIsARifleman) {
  Table table = InSecond({.firer = Team("sniper_rifle"), .ground = "woods"});
  EXPECT_EQ(table.Needed(kBlue), 4);
  table.Order(kBlue, {"fire"}, {4, 4});
  EXPECT_THAT(table.Events(EventKind::kExceptional), IsEmpty());
}

TEST(SecondEdition, RuleB8_FlamesRollToHitButIgnoreCoverAndDown) {
  Table table =
      WithRedDown(InSecond({.firer = Team("flamethrower"), .inches = 6, .ground = "ruins"}));
  const int needed = table.Needed(kBlue);
  EXPECT_EQ(needed, InSecond({.firer = Team("flamethrower"), .inches = 6}).Needed(kBlue));
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {1, 2}).now(kRed).pins, 0);
}

TEST(SecondEdition, RuleB9_AHitOfFlamesBecomesSeveralOnTopArmour) {
  Table table =
      InSecond({.firer = Tank(8, "vehicle_flamethrower"), .target = Tank(10), .inches = 12});
  // A hit, D6 + 1 hits, D3 + 1 pins, two rolls to pierce, fuel and the forced test.
  table.Order(kBlue, {"fire"}, {6, 1, 1, 5, 5, 2, 1, 1});
  EXPECT_THAT(table.Events(EventKind::kPenetration).at(1).values, ElementsAre(9, 10, 0, 0));
  EXPECT_EQ(table.now(kRed).pins, 2);
}

TEST(SecondEdition, RuleB10_ATeamThatRunsDryIsRemoved) {
  const Duel duel{.firer = Team("flamethrower"), .inches = 6};
  EXPECT_TRUE(InSecond(duel).Order(kBlue, {"fire"}, {1, 1}).IsLost(kBlue));
  EXPECT_FALSE(InSecond(duel).Order(kBlue, {"fire"}, {1, 2}).IsLost(kBlue));
  EXPECT_FALSE(InSecond({.firer = Tank(8, "vehicle_flamethrower")})
                   .Order(kBlue, {"fire"}, {1, 1})
                   .IsLost(kBlue));
}

TEST(SecondEdition, RuleB11_AFlameTankIsEasierToKnockOut) {
  Table table =
      InSecond({.firer = Team("medium_at_gun"), .target = Tank(8, "vehicle_flamethrower")});
  EXPECT_TRUE(table.Order(kBlue, {"fire"}, {3, 4, 3}).IsLost(kRed));
}

int HitsOfBlast(Table table, const Script& script, const Rolls& rolls) {
  return table.Order(kBlue, script, rolls).Events(EventKind::kBlast).at(0).values[1];
}

TEST(SecondEdition, RuleC1_ACircleHitsASetNumberOfFigures) {
  for (const auto& [weapon, figures] :
       {std::pair{"light_howitzer", 3}, {"medium_howitzer", 4}, {"heavy_howitzer", 6}})
    EXPECT_EQ(HitsOfBlast(InSecond({.firer = Team(weapon)}), FireAtRed(),
                          Rolls{3, 1} + Times(figures, 1)),
              figures);
  EXPECT_EQ(HitsOfBlast(InSecond({.firer = Team("light_at_gun")}), {"fire"}, {3, 1, 1, 1}), 2);
  EXPECT_EQ(HitsOfBlast(InSecond({.firer = Team("heavy_howitzer"), .target = Rifles(3)}),
                        FireAtRed(), {3, 1, 1, 1, 1}),
            3);
}

TEST(SecondEdition, RuleC1_InABuildingTheHitsAreRolled) {
  EXPECT_EQ(HitsOfBlast(InSecond({.firer = Team("light_howitzer"), .ground = "house"}), FireAtRed(),
                        Rolls{3, 5, 1} + Times(5, 1)),
            5);
}

TEST(SecondEdition, RuleC2_DownHalvesTheHitsRoundingUp) {
  EXPECT_EQ(HitsOfBlast(WithRedDown(InSecond({.firer = Team("light_howitzer")})), FireAtRed(),
                        {5, 1, 1, 1}),
            2);
}

TEST(SecondEdition, RuleC3_SeveralShellsHitAFigureOnceAtMost) {
  EXPECT_EQ(HitsOfBlast(InSecond({.firer = Team("light_autocannon"), .target = Rifles(3)}),
                        {"fire"}, {3, 3, 1, 1, 1, 1}),
            3);
}

TEST(SecondEdition, RuleC4_AfterAHitItNeedsNoSight) {
  for (const bool has_hit : {false, true}) {
    Table table = InSecond({.firer = Team("medium_mortar"), .inches = 30});
    table.Order(kBlue, FireAtRed(), has_hit ? Rolls{6, 1, 1, 1, 1} : Rolls{1});
    table.state.tokens[table.state.num_tokens++] = {Mark::At({Inches(11), Inches(25)}),
                                                    TokenKind::kSmoke, kRed, 4};
    EXPECT_EQ(table.Targets(kBlue), has_hit ? Script{"red:A"} : Script{});
  }
}

TEST(SecondEdition, RuleC5_AnInexperiencedCrewCannotUseASpotter) {
  for (const std::string quality : {"inexperienced", "regular"}) {
    const Table table({.blue = {Team("medium_mortar")
                                    .Of(quality)
                                    .At(11, 11)
                                    .Facing("north")
                                    .With("spotter = {at = [31, 41]}")},
                       .red = {Squad(5).At(11, 41)},
                       .map = "buildings = [{rect = [6, 20, 10, 4]}]",
                       .rules = "extend = 'second_edition'"});
    EXPECT_EQ(table.Targets(kBlue), quality == "regular" ? Script{"red:A"} : Script{});
  }
}

TEST(SecondEdition, RuleE2_AHitThatCannotDamageArmourPinsByQuality) {
  const auto pins = [](const std::string& weapon, const std::string& quality, const Rolls& rolls) {
    return InSecond({.firer = Team(weapon), .target = Tank(9).Of(quality)})
        .Order(kBlue, {"fire"}, rolls)
        .now(kRed)
        .pins;
  };
  EXPECT_EQ(pins("at_rifle", "inexperienced", {3}), 1);
  EXPECT_EQ(pins("at_rifle", "regular", {3, 3}), 0);
  EXPECT_EQ(pins("at_rifle", "regular", {3, 4}), 1);
  EXPECT_EQ(pins("at_rifle", "veteran", {3}), 0);
  EXPECT_EQ(pins("light_at_gun", "veteran", {3, 1}), 1);
}

TEST(SecondEdition, RuleE3_ATurretJamsTowardTheShot) {
  for (const int roll : {3, 4}) {
    Table table = InSecond({.firer = Tank(9, "medium_at_gun"),
                            .target = Team("medium_at_gun"),
                            .enemies = {Rifles(5).At(31, 11)}});
    table.Order(kRed, {"fire"}, {3, 5, 1, roll});
    table.now(kBlue).pins = 0;
    EXPECT_EQ(table.Targets(kBlue), roll == 4 ? Script{"red:A"} : (Script{"red:A", "red:B"}));
  }
}

TEST(SecondEdition, RuleE4_AnIndirectHitOnAnOpenTopAddsOne) {
  Table table = InSecond(
      {.firer = Team("medium_mortar"), .target = Tank(7).With("open_topped = true"), .inches = 30});
  EXPECT_TRUE(table.Order(kBlue, FireAtRed(), {6, 1, 5, 3}).IsLost(kRed));
}

TEST(SecondEdition, RuleE5_TheMainGunOrTheCoaxialOne) {
  const Entry tank{
      "type = 'tracked', armour = 9, weapons = [{weapon = 'medium_at_gun'}, {weapon = 'mmg', "
      "coaxial = true}]"};
  EXPECT_THAT(InSecond({.firer = tank}).Shots(kBlue, FireAtRed()), ElementsAre(1));
  EXPECT_THAT(InSecond({.firer = tank}).Shots(kBlue, {"fire", "hold_fire"}), ElementsAre(5));
}

TEST(SecondEdition, RuleE9_APintleGunOpensTheHatchForTheTurn) {
  Table table = InSecond(
      {.firer = {"type = 'tracked', armour = 9, weapons = [{weapon = 'hmg', pintle = true}]"},
       .target = Rifles(2)});
  EXPECT_THAT(table.Targets(kRed), IsEmpty());
  table.Order(kBlue, {"fire"}, {1, 1, 1});
  EXPECT_EQ(table.Order(kRed, {"fire"}, {3, 3}).now(kBlue).pins, 1);
}

TEST(SecondEdition, RuleE10_ABuildingAddsOneButNotAgainstHe) {
  EXPECT_EQ(ScoreToDamage(InSecond({.firer = Rifles(1), .ground = "house"}), {"fire"}, {1}), 5);
  EXPECT_EQ(
      ScoreToDamage(InSecond({.firer = Team("light_at_gun"), .ground = "house"}), FireAtRed(), {1}),
      3);
}

TEST(SecondEdition, RuleF3_AHiddenUnitsCoverIsMinusFourOrFive) {
  for (const auto& [ground, needed] : {std::pair{"woods", 7}, {"ruins", 8}}) {
    Table table = InSecond({.firer = Team("mmg"), .inches = 16, .ground = ground});
    table.now(kRed).Set(Status::kHidden);
    EXPECT_EQ(table.Needed(kBlue), needed);
  }
}

Table Launching(const std::string& edition, const std::vector<Entry>& friends = {}) {
  return Under(edition, {.firer = Team("multiple_launcher"),
                         .inches = 40,
                         .friends = friends,
                         .enemies = {Rifles(10).At(17, 51), Rifles(10).At(3, 51)}});
}

TEST(SecondEdition, RuleG11_ALauncherAlwaysNeedsSixAndRollsForEachEnemyNear) {
  Table table = Launching("second_edition");
  table.Order(kBlue, FireAtRed(), Rolls{5, 6, 1} + Rolls{2, 2, 1, 1});
  EXPECT_EQ(table.Figures(kRed + 1), 8);
  EXPECT_EQ(table.Needed(kBlue, FireAtRed()), 6);
  EXPECT_THAT(Launching("second_edition", {Rifles(2).At(11, 57)}).Targets(kBlue),
              Not(Contains("red:A")));
}

TEST(ThirdEdition, RuleO9_ALauncherTakesAPinForFiring) {
  EXPECT_EQ(Launching("third_edition").Order(kBlue, FireAtRed(), {1, 1}).now(kBlue).pins, 1);
}

}  // namespace
}  // namespace ortona
