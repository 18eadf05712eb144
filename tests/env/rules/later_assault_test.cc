// Assaults and vehicles in second and third edition (rules 4 and 8).

#include "env/analysis/reasons.h"
#include "tests/support/editions.h"

namespace ortona {
namespace {

constexpr const char* kLowWall = "{type = 'wall', points = [[0, 16], [96, 16]]}";
constexpr const char* kRoughGround = "{type = 'rough', rect = [0, 16, 96, 6]}";

Script Charge() { return {"run", "red:A"}; }
bool Reaches(const Table& table, const std::string& order, const std::string& place) {
  return std::ranges::count(table.Moves(kBlue, order), place) > 0;
}
bool CanCharge(const Table& table) { return Reaches(table, "run", "red:A"); }

Table Housed(const char* rules, const Entry& blue = Rifles(1)) {
  return Table({.blue = {blue.At(11, 11)},
                .red = {Rifles(1).At(11, 19)},
                .map = "buildings = [{rect = [9, 17, 4, 4]}]",
                .rules = rules});
}

Table Lying(Table table) {
  table.now(kRed).order = Order::kDown;
  return table;
}

// For one man against one, each of whom would kill.
std::string WhoIsLeft(Table table, const Rolls& rolls) {
  table.Order(kBlue, Charge(), rolls);
  if (table.IsLost(kBlue)) return table.IsLost(kRed) ? "neither" : "defender";
  return table.IsLost(kRed) ? "attacker" : "both";
}

Table OneOnOne(const char* rules, const std::string& terrain = "") {
  return FaceOff(rules, Rifles(1), Rifles(1), 6, terrain);
}

TEST(LaterAssault, RuleD1_AChargeOverAnObstacleReachesOnlySix) {
  EXPECT_TRUE(CanCharge(FaceOff(kSecondEdition, Rifles(5), Rifles(5), 6, kLowWall)));
  EXPECT_FALSE(CanCharge(FaceOff(kSecondEdition, Rifles(5), Rifles(5), 8, kLowWall)));
  EXPECT_TRUE(CanCharge(FaceOff(kSecondEdition, Rifles(5), Rifles(5), 12)));
}

void ExpectReactionFire(const char* rules) {
  Table far = FaceOff(rules, Rifles(1), Rifles(1), 8).Ready(kRed).Order(kBlue, Charge());
  ASSERT_EQ(far.Choice(), "defensive_fire");
  EXPECT_TRUE(far.Play({"yes"}, {6, 4}).IsLost(kBlue));
  EXPECT_TRUE(OneOnOne(rules).Ready(kRed).Order(kBlue, Charge(), {1, 4, 1}).IsLost(kBlue));
}

TEST(LaterAssault, RuleD2_ATargetWithNoOrderShootsAtAChargeFromBeyondSix) {
  ExpectReactionFire(kSecondEdition);
}

TEST(LaterAssault, RuleD3_AttackersStrikeFirstButTogetherAgainstAPositionAndLater) {
  EXPECT_EQ(WhoIsLeft(OneOnOne(kSecondEdition), {4, 1}), "attacker");
  EXPECT_EQ(WhoIsLeft(OneOnOne(kSecondEdition, kLowWall), {4, 4}), "neither");
  EXPECT_EQ(WhoIsLeft(OneOnOne(kSecondEdition), {1, 1, 4, 4}), "neither");
}

TEST(LaterAssault, RuleD4_ABuildingAnObstacleOrRoughGroundDefendsUnlessTheUnitIsDown) {
  for (const Table& table : {Housed(kSecondEdition), OneOnOne(kSecondEdition, kLowWall),
                             OneOnOne(kSecondEdition, kRoughGround)}) {
    EXPECT_EQ(WhoIsLeft(table, {4, 4}), "neither");
    EXPECT_EQ(WhoIsLeft(Lying(table), {4, 1}), "attacker");
  }
  EXPECT_EQ(WhoIsLeft(OneOnOne(kFirstEdition, kRoughGround), {4, 1}), "attacker");
}

TEST(LaterAssault, RuleD5_AnAssaultWeaponMakesItsManAloneAToughFighter) {
  const Entry mixed{"figures = [{weapon = 'smg'}, {weapon = 'rifle'}]"};
  Table table = FaceOff(kSecondEdition, mixed, Rifles(5));
  table.Order(kBlue, Charge(), Rolls{4, 4, 4} + Rolls{1, 1} + Rolls{1});
  EXPECT_EQ(table.Events(EventKind::kFight).at(0).values[1], 3);
}

void ExpectPinsToBeLost(const char* rules) {
  Table table = Pinned(Pinned(OneOnOne(rules), kBlue, 3), kRed, 4);
  table.Order(kBlue, Charge(), Rolls{2, 2} + Times(20, 1));
  EXPECT_EQ(table.now(kBlue).pins + table.now(kRed).pins, 0);
}

TEST(LaterAssault, RuleD6_BothSidesLoseTheirPins) { ExpectPinsToBeLost(kSecondEdition); }

void ExpectOnlyTankHuntersToDare(const char* rules) {
  const Entry with_faust{"figures = [{count = 4, weapon = 'rifle', one_shot = 'panzerfaust'}]"};
  Table plain = FaceOff(rules, with_faust, Tank(8));
  plain.Order(kBlue, Charge(), Rolls{3, 3} + Rolls{4, 4, 4, 3} + Rolls{6, 5});
  EXPECT_THAT(TestsNeeded(plain), ElementsAre(6));
  EXPECT_TRUE(plain.now(kRed).immobilised);
  Table hunters = FaceOff(rules, Rifles(4).With("anti_tank_grenades = true"), Tank(8));
  EXPECT_TRUE(hunters.Order(kBlue, Charge(), Rolls{4, 4, 4, 3} + Rolls{6, 5, 1}).IsLost(kRed));
}

TEST(LaterAssault, RuleD7_OnlyTankHuntersSkipTheTestAndRollFullDamage) {
  ExpectOnlyTankHuntersToDare(kSecondEdition);
}

TEST(LaterAssault, RuleD8_AGunThatIsRunOverIsLost) {
  const auto is_lost = [](const char* rules) {
    return FaceOff(rules, Tank(8), From("light_at_gun"))
        .Order(kBlue, Charge(), {1, 1})
        .IsLost(kRed);
  };
  EXPECT_TRUE(is_lost(kSecondEdition));
  EXPECT_FALSE(is_lost(kFirstEdition));
}

TEST(LaterAssault, RuleD8_InARamTheLowerOfD6PlusArmourTakesDamage) {
  const Table table = FaceOff(kSecondEdition, Tank(9), Tank(8));
  Table won = Table(table).Order(kBlue, Charge(), {3, 3, 4});
  EXPECT_TRUE(won.IsLost(kRed));
  EXPECT_EQ(won.Where(kBlue), "11,17");
  EXPECT_TRUE(Table(table).Order(kBlue, Charge(), {1, 3, 2}).now(kBlue).immobilised);
  EXPECT_THAT(Table(table).Order(kBlue, Charge(), {2, 3}).Events(EventKind::kPins), IsEmpty());
  EXPECT_TRUE(
      FaceOff(kSecondEdition, Tank(8), From("truck")).Order(kBlue, Charge(), {3, 3}).IsLost(kRed));
  EXPECT_FALSE(CanCharge(FaceOff(kFirstEdition, Tank(9), Tank(8))));
}

TEST(LaterAssault, RuleM1_BothStrikeAtOnceButDefendersOfAPositionFirst) {
  EXPECT_EQ(WhoIsLeft(OneOnOne(kThirdEdition), {4, 4}), "neither");
  EXPECT_EQ(WhoIsLeft(OneOnOne(kThirdEdition, kLowWall), {4, 1}), "defender");
}

TEST(LaterAssault, RuleM2_ABuildingAnObstacleOrRoughGroundIsAPositionUnlessTheUnitIsDown) {
  for (const Table& table : {Housed(kThirdEdition), OneOnOne(kThirdEdition, kLowWall),
                             OneOnOne(kThirdEdition, kRoughGround)}) {
    EXPECT_EQ(WhoIsLeft(table, {4, 1}), "defender");
    EXPECT_EQ(WhoIsLeft(Lying(table), {4, 4}), "neither");
  }
  EXPECT_EQ(WhoIsLeft(Housed(kThirdEdition, Having("engineers", Rifles(1))), {4, 4}), "neither");
}

TEST(LaterAssault, RuleM3_ATargetWithNoOrderStillShootsAtACharge) {
  ExpectReactionFire(kThirdEdition);
}

TEST(LaterAssault, RuleM4_ADrawIsFoughtAgainTheLoserIsRemovedAndTheWinnerRegroups) {
  Table table = FaceOff(kThirdEdition, Rifles(3), Rifles(3));
  table.Order(kBlue, Charge(), Rolls{4, 1, 1, 4, 1, 1} + Rolls{4, 1, 1, 1} + Rolls{4});
  EXPECT_TRUE(table.IsLost(kRed));
  EXPECT_EQ(table.Figures(kBlue), 2);
  EXPECT_THAT(table.Options(), AllOf(Contains("11,25"), Not(Contains("11,27"))));
}

TEST(LaterAssault, RuleM5_ThereAreNoCoverSavesAndBothSidesLoseTheirPins) {
  EXPECT_EQ(WhoIsLeft(Housed(kThirdEdition), {1, 4, 1}), "attacker");
  ExpectPinsToBeLost(kThirdEdition);
}

TEST(LaterAssault, RuleM6_ToughFightersRollFailuresAgainAndUnarmedMenFight) {
  EXPECT_EQ(WhoIsLeft(FaceOff(kThirdEdition, Men(1, "smg"), Rifles(1)), {1, 4, 1, 1}), "attacker");
  const Entry half_armed{"figures = [{weapon = 'rifle'}, {weapon = 'unarmed'}]"};
  EXPECT_EQ(WhoIsLeft(FaceOff(kThirdEdition, half_armed, Rifles(1)), {1, 4, 1, 1}), "attacker");
  EXPECT_EQ(WhoIsLeft(FaceOff(kSecondEdition, half_armed, Rifles(1)), {1, 4, 1}), "defender");
}

TEST(LaterAssault, RuleM7_OnlyTankHuntersDareAndAnyDamageDestroysAnOpenTop) {
  ExpectOnlyTankHuntersToDare(kThirdEdition);
  Table open = FaceOff(kThirdEdition, Rifles(2), Tank(7).With("open_topped = true"));
  EXPECT_TRUE(open.Order(kBlue, Charge(), {4, 4, 5, 1}).IsLost(kRed));
}

TEST(LaterMoves, RuleK12_AFixedWeaponCoversAQuarterAndCannotAssault) {
  EXPECT_TRUE(CanCharge(FaceOff(kSecondEdition, Team("mmg", 3), Rifles(1))));
  Table table = FaceOff(kThirdEdition, Team("mmg", 3), Rifles(1));
  EXPECT_FALSE(CanCharge(table));
  table.now(kBlue).facing = Facing::kEast;
  EXPECT_THAT(table.Targets(kBlue), IsEmpty());
  EXPECT_EQ(table.Needed(kBlue, {"advance", "11,11", "north", "red:A"}), 4 + 1);
  Table turntable = FaceOff(kThirdEdition, Team("mmg", 3).With("arc = 'all'"), Rifles(1));
  turntable.now(kBlue).facing = Facing::kSouth;
  EXPECT_EQ(turntable.Needed(kBlue), 4);
}

TEST(LaterMoves, RuleK13_TeamsRunTwelveLightGunsSixAndOthersNeedATow) {
  const auto table = [](const Entry& unit, const std::string& terrain = "") {
    return FaceOff(kThirdEdition, unit, Rifles(1), 60, terrain);
  };
  EXPECT_TRUE(Reaches(table(Team("mmg", 3)), "run", "11,23"));
  EXPECT_TRUE(Reaches(table(Team("mmg", 3), kRoughGround), "advance", "11,17"));
  EXPECT_FALSE(Reaches(table(Team("mmg", 3), kRoughGround), "run", "11,19"));
  Table gun = table(From("medium_at_gun"));
  EXPECT_THAT(gun.Moves(kBlue, "run"), AllOf(Contains("11,17"), Not(Contains("11,19"))));
  gun.now(kBlue).figures = 1;
  EXPECT_THAT(gun.Moves(kBlue, "run"), IsEmpty());
  EXPECT_THAT(WhyNot(gun.Activate(kBlue).view(), Say(Order::kRun)), HasSubstr("too few men"));
  EXPECT_THAT(table(From("heavy_at_gun")).Moves(kBlue, "run"), IsEmpty());
}

TEST(LaterMoves, RuleN1_TracksTurnLikeWheelsAndGainNothingFromARoad) {
  const auto tank = [](const char* rules) {
    return FaceOff(rules, Tank(8), Rifles(1), 60,
                   "{type = 'road', points = [[11, 0], [11, 72]], width = 3}");
  };
  EXPECT_THAT(tank(kSecondEdition).Moves(kBlue, "run"),
              AllOf(Contains("11,47"), Not(Contains("21,11"))));
  EXPECT_THAT(tank(kThirdEdition).Moves(kBlue, "run"),
              AllOf(Contains("21,11"), Not(Contains("11,31"))));
  EXPECT_FALSE(Reaches(tank(kSecondEdition), "advance", "11,3"));
  EXPECT_TRUE(Reaches(tank(kThirdEdition), "advance", "11,3"));
}

Entry Recce() { return Tank(7).With("recce = true"); }

// Red's vehicle at 11,31 faces an AT rifle.
Table Stalked(const char* rules, const std::string& map = "") {
  return Table({.blue = {Team("at_rifle").At(11, 11)},
                .red = {Recce().At(11, 31).Facing("south")},
                .map = map,
                .rules = rules})
      .Ready(kRed);
}

TEST(LaterMoves, RuleE6_RecceReversesAFullAdvanceAndEscapesOnlyToSafetyAndWithNoOrder) {
  EXPECT_TRUE(Reaches(FaceOff(kSecondEdition, Recce(), Rifles(1), 60), "advance", "11,3"));
  EXPECT_FALSE(Reaches(FaceOff(kSecondEdition, Tank(7), Rifles(1), 60), "advance", "11,3"));
  Table table = Stalked(kSecondEdition, "terrain = [{type = 'woods', rect = [14, 22, 6, 6]}]");
  EXPECT_THAT(Table(table).Order(kBlue, {"fire"}).Options(),
              AllOf(IsSupersetOf({"11,39", "15,25"}), Not(Contains("11,25"))));
  EXPECT_EQ(Table(table).Order(kBlue, {"fire", "11,39"}, {1}).now(kRed).order, Order::kDown);
  table.now(kRed).order = Order::kAmbush;
  Erase(table.state.waiting, kRed);
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {1}).Choice(), "unit");
}

TEST(LaterMoves, RuleN10_RecceEscapesAtEitherSpeedToTheSafestPlaceAndShowsThatMove) {
  Table open = Stalked(kThirdEdition).Order(kBlue, {"fire"});
  EXPECT_THAT(open.Options(), Not(Contains("11,25")));
  EXPECT_EQ(Table(open).Play({"11,39"}, {1}).now(kRed).order, Order::kAdvance);
  EXPECT_EQ(open.Play({"25,33"}, {1}).now(kRed).order, Order::kRun);

  Table table = Stalked(kThirdEdition, "buildings = [{rect = [16, 20, 6, 4]}]");
  table.now(kRed).order = Order::kAmbush;
  Erase(table.state.waiting, kRed);
  EXPECT_THAT(table.Order(kBlue, {"fire"}).Options(),
              AllOf(Contains("25,31"), Not(Contains("11,39"))));
  EXPECT_THAT(table.Play({"25,31"}).Events(EventKind::kSalvo), IsEmpty());
}

TEST(LaterMoves, RuleN11_RecceEscapesAChargeFromBeyondSix) {
  const Entry hunters = Rifles(1).With("anti_tank_grenades = true");
  Table table = FaceOff(kThirdEdition, hunters, Recce(), 10).Ready(kRed).Order(kBlue, Charge());
  ASSERT_EQ(table.Choice(), "escape");
  EXPECT_THAT(table.Play({"11,29"}).Events(EventKind::kSalvo), IsEmpty());
  EXPECT_EQ(table.Where(kBlue), "11,23");
  EXPECT_EQ(
      FaceOff(kThirdEdition, hunters, Recce(), 6).Ready(kRed).Order(kBlue, Charge(), {1}).Choice(),
      "unit");
}

// B has three guns, and `men` aboard.
int GunsManned(const char* rules, int men) {
  const Entry carrier{
      "type = 'half_track', armour = 7, capacity = 8, weapons = [{weapon = 'lmg'}, "
      "{weapon = 'lmg'}, {weapon = 'lmg'}]"};
  const Table table({.blue = {men > 0 ? Rifles(men).With("aboard = 'B'") : Rifles(1).At(41, 11),
                              carrier.At(11, 11).Facing("north")},
                     .red = {Squad(9).At(11, 21)},
                     .rules = rules});
  Table firing = Table(table).Order(kBlue + 1, {"advance", "11,11", "north"});
  // Each weapon that is manned asks for its target.
  int guns = 0;
  for (; firing.Choice() == "target"; ++guns) firing.Play({"hold_fire"});
  return guns;
}

TEST(LaterMoves, RuleE7_ATransportsCrewFiresOneWeaponAndEachPassengerAnother) {
  EXPECT_EQ(GunsManned(kFirstEdition, 0), 0);
  EXPECT_EQ(GunsManned(kFirstEdition, 1), 3);
  for (const int men : {0, 1, 2}) EXPECT_EQ(GunsManned(kSecondEdition, men), men + 1);
}

bool IsLostAtTheTurnsEnd(const char* rules, const Entry& squad, int enemy_y) {
  Table table({.blue = {squad, From("truck").At(11, 21)},
               .red = {Rifles(1).At(11, enemy_y)},
               .rules = rules,
               .spares = false});
  table.now(kBlue).order = Order::kFire;
  Erase(table.state.waiting, kBlue);
  return table.Order(kBlue + 1, {"down"}).IsLost(kBlue + 1);
}

void ExpectCutOffTransportsToBeLost(const char* rules) {
  EXPECT_TRUE(IsLostAtTheTurnsEnd(rules, Squad(5).At(11, 11), 29));
  EXPECT_FALSE(IsLostAtTheTurnsEnd(rules, Squad(5).At(11, 11), 31));
  EXPECT_FALSE(IsLostAtTheTurnsEnd(rules, Squad(5).With("aboard = 'B'"), 29));
}

TEST(LaterMoves, RuleE8_AnEmptyTransportNearerAnEnemyThanAFriendIsLost) {
  ExpectCutOffTransportsToBeLost(kSecondEdition);
  EXPECT_FALSE(IsLostAtTheTurnsEnd(kFirstEdition, Squad(5).At(11, 11), 29));
}

TEST(LaterMoves, RuleN12_SoItIsInThirdEdition) { ExpectCutOffTransportsToBeLost(kThirdEdition); }

TEST(LaterMoves, RuleN13_TheCrewFiresOneWeaponAndTroopsDoNotAssaultAsTheyGetOut) {
  EXPECT_EQ(GunsManned(kThirdEdition, 0), 1);
  const Table table({.blue = {Squad(5).With("aboard = 'B'"), From("truck").At(11, 21)},
                     .red = {Rifles(1).At(11, 27)},
                     .rules = kThirdEdition});
  EXPECT_FALSE(CanCharge(table));
}

Table Hitching(const Entry& gun, const std::string& tow, int inches) {
  return Table(
      {.blue =
           {gun.At(11, 11),
            Vehicle("wheeled", 0).With("tow = '" + tow + "'").At(11, 11 + inches).Facing("north")},
       .red = {Rifles(1).At(91, 69)}});
}

TEST(Towing, Rule4_4_AGunHitchesWithARunToATowThatCanPullIt) {
  EXPECT_TRUE(Reaches(Hitching(From("light_at_gun"), "light", 6), "run", "blue:B"));
  EXPECT_FALSE(Reaches(Hitching(From("light_at_gun"), "light", 8), "run", "blue:B"));
  EXPECT_TRUE(Reaches(Hitching(From("heavy_at_gun"), "heavy", 4), "run", "blue:B"));
  EXPECT_FALSE(Reaches(Hitching(From("heavy_at_gun"), "heavy", 6), "run", "blue:B"));
  EXPECT_FALSE(Reaches(Hitching(From("heavy_at_gun"), "light", 4), "run", "blue:B"));
  EXPECT_FALSE(Reaches(Hitching(Rifles(1), "heavy", 4), "run", "blue:B"));
}

TEST(Towing, Rule4_4_ItIsTowedAndUnhitchedWithARun) {
  Table table = Hitching(From("heavy_at_gun"), "heavy", 4).Order(kBlue, {"run"});
  ASSERT_TRUE(table.view().IsAboard(kBlue));
  table.Order(kBlue + 1, {"run", "11,35", "north"});
  EXPECT_THAT(table.Ready(kBlue).Activate(kBlue).Options(), ElementsAre("run", "down"));
  EXPECT_THAT(table.Play({"run"}).Options(), ElementsAre("11,31", "7,35", "15,35", "11,39"));
  EXPECT_EQ(table.Play({"11,39", "east"}).Where(kBlue), "11,39");
  EXPECT_EQ(table.now(kBlue).facing, Facing::kEast);
}

TEST(TankRiders, RuleO12_OneSquadRidesATankAndGetsOffWhenItIsShotAt) {
  const Entry riders = Having("tank_riders", Squad(5));
  Table table(
      {.blue = {riders.At(11, 11), Tank(9).At(11, 17), riders.At(17, 17), Squad(5).At(5, 17)},
       .red = {Team("light_at_gun").At(11, 41).Facing("south")},
       .rules = kThirdEdition});
  EXPECT_THAT(table.Moves(kBlue + 3, "run"), Not(Contains("blue:B")));
  EXPECT_TRUE(table.Order(kBlue, {"run", "blue:B"}).view().IsAboard(kBlue));
  EXPECT_THAT(table.Moves(kBlue + 2, "run"), Not(Contains("blue:B")));
  table.Order(kRed, {"fire", "blue:B", "solid_shot"}, {1});
  EXPECT_TRUE(table.view().IsOnTable(kBlue));
  EXPECT_EQ(table.Figures(kBlue), 5);
  EXPECT_EQ(table.now(kBlue).order, Order::kDown);
}

}  // namespace

}  // namespace ortona
