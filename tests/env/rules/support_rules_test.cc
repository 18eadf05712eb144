// The shipped special rules that bear on observers, charges, riders and setting up.

#include "tests/support/editions.h"
#include "tests/support/gunnery.h"

namespace ortona {
namespace {

// Blue's observer has called fire on red's ten men, for the next turn.
Table Called(const std::string& rules, const Entry& observer, const Script& call) {
  return FaceOff(rules, observer, Rifles(10), 30).Order(kBlue, call);
}
Table Struck(const std::string& rules, const std::string& trait) {
  return Called(rules, Having(trait, From("air_observer")), {"fire"});
}

TEST(Nations, RuleH7_RuleP8_MassedBatteriesTakeTheBetterOfTwoDiceForTheirRadius) {
  for (const char* rules : {kSecondEdition, kThirdEdition}) {
    Table table =
        Called(rules, Having("massed_batteries", From("observer")), {"fire", "barrage", "11,51"});
    EXPECT_EQ(EndTheTurn(table, Rolls{4} + Rolls{1, 4} + Rolls{1, 2}).now(kRed).pins, 2);
  }
}

TEST(Nations, RuleH4_RuleP5_AnAmericanAirObserverCallsTwoStrikes) {
  for (const auto& [trait, has_second] :
       {std::pair{"air_superiority", true}, {"stubborn", false}}) {
    Table table = Struck(kSecondEdition, trait);
    EndTheTurn(table, Rolls{4, 3, 1} + Rolls{1} + Times(4, 1));
    EXPECT_EQ(std::ranges::count(table.Activate(kBlue).Options(), "fire"), has_second);
  }
}

TEST(Nations, RuleP5_OrHisAircraftComeOnTheBetterOfTwoDice) {
  Table table = Struck(kThirdEdition, "close_air_support");
  EXPECT_EQ(EndTheTurn(table, Rolls{1, 4, 3, 1} + Rolls{1} + Times(4, 2)).Figures(kRed), 10 - 4);
}

TEST(Nations, RuleP10_TheSovietsGetTheHeaviestAircraftOnFour) {
  Table table = Struck(kThirdEdition, "flying_tanks");
  EndTheTurn(table, Rolls{4, 4, 1} + Rolls{1} + Times(6, 1));
  EXPECT_EQ(table.Events(EventKind::kBlast).at(0).values[1], 6);
}

// What blue's test to come on needs.
int NeededToEnter(const std::string& rules, const Entry& unit, const std::string& arrives) {
  Table table({.blue = {unit.With("arrives = '" + arrives + "'")},
               .red = {Rifles(5).At(51, 61)},
               .rules = rules});
  table.state.turn = 3;
  return TestsNeeded(table.Order(kBlue, {"run"}, {1, 2})).at(0);
}

TEST(Nations, RuleH4_RuleP4_AmericanReservesTestWithNoPenalty) {
  for (const char* rules : {kSecondEdition, kThirdEdition}) {
    EXPECT_EQ(NeededToEnter(rules, Rifles(5), "reserve"), 9 - 1);
    EXPECT_EQ(NeededToEnter(rules, Having("modern_communications", Rifles(5)), "reserve"), 9);
  }
}

TEST(SpecialRules, RuleG16_TroopsBehindEnemyLinesOutflankWithNoPenalty) {
  const Entry raiders = Having("behind_enemy_lines", Rifles(5));
  EXPECT_EQ(NeededToEnter(kSecondEdition, Rifles(5), "outflanking"), 9 - 1);
  EXPECT_EQ(NeededToEnter(kSecondEdition, raiders, "outflanking"), 9);
  EXPECT_EQ(NeededToEnter(kSecondEdition, raiders, "reserve"), 9 - 1);
}

// Before the first roll of an attack by blue on red, who is in a wood.
Table BeforeAnAttack(const std::string& rules, const Entry& blue, const Entry& red) {
  Table table(
      {.blue = {blue.At(11, 5)},
       .red = {red.At(11, 65)},
       .map = "terrain = [{type = 'woods', rect = [6, 60, 10, 10]}]",
       .rules = rules,
       .mission = "victory = 'attrition'\nattacker = 'blue'\ndeployment = 'set_piece_attack'"});
  table.state = NewState(table.game());
  return table;
}

TEST(Nations, RuleH5_RuleP6_ABritishBombardmentTakesTheBetterOfTwoDiceForEachUnit) {
  for (const char* rules : {kSecondEdition, kThirdEdition}) {
    Table table =
        BeforeAnAttack(rules, Having("heavy_bombardment", From("free_observer")), Rifles(5));
    EXPECT_EQ(table.Play({"begin"}, {2, 1, 4}).now(kRed).pins, 2);
    EXPECT_EQ(table.game().unit(kBlue).points, 0);
  }
}

TEST(Nations, RuleH9_HiddenJapaneseMayStartInAmbush) {
  Table table = BeforeAnAttack(kSecondEdition, Rifles(5), Having("ambush_tactics", Rifles(5)));
  EXPECT_EQ(table.Play({"begin", "yes"}, {1}).now(kRed).order, Order::kAmbush);
}

TEST(SpecialRules, RuleO12_OneSquadRidesATankUntilItIsShotAt) {
  const Entry riders = Having("tank_riders", Rifles(5)).With("aboard = 'A'");
  Table table({.blue = {Team("at_rifle").At(11, 11)},
               .red = {Tank(10).At(11, 21), riders},
               .rules = kThirdEdition});
  EXPECT_TRUE(table.view().IsAboard(kRed + 1));
  table.Order(kBlue, {"fire"}, {1});
  EXPECT_TRUE(table.view().IsOnTable(kRed + 1));
  EXPECT_THAT(
      [&] {
        GameOf({.blue = {Tank(9), riders, riders}, .red = {Rifles(1)}, .rules = kThirdEdition});
      },
      testing::ThrowsMessage<std::exception>(HasSubstr("only one squad of riders")));
}

TEST(SpecialRules, RuleO14_AChargeIsLaidWithFireAndSetOffAfterARun) {
  Table table = FaceOff(kThirdEdition, Having("demolition_charge", Squad(5)), Squad(10), 4);
  table.Order(kBlue, {"fire", "lay_charge", "11,13"}).Order(kBlue, {"run", "11,7"});
  EXPECT_EQ(table.Play({"yes"}, Rolls{3} + Times(4, 2)).Figures(kRed), 10 - 4);
}

}  // namespace
}  // namespace ortona
