// Rules 10.1, 10.2, 10.7 and 10.10: placing blast tokens, adjusting them and firing at them.

#include "tests/support/gunnery.h"

namespace ortona {
namespace {

constexpr const char* kHouse = "buildings = [{rect = [36, 20, 10, 4]}]";

Table Alone(const std::string& weapon, int guns = 1) {
  return WithTokens({.blue = {Emplaced(weapon, guns)}});
}

TEST(Rule10_1, EachTurnOpensWithACommandPhaseWhosePriorityAlternates) {
  Table table = WithTokens({.blue = {Emplaced("light_howitzer")},
                            .red = {Team("light_howitzer").At(41, 61).Facing("south")}});
  for (const Side first : {1, 0, 1}) {
    EXPECT_EQ(EndTheTurn(table).Choice(), "laying");
    EXPECT_EQ(table.state.to_move(), first);
    EXPECT_EQ(table.Play({"direct"}).Choice(), "laying");
    EXPECT_EQ(table.state.to_move(), Other(first));
    EXPECT_EQ(table.Play({"direct"}).Choice(), "unit");
  }
}

TEST(Rule10_1, TheFirstTurnHasOneTooAndBlueGoesFirst) {
  Table table = WithTokens({.blue = {Emplaced("light_howitzer"), Team("light_howitzer").At(51, 11)},
                            .red = {Team("light_howitzer").At(41, 61)}});
  table.state = NewState(table.game());
  EXPECT_EQ(table.Play({"begin"}).state.choice().unit, kBlue);
  EXPECT_EQ(table.Play({"direct"}).state.choice().unit, kBlue + 1);
  EXPECT_EQ(table.Play({"direct"}).state.choice().unit, kRed);
}

TEST(Rule10_1, RangingHasNoCommandPhase) {
  Table table({.blue = {Emplaced("light_howitzer")}, .red = {Bystanders()}});
  EXPECT_EQ(EndTheTurn(table).Choice(), "unit");
}

TEST(Rule10_1, AHowitzerChoosesAfreshInEachTurn) {
  Table table = Alone("light_howitzer");
  EXPECT_THAT(EndTheTurn(table).Options(), ElementsAre("direct", "indirect"));
  EXPECT_THAT(TokensOf(table.Play({"indirect", "41,41"})), ElementsAre("41,41"));
  EXPECT_THAT(TokensOf(EndTheTurn(table).Play({"direct"})), IsEmpty());
  EXPECT_THAT(table.Order(kBlue, {"fire", "shell"}).Options(), Contains("41,15"));
}

TEST(Rule10_1, FixedElevationCannotFireDirectly) {
  Table table = WithTokens({.blue = {Emplaced("medium_mortar")}, .red = {Squad(5).At(41, 31)}});
  EXPECT_THAT(table.Activate(kBlue).Options(), Not(Contains("fire")));
  EXPECT_EQ(EndTheTurn(table).Choice(), "place_token");
}

TEST(Rule10_1, LimitedElevationCannotFireIndirectly) {
  Table table = WithTokens({.blue = {Emplaced("flat"), Team("light_mortar").At(45, 11)},
                            .map = kHouse,
                            .rules = "weapon.flat = {range = 48, he = 'D6', ordnance = 1}"});
  EXPECT_EQ(EndTheTurn(table).state.choice().unit, kBlue + 1);
  table.Play({"41,31"}).Order(kBlue, {"fire", "shell", "no"});
  EXPECT_THAT(table.Options(), AllOf(Contains("41,15"), Not(Contains("41,31"))));
}

TEST(Rule10_1, OneTokenForEachGun) {
  Table table = Alone("medium_mortar", 3);
  EXPECT_EQ(EndTheTurn(table).Play({"41,41", "41,41", "45,51"}).Choice(), "unit");
  EXPECT_THAT(TokensOf(table), ElementsAre("41,41", "41,41", "45,51"));
  table.now(kBlue).figures = FirstN<FigureSet>(1);
  EXPECT_EQ(EndTheTurn(table).Play({"41,41"}).Choice(), "unit");
}

TEST(Rule10_1, TokensGoFromTwelveToTheRangeWhateverTheWeaponsOwnMinimum) {
  Table table = Alone("light_howitzer");
  EXPECT_THAT(
      EndTheTurn(table).Play({"indirect"}).Options(),
      AllOf(IsSupersetOf({"41,23", "41,59"}), Not(Contains("41,21")), Not(Contains("41,61"))));
}

TEST(Rule10_1, TokensNeedNoSight) {
  Table table = WithTokens({.blue = {Emplaced("medium_mortar")}, .map = kHouse});
  EXPECT_THAT(EndTheTurn(table).Options(), Contains("41,31"));
}

TEST(Rule10_1, AFixedWeaponPlacesOnlyToItsFront) {
  Table fixed = Alone("medium_mortar");
  EXPECT_THAT(EndTheTurn(fixed).Options(), Not(Contains("61,11")));
  Table light = Alone("light_mortar");
  EXPECT_THAT(EndTheTurn(light).Options(), Contains("61,11"));
}

TEST(Rule10_2, AGunPicksAnyTokenOfItsSideThatIsInRange) {
  Table table =
      WithTokens({.blue = {Emplaced("light_mortar"),
                           Team("heavy_mortar", 4).With("guns = 2").At(45, 11).Facing("north")},
                  .red = {Team("heavy_mortar").At(41, 69).Facing("south")}});
  LayOn(table, kBlue, {"41,25"});
  LayOn(table, kBlue + 1, {"41,35", "41,37"});
  LayOn(table, kRed, {"41,31"});
  EXPECT_THAT(table.Order(kBlue, {"fire", "shell", "no"}).Options(), ElementsAre("41,25", "41,35"));
  table.Play({"41,35", "no"}, NoDrift());
  EXPECT_EQ(table.Events(EventKind::kImpact).at(0).values[2], Inches(1));  // The firer's radius.
  EXPECT_THAT(TokensOf(table), ElementsAre("41,25", "41,37", "41,31"));
}

TEST(Rule10_2, EachGunFiresInTurn) {
  Table table = Alone("medium_mortar", 2);
  LayOn(table, kBlue, {"41,31", "41,41"}).Order(kBlue, {"fire", "shell", "no", "41,41"}, NoDrift());
  EXPECT_EQ(PointName(Landing(table.Play({"no"}, NoDrift()))), "41,41");
  EXPECT_EQ(PointName(Landing(table.Play({"no"}))), "41,31");
  EXPECT_THAT(TokensOf(table), IsEmpty());
  EXPECT_EQ(table.Choice(), "unit");
}

TEST(Rule10_2, FriendAndFoeAreAttackedAlike) {
  Table table = WithTokens(
      {.blue = {Emplaced("medium_mortar"), Squad(10).At(39, 41)}, .red = {Squad(10).At(43, 41)}});
  Erase(table.state.waiting, kBlue + 1);
  const Rolls one_kill = {4, 1, 1, 2};
  LayOn(table, kBlue, {"41,41"}).Order(kBlue, Unaimed(), NoDrift() + one_kill + one_kill);
  EXPECT_EQ(table.Figures(kBlue + 1), 9);
  EXPECT_EQ(table.Figures(kRed), 9);
}

TEST(Rule10_2, TheRadiusGoesByCalibreAndAUnitsEdgeIsOneFromItsSpot) {
  for (const std::string kind : {"_mortar", "_howitzer"}) {
    int radius = 0;
    for (const std::string calibre : {"light", "medium", "heavy"}) {
      ++radius;
      // The token drifts one inch east, so that each distance can be had.
      const int drift = 1 - radius % 2;
      Table table = WithTokens({.blue = {Emplaced(calibre + kind)},
                                .red = {Squad(10).At(41 + drift + radius + 1, 31),
                                        Squad(10).At(41 + drift - radius - 1, 33)}});
      LayOn(table, kBlue, {"41,31"}).Order(kBlue, Unaimed(), {drift == 1 ? 2 : 10, 1, 1});
      EXPECT_EQ(table.now(kRed).pins, 1) << calibre << kind;
      EXPECT_EQ(table.now(kRed + 1).pins, 0) << calibre << kind;
    }
  }
}

TEST(Rule10_2, UnusedTokensGoAtTheTurnsEnd) {
  Table table = Alone("medium_mortar");
  EXPECT_THAT(TokensOf(EndTheTurn(LayOn(table, kBlue, {"41,41"}))), IsEmpty());
}

TEST(Rule10_7, DirectFireNeedsRangeAndSight) {
  Table table = WithTokens(
      {.blue = {Emplaced("light_howitzer")}, .map = "buildings = [{rect = [46, 20, 10, 4]}]"});
  EXPECT_THAT(
      table.Order(kBlue, {"fire", "shell"}).Options(),
      AllOf(IsSupersetOf({"41,15", "41,59"}), Not(Contains("41,61")), Not(Contains("55,31"))));
}

TEST(Rule10_7, DirectFireLeavesOtherTokensAloneAndNeitherDriftsNorAims) {
  Table table = WithTokens({.blue = {Emplaced("light_howitzer"), Team("light_mortar").At(45, 11)}});
  LayOn(table, kBlue + 1, {"41,31"}).now(kBlue).aim = 2;
  EXPECT_EQ(PointName(Landing(table.Order(kBlue, {"fire", "shell", "no", "41,31"}))), "41,31");
  EXPECT_EQ(table.Choice(), "unit");
  EXPECT_THAT(TokensOf(table), ElementsAre("41,31"));
}

TEST(Rule10_7, DirectFireHitsOnFive) {
  Table table = WithTokens({.blue = {Emplaced("light_howitzer")}, .red = {Squad(10).At(41, 31)}});
  EXPECT_EQ(table.Order(kBlue, {"fire", "shell", "41,31"}, {4}).Figures(kRed), 10);
  EXPECT_EQ(table.Order(kBlue, {"fire", "shell", "41,31"}, {5, 1, 1, 3}).Figures(kRed), 9);
}

TEST(Rule10_7, FromAmbushOrAtAChargeTheTokenGoesOnTheMover) {
  Table table = WithTokens({.blue = {Emplaced("light_howitzer")}, .red = {Squad(10).At(41, 21)}});
  Table charged = table;
  table.Order(kBlue, {"ambush"}).Order(kRed, {"run", "41,27"}).Play({"yes"}, {4});
  EXPECT_EQ(PointName(Landing(table)), "41,21");
  EXPECT_EQ(table.now(kRed).pins, 1);
  EXPECT_EQ(table.Where(kRed), "41,27");
  EXPECT_EQ(charged.Order(kRed, {"run", "blue:A"}).Choice(), "defensive_fire");
}

TEST(Rule10_7, AGunLaidForIndirectFireSpringsNoAmbush) {
  Table table = WithTokens({.blue = {Emplaced("light_howitzer")}, .red = {Squad(10).At(41, 31)}});
  LayOn(table, kBlue, {"41,31"}).Order(kBlue, {"ambush"});
  EXPECT_EQ(table.Order(kRed, {"run", "41,25"}).Choice(), "unit");
}

TEST(Rule10_10, OrdnanceMovesAFriendlyTokenUpToThreeBeforeItFires) {
  Table table = WithTokens({.blue = {Emplaced("medium_mortar")},
                            .red = {Team("heavy_mortar").At(41, 69).Facing("south")}});
  LayOn(table, kRed, {"41,31"});
  LayOn(table, kBlue, {"41,41"});
  EXPECT_THAT(table.Order(kBlue, {"fire", "shell"}).Options(), ElementsAre("no", "41,41"));
  EXPECT_THAT(table.Play({"41,41"}).Options(),
              ElementsAre("39,39", "41,39", "43,39", "39,41", "43,41", "39,43", "41,43", "43,43"));
  EXPECT_EQ(PointName(Landing(table.Play({"43,43", "no"}, NoDrift()))), "43,43");
}

TEST(Rule10_10, OneTokenForEachGunAndNoneTwice) {
  Table table =
      WithTokens({.blue = {Emplaced("medium_mortar", 2), Team("light_mortar").At(45, 11)}});
  LayOn(table, kBlue, {"41,41", "41,51"});
  LayOn(table, kBlue + 1, {"41,31"});
  EXPECT_THAT(table.Order(kBlue, {"fire", "shell", "41,31", "41,33"}).Options(),
              ElementsAre("no", "41,41", "41,51"));
  EXPECT_EQ(table.Play({"41,41", "43,41"}).Choice(), "gun");
}

TEST(Rule10_10, ATokenJustOutOfRangeMayBeBroughtIntoIt) {
  Table table = WithTokens(
      {.blue = {Emplaced("light_mortar"), Team("heavy_mortar").At(45, 11).Facing("north")}});
  LayOn(table, kBlue + 1, {"41,37"});
  EXPECT_EQ(PointName(Landing(table.Order(kBlue, {"fire", "shell", "no"}, NoDrift()))), "41,35");
}

Table WithRadio(const Entry& unit) {
  Table table = WithTokens(
      {.blue = {Emplaced("medium_mortar", 2), unit.At(61, 11)}, .red = {Squad(5).At(61, 21)}});
  return LayOn(table, kBlue, {"41,41", "41,51"});
}

TEST(Rule10_10, ARadioMovesOneTokenInPlaceOfShooting) {
  Table table = WithRadio(Tank(9, "mmg").With("radio = true"));
  EXPECT_EQ(table.Order(kBlue + 1, {"fire", "adjust", "41,41", "43,41"}).Choice(), "unit");
  EXPECT_THAT(TokensOf(table), ElementsAre("43,41", "41,51"));
  EXPECT_THAT(table.Events(EventKind::kSalvo), IsEmpty());
  // The guns may move it again.
  EXPECT_THAT(table.Order(kBlue, {"fire", "shell"}).Options(), Contains("43,41"));
}

TEST(Rule10_10, OnlyAUnitWithARadioMayDoSo) {
  const Script advance = {"advance", "61,13"};
  EXPECT_THAT(WithRadio(Squad(5).With("radio = true")).Order(kBlue + 1, advance).Options(),
              Contains("adjust"));
  EXPECT_THAT(WithRadio(Squad(5)).Order(kBlue + 1, advance).Options(), Not(Contains("adjust")));
}

}  // namespace
}  // namespace ortona
