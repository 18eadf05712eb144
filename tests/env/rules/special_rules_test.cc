// The shipped special rules of troops and vehicles, and the weapons of the later editions.

#include "tests/support/editions.h"

namespace ortona {
namespace {

constexpr const char* kRoughBelt = "{type = 'rough', rect = [0, 14, 96, 4]}";
constexpr const char* kFence = "{type = 'fence', points = [[0, 20], [96, 20]]}";
constexpr const char* kRoadNorth = "{type = 'road', points = [[11, 0], [11, 72]], width = 3}";

Entry Horse(int riders) { return Men(riders, "carbine").With("type = 'cavalry'"); }
Entry Motorcycles(int riders) {
  return Having("motorcycles", Rifles(riders).With("type = 'cavalry'"));
}

// The furthest that blue can go straight north, with red out of the way.
int Reach(const std::string& rules, const Entry& unit, const std::string& order,
          const std::string& terrain = "") {
  const Script moves = FaceOff(rules, unit, Rifles(1), 58, terrain).Moves(kBlue, order);
  int inches = 56;
  while (inches > 0 && std::ranges::count(moves, "11," + std::to_string(11 + inches)) == 0)
    inches -= 2;
  return inches;
}

// Two rifles kill two of red's four.
Table Halved(const std::string& rules, const Entry& red, int pins, const Rolls& test) {
  return Pinned(FaceOff(rules, Rifles(2), red), kRed, pins)
      .Order(kBlue, {"fire"}, Rolls{5, 5, 4, 4} + test);
}

// Blue's one man kills one of red's, who strike back and miss.
Table LosesARound(const std::string& rules, const Entry& red, const Rolls& rolls) {
  return FaceOff(rules, Rifles(1), red).Order(kBlue, {"run", "red:A"}, rolls);
}

TEST(SpecialRules, RuleG1_FanaticsTakeNoLossTestNeverRoutAndFightOnWhileThereAreTwo) {
  for (const char* rules : {kFirstEdition, kSecondEdition}) {
    EXPECT_TRUE(Halved(rules, Rifles(4), 0, {6, 5}).IsLost(kRed));
    EXPECT_EQ(Halved(rules, Having("fanatics", Rifles(4)), 11, {}).Figures(kRed), 2);
    EXPECT_TRUE(Halved(rules, Having("fanatics", Rifles(3)), 0, {6, 5}).IsLost(kRed));
    EXPECT_TRUE(LosesARound(rules, Rifles(3), {4, 1, 1, 1}).IsLost(kRed));
    EXPECT_TRUE(
        LosesARound(rules, Having("fanatics", Rifles(3)), {4, 1, 1, 1, 4, 1, 1}).IsLost(kBlue));
  }
}

TEST(SpecialRules, RuleO1_FanaticsTestForLossesWithoutTheirPinsAndDrawALostRound) {
  const Table table = Halved(kThirdEdition, Having("fanatics", Rifles(4)), 11, {4, 5});
  EXPECT_THAT(TestsNeeded(table), ElementsAre(9));
  EXPECT_EQ(table.Figures(kRed), 2);
  EXPECT_TRUE(LosesARound(kThirdEdition, Having("fanatics", Rifles(3)), {4, 1, 1, 1, 1, 4, 1, 1})
                  .IsLost(kBlue));
}

TEST(SpecialRules, RuleG2_StubbornTroopsCountPinsInOrderTestsOnly) {
  for (const char* rules : {kSecondEdition, kThirdEdition}) {
    const Entry stubborn = Having("stubborn", Rifles(4));
    EXPECT_THAT(TestsNeeded(Halved(rules, stubborn, 3, {1, 2})), ElementsAre(9));
    Table table = Pinned(FaceOff(rules, stubborn, Rifles(1)), kBlue, 3);
    EXPECT_THAT(TestsNeeded(table.Order(kBlue, {"ambush"}, {1, 2})), ElementsAre(6));
  }
}

TEST(SpecialRules, RuleG3_EachKillOfAToughFighterEarnsOneMoreRoll) {
  Table table = FaceOff(kSecondEdition, Having("tough_fighters", Rifles(2)), Rifles(3));
  table.Order(kBlue, {"run", "red:A"}, Rolls{4, 4, 3} + Rolls{1} + Rolls{1});
  EXPECT_EQ(table.Events(EventKind::kFight).at(0).values[1], 2);
}

TEST(SpecialRules, RuleG4_TankHuntersTakeNoTestAndTheToughKindRollTwoDice) {
  const auto assault = [](const Entry& squad, const Rolls& rolls) {
    return FaceOff(kSecondEdition, squad, Tank(9)).Order(kBlue, {"run", "red:A"}, rolls);
  };
  EXPECT_THAT(TestsNeeded(assault(Rifles(2), {1, 2, 1, 1})), ElementsAre(6));
  EXPECT_THAT(TestsNeeded(assault(Having("tank_hunters", Rifles(2)), {1, 1})), IsEmpty());
  const Table tough = assault(Having("tough_tank_hunters", Rifles(2)), Times(4, 1));
  EXPECT_EQ(tough.Events(EventKind::kSalvo).at(0).values[1], 4);
}

Table Blooded(const std::string& rules, const Rolls& rolls) {
  return FaceOff(rules, Rifles(1), Having("green", Rifles(8).Of("inexperienced")))
      .Order(kBlue, {"fire"}, Rolls{5, 4} + rolls);
}
Quality QualityOfRed(const Table& table) { return table.view().piece(kRed).unit.quality; }

TEST(SpecialRules, RuleG5_GreenTroopsRollOnceAtTheirFirstCasualty) {
  for (const char* rules : {kFirstEdition, kSecondEdition}) {
    Table frightened = Blooded(rules, {1, 3});
    EXPECT_EQ(frightened.now(kRed).pins, 1 + 3);
    EXPECT_EQ(frightened.now(kRed).order, Order::kDown);
    EXPECT_EQ(QualityOfRed(Blooded(rules, {5})), Quality::kRegular);
    EXPECT_EQ(QualityOfRed(Blooded(rules, {4}).Order(kBlue, {"fire"}, {5, 4})),
              Quality::kInexperienced);
  }
}

TEST(SpecialRules, RuleO3_GreenTroopsBecomeRegularOnlyOnASix) {
  EXPECT_EQ(QualityOfRed(Blooded(kThirdEdition, {5})), Quality::kInexperienced);
  EXPECT_EQ(QualityOfRed(Blooded(kThirdEdition, {6})), Quality::kRegular);
}

TEST(SpecialRules, RuleG6_ShirkersAlwaysTestAndCountEachPinTwice) {
  for (const int pins : {0, 2}) {
    Table table = FaceOff(kSecondEdition, Having("shirkers", Rifles(5)), Rifles(1));
    EXPECT_THAT(TestsNeeded(Pinned(table, kBlue, pins).Order(kBlue, {"ambush"}, {1, 2})),
                ElementsAre(9 - 2 * pins));
  }
}

TEST(SpecialRules, RuleO2_ShirkersRoutAtHalfThePins) {
  const auto is_lost_at_five = [](const char* rules) {
    return Pinned(FaceOff(rules, Rifles(1), Having("shirkers", Rifles(5))), kRed, 4)
        .Order(kBlue, {"fire"}, {5, 1})
        .IsLost(kRed);
  };
  EXPECT_FALSE(is_lost_at_five(kSecondEdition));
  EXPECT_TRUE(is_lost_at_five(kThirdEdition));
}

Table Tended(const std::string& rules, const Entry& firer, const Entry& medic) {
  return Table({.blue = {firer.At(11, 11).Facing("north")},
                .red = {Rifles(8).At(11, 21), medic.At(15, 23)},
                .rules = rules});
}

TEST(SpecialRules, RuleG7_AMedicSavesAKillBySmallArmsOnASix) {
  const auto left = [](const Entry& firer, const Rolls& rolls) {
    return Tended(kSecondEdition, firer, From("medic"))
        .Order(kBlue, {"fire", "red:A"}, rolls)
        .Figures(kRed);
  };
  EXPECT_EQ(left(Rifles(2), {5, 5, 4, 6, 4, 5}), 7);
  EXPECT_EQ(left(Team("at_rifle"), {5, 4}), 7);
}

TEST(SpecialRules, RuleO10_AMedicOrAnAmbulanceSavesButDoesNotFight) {
  for (const char* medic : {"medic", "ambulance"}) {
    Table table = Tended(kThirdEdition, Rifles(1), From(medic));
    EXPECT_EQ(table.Order(kBlue, {"fire", "red:A"}, {5, 4, 6}).Figures(kRed), 8);
  }
  Table armed = FaceOff(kThirdEdition, Having("medic", Rifles(2)), Rifles(5));
  EXPECT_THAT(armed.Moves(kBlue, "run"), Not(Contains("red:A")));
  EXPECT_THAT(armed.Activate(kBlue).Options(), ElementsAre("advance", "run", "down"));
}

std::string ChoiceWhenShotAt(const std::string& rules, const Entry& red) {
  return FaceOff(rules, Rifles(1), red).Ready(kRed).Order(kBlue, {"fire"}).Choice();
}

TEST(SpecialRules, RuleG8_CavalryIsToughRegroupsTwiceAsFarEscapesAndMayDismount) {
  EXPECT_EQ(Reach(kSecondEdition, Horse(5), "run"), 18);
  Table charge = FaceOff(kSecondEdition, Horse(1), Rifles(2));
  charge.Order(kBlue, {"run", "red:A"}, {4, 4, 3, 4});
  EXPECT_EQ(charge.state.choice().amount, 3 + 4);
  EXPECT_EQ(ChoiceWhenShotAt(kSecondEdition, Horse(5)), "escape");

  Table table = FaceOff(kSecondEdition, Horse(5), Rifles(5), 20);
  EXPECT_THAT(table.Targets(kBlue), IsEmpty()) << "from the saddle, a carbine is a pistol";
  EXPECT_THAT(table.Shots(kBlue, {"advance", "yes", "11,13", "red:A"}), ElementsAre(5));
}

TEST(SpecialRules, RuleO7_CavalrySavesOneWorseAndGetsNothingFromDown) {
  for (const auto& [save, left] : {std::pair{Rolls{5, 4}, 4}, {Rolls{6}, 5}}) {
    Table table = FaceOff(kThirdEdition, Rifles(1), Horse(5), 10, kFence);
    table.now(kRed).order = Order::kDown;
    EXPECT_EQ(table.Order(kBlue, {"fire"}, Rolls{4} + save).Figures(kRed), left);
  }
  EXPECT_THROW(GameOf({.blue = {From("truck"), Horse(5).With("aboard = 'A'")},
                       .red = {Rifles(1)},
                       .rules = kThirdEdition}),
               std::exception);
}

TEST(SpecialRules, RuleG9_MotorcyclesAreFastAndShootOnlyWhenStill) {
  EXPECT_EQ(Reach(kSecondEdition, Motorcycles(3), "advance"), 12);
  EXPECT_EQ(Reach(kSecondEdition, Motorcycles(3), "run"), 24);
  EXPECT_EQ(ChoiceWhenShotAt(kSecondEdition, Motorcycles(3)), "escape");
  Table table = FaceOff(kSecondEdition, Motorcycles(1), Rifles(1));
  EXPECT_THAT(table.Shots(kBlue), ElementsAre(1));
  EXPECT_NE(Table(table).Order(kBlue, {"advance", "11,13"}).Choice(), "target");
  EXPECT_EQ(table.Order(kBlue, {"run", "red:A"}, {4, 2, 3}).state.choice().amount, 2 + 3);
}

TEST(SpecialRules, RuleO8_MotorcyclesKeepOffRoughGroundAndCannotAssault) {
  EXPECT_EQ(Reach(kThirdEdition, Motorcycles(3), "advance", kRoughBelt), 2);
  EXPECT_THAT(FaceOff(kThirdEdition, Motorcycles(3), Rifles(1)).Moves(kBlue, "run"),
              Not(Contains("red:A")));
}

TEST(SpecialRules, RuleG10_BicyclesRunFarOnARoadUntilAPinOrAnotherOrder) {
  const Entry cyclists = Having("bicycles", Rifles(5));
  for (const char* rules : {kSecondEdition, kThirdEdition}) {
    EXPECT_EQ(Reach(rules, cyclists, "run", kRoadNorth), 24);
    EXPECT_EQ(Reach(rules, cyclists, "run"), 12);
    Table rested = FaceOff(rules, cyclists, Rifles(1), 58, kRoadNorth);
    EXPECT_THAT(rested.Order(kBlue, {"down"}).Moves(kBlue, "run"), Not(Contains("11,25")));
    Table shot = FaceOff(rules, Rifles(1), cyclists);
    EXPECT_TRUE(shot.Order(kBlue, {"fire"}, {5, 1}).now(kRed).Is(Status::kOnFoot));
  }
}

TEST(SpecialRules, RuleG12_SlowMovesSixAndTwelveAndSlowLoadCannotActFirst) {
  for (const char* rules : {kSecondEdition, kThirdEdition}) {
    EXPECT_EQ(Reach(rules, Having("slow", Tank(9)), "advance"), 6);
    EXPECT_EQ(Reach(rules, Having("slow", Tank(9)), "run"), 12);
    Table table = Beside(rules, Rifles(5), Having("slow_load", Tank(9)), 10);
    EXPECT_THAT(table.Options(), Not(Contains("blue:B")));
    table.Play({"blue:A", "down"});
    EXPECT_THAT(table.Options(), Contains("blue:B"));
  }
}

TEST(SpecialRules, RuleG13_AOneManTurretTestsToAdvanceAndUnreliableTakesAPinMore) {
  for (const char* rules : {kSecondEdition, kThirdEdition}) {
    const Table cramped = FaceOff(rules, Having("one_man_turret", Tank(8)), Rifles(1), 58);
    EXPECT_THAT(TestsNeeded(Table(cramped).Order(kBlue, {"advance"}, {1, 2})), ElementsAre(9));
    EXPECT_THAT(TestsNeeded(Table(cramped).Order(kBlue, {"run"})), IsEmpty());
    Table hit = FaceOff(rules, Team("at_rifle"), Having("unreliable", Tank(7)));
    EXPECT_EQ(hit.Order(kBlue, {"fire"}, {6, 1}).now(kRed).pins, 2);
  }
}

// What adds to a weapon's Pen on the front, the side and the rear.
std::vector<int> Weakness(const std::string& rules, const std::string& trait,
                          const std::string& weapon = "bazooka") {
  std::vector<int> bonuses;
  for (const char* facing : {"south", "east", "north"}) {
    const Table table = FaceOff(rules, Team(weapon), Having(trait, Tank(9)), 10, "", facing);
    bonuses.push_back(PenetrationOfAOne(table) - 1 - table.game().unit(kBlue).arms[0].weapon.pen);
  }
  return bonuses;
}

TEST(SpecialRules, RuleG14_ArmourMayBeBetterOrWorseOnEachFace) {
  for (const char* rules : {kFirstEdition, kSecondEdition, kThirdEdition}) {
    EXPECT_THAT(Weakness(rules, "armoured_all_round"), ElementsAre(0, 0, 0));
    EXPECT_THAT(Weakness(rules, "heavy_front_armour"), ElementsAre(-1, 1, 2));
    EXPECT_THAT(Weakness(rules, "weak_sides"), ElementsAre(0, 2, 2));
    EXPECT_THAT(Weakness(rules, "vulnerable"), ElementsAre(0, 2, 3));
    EXPECT_THAT(Weakness(rules, "skirts"), ElementsAre(0, 0, 2));
  }
  EXPECT_THAT(Weakness(kSecondEdition, "skirts", "light_at_gun"), ElementsAre(0, 1, 2));
}

TEST(SpecialRules, RuleG15_AFireGivesD3PinsToAVehicleThatEasilyCatchesIt) {
  for (const char* rules : {kSecondEdition, kThirdEdition}) {
    Table table = FaceOff(rules, Team("bazooka"), Having("easily_catches_fire", Tank(9)));
    table.Order(kBlue, {"fire"}, Rolls{6, 5, 3} + Rolls{3} + Rolls{1, 2});
    EXPECT_EQ(table.now(kRed).pins, 1 + 3);
  }
}

TEST(SpecialRules, RuleG16_MountaineersRunThroughRoughGround) {
  EXPECT_EQ(Reach(kSecondEdition, Rifles(5), "run", kRoughBelt), 2);
  EXPECT_EQ(Reach(kSecondEdition, Having("mountaineers", Rifles(5)), "run", kRoughBelt), 12);
}

TEST(SpecialRules, RuleO4_InfiltratorsSaveOneBetterUnlessTheyMoved) {
  for (const Entry& target : {Having("infiltrators", Rifles(2)), From("sniper_team")}) {
    Table still = FaceOff(kThirdEdition, Rifles(1), target, 10, kFence);
    Table moved = still;
    moved.now(kRed).order = Order::kAdvance;
    EXPECT_EQ(still.Order(kBlue, {"fire"}, {4, 4}).Figures(kRed), 2);
    EXPECT_EQ(moved.Order(kBlue, {"fire"}, {4, 4, 4, 1, 2}).Figures(kRed), 1);
  }
}

TEST(SpecialRules, RuleO5_FieldcraftMakesRoughGroundOpen) {
  EXPECT_EQ(Reach(kThirdEdition, Having("fieldcraft", Rifles(5)), "run", kRoughBelt), 12);
}

TEST(SpecialRules, RuleO6_ABuildingIsNoDefensivePositionAgainstEngineers) {
  const auto storm = [](const Entry& attacker, const Rolls& rolls) {
    return Table({.blue = {attacker.At(11, 17)},
                  .red = {Rifles(1).At(11, 22)},
                  .map = "buildings = [{rect = [8, 20, 6, 4]}]",
                  .rules = kThirdEdition})
        .Order(kBlue, {"run", "red:A"}, rolls);
  };
  EXPECT_FALSE(storm(Rifles(1), {4, 1}).IsLost(kRed));
  EXPECT_TRUE(storm(Having("engineers", Rifles(1)), {4, 4}).IsLost(kRed));
}

TEST(SpecialRules, RuleO11_AFastTankMovesTwelveAndTwentyFour) {
  EXPECT_EQ(Reach(kThirdEdition, Having("fast", Tank(9)), "advance"), 12);
  EXPECT_EQ(Reach(kThirdEdition, Having("fast", Tank(9)), "run"), 24);
}

TEST(SpecialRules, RuleO13_BodyArmourIsOneHarderToKillButRunsOnlySix) {
  const Entry armoured = Having("body_armour", Rifles(5));
  EXPECT_EQ(Reach(kThirdEdition, armoured, "run"), 6);
  const auto left = [&](const Entry& firer, const Rolls& rolls) {
    return FaceOff(kThirdEdition, firer, armoured).Order(kBlue, {"fire"}, rolls).Figures(kRed);
  };
  EXPECT_EQ(left(Rifles(2), {4, 4, 4, 5}), 4);
  EXPECT_EQ(left(Team("at_rifle"), {4, 2}), 4);
  Table fight = FaceOff(kThirdEdition, Rifles(1), Having("body_armour", Rifles(1)));
  EXPECT_FALSE(fight.Order(kBlue, {"run", "red:A"}, {4, 4, 1}).IsLost(kRed));
}

std::vector<int> ShotsOf(const std::string& rules, const Entry& firer) {
  return FaceOff(rules, firer, Rifles(5)).Shots(kBlue);
}

TEST(LaterWeapons, MachineGunsHaveTheShotsOfTheirEditionAndHalfOnAVehicleInThird) {
  for (const auto& [weapon, second, third] :
       {std::tuple{"lmg", 4, 4}, {"mmg", 5, 6}, {"hmg", 3, 6}}) {
    EXPECT_THAT(ShotsOf(kSecondEdition, Team(weapon)), ElementsAre(second));
    EXPECT_THAT(ShotsOf(kSecondEdition, Tank(9, weapon)), ElementsAre(second));
    EXPECT_THAT(ShotsOf(kThirdEdition, Team(weapon)), ElementsAre(third));
    EXPECT_THAT(ShotsOf(kThirdEdition, Tank(9, weapon)), ElementsAre(third / 2));
  }
}

TEST(LaterWeapons, RuleB7_ASniperTakesOnlyThePenaltiesForPinsAndALostPartner) {
  Table table = FaceOff(kSecondEdition, From("sniper_team").Of("inexperienced"), Rifles(2), 30,
                        "{type = 'wall', points = [[0, 40], [96, 40]]}");
  table.now(kRed).order = Order::kDown;
  EXPECT_EQ(table.Needed(kBlue), 3);
  table.now(kBlue).figures = 1;
  EXPECT_EQ(table.Needed(kBlue), 4);
  EXPECT_EQ(FaceOff(kSecondEdition, From("sniper_team"), Rifles(2), 10).Needed(kBlue), 4)
      << "within 12 he has only a rifle";
}

TEST(LaterWeapons, RuleK15_AScopeAddsOneToHitAndToDamageAndAllowsNoSave) {
  Table table = FaceOff(kThirdEdition, From("sniper_team"), Rifles(5), 30,
                        "{type = 'wall', points = [[0, 40], [96, 40]]}");
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {3, 3}).Figures(kRed), 4);
}

TEST(LaterWeapons, RuleK1_AnAntiTankGunThatStandsStillAddsOneAgainstVehicles) {
  const Entry tank = Tank(9, "medium_at_gun");
  EXPECT_EQ(FaceOff(kThirdEdition, tank, Tank(9)).Needed(kBlue, {"fire", "solid_shot"}), 3);
  EXPECT_EQ(FaceOff(kThirdEdition, tank, Rifles(5)).Needed(kBlue), 4);
  EXPECT_EQ(FaceOff(kThirdEdition, tank, Tank(9), 20)
                .Needed(kBlue, {"advance", "11,13", "north", "red:A", "solid_shot"}),
            5);
  EXPECT_EQ(FaceOff(kThirdEdition, Team("bazooka"), Tank(9)).Needed(kBlue), 4);
}

TEST(LaterWeapons, AnUnarmedManDoesNotShootAndOnlyASquadMayHaveOne) {
  const Entry squad{"figures = [{weapon = 'rifle', count = 2}, {weapon = 'unarmed', count = 3}]"};
  for (const char* rules : {kFirstEdition, kThirdEdition}) {
    EXPECT_THAT(ShotsOf(rules, squad), ElementsAre(2));
    EXPECT_EQ(FaceOff(rules, squad, Rifles(1)).game().unit(kBlue).points, 2 * 10 + 3 * 8);
  }
  for (const Entry& unit : {Team("unarmed"), Tank(9, "unarmed")}) {
    EXPECT_THAT([&] { FaceOff(kFirstEdition, unit, Rifles(1)); },
                testing::ThrowsMessage<std::exception>(HasSubstr("only a figure of a squad")));
  }
}

TEST(SpecialRules, AUsersTraitHidesTheShippedOneOfTheSameName) {
  const std::string own = "trait.fanatics = {roll = 'hit', modifier = 1}";
  const Table table = FaceOff(own, Having("fanatics", Rifles(5)), Rifles(5));
  EXPECT_EQ(table.Needed(kBlue), 2);
  EXPECT_EQ(table.game().unit(kBlue).perks, 0);
}

}  // namespace
}  // namespace ortona
