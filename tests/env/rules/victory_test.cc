// Rules 12.4 and 12.9 to 12.12: how the missions of the later editions are won.

#include "env/io/records/state_json.h"
#include "env/rules/missions/feats.h"
#include "env/rules/missions/mission.h"
#include "tests/support/table.h"

namespace ortona {
namespace {

constexpr const char* kSecond = "extend = 'second_edition'";
constexpr const char* kThird = "extend = 'third_edition'";
constexpr const char* kPoints = "extend = 'second_edition'\nfootprints = false";
constexpr const char* kCentre = "victory = 'hold_until_relieved'";  // It is at (48, 36).

Entry Far() { return Rifles(5).At(91, 69); }
Entry Truck() { return Vehicle("wheeled", 0).With("capacity = 12"); }
std::array<int, 2> Score(const Table& table) { return VictoryPoints(table.view()); }

// The next order is the last of that turn.
Table Closing(int turn, Layout layout) {
  layout.spares = false;
  Table table(layout);
  table.state.turn = static_cast<uint16_t>(turn);
  table.state.waiting = 0;
  return table;
}

bool EndsAfter(const std::string& mission, int turn, const Rolls& rolls,
               const char* rules = kSecond) {
  return Closing(turn, {.blue = {Rifles(5).At(11, 11)},
                        .red = {Far()},
                        .rules = rules,
                        .mission = "extend = '" + mission + "'"})
      .Order(kBlue, {"down"}, rolls)
      .state.is_over();
}

TEST(Victory, RuleI5_SomeMissionsMayGoToEightTurnsAndAManhuntIsSevenOrEight) {
  EXPECT_TRUE(EndsAfter("no_mans_land", 7, {}));
  for (const char* mission : {"double_envelopment", "sectors", "manhunt"}) {
    EXPECT_TRUE(EndsAfter(mission, 7, {3}));
    EXPECT_FALSE(EndsAfter(mission, 7, {4}));
    EXPECT_TRUE(EndsAfter(mission, 8, {}));
  }
  EXPECT_TRUE(EndsAfter("sectors", 6, {3}));
  EXPECT_FALSE(EndsAfter("manhunt", 6, {}));
}

TEST(Victory, RuleR2_ThirdEditionHasSixTurnsAndASeventhOnFourOrMore) {
  EXPECT_TRUE(EndsAfter("seek_and_destroy", 6, {3}, kThird));
  EXPECT_FALSE(EndsAfter("seek_and_destroy", 6, {4}, kThird));
  EXPECT_TRUE(EndsAfter("seek_and_destroy", 7, {}, kThird));
}

TEST(Victory, RuleI6_InfantryHoldsFromItsTransportAndAnyEnemyDenies) {
  const auto score = [](const char* rules, const Entry& red) {
    return Score(Table({.blue = {Truck().At(47, 35), Rifles(5).With("aboard = 'A'")},
                        .red = {red},
                        .rules = rules,
                        .mission = kCentre}));
  };
  EXPECT_THAT(score(kSecond, Far()), ElementsAre(1, 0));
  EXPECT_THAT(score("", Far()), ElementsAre(0, 0));
  EXPECT_THAT(score(kSecond, Tank(8).At(51, 39)), ElementsAre(0, 0));
}

TEST(Victory, RuleS4_AnObjectiveIsMeasuredToTheEdgeOfACircle) {
  const auto holds = [](int men, int x, const char* rules) {
    return Score(Table({.blue = {Rifles(men).At(x, 35)},
                        .red = {Far()},
                        .rules = rules,
                        .mission = "victory = 'objectives'\nobjectives = [{at = [48, 35]}]"}))[0];
  };
  EXPECT_EQ(holds(10, 43, kSecond), 1);
  EXPECT_EQ(holds(7, 43, kSecond), 0);
  EXPECT_EQ(holds(10, 43, kPoints), 0);
}

TEST(Victory, RuleS7_NeitherAHighStoreyNorAnEmptyTransportHoldsOrContests) {
  const auto score = [](int storey, const char* rules) {
    const Entry upstairs = Rifles(2).At(21, 21).With("storey = " + std::to_string(storey));
    return Score(Table({.blue = {upstairs},
                        .red = {Far()},
                        .map = "buildings = [{rect = [18, 18, 6, 6], storeys = 3}]\n"
                               "objectives = [{at = [21, 21]}]",
                        .rules = rules,
                        .mission = "victory = 'objectives'"}))[0];
  };
  EXPECT_EQ(score(2, kSecond), 1);
  EXPECT_EQ(score(3, kSecond), 0);
  EXPECT_EQ(score(3, kPoints), 1);
  const auto beside_a_truck = [](const char* rules) {
    return Score(Table({.blue = {Rifles(2).At(47, 35)},
                        .red = {Truck().At(49, 37), Far()},
                        .rules = rules,
                        .mission = kCentre}))[0];
  };
  EXPECT_EQ(beside_a_truck(kSecond), 1);
  EXPECT_EQ(beside_a_truck(kPoints), 0);
}

TEST(Victory, RuleO10_ANonCombatantCountsForNoVictory) {
  const Entry medic = Rifles(1).With("traits = ['unarmed_helper']");
  const std::string rules = "trait.unarmed_helper = {perk = 'non_combatant', points = 0}";
  Layout layout{.blue = {medic.At(47, 35), Rifles(5).At(11, 11)}, .red = {Far()}, .rules = rules};
  Table losses(layout);
  Erase(losses.state.in_play, kBlue);
  EXPECT_THAT(Score(losses), ElementsAre(0, 0));
  layout.mission = kCentre;
  EXPECT_THAT(Score(Table(layout)), ElementsAre(0, 0));
  layout.red = {Rifles(2).At(49, 37)};
  EXPECT_THAT(Score(Table(layout)), ElementsAre(0, 1));
}

TEST(Victory, KeyPositionsRollsForItsObjectivesWhichMirrorEachOther) {
  for (const auto& [rules, least] : {std::pair{kSecond, 3}, {kThird, 5}}) {
    for (const int roll : {1, 2, 3}) {
      Table table({.blue = {Rifles(5).At(11, 3)},
                   .red = {Far()},
                   .rules = rules,
                   .mission = "victory = 'key_positions'"});
      table.state = NewState(table.game());
      const ObjectiveSet in_play = ObjectivesInPlay(table.Play({"begin"}, {roll}).view());
      EXPECT_EQ(Count(in_play), least + roll - 1);
      Point sum;
      for (const int index : Members(in_play)) sum = sum + table.game().map().objectives[index].at;
      EXPECT_EQ(sum, table.game().map().Bounds().Centre() * Count(in_play));
    }
  }
}

TEST(Victory, InThirdEditionAKeyPositionStaysTakenUntilTheEnemyHoldsIt) {
  const auto visited = [](const char* rules) {
    Table table({.blue = {Rifles(2).At(47, 29)},
                 .red = {Rifles(2).At(49, 47)},
                 .rules = rules,
                 .mission = "victory = 'key_positions'"});
    return table.Order(kBlue, {"run", "47,35"}).Order(kBlue, {"run", "47,29"});
  };
  EXPECT_THAT(Score(visited(kSecond)), ElementsAre(0, 0));
  Table table = visited(kThird);
  EXPECT_THAT(Score(table), ElementsAre(1, 0));
  EXPECT_EQ(*StateFromJson(table.game(), StateToJson(table.game(), table.state)), table.state);
  EXPECT_THAT(Score(table.Order(kRed, {"run", "49,37"})), ElementsAre(0, 1));
  EXPECT_EQ(table.Events(EventKind::kObjectiveTaken).size(), 1);
}

TEST(Victory, BothSidesScoreForTheFarZoneAndTheFarEdge) {
  const auto score = [](const std::string& mission) {
    Table table({.blue = {Rifles(5).At(11, 69), Rifles(5).At(31, 61)},
                 .red = {Rifles(5).At(81, 11), Rifles(5).At(81, 41)},
                 .rules = kSecond,
                 .mission = "extend = '" + mission + "'"});
    table.Order(kBlue, {"run", "exit"});
    Erase(table.state.in_play, kRed + 1);
    return Score(table);
  };
  EXPECT_THAT(score("double_envelopment"), ElementsAre(3 + 2 + 1, 2));
  EXPECT_THAT(score("breakthrough"), ElementsAre(3 + 1, 1));
}

TEST(Victory, SectorsScoreOneInANeutralQuarterAndThreeInTheEnemys) {
  const Table table({.blue = {Rifles(5).At(11, 11), Rifles(5).At(11, 61), Rifles(5).At(49, 37)},
                     .red = {Far(), Rifles(5).At(91, 11)},
                     .mission = "extend = 'sectors'"});
  EXPECT_THAT(Score(table), ElementsAre(4, 1));
}

Table TopSecret(const Entry& blue) {
  return Table({.blue = {blue, Truck().At(41, 25)},
                .red = {Rifles(10).At(47, 47)},
                .rules = kSecond,
                .mission = "extend = 'top_secret'"});
}

TEST(Victory, OnlyInfantryPicksUpTheMarkerAndCarryingItHomeEndsTheGame) {
  Table tank = TopSecret(Tank(8).At(47, 27).Facing("north"));
  EXPECT_EQ(MarkerCarrier(tank.Order(kBlue, {"advance", "47,35", "north"}).state), kNoUnit);
  Table table = TopSecret(Rifles(2).At(47, 23));
  EXPECT_EQ(MarkerCarrier(table.Order(kBlue, {"run", "47,33"}).state), kNoUnit);
  EXPECT_EQ(MarkerCarrier(table.Order(kBlue, {"run", "47,35"}).state), kBlue);
  EXPECT_FALSE(MarkerToken(table.state));
  table.Order(kBlue, {"run", "47,23"}).Order(kBlue, {"run", "47,11"}).Order(kBlue, {"run", "exit"});
  EXPECT_TRUE(table.state.is_over());
  EXPECT_EQ(table.state.outcome, 1);
}

TEST(Victory, OnlyTheMarkersBearerMayLeaveAndItMayRide) {
  Table table = TopSecret(Rifles(2).At(47, 29));
  table.now(kBlue + 1).facing = Facing::kSouth;
  table.Order(kBlue + 1, {"advance", "41,23", "south"});
  EXPECT_THAT(table.Moves(kBlue + 1, "run"), Not(Contains("exit")));
  table.Order(kBlue, {"run", "47,35"})
      .Order(kBlue, {"run", "45,29"})
      .Order(kBlue, {"run", "blue:B"});
  EXPECT_EQ(table.Order(kBlue + 1, {"run", "exit"}).state.outcome, 1);
}

TEST(Victory, TheMarkerFallsWhereItsCarrierDoesAndTheWinnerOfAnAssaultTakesIt) {
  Table table = TopSecret(Rifles(1).At(47, 29));
  table.Order(kBlue, {"run", "47,35"});
  table.Order(kRed, {"run", "blue:A"}, Times(10, 4) + Rolls{1});
  EXPECT_EQ(table.Events(EventKind::kMarkerDropped).at(0).values[1], Inches(35));
  EXPECT_EQ(MarkerCarrier(table.state), kRed);
}

// Each base is in the middle of its zone: red's is at (47, 65).
Table AtTheBase(const char* rules, int y) {
  return Closing(2, {.blue = {Rifles(2).At(47, y)},
                     .red = {Far()},
                     .rules = rules,
                     .mission = "extend = 'demolition'"});
}

TEST(Victory, InSecondEditionAUnitThatTouchesTheBaseAsATurnEndsDestroysIt) {
  EXPECT_FALSE(AtTheBase(kSecond, 61).Order(kBlue, {"down"}).state.is_over());
  EXPECT_EQ(AtTheBase(kSecond, 63).Order(kBlue, {"down"}).state.outcome, 1);
}

TEST(Victory, InThirdEditionItNeedsFourOrMore) {
  EXPECT_FALSE(AtTheBase(kThird, 63).Order(kBlue, {"down"}, {3}).state.is_over());
  EXPECT_EQ(AtTheBase(kThird, 63).Order(kBlue, {"down"}, {4}).state.outcome, 1);
}

TEST(Victory, EachSidePlacesItsBaseAndBothFallingTogetherIsADraw) {
  Table table = Closing(1, {.blue = {Rifles(2).At(21, 61)},
                            .red = {Rifles(2).At(71, 9)},
                            .rules = kSecond,
                            .mission = "extend = 'demolition'"});
  table.state = NewState(table.game());
  EXPECT_THAT(table.Play({"begin"}).Options(),
              AllOf(Contains("7,7"), Not(Contains("7,5")), Not(Contains("7,13"))));
  table.Play({"71,7", "21,63", "down", "down"});
  EXPECT_TRUE(table.state.is_over());
  EXPECT_THAT(Score(table), ElementsAre(1, 1));
}

Table Manhunt(int turn) {
  const Entry officer{"rank = 'captain', figures = [{role = 'officer', weapon = 'pistol'}]"};
  Table table({.blue = {Rifles(1).At(47, 27)},
               .red = {Far(), officer.At(47, 35)},
               .rules = kSecond,
               .mission = "extend = 'manhunt'"});
  table.state.turn = static_cast<uint16_t>(turn);
  return table;
}

TEST(Victory, AManhuntIsWonByAssaultDrawnByShootingAndOtherwiseLost) {
  EXPECT_TRUE(Manhunt(1).now(kRed + 1).Is(Status::kHunted));
  EXPECT_EQ(OutcomeNow(Manhunt(7).view()), -1);
  Table taken = Manhunt(2);
  taken.Order(kBlue, {"run", "red:B"}, {4, 1});
  EXPECT_EQ(taken.Events(EventKind::kCapture).size(), 1);
  if (!taken.state.is_over()) taken.Play({taken.Options()[0]});
  EXPECT_EQ(taken.state.outcome, 1);
  Table shot = Manhunt(2);
  EXPECT_TRUE(shot.Order(kBlue, {"fire"}, {6, 4}).state.is_over());
  EXPECT_EQ(shot.state.outcome, 0);
}

}  // namespace
}  // namespace ortona
