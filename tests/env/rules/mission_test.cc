// Section 12: deployment, the length of a game, victory and points.

#include "env/rules/missions/mission.h"

#include "tests/support/table.h"

namespace ortona {
namespace {

Table LastOrderOfTurn(int turn, Layout layout) {
  layout.spares = false;
  Table table(layout);
  table.state.turn = static_cast<uint16_t>(turn);
  table.state.waiting = 0;
  return table;
}
Layout FarApart() { return {.blue = {Rifles(5).At(11, 11)}, .red = {Rifles(5).At(11, 61)}}; }
Script Stroll() { return {"run", "11,13"}; }

TEST(Rule12_1, SixTurnsAndASeventhOnFourOrMore) {
  EXPECT_EQ(LastOrderOfTurn(5, FarApart()).Order(kBlue, Stroll()).state.turn, 6);
  EXPECT_TRUE(LastOrderOfTurn(6, FarApart()).Order(kBlue, Stroll(), {3}).state.is_over());
  EXPECT_EQ(LastOrderOfTurn(6, FarApart()).Order(kBlue, Stroll(), {4}).state.turn, 7);
  EXPECT_TRUE(LastOrderOfTurn(7, FarApart()).Order(kBlue, Stroll()).state.is_over());
}

TEST(Rule12_1, SidesDeployInTheirZonesByDrawingDice) {
  Table table({.blue = {Rifles(5), Team("mmg")}, .red = {Rifles(5)}, .spares = false});
  table.state = NewState(table.game());
  EXPECT_THAT(table.Play({"begin"}).Options(), ElementsAre("blue:A", "blue:B"));
  EXPECT_THAT(table.Play({"blue:B"}).Options(), AllOf(Contains("95,11"), Not(Contains("95,13"))));
  table.Play({"95,11", "west", "1,1"});
  EXPECT_THAT(table.Options(), AllOf(Contains("1,61"), Not(Contains("1,59"))));
  EXPECT_EQ(table.Play({"1,61"}).state.turn, 1);
  EXPECT_EQ(table.now(kBlue + 1).facing, Facing::kWest);
}

TEST(Rule12_1, AFirstWaveMustWalkOnInTurnOne) {
  Table table({.blue = {Rifles(5).With("arrives = 'first_wave'")}, .red = {Rifles(5).At(11, 61)}});
  EXPECT_THAT(table.Activate(kBlue).Options(), ElementsAre("advance", "run"));
  EXPECT_THAT(table.Moves(kBlue, "advance"), AllOf(Contains("41,5"), Not(Contains("41,7"))));
  EXPECT_EQ(table.Play({"run", "41,11"}).Where(kBlue), "41,11");
  EXPECT_TRUE(table.view().IsOnTable(kBlue));
}

TEST(Rule12_1, ReservesEnterFromTurnTwoOnATestAtMinusOne) {
  Table table({.blue = {Rifles(5).With("arrives = 'reserve'")}, .red = {Rifles(5).At(11, 61)}});
  EXPECT_THAT(table.Activate(kBlue).Options(), ElementsAre("down"));
  table.state.turn = 2;
  EXPECT_FALSE(table.Order(kBlue, {"run"}, {4, 5}).view().IsOnTable(kBlue));
  EXPECT_TRUE(table.Order(kBlue, {"run", "41,11"}, {4, 4}).view().IsOnTable(kBlue));
}

TEST(Rule12_2, AttritionIsWonByALeadOfTwo) {
  for (const int kills : {1, 2}) {
    Table table = LastOrderOfTurn(
        7, {.blue = {Rifles(1).At(11, 11)},
            .red = {Rifles(1).At(11, 21), Rifles(1).At(11, 61), Rifles(1).At(21, 61)}});
    if (kills == 2) {
      Erase(table.state.in_play, kRed + 1);
      Erase(table.state.on_table, kRed + 1);
    }
    table.Order(kBlue, {"fire"}, {6, 4});
    EXPECT_THAT(VictoryPoints(table.view()), ElementsAre(kills, 0));
    EXPECT_EQ(table.state.Return(0), kills - 1);
  }
}

std::array<int, 2> PointsWith(const Entry& blue, const Entry& red) {
  return VictoryPoints(Table({.blue = {blue},
                              .red = {red},
                              .map = "objectives = [{at = [11, 14]}]",
                              .rules = "footprints = false",
                              .mission = "victory = 'objectives'"})
                           .view());
}

TEST(Rule12_2, InfantryOrAGunHoldsAnObjectiveWithinThreeUnlessAnyEnemyIsThere) {
  const Entry far = Rifles(1).At(11, 19);
  EXPECT_THAT(PointsWith(Rifles(1).At(11, 11), far), ElementsAre(1, 0));
  EXPECT_THAT(PointsWith(From("light_at_gun").At(11, 11), far), ElementsAre(1, 0));
  EXPECT_THAT(PointsWith(Rifles(1).At(13, 11), far), ElementsAre(0, 0));
  EXPECT_THAT(PointsWith(Tank(9).At(11, 11), far), ElementsAre(0, 0));
  EXPECT_THAT(PointsWith(Rifles(1).At(11, 11), From("truck").At(11, 17)), ElementsAre(0, 0));
}

TEST(Rule12_2, MostObjectivesWins) {
  Layout layout = FarApart();
  layout.map = "objectives = [{at = [11, 14]}, {at = [51, 31]}]";
  layout.mission = "victory = 'objectives'";
  EXPECT_EQ(LastOrderOfTurn(7, layout).Order(kBlue, Stroll()).state.Return(0), 1);
  EXPECT_EQ(LastOrderOfTurn(7, layout).Order(kBlue, {"run", "11,5"}).state.Return(0), 0);
}

TEST(Rule12_2, InPointDefenceTheAttackerWinsWithTwoOfThreeAndDrawsWithOne) {
  // The defender holds one of them throughout.
  const auto outcome = [](int first_y, int second_y) {
    return LastOrderOfTurn(
               7, {.blue = {Rifles(5).At(11, 11), Rifles(5).At(31, first_y),
                            Rifles(5).At(51, second_y)},
                   .red = {Rifles(5).At(71, 51)},
                   .map = "objectives = [{at = [31, 51]}, {at = [51, 51]}, {at = [71, 51]}]",
                   .mission = "victory = 'point_defence'\nattacker = 'blue'"})
        .Order(kBlue, Stroll())
        .state.Return(0);
  };
  EXPECT_EQ(outcome(49, 49), 1);
  EXPECT_EQ(outcome(49, 11), 0);
  EXPECT_EQ(outcome(11, 11), -1);
}

TEST(Rule12_2, InPointDefenceTheDefenderNeedHoldNothing) {
  Layout layout = FarApart();
  layout.map = "objectives = [{at = [31, 31]}, {at = [51, 31]}, {at = [71, 31]}]";
  layout.mission = "victory = 'point_defence'\nattacker = 'red'";
  EXPECT_EQ(LastOrderOfTurn(7, layout).Order(kBlue, Stroll()).state.Return(0), 1);
}

// Red's zone is the 12 inches north of 60.
Layout Envelopment(std::vector<Entry> blue, std::vector<Entry> red = {Rifles(1).At(91, 5)}) {
  return {.blue = std::move(blue),
          .red = std::move(red),
          .mission = "victory = 'envelopment'\nattacker = 'blue'"};
}

TEST(Rule12_2, InEnvelopmentAKillScoresOneForTheAttackerAndTwoForTheDefender) {
  const Table table(Envelopment({Rifles(1).At(11, 11)}, {Rifles(1).At(11, 21)}));
  EXPECT_THAT(VictoryPoints(Table(table).Order(kBlue, {"fire"}, {6, 4}).view()), ElementsAre(1, 0));
  EXPECT_THAT(VictoryPoints(Table(table).Order(kRed, {"fire", "no"}, {6, 4}).view()),
              ElementsAre(0, 2));
}

TEST(Rule12_2, OnlyTheAttackerScoresTwoForAUnitInTheEnemysZone) {
  EXPECT_THAT(
      VictoryPoints(Table(Envelopment({Rifles(1).At(11, 61), Rifles(1).At(21, 59)})).view()),
      ElementsAre(2, 0));
}

TEST(Rule12_2, OnlyTheAttackerLeavesByTheFarEdgeAndScoresThree) {
  Table table(Envelopment({Rifles(1).At(11, 61), Rifles(1).At(21, 59), Rifles(1).At(1, 1)}));
  EXPECT_THAT(table.Moves(kBlue, "advance"), Not(Contains("exit")));
  for (const int unit : {kBlue + 1, kBlue + 2, kRed})
    EXPECT_THAT(table.Moves(unit, "run"), Not(Contains("exit")));
  EXPECT_THAT(VictoryPoints(table.Order(kBlue, {"run", "exit"}).view()), ElementsAre(3, 0));
  EXPECT_FALSE(table.view().IsOnTable(kBlue));
}

TEST(Victories, ARulesetMayDefineItsOwn) {
  Table table({.blue = {Rifles(1).At(11, 11), Rifles(1).At(11, 61)},
               .red = {Rifles(1).At(11, 21), Rifles(1).At(51, 5), Rifles(1).At(91, 41)},
               .map = "objectives = [{at = [11, 14]}]",
               .rules = "victory.raid = {aim = 'Raid.', both = {zone = 1, exit = 7}, lead = 5,"
                        " defender = {objective = 2, kill = 'mission.attrition_lead', zone = 3}}",
               .mission = "victory = 'raid'\nattacker = 'red'"});
  EXPECT_THAT(VictoryPoints(table.view()), ElementsAre(2 + 3, 1));
  EXPECT_EQ(OutcomeNow(table.view()), 0);
  EXPECT_THAT(VictoryPoints(table.Order(kBlue, {"fire"}, {6, 4}).view()),
              ElementsAre(2 + 3 + 2, 1));
  EXPECT_EQ(OutcomeNow(table.view()), 1);
  table.Order(kBlue + 1, {"run", "exit"}).Order(kRed + 1, {"run", "exit"});
  EXPECT_THAT(VictoryPoints(table.view()), ElementsAre(2 + 7 + 2, 7));
}

TEST(Victories, ABuiltInOneMayBeChangedDirectlyOrByItsKeys) {
  Layout layout = Envelopment({Rifles(1).At(11, 61)});
  layout.rules = "mission.envelopment.zone = 5";
  EXPECT_THAT(VictoryPoints(Table(layout).view()), ElementsAre(5, 0));
  layout.rules = "victory.envelopment.defender.zone = 4";
  EXPECT_THAT(VictoryPoints(Table(layout).view()), ElementsAre(2, 4));
}

TEST(Rule12_2, PassengersScoreWithTheirTransport) {
  Table table(Envelopment({From("truck").At(11, 61), Rifles(5).With("aboard = 'A'")}));
  EXPECT_THAT(VictoryPoints(table.view()), ElementsAre(2 + 2, 0));
  EXPECT_THAT(VictoryPoints(table.Order(kBlue, {"run", "exit"}).view()), ElementsAre(3 + 3, 0));
}

TEST(Rule12_2, EnvelopmentIsWonByALeadOfTwo) {
  const auto outcome = [](int unit, const Script& script, const Rolls& rolls) {
    return LastOrderOfTurn(7, Envelopment({Rifles(1).At(11, 51), Rifles(1).At(91, 11)},
                                          {Rifles(1).At(21, 51), Rifles(1).At(51, 11)}))
        .Order(unit, script, rolls)
        .state.Return(0);
  };
  EXPECT_EQ(outcome(kBlue, {"fire"}, {6, 4}), 0);
  EXPECT_EQ(outcome(kBlue, {"run", "11,61"}, {}), 1);
  EXPECT_EQ(outcome(kRed, {"fire"}, {6, 4}), -1);
}

TEST(Rule12_2, AnAttackerWhoseLastUnitLeavesIsNotWipedOut) {
  Table table = LastOrderOfTurn(2, Envelopment({Rifles(1).At(11, 61)}));
  EXPECT_EQ(table.Order(kBlue, {"run", "exit"}).state.Return(0), 1);
}

TEST(Rule12_2, ASideWithNoUnitsLeftLosesAtOnce) {
  Table table = LastOrderOfTurn(2, {.blue = {Rifles(1).At(11, 11)}, .red = {Rifles(1).At(11, 21)}});
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {6, 4}).state.Return(0), 1);
}

int Points(const Entry& unit) {
  return GameOf({.blue = {unit}, .red = {Rifles(1)}})->unit(kBlue).points;
}

TEST(Rule12_3, PointsFollowFromMenWeaponsAndQuality) {
  EXPECT_EQ(Points(From("us_rifle_squad")), 100 + 3 + 5);
  EXPECT_EQ(Points(From("grenadier_squad").Of("veteran")), 117 + 3 + 20 + 5);
  EXPECT_EQ(Points(Rifles(10).Of("inexperienced").With("anti_tank_grenades = true")), 70 + 20);
  EXPECT_EQ(Points(From("captain").Of("veteran")), 125 + 13);
  EXPECT_EQ(Points(From("mmg_team").Of("inexperienced")), 35);
  EXPECT_EQ(Points(From("medium_at_gun").Of("veteran")), 90);
  EXPECT_EQ(Points(From("tiger_ii").Of("inexperienced")), 444);
  EXPECT_EQ(Points(From("sherman").With("points = 7")), 7);
}

TEST(Rule12_1, FromTheLastTurnOnTheScoreCountsThoseWhoHaveNotCome) {
  Table table({.blue = {Rifles(1).At(11, 11), Rifles(1).With("arrives = 'reserve'")},
               .red = {Rifles(1).At(91, 71)},
               .spares = false});
  table.state.turn = 5;
  EXPECT_THAT(VictoryPoints(table.view()), ElementsAre(0, 0));
  table.state.turn = 6;
  EXPECT_THAT(VictoryPoints(table.view()), ElementsAre(0, 1));
}

}  // namespace
}  // namespace ortona
