// Rules 12.5 to 12.8 and 12.13: reserves, outflanking, hidden units, the preparatory bombardment
// and forward deployment.

#include "env/rules/kernel/secrets.h"
#include "env/rules/missions/mission.h"
#include "tests/support/table.h"

namespace ortona {
namespace {

constexpr const char* kWood = "terrain = [{type = 'woods', rect = [8, 58, 6, 6]}]";

std::string Deployment(const std::string& terms) {
  return "victory = 'attrition'\ndeployment = {" + terms + "}";
}

std::string Perk(const std::string& name) {
  return "trait.gifted = {perk = '" + name + "', points = 0}\n";
}
Entry Gifted(const Entry& entry) { return entry.With("traits = ['gifted']"); }

// Before anything has happened.
Table Fresh(Layout layout) {
  layout.spares = false;
  Table table(layout);
  table.state = NewState(table.game());
  return table;
}

std::vector<Entry> Platoon(int squads) { return std::vector<Entry>(squads, Rifles(5)); }
std::vector<Entry> Sentry() { return {Rifles(5).At(11, 61)}; }

TEST(SetUp, RuleF1_UpToHalfMayBeInReserveRoundedDown) {
  Table table = Fresh(
      {.blue = Platoon(3), .red = Sentry(), .mission = Deployment("both.reserves = [0, 50]")});
  EXPECT_THAT(table.Play({"begin"}).Options(), ElementsAre("deploy", "reserve", "outflank"));
  EXPECT_EQ(table.Play({"reserve"}).Choice(), "deploy_unit");
  EXPECT_THAT(table.Options(), ElementsAre("blue:B", "blue:C"));
  EXPECT_TRUE(table.now(kBlue).Is(Status::kInReserve));
}

TEST(SetUp, RuleF1_AFirstWaveMustComeOnAndNeedsNoTest) {
  Table table = Fresh({.blue = Platoon(2),
                       .red = Sentry(),
                       .mission = "victory = 'attrition'\ndeployment = 'meeting_engagement'"});
  EXPECT_THAT(table.Play({"begin"}).Options(), ElementsAre("first_wave", "reserve", "outflank"));
  EXPECT_EQ(table.Play({"reserve"}).state.turn, 1);
  EXPECT_THAT(table.Play({"blue:B"}).Options(), ElementsAre("advance", "run"));
  EXPECT_EQ(table.Play({"run", "41,11"}).now(kBlue + 1).statuses, 0);
}

TEST(SetUp, InTheFogOfWarAtLeastHalfWaitAndComeByAnyEdgeOutsideTheEnemysZone) {
  Table table = Fresh({.blue = Platoon(3),
                       .red = Sentry(),
                       .mission = "victory = 'attrition'\ndeployment = 'fog_of_war'"});
  EXPECT_THAT(table.Play({"begin"}).Options(), ElementsAre("deploy", "reserve"));
  table.Play({"deploy", "41,5"});
  EXPECT_TRUE(table.now(kBlue + 1).Is(Status::kInReserve));
  EXPECT_TRUE(table.now(kBlue + 2).Is(Status::kInReserve));
  EXPECT_THAT(table.Moves(kBlue + 1, "advance"),
              AllOf(IsSupersetOf({"71,5", "5,41", "91,55"}), Not(Contains("51,67"))));
}

TEST(SetUp, TwoDefendersStartOnTheObjectiveThatIsToBeRelieved) {
  Table table = Fresh({.blue = {Rifles(5).At(11, 3)},
                       .red = Platoon(4),
                       .mission = "extend = 'hold_until_relieved'"});
  table.Play({"begin", "first_wave", "reserve"});
  EXPECT_THAT(table.Options(), ElementsAre("red:C", "red:D"));
  table.Play({"red:C", "47,35", "51,37"});
  EXPECT_EQ(HeldObjectives(table.view())[1], 1);
}

TEST(SetUp, InTopSecretAllAreInReserveAndComeFromTurnOne) {
  Table table = Fresh({.blue = Platoon(1), .red = Sentry(), .mission = "extend = 'top_secret'"});
  EXPECT_THAT(table.Play({"begin"}).Options(), ElementsAre("reserve", "outflank"));
  EXPECT_EQ(table.Play({"reserve"}).Play({"run", "41,11"}, {4, 4}).Where(kBlue), "41,11");
  EXPECT_EQ(table.state.turn, 1);
}

TEST(SetUp, WhenSurroundedReservesShunTheEdgeThatTheEnemyLastUsed) {
  Table table({.blue = {Rifles(5).With("arrives = 'first_wave'")},
               .red = {Rifles(5).At(47, 35), Rifles(5).With("arrives = 'reserve'")},
               .mission = "extend = 'surrounded'"});
  table.state.turn = 2;
  EXPECT_THAT(table.Moves(kRed + 1, "advance"), Contains("3,41"));
  table.Order(kBlue, {"advance", "3,21"});
  EXPECT_THAT(table.Moves(kRed + 1, "advance"),
              AllOf(Not(Contains("3,41")), IsSupersetOf({"93,41", "41,3", "41,69"})));
}

TEST(SetUp, QuartersLeaveOutTheCentreAndAreEnteredByTheirOwnEdges) {
  Table table = Fresh({.blue = {Rifles(5), Rifles(5).With("arrives = 'first_wave'")},
                       .red = {Rifles(5).At(81, 61)},
                       .mission = "victory = 'attrition'\nzones = 'quarters'"});
  const Script spots = table.Play({"begin"}).Options();
  EXPECT_THAT(spots, IsSupersetOf({"47,1", "1,35", "47,23", "37,31"}));
  for (const char* outside : {"49,1", "1,37", "47,25", "39,29"})
    EXPECT_THAT(spots, Not(Contains(outside)));
  EXPECT_THAT(table.Moves(kBlue + 1, "advance"),
              AllOf(IsSupersetOf({"3,31", "41,3"}), Not(Contains("71,3"))));
}

Table Outflanking(const std::string& flank, const std::string& rules = "") {
  const Entry outflanker = Rifles(5).With("arrives = 'outflanking'");
  Table table =
      Fresh({.blue = {rules.empty() ? outflanker : Gifted(outflanker), Rifles(5).At(41, 3)},
             .red = {Rifles(5).At(41, 69)},
             .rules = rules});
  return table.Play({"begin", flank});
}

TEST(SetUp, RuleF1_OutflankersComeFromTurnThreeAndTwelveFartherEachTurn) {
  Table table = Outflanking("left");
  table.state.turn = 2;
  EXPECT_THAT(table.Activate(kBlue).Options(), ElementsAre("down"));
  table.state.turn = 3;
  const Script moves = table.Moves(kBlue, "advance");
  EXPECT_THAT(moves, IsSupersetOf({"5,23", "1,27"}));
  for (const char* beyond : {"5,29", "1,31", "95,11", "21,1"})
    EXPECT_THAT(moves, Not(Contains(beyond)));
  table.state.turn = 4;
  EXPECT_THAT(table.Moves(kBlue, "advance"), AllOf(Contains("5,35"), Not(Contains("5,41"))));
  table.Order(kBlue, {"advance", "5,35"}, {4, 4});
  EXPECT_EQ(table.Events(EventKind::kOutflank).at(0).values[0], Index(Facing::kWest));
  EXPECT_EQ(table.now(kBlue).statuses, 0);
}

TEST(SetUp, RuleF1_TheFlankIsChosenBeforehandAndInSecret) {
  Table left = Outflanking("left");
  Table right = Outflanking("right");
  EXPECT_NE(AsSeenBy(left.state, 0), AsSeenBy(right.state, 0));
  EXPECT_EQ(AsSeenBy(left.state, 1), AsSeenBy(right.state, 1));
  right.state.turn = 3;
  EXPECT_THAT(right.Moves(kBlue, "run"), AllOf(Contains("95,11"), Not(Contains("1,11"))));
  right.state = AsSeenBy(right.state, 1);
  EXPECT_THAT(right.Moves(kBlue, "run"), IsSupersetOf({"95,11", "1,11"}));
}

TEST(SetUp, RuleR3_OutflankersTestAtMinusOneUnlessTheyArePrompt) {
  Table slow = Outflanking("left");
  slow.state.turn = 3;
  EXPECT_FALSE(slow.Order(kBlue, {"run"}, {4, 5}).view().IsOnTable(kBlue));
  for (const char* perk : {"prompt_outflanking", "prompt_reserves"}) {
    Table prompt = Outflanking("left", Perk(perk));
    prompt.state.turn = 3;
    EXPECT_TRUE(prompt.Order(kBlue, {"run", "5,11"}, {4, 5}).view().IsOnTable(kBlue));
  }
}

TEST(SetUp, RuleR3_OnlyPromptReservesSpareAnOrdinaryReserveItsMinusOne) {
  const auto comes_on_a_nine = [](const std::string& perk) {
    Table table({.blue = {Gifted(Rifles(5)).With("arrives = 'reserve'")},
                 .red = Sentry(),
                 .rules = Perk(perk)});
    table.state.turn = 2;
    return table.Order(kBlue, {"run"}, {4, 5}).Choice() == "destination";
  };
  EXPECT_TRUE(comes_on_a_nine("prompt_reserves"));
  EXPECT_FALSE(comes_on_a_nine("prompt_outflanking"));
}

TEST(SetUp, AMissionWithoutOutflankingMakesAListsOutflankersReserves) {
  Table table = Fresh({.blue = {Rifles(5).With("arrives = 'outflanking'"), Rifles(5).At(41, 3)},
                       .red = Sentry(),
                       .mission = Deployment("both.outflank = false")});
  table.Play({"begin"}).state.turn = 2;
  EXPECT_EQ(table.Order(kBlue, {"run", "21,5"}, {4, 4}).Where(kBlue), "21,5");
}

Table BeforeTurnOne(const std::vector<Entry>& red, const std::string& rules = "") {
  return Fresh({.blue = {rules.empty() ? Rifles(5).At(11, 3) : Gifted(Rifles(5).At(11, 3))},
                .red = red,
                .rules = rules,
                .mission = Deployment("attacker.bombards = true")});
}

TEST(SetUp, RuleF2_ABombardmentGivesNothingAPinTwoPinsOrAHitAtPenThree) {
  Table table = BeforeTurnOne({Rifles(5).At(11, 61), Rifles(5).At(21, 61), Rifles(5).At(31, 61),
                               Rifles(5).At(41, 61).Of("veteran")});
  table.Play({"begin"}, {2, 1, 3, 4, 6, 2});
  const auto pins = [&](int unit) { return int{table.now(kRed + unit).pins}; };
  EXPECT_THAT((std::array{pins(0), pins(1), pins(2), pins(3)}), ElementsAre(0, 1, 2, 2));
  EXPECT_EQ(table.Figures(kRed + 3), 4);
  EXPECT_EQ(table.now(kBlue).pins, 0);
}

TEST(SetUp, RuleF2_ItFailsOnAOneAndItsHitStrikesTopArmour) {
  EXPECT_EQ(BeforeTurnOne(Sentry()).Play({"begin"}, {1}).now(kRed).pins, 0);
  const std::vector<Entry> tank = {Tank(8).At(11, 61), Rifles(5).With("arrives = 'reserve'")};
  EXPECT_FALSE(BeforeTurnOne(tank).Play({"begin"}, {2, 6, 3}).IsLost(kRed));
  EXPECT_TRUE(BeforeTurnOne(tank).Play({"begin"}, {2, 6, 5, 4}).IsLost(kRed));
}

TEST(SetUp, RuleH5_AHeavyBombardmentTakesTheBetterOfTwoDice) {
  Table table = BeforeTurnOne(Sentry(), Perk("heavy_bombardment"));
  EXPECT_EQ(table.Play({"begin"}, {2, 1, 5}).now(kRed).pins, 2);
}

TEST(SetUp, RuleR6_InPreparedPositionsBothSidesBombard) {
  Table table =
      Fresh({.blue = {Rifles(5).At(11, 3)},
             .red = Sentry(),
             .rules = "extend = 'third_edition'",
             .mission = "victory = 'seek_and_destroy'\ndeployment = 'prepared_positions'"});
  table.Play({"begin"}, {2, 2, 2, 5});
  EXPECT_EQ(table.now(kBlue).pins, 1);
  EXPECT_EQ(table.now(kRed).pins, 2);
}

// Red's first unit is in a wood at (11, 61), and its second in the open.
Table Hiding(const Entry& seeker, const std::string& rules = "", bool is_red_gifted = false) {
  const Entry squad = Rifles(5).At(11, 61);
  Table table = Fresh({.blue = {seeker, Rifles(5).At(81, 3)},
                       .red = {is_red_gifted ? Gifted(squad) : squad, Rifles(5).At(81, 69)},
                       .map = kWood,
                       .rules = rules,
                       .mission = Deployment("defender.hidden = true")});
  return table.Play({"begin"});
}
bool IsHidden(Table& table, int unit = kRed) { return table.now(unit).Is(Status::kHidden); }

TEST(SetUp, RuleF3_AUnitInCoverIsHiddenUntilAnEnemyComesWithinTwelve) {
  Table table = Hiding(Rifles(5).At(11, 41));
  EXPECT_TRUE(IsHidden(table));
  EXPECT_FALSE(IsHidden(table, kRed + 1));
  EXPECT_TRUE(IsHidden(table.Order(kBlue, {"run", "11,47"})));
  EXPECT_FALSE(IsHidden(table.Order(kBlue, {"run", "11,49"})));
  EXPECT_EQ(table.Events(EventKind::kFound).at(0).target, kBlue);
}

TEST(SetUp, RuleF3_AVehicleFindsItOnlyWithinSixUnlessItScouts) {
  const Entry tank = Tank(8).At(11, 41).Facing("north");
  Table table = Hiding(tank);
  EXPECT_TRUE(IsHidden(table.Order(kBlue, {"advance", "11,49", "north"})));
  EXPECT_FALSE(IsHidden(table.Order(kBlue, {"advance", "11,55", "north"})));
  Table scouting = Hiding(Gifted(tank), Perk("scouts"));
  EXPECT_FALSE(IsHidden(scouting.Order(kBlue, {"advance", "11,49", "north"})));
}

TEST(SetUp, RuleF3_ItShowsItselfByMovingShootingOrBeingHit) {
  const Table start = Hiding(Rifles(1).At(11, 43), "extend = 'second_edition'");
  Table table = start;
  EXPECT_FALSE(IsHidden(table.Order(kRed, {"advance", "11,63"})));
  table = start;
  table.now(kBlue).order = Order::kFire;
  Erase(table.state.waiting, kBlue);
  EXPECT_FALSE(IsHidden(table.Order(kRed, {"fire"}, Times(5, 1))));
  table = start;
  EXPECT_TRUE(IsHidden(table.Order(kBlue, {"fire", "no"}, {5})));
  table = start;
  EXPECT_FALSE(IsHidden(table.Order(kBlue, {"fire", "no"}, {6, 6, 1})));
}

TEST(SetUp, RuleR5_ThirdEditionFindsThemWithinTwelveToo) {
  Table table = Hiding(Rifles(5).At(11, 41), "extend = 'third_edition'");
  EXPECT_TRUE(IsHidden(table.Order(kBlue, {"run", "11,47"})));
  EXPECT_FALSE(IsHidden(table.Order(kBlue, {"run", "11,49"})));
}

TEST(SetUp, RuleH9_SomeHiddenUnitsMayStartInAmbush) {
  Table table = Hiding(Rifles(5).At(11, 3), Perk("hidden_ambush"), true);
  EXPECT_EQ(table.Choice(), "start_in_ambush");
  EXPECT_EQ(table.Play({"yes"}).now(kRed).order, Order::kAmbush);
  EXPECT_EQ(table.state.DiceInBag(1), 1);
}

Script ForwardSpots(const std::string& edition, const std::string& terms = "") {
  return Fresh({.blue = {Gifted(Rifles(2))},
                .red = {Rifles(5).At(11, 41)},
                .rules = "extend = '" + edition + "'\n" + Perk("deploys_forward"),
                .mission = Deployment(terms)})
      .Play({"begin"})
      .Options();
}

TEST(SetUp, RuleF4_SomeStartAnywhereInTheirOwnHalfOverTwelveFromTheEnemy) {
  EXPECT_THAT(
      ForwardSpots("second_edition"),
      AllOf(IsSupersetOf({"61,35", "11,27"}), Not(Contains("61,37")), Not(Contains("11,29"))));
  EXPECT_THAT(ForwardSpots("second_edition", "both.forward = false"), Not(Contains("61,13")));
}

TEST(SetUp, RuleR4_InfiltratorsStartAnywhereOutsideTheEnemysZoneOverTwelveFromHim) {
  EXPECT_THAT(ForwardSpots("third_edition"),
              AllOf(Contains("61,59"), Not(Contains("61,61")), Not(Contains("11,53"))));
}

TEST(SetUp, RuleR4_UnitsThatNeverArriveCountAsLost) {
  Table table = Outflanking("left", "extend = 'third_edition'\n" + Perk("scouts"));
  table.state.turn = 6;
  EXPECT_THAT(VictoryPoints(table.view()), ElementsAre(0, 1));
}

}  // namespace
}  // namespace ortona
