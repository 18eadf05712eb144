// The nations' shipped special rules.

#include "tests/support/editions.h"

namespace ortona {
namespace {

int DiceOf(const std::string& rules, const Entry& firer) {
  return FaceOff(rules, firer, Rifles(5)).Shots(kBlue).at(0);
}

TEST(Nations, RuleH1_GermanMachineGunsHaveAShotMoreAndOnVehiclesFromSecondEdition) {
  const Entry team = Having("fast_machine_guns", Team("mmg"));
  const Entry tank = Having("fast_machine_guns", Tank(9, "mmg"));
  EXPECT_EQ(DiceOf(kFirstEdition, team), 4 + 1);
  EXPECT_EQ(DiceOf(kFirstEdition, tank), 4);
  EXPECT_EQ(DiceOf(kSecondEdition, team), 5 + 1);
  EXPECT_EQ(DiceOf(kSecondEdition, tank), 5 + 1);
}

// A sniper kills red's NCO. Returns what red's next order test needs, with its one pin.
int NerveWithoutNco(const std::string& rules, const Entry& squad, const Rolls& new_leader) {
  Table table = FaceOff(rules, From("sniper_team"), squad, 16);
  table.Order(kBlue, {"fire"}, {5, 5});
  table.Play({"nco"}, new_leader);
  return TestsNeeded(table.Order(kRed, {"ambush"}, {1, 2})).at(0);
}

// How many extra orders an officer has, once he is given his own.
int ExtraOrders(const std::string& rules, const Entry& officer) {
  Table table = Beside(rules, Rifles(5), officer, 4);
  EXPECT_EQ(table.Order(kBlue + 1, {"ambush"}).Choice(), "snap");
  return table.state.choice().amount;
}

TEST(Nations, RuleH2_AGermanNcoIsReplacedAndOfficersGiveAnOrderMore) {
  const Entry squad = Having("initiative_training", Squad(8));
  EXPECT_EQ(NerveWithoutNco(kFirstEdition, squad, {3}), 9 - 1 - 1);
  EXPECT_EQ(NerveWithoutNco(kFirstEdition, squad, {4}), 9 - 1);
  EXPECT_EQ(NerveWithoutNco(kSecondEdition, squad, {1}), 9 - 1 - 1);
  EXPECT_EQ(NerveWithoutNco(kSecondEdition, squad, {2}), 9 - 1);
  EXPECT_EQ(ExtraOrders(kSecondEdition, Having("blitzkrieg", From("second_lieutenant"))), 1 + 1);
}

TEST(Nations, RuleH3_AnEnemyWithinEighteenOfATigerTestsAsIfPinnedUnlessItFiresAtIt) {
  const auto near = [](int inches) {
    return FaceOff(kSecondEdition, Team("at_rifle"), From("tiger").Of("veteran"), inches);
  };
  EXPECT_THAT(TestsNeeded(near(16).Order(kBlue, {"ambush"}, {1, 2})), ElementsAre(8));
  EXPECT_THAT(TestsNeeded(near(22).Order(kBlue, {"ambush"})), IsEmpty());
  EXPECT_THAT(TestsNeeded(near(16).Order(kBlue, {"fire", "yes"}, {1})), IsEmpty());
}

int NeededOnTheMove(const std::string& rules, const Entry& firer, const Script& facing = {}) {
  Script script = {"advance", "11,13"};
  script.insert(script.end(), facing.begin(), facing.end());
  script.emplace_back("red:A");
  return FaceOff(rules, firer, Rifles(5), 12).Needed(kBlue, script);
}

TEST(Nations, RuleH4_AmericansShootOnTheMoveWithRiflesAndAVeteransStabilisedGun) {
  EXPECT_EQ(NeededOnTheMove(kSecondEdition, Rifles(2)), 4);
  EXPECT_EQ(NeededOnTheMove(kSecondEdition, Having("fire_and_manoeuvre", Rifles(2))), 3);
  const Entry tank = Having("gyro_stabiliser", Tank(9, "medium_at_gun"));
  EXPECT_EQ(NeededOnTheMove(kSecondEdition, tank, {"north"}), 4);
  EXPECT_EQ(NeededOnTheMove(kSecondEdition, tank.Of("veteran"), {"north"}), 3);
}

Script Charge() { return {"run", "yes"}; }

TEST(Nations, RuleH6_BritainPicksOneOfFiveForItsRegularsAndVeterans) {
  const auto with = [](const char* trait, int men, const char* quality = "regular") {
    return FaceOff(kSecondEdition, Having(trait, Rifles(men).Of(quality)), Rifles(1));
  };
  Table eager = Pinned(with("up_and_at_them", 1), kBlue, 5);
  EXPECT_TRUE(eager.Order(kBlue, Charge(), {4, 1}).IsLost(kRed));

  Table loud = with("blood_curdling_charge", 1).Ready(kRed);
  EXPECT_TRUE(loud.Order(kBlue, {"run", "red:A"}, {4, 1}).IsLost(kRed));

  Table tough = with("tough_as_boots", 7);
  EXPECT_TRUE(tough.Order(kBlue, {"run", "red:A"}, Times(7 + 1, 1) + Rolls{4, 1}).IsLost(kRed));

  EXPECT_THAT(with("rapid_fire", 7).Shots(kBlue), ElementsAre(7 + 2));
  EXPECT_THAT(with("rapid_fire", 7, "inexperienced").Shots(kBlue), ElementsAre(7));

  const Table vengeful = Pinned(with("vengeance", 5), kBlue, 1);
  EXPECT_THAT(TestsNeeded(Table(vengeful).Order(kBlue, {"ambush"}, {4})), IsEmpty());
  EXPECT_THAT(TestsNeeded(Table(vengeful).Order(kBlue, {"ambush"}, {3, 1, 2})), ElementsAre(8));
}

bool SurvivesAFailedTest(const std::string& rules) {
  return !FaceOff(rules, Rifles(2), Having("no_step_back", Rifles(4)))
              .Order(kBlue, {"fire"}, Rolls{5, 5, 4, 4} + Rolls{6, 5} + Rolls{1, 2})
              .IsLost(kRed);
}

TEST(Nations, RuleH7_SovietTroopsRollAFailedMoraleTestAgainAndOneSquadIsFree) {
  EXPECT_TRUE(SurvivesAFailedTest(kSecondEdition));
  const Table table = FaceOff(kSecondEdition, From("free_squad"), Rifles(1));
  EXPECT_EQ(table.Figures(kBlue), 12);
  EXPECT_EQ(table.game().unit(kBlue).quality, Quality::kInexperienced);
  EXPECT_EQ(table.game().unit(kBlue).points, 0);
}

// A pinned squad fails its order test.
Table Wavers(const std::string& rules, int men, int inches, const Rolls& again) {
  return Pinned(Beside(rules, Rifles(men), From("commissar"), inches), kBlue, 2)
      .Order(kBlue, {"ambush"}, Rolls{5, 5} + again);
}

TEST(Nations, RuleH8_ACommissarWithinSixShootsAManOfThreeOrMoreAndTheyRollAgain) {
  Table near = Wavers(kSecondEdition, 3, 6, {1, 2});
  EXPECT_EQ(near.Figures(kBlue), 2);
  EXPECT_EQ(near.now(kBlue).order, Order::kAmbush);
  EXPECT_EQ(Wavers(kSecondEdition, 3, 10, {}).now(kBlue).order, Order::kDown);
  EXPECT_EQ(Wavers(kSecondEdition, 2, 6, {}).Figures(kBlue), 2);
}

// With no dice, as it takes no test.
bool StandsUpToATank(const std::string& rules) {
  return !FaceOff(rules, Tank(9), Having("death_before_dishonour", Rifles(4)))
              .Order(kBlue, {"run", "red:A"})
              .IsLost(kRed);
}

TEST(Nations, RuleH9_JapaneseAreFanaticsWhoChargeUntestedAndWhoseGreenTroopsRollAgain) {
  EXPECT_TRUE(StandsUpToATank(kSecondEdition));
  Table shot = FaceOff(kSecondEdition, Rifles(2), Having("death_before_dishonour", Rifles(4)));
  EXPECT_EQ(shot.Order(kBlue, {"fire"}, {5, 5, 4, 4}).Figures(kRed), 2);

  Table banzai =
      Pinned(FaceOff(kSecondEdition, Having("banzai", Rifles(5)), Rifles(1), 30), kBlue, 7);
  banzai.Order(kBlue, {"run", "yes"}, {3});
  EXPECT_EQ(banzai.now(kBlue).pins, 7 - 3 - 1);
  EXPECT_EQ(banzai.Where(kBlue), "11,23");

  Table green({.blue = {Rifles(1).At(11, 11)},
               .red = {From("militia_squad").At(11, 21), From("political_officer").At(15, 23)},
               .rules = kSecondEdition});
  EXPECT_TRUE(green.Order(kBlue, {"fire", "red:A"}, {5, 4, 1, 5}).now(kRed).Is(Status::kPromoted));
}

TEST(Nations, RuleP1_TheGermanShotIsAddedAfterHalvingAndOnlyTrainedOfficersGiveMoreOrders) {
  EXPECT_EQ(DiceOf(kThirdEdition, Having("fast_machine_guns", Team("mmg"))), 6 + 1);
  EXPECT_EQ(DiceOf(kThirdEdition, Having("fast_machine_guns", Tank(9, "mmg"))), 3 + 1);
  const Entry officer = Having("blitzkrieg", From("platoon_commander"));
  EXPECT_EQ(ExtraOrders(kThirdEdition, officer), 2 + 1);
  EXPECT_EQ(ExtraOrders(kThirdEdition, officer.Of("inexperienced")), 2);
}

TEST(Nations, RuleP2_GermansIgnoreALostLeaderAndNobodyFearsATiger) {
  EXPECT_EQ(NerveWithoutNco(kThirdEdition, Squad(8), {}), 9 - 1 - 1);
  EXPECT_EQ(NerveWithoutNco(kThirdEdition, Having("every_man_a_leader", Squad(8)), {}), 9 - 1);
  EXPECT_EQ(NerveWithoutNco(kThirdEdition, Having("initiative_training", Squad(8)), {2}), 9 - 1);
  EXPECT_THAT(
      TestsNeeded(FaceOff(kThirdEdition, Rifles(5), From("tiger")).Order(kBlue, {"ambush"})),
      IsEmpty());
}

TEST(Nations, RuleP3_AnAceAddsOneToPenAndOneOnTheDamageTable) {
  const Entry tank = Having("ace", Tank(9, "medium_at_gun"));
  const Entry target = Tank(10).Of("veteran");
  const Script fire = {"fire", "solid_shot"};
  EXPECT_EQ(PenetrationOfAOne(FaceOff(kThirdEdition, tank, target), fire), 1 + 5);
  Table ace = FaceOff(kThirdEdition, tank.Of("veteran"), target);
  EXPECT_EQ(PenetrationOfAOne(ace, fire), 1 + 5 + 1);
  EXPECT_TRUE(ace.Order(kBlue, fire, {6, 5, 3}).IsLost(kRed));
}

TEST(Nations, RuleP4_AmericansHaveAShotMoreForEveryThreeRifles) {
  const Entry squad = Having("fire_and_manoeuvre", Rifles(8));
  EXPECT_EQ(DiceOf(kThirdEdition, squad), 8 + 2);
  EXPECT_EQ(NeededOnTheMove(kThirdEdition, squad), 5);
  const Entry tank = Having("gyro_stabiliser", Tank(9, "medium_at_gun").Of("veteran"));
  EXPECT_EQ(NeededOnTheMove(kThirdEdition, tank, {"north"}), 4);
}

TEST(Nations, RuleP6_BritonsRollADieMoreForEveryThreeMenAndHaveAFreeObserver) {
  Table table = FaceOff(kThirdEdition, Having("fix_bayonets", Rifles(3)), Rifles(1));
  EXPECT_TRUE(table.Order(kBlue, {"run", "red:A"}, {1, 1, 1, 4, 1, 1}).IsLost(kRed));
  const Table observer = FaceOff(kThirdEdition, From("free_observer"), Rifles(1));
  EXPECT_EQ(observer.game().unit(kBlue).calls, Calling::kArtillery);
  EXPECT_EQ(observer.game().unit(kBlue).points, 0);
}

TEST(Nations, RuleP7_BritishOfficersGiveOneMoreMoraleAndSaveOneWorse) {
  const Entry officer = Having("lead_from_the_front", From("platoon_commander").With("men = 1"));
  Table led = Pinned(Beside(kThirdEdition, Rifles(5), officer, 4), kBlue, 5);
  EXPECT_THAT(TestsNeeded(led.Order(kBlue, {"ambush"}, {1, 2})), ElementsAre(9 - 5 + 2 + 1));
  Table shot = FaceOff(kThirdEdition, Rifles(1), officer, 10,
                       "{type = 'fence', points = [[0, 20], [96, 20]]}");
  EXPECT_TRUE(shot.Order(kBlue, {"fire"}, {4, 5, 4}).IsLost(kRed));
}

TEST(Nations, RuleP8_TheSovietsKeepTheirRerollAndCommissarButNotTheFreeSquad) {
  EXPECT_TRUE(SurvivesAFailedTest(kThirdEdition));
  EXPECT_EQ(Wavers(kThirdEdition, 3, 6, {1, 2}).Figures(kBlue), 2);
  EXPECT_EQ(FaceOff(kThirdEdition, From("free_squad"), Rifles(1)).game().unit(kBlue).points,
            12 * 7);
}

TEST(Nations, RuleP9_InexperiencedSovietsNearTheEnemyShedAPinAndTestAllTheSame) {
  const auto tests = [](const char* quality, int inches, const Rolls& rolls) {
    const Entry squad = Having("for_the_motherland", Rifles(5).Of(quality));
    return TestsNeeded(Pinned(FaceOff(kThirdEdition, squad, Rifles(1), inches), kBlue, 1)
                           .Order(kBlue, {"ambush"}, rolls));
  };
  EXPECT_THAT(tests("inexperienced", 12, {4, 1, 2}), ElementsAre(8));
  EXPECT_THAT(tests("inexperienced", 12, {3, 1, 2}), ElementsAre(7));
  EXPECT_THAT(tests("inexperienced", 14, {1, 2}), ElementsAre(7));
  EXPECT_THAT(tests("regular", 12, {1, 2}), ElementsAre(8));
}

int NerveNear(const std::string& rules, const Entry& unit, const char* trait, int inches) {
  Table table = Pinned(Beside(rules, unit, Having(trait, Tank(9)), inches), kBlue, 3);
  return TestsNeeded(table.Order(kBlue, {"advance"}, {1, 2})).at(0);
}

TEST(Nations, RuleP11_FlagSignalsMakeAFreeCommandVehicleWithARangeOfSix) {
  EXPECT_EQ(NerveNear(kThirdEdition, Tank(9), "flag_signals", 6), 9 - 3 + 1);
  EXPECT_EQ(NerveNear(kThirdEdition, Tank(9), "flag_signals", 10), 9 - 3);
  EXPECT_EQ(NerveNear(kThirdEdition, Tank(9), "command_vehicle", 10), 9 - 3 + 1);
  EXPECT_EQ(NerveNear(kThirdEdition, Rifles(5), "command_vehicle", 6), 9 - 3);
  const Table table = Beside(kThirdEdition, Tank(9), Having("flag_signals", Tank(9)), 6);
  EXPECT_EQ(table.game().unit(kBlue + 1).points, table.game().unit(kBlue).points);
}

TEST(Nations, RuleP12_JapaneseTroopsAreFanaticsAndStandUpToTanks) {
  EXPECT_TRUE(StandsUpToATank(kThirdEdition));
  Table shot = Pinned(
      FaceOff(kThirdEdition, Rifles(2), Having("death_before_dishonour", Rifles(4))), kRed, 10);
  EXPECT_EQ(shot.Order(kBlue, {"fire"}, {5, 5, 4, 4, 4, 5}).Figures(kRed), 2);
}

TEST(Nations, RuleP13_BanzaiRollsAFailedChargeAgainOrFollowsAnOfficerUntested) {
  Table rulebook = Pinned(FaceOff(kThirdEdition, Having("banzai", Rifles(1)), Rifles(1)), kBlue, 3);
  EXPECT_TRUE(rulebook.Order(kBlue, Charge(), Rolls{5, 5, 1, 2} + Rolls{4, 1, 1}).IsLost(kRed));

  Table book(
      {.blue = {Rifles(5).At(11, 11), Having("mass_banzai", From("platoon_commander")).At(15, 11)},
       .red = {Rifles(1).At(11, 41)},
       .rules = kThirdEdition});
  book.now(kBlue).pins = 6;
  book.Order(kBlue + 1, Charge());
  EXPECT_EQ(book.Where(kBlue), "11,23");
  EXPECT_EQ(book.now(kBlue).pins, 6);
}

}  // namespace
}  // namespace ortona
