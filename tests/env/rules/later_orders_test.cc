// Orders, pins and morale in second and third edition (rules 2.4, 2.5, 3 and 13).

#include <fstream>
#include <sstream>

#include "absl/strings/str_replace.h"
#include "env/analysis/reasons.h"
#include "env/base/random.h"
#include "env/io/document/formats.h"
#include "env/io/records/state_json.h"
#include "env/io/scenario/position.h"
#include "env/play/step.h"
#include "tests/support/editions.h"
#include "tests/support/games.h"
#include "tests/support/invariants.h"

namespace ortona {
namespace {

Entry Officer(const std::string& rank) {
  return {"figures = [{role = 'officer', weapon = 'pistol'}], rank = '" + rank + "'"};
}

// The turn ends as soon as blue's one unit has acted.
Table LastToAct(const std::string& rules, const Entry& unit = Squad(5), int inches = 60) {
  return Table({.blue = {unit.At(11, 11)},
                .red = {Squad(5).At(11, 11 + inches)},
                .rules = rules,
                .spares = false});
}

Table Alone(const std::string& rules, const Entry& unit, int pins) {
  return Pinned(FaceOff(rules, unit, Squad(5), 60), kBlue, pins);
}

Table Led(const std::string& rules, std::vector<Entry> blue) {
  return Table({.blue = std::move(blue), .red = {Squad(5).At(91, 69)}, .rules = rules});
}

// What a unit needs to obey, with one pin.
int ValueOf(Table table, int unit) {
  table.now(unit).pins = 1;
  table.Ready(unit).Activate(unit).Play({"rally"}, {6, 5});
  return TestsNeeded(table).at(0);
}

// What `leader` adds for inexperienced troops so many inches away.
int BonusFrom(const std::string& rules, const Entry& leader, int inches,
              const Entry& unit = Rifles(1)) {
  const Table table = Led(rules + "\ntests.base.inexperienced = 4",
                          {unit.Of("inexperienced").At(11, 11), leader.At(11 + inches, 11)});
  return ValueOf(table, kBlue) - 4;
}

// How many orders he may give to a friend beside him.
int OrdersOf(const std::string& rules, const Entry& leader, const Entry& other = Rifles(1)) {
  Table table = Led(rules, {leader.At(11, 11), other.At(15, 11)}).Order(kBlue, {"ambush"});
  return table.Choice() == "snap" ? table.state.choice().amount : 0;
}

TEST(LaterOrders, RuleA1_StayingDownShedsD3Pins) {
  Table table = Pinned(LastToAct(kSecondEdition), kBlue, 5).Order(kBlue, {"down"});
  ASSERT_EQ(table.Choice(), "keep_order");
  EXPECT_EQ(table.Play({"yes"}, {3}).now(kBlue).pins, 2);
}

TEST(LaterOrders, RuleA2_TheTestToRallyIgnoresPinsAndAPassShedsD6PlusOne) {
  Table table = Alone(kSecondEdition, Squad(5), 7).Order(kBlue, {"rally"}, {4, 5, 3});
  EXPECT_THAT(TestsNeeded(table), ElementsAre(9));
  EXPECT_EQ(table.now(kBlue).pins, 3);
  EXPECT_THAT(TestsNeeded(table.Order(kBlue, {"ambush"}, {4, 5})), ElementsAre(6));
}

TEST(LaterOrders, RuleA3_ADoubleOneShedsD6PlusOnePins) {
  const auto left = [](const char* rules, const Rolls& rolls) {
    return Alone(rules, Squad(5), 6).Order(kBlue, {"ambush"}, rolls).now(kBlue).pins;
  };
  EXPECT_EQ(left(kSecondEdition, {1, 1, 4}), 1);
  EXPECT_EQ(left(kSecondEdition, {1, 2}), 5);
  EXPECT_EQ(left(kFirstEdition, {1, 1}), 5);
}

TEST(LaterOrders, RuleA4_AWholeSquadOfItsLargestSizeRollsAFailedOrderTestAgain) {
  const auto order = [](Table table, const Rolls& rolls) {
    return table.Order(kBlue, {"ambush"}, rolls).now(kBlue).order;
  };
  Table whole = Alone(kSecondEdition, Squad(10), 1);
  EXPECT_EQ(order(whole, {5, 5, 4, 4}), Order::kAmbush);
  EXPECT_EQ(order(whole, {5, 5, 5, 4}), Order::kDown);
  EXPECT_EQ(order(Alone(kSecondEdition, Squad(9), 1), {5, 5}), Order::kDown);
  EXPECT_EQ(order(Alone(kSecondEdition, Squad(10).With("most_men = 12"), 1), {5, 5}), Order::kDown);
  whole.now(kBlue).figures = FirstN<FigureSet>(9);
  EXPECT_EQ(order(whole, {5, 5}), Order::kDown);
}

TEST(LaterOrders, RuleA5_AUnitStillInAmbushMayShootOnAFourAsTheTurnEnds) {
  const Table asked = LastToAct(kSecondEdition, Rifles(1), 10).Order(kBlue, {"ambush"});
  ASSERT_EQ(asked.Choice(), "late_fire");
  Table fires = Table(asked).Play({"yes"}, {4, 3, 4});
  EXPECT_EQ(fires.Figures(kRed), 4);
  EXPECT_EQ(fires.state.turn, 2);
  Table late = Table(asked).Play({"yes"}, {3});
  EXPECT_EQ(late.state.turn, 2);
  EXPECT_EQ(late.now(kBlue).order, Order::kNone);
  EXPECT_EQ(Table(asked).Play({"no"}).Choice(), "keep_order");
  EXPECT_EQ(LastToAct(kSecondEdition, Rifles(1)).Order(kBlue, {"ambush"}).Choice(), "keep_order");
}

TEST(LaterOrders, RuleA6_AVehicleThatPanicsGoesDownButTroopsStillRun) {
  const auto panicked = [](const char* rules, const Entry& unit) {
    Table table = Pinned(FaceOff(rules, unit, Squad(5), 20), kBlue, 1);
    table.now(kBlue).facing = Facing::kSouth;
    return table.Order(kBlue, {"rally"}, {6, 6, 3}).now(kBlue).order;
  };
  EXPECT_EQ(panicked(kFirstEdition, Tank(8)), Order::kRun);
  EXPECT_EQ(panicked(kSecondEdition, Tank(8)), Order::kDown);
  EXPECT_EQ(panicked(kSecondEdition, Squad(5)), Order::kRun);
}

// Red's six men lose three, or take their last pin.
void ExpectMoraleAsInFirstEdition(const char* rules) {
  for (const auto& [quality, value] :
       {std::pair{"inexperienced", 8}, {"regular", 9}, {"veteran", 10}})
    EXPECT_EQ(ValueOf(Alone(rules, Squad(5).Of(quality), 0), kBlue), value);
  EXPECT_EQ(ValueOf(Led(rules, {Squad(5).At(11, 11), Officer("major").At(15, 11)}), kBlue), 10);
  Table halved = FaceOff(rules, Rifles(3), Rifles(6));
  EXPECT_TRUE(halved.Order(kBlue, {"fire"}, Times(6, 5) + Rolls{5, 4}).IsLost(kRed));
  Table routed = Pinned(FaceOff(rules, Rifles(1), Rifles(6)), kRed, 8);
  EXPECT_TRUE(routed.Order(kBlue, {"fire"}, {5, 1}).IsLost(kRed));
}

TEST(LaterOrders, RuleA7_MoraleLossesAndRoutAreUnchanged) {
  ExpectMoraleAsInFirstEdition(kSecondEdition);
}

TEST(LaterOrders, RuleA8_RankSetsAnOfficersBonusRangeAndOrders) {
  int step = 0;
  for (const auto& [rank, range] : {std::pair{"second_lieutenant", 6},
                                    {"first_lieutenant", 6},
                                    {"captain", 12},
                                    {"major", 12}}) {
    ++step;
    EXPECT_EQ(BonusFrom(kSecondEdition, Officer(rank), range), step) << rank;
    EXPECT_EQ(BonusFrom(kSecondEdition, Officer(rank), range + 2), 0) << rank;
    EXPECT_EQ(OrdersOf(kSecondEdition, Officer(rank)), step) << rank;
    EXPECT_EQ(OrdersOf(kFirstEdition, Officer(rank)), 0) << rank;
  }
}

// B, C and D are in the range of A, and E is not.
Table Platoon(const char* rules = kSecondEdition) {
  return Led(rules, {Officer("first_lieutenant").At(11, 11), Squad(5).At(15, 11),
                     Squad(5).At(11, 15), Squad(5).At(7, 11), Squad(5).At(31, 11)});
}

TEST(LaterOrders, RuleA9_AnOfficerTakesDiceFromTheBagForFriendsInRange) {
  Table table = Platoon().Order(kBlue, {"ambush"});
  EXPECT_THAT(table.Options(), ElementsAre("no", "blue:B", "blue:C", "blue:D"));
  EXPECT_THAT(WhyNot(table.view(), UnitAction(0, kBlue + 4)), HasSubstr("range of 6\""));
  const int dice = table.state.DiceInBag(0);
  table.Play({"blue:B", "run"});
  EXPECT_EQ(table.state.DiceInBag(0), dice - 1);
  EXPECT_THAT(table.Options(), ElementsAre("no", "blue:C", "blue:D"));
  EXPECT_EQ(table.Play({"blue:C", "down"}).Choice(), "next_order");
  EXPECT_TRUE(table.view().AwaitsOrder(kBlue + 3));
}

TEST(LaterOrders, RuleA9_NotIfHeGoesDownFailsHisTestOrIsDead) {
  EXPECT_EQ(Platoon().Order(kBlue, {"down"}).Choice(), "unit");
  EXPECT_EQ(Pinned(Platoon(), kBlue, 2).Order(kBlue, {"ambush"}, {5, 5}).Choice(), "unit");
  const Entry staff{
      "rank = 'major', figures = [{role = 'officer', weapon = 'pistol'}, {weapon = 'rifle'}]"};
  Table table = Led(kSecondEdition, {staff.At(11, 11), Squad(5).At(15, 11)});
  table.now(kBlue).figures = 2;
  EXPECT_EQ(table.Order(kBlue, {"ambush"}).Choice(), "unit");
}

TEST(LaterOrders, RuleA10_OrdersArePlacedFirstAndThenTestedAndPlayedInAnySequence) {
  Table table = Pinned(Pinned(Platoon(), kBlue, 1), kBlue + 2, 3);
  table.Order(kBlue, {"run", "blue:B", "run", "blue:C", "ambush"}, {3, 3});
  EXPECT_THAT(table.Options(), ElementsAre("blue:A", "blue:B", "blue:C"));
  EXPECT_EQ(StateFromJson(table.game(), StateToJson(table.game(), table.state)).value(),
            table.state);
  EXPECT_EQ(table.Play({"blue:C"}, {5, 4}).now(kBlue + 2).order, Order::kDown);
  // The officer has had his test, and B follows as the only one left.
  EXPECT_EQ(table.Play({"blue:A", "11,21", "15,21"}).Choice(), "unit");
  EXPECT_EQ(table.Where(kBlue), "11,21");
  EXPECT_EQ(table.Where(kBlue + 1), "15,21");
  for (const int unit : {0, 1, 2}) EXPECT_EQ(table.now(kBlue + unit).statuses, 0);
}

TEST(LaterOrders, RuleA10_AnOfficerWhoWasOrderedPassesItOnlyToHisJuniors) {
  Table table =
      Led(kSecondEdition, {Officer("major").At(11, 11), Officer("captain").At(21, 11),
                           Officer("captain").At(25, 11), Officer("second_lieutenant").At(29, 11)});
  EXPECT_THAT(Table(table).Order(kBlue + 1, {"ambush"}).Options(),
              ElementsAre("no", "blue:A", "blue:C", "blue:D"));
  table.Order(kBlue, {"ambush", "blue:B", "ambush", "blue:B"});
  EXPECT_THAT(table.Options(), ElementsAre("no", "blue:D"));
}

TEST(LaterOrders, APositionMayHaveOrdersPlacedWhichComeBeforeAnyDie) {
  Table table = Platoon();
  const auto read = [&](const std::string& order, const std::string& more = "") {
    return ReadPosition(table.game(),
                        ParseJson(R"({"units": [{"name": "blue:B", "order": ")" + order +
                                  R"(", "statuses": ["order_placed"]}])" + more + "}"));
  };
  EXPECT_THROW(read("none"), InputError);
  EXPECT_THROW(read("run", R"(, "to_move": "red")"), InputError);
  table.state = read("run");
  EXPECT_EQ(table.Play({"begin", "15,21"}).Where(kBlue + 1), "15,21");
}

TEST(LaterOrders, RuleA11_ACommandVehicleSteadiesArmourWithinTwelveAndGivesNoOrders) {
  const Entry leader = Having("command_vehicle", Tank(8, "mmg"));
  EXPECT_EQ(BonusFrom(kSecondEdition, leader, 12, Tank(8)), 1);
  EXPECT_EQ(BonusFrom(kSecondEdition, leader, 14, Tank(8)), 0);
  EXPECT_EQ(BonusFrom(kSecondEdition, leader, 4), 0);
  EXPECT_EQ(BonusFrom(kSecondEdition, Rifles(1), 40, leader), 1);
  EXPECT_EQ(OrdersOf(kSecondEdition, leader, Tank(8)), 0);
}

TEST(LaterOrders, RuleJ1_TheOrdersAndPinsAreAsBefore) {
  Table table = Pinned(FaceOff(kThirdEdition, Rifles(1), Squad(5)), kBlue, 2);
  EXPECT_THAT(table.Activate(kBlue).Options(),
              ElementsAre("fire", "advance", "run", "ambush", "rally", "down"));
  EXPECT_EQ(table.Play({"fire"}, {3, 4, 5, 1}).now(kRed).pins, 1);
  EXPECT_THAT(TestsNeeded(table), ElementsAre(7));
}

TEST(LaterOrders, RuleJ2_APassedRallyShedsEveryPin) {
  EXPECT_EQ(Alone(kThirdEdition, Squad(5), 8).Order(kBlue, {"rally"}, {4, 5}).now(kBlue).pins, 0);
  EXPECT_EQ(Alone(kThirdEdition, Squad(5), 8).Order(kBlue, {"rally"}, {5, 5}).now(kBlue).pins, 8);
}

TEST(LaterOrders, RuleJ3_StayingDownShedsEveryPin) {
  Table table = Pinned(LastToAct(kThirdEdition), kBlue, 8).Order(kBlue, {"down"});
  EXPECT_EQ(Table(table).Play({"yes"}).now(kBlue).pins, 0);
  EXPECT_EQ(table.Play({"no"}).now(kBlue).pins, 8);
}

TEST(LaterOrders, RuleJ4_ASquadOrATeamWithoutItsLeaderIsAtMinusOne) {
  Table squad = Alone(kThirdEdition, Squad(5), 0);
  Erase(squad.now(kBlue).figures, 0);
  EXPECT_EQ(ValueOf(squad, kBlue), 8);
  Table team = Alone(kThirdEdition, Team("mmg", 3), 0);
  team.now(kBlue).Set(Status::kLeaderLost);
  EXPECT_EQ(ValueOf(team, kBlue), 8);
}

TEST(LaterOrders, RuleJ5_MoraleLossesAndFubarAreAsBefore) {
  ExpectMoraleAsInFirstEdition(kThirdEdition);
  Table table = Alone(kThirdEdition, Squad(5), 1).Order(kBlue, {"ambush"}, {6, 6, 1});
  EXPECT_EQ(table.Events(EventKind::kFubar).size(), 1);
}

TEST(LaterOrders, RuleJ6_TheThreeDoubtfulRulesStayAndEachHasAKey) {
  const std::string without = std::string(kThirdEdition) +
                              "\npins.shed_by_double_one = 0\ntests.full_strength = 0\n"
                              "ambush.late_fire = 7";
  EXPECT_EQ(
      Alone(kThirdEdition, Squad(10), 6).Order(kBlue, {"ambush"}, {5, 5, 1, 1, 2}).now(kBlue).pins,
      3);
  EXPECT_EQ(Alone(without, Squad(10), 6).Order(kBlue, {"ambush"}, {1, 1}).now(kBlue).pins, 5);
  EXPECT_EQ(Alone(without, Squad(10), 6).Order(kBlue, {"ambush"}, {5, 5}).now(kBlue).order,
            Order::kDown);
  EXPECT_EQ(LastToAct(kThirdEdition, Rifles(1), 10).Order(kBlue, {"ambush"}).Choice(), "late_fire");
  EXPECT_EQ(LastToAct(without, Rifles(1), 10).Order(kBlue, {"ambush"}).Choice(), "keep_order");
}

TEST(LaterOrders, RuleJ7_ThereAreOnlyTwoKindsOfOfficer) {
  for (const auto& [one, other] :
       {std::pair{"second_lieutenant", "first_lieutenant"}, {"captain", "major"}}) {
    EXPECT_EQ(OrdersOf(kThirdEdition, Officer(one)), OrdersOf(kThirdEdition, Officer(other)));
    EXPECT_EQ(BonusFrom(kThirdEdition, Officer(one), 6),
              BonusFrom(kThirdEdition, Officer(other), 6));
  }
}

TEST(LaterOrders, RuleJ8_AnOfficerSnapsToActionOnlyIfHisOwnOrderSucceeds) {
  const Table table = Pinned(Platoon(kThirdEdition), kBlue, 2);
  EXPECT_EQ(Table(table).Order(kBlue, {"ambush"}, {5, 4}).Choice(), "snap");
  EXPECT_EQ(Table(table).Order(kBlue, {"ambush"}, {5, 5}).Choice(), "unit");
}

TEST(LaterOrders, RuleJ9_APlatoonCommanderGivesTwoWithinSixAndACompanyCommanderFourWithinTwelve) {
  for (const auto& [rank, gives] : {std::pair{"second_lieutenant", 2}, {"captain", 4}}) {
    EXPECT_EQ(BonusFrom(kThirdEdition, Officer(rank), 3 * gives), gives);
    EXPECT_EQ(BonusFrom(kThirdEdition, Officer(rank), 3 * gives + 2), 0);
    EXPECT_EQ(OrdersOf(kThirdEdition, Officer(rank)), gives);
  }
}

TEST(LaterOrders, RuleJ10_ACommandVehicleOrdersOneVehicleThatIsNotAnother) {
  const Entry leader = Having("command_vehicle", Tank(8, "mmg"));
  EXPECT_EQ(BonusFrom(kThirdEdition, leader, 12, From("truck")), 1);
  EXPECT_EQ(OrdersOf(kThirdEdition, leader, From("truck")), 1);
  EXPECT_EQ(OrdersOf(kThirdEdition, leader, leader), 0);
  EXPECT_EQ(OrdersOf(kThirdEdition, leader, Squad(5)), 0);
  const Table both = Led(kThirdEdition, {Tank(8).Of("inexperienced").At(11, 11), leader.At(15, 11),
                                         Officer("second_lieutenant").At(7, 11)});
  EXPECT_EQ(ValueOf(both, kBlue), 8 + 2);
}

TEST(LaterOrders, RuleS4_AnOfficersRangeIsMeasuredToTheEdgeOfACircle) {
  const Entry officer = Officer("second_lieutenant");
  EXPECT_EQ(BonusFrom(kSecondEdition, officer, 8, Rifles(8)), 1);
  EXPECT_EQ(BonusFrom(kSecondEdition, officer, 8, Rifles(7)), 0);
  EXPECT_EQ(BonusFrom(std::string(kSecondEdition) + "\nfootprints = false", officer, 8, Rifles(8)),
            0);
}

TEST(LaterOrders, RandomGamesWithEveryChoiceKeepTheInvariantsAndCanBeStored) {
  Random random(1);
  for (const std::string edition : {"second_edition", "third_edition"}) {
    std::ostringstream file;
    file << std::ifstream(SourceFile("tests/data/orders.toml")).rdbuf();
    const std::string text = absl::StrReplaceAll(file.str(), {{"second_edition", edition}});
    const auto game = GameFrom(text.substr(text.find("mission =")));
    for (int seed = 0; seed < 30; ++seed) {
      State state = NewState(*game);
      Dice dice = Dice::Seeded(seed);
      ActionList legal;
      for (ListLegalActions(*game, state, legal); !state.is_over();) {
        const State before = state;
        // Spots near the middle bring the armies together.
        const auto remoteness = [&](Action it) {
          return IsSpot(game->board(), it)
                     ? SquaredDistance(game->board().At(ToSpot(it)), game->map().Bounds().Centre())
                     : 0;
        };
        const auto any = [&] { return legal[random.Below(legal.size())]; };
        Step(*game, state, std::ranges::min({any(), any(), any()}, {}, remoteness), dice, legal);
        ASSERT_EQ(BrokenInvariant(*game, before, state, legal), "") << StateToJson(*game, before);
        if (random.Below(40) > 0) continue;
        ASSERT_EQ(StateFromJson(*game, StateToJson(*game, state)).value(), state);
      }
    }
  }
}

std::string Ability(const std::string& on, const std::string& when) {
  return "trait.own = {on = '" + on + "', when = {" + when +
         "}, choice = 'extra_order', orders = ['advance'], uses = 1}";
}

TEST(ExtraOrders, ASquadThatIsDownMayAdvanceOnceAGameAsTheTurnEnds) {
  Table table = LastToAct(Ability("turn_end", "down = true"), Having("own", Squad(5)));
  EXPECT_EQ(Table(table).Order(kBlue, {"ambush"}).Choice(), "keep_order");
  EXPECT_THAT(table.Order(kBlue, {"down"}).Options(), ElementsAre("advance", "no"));
  EXPECT_THAT(WhyNot(table.view(), Say(Order::kRun)), HasSubstr("does not give"));
  EXPECT_EQ(Table(table).Play({"no"}).state.uses[kBlue], 0);
  EXPECT_EQ(table.Play({"advance", "11,17"}).Where(kBlue), "11,17");
  EXPECT_EQ(table.state.turn, 2);
  Erase(table.state.waiting, kRed);
  table.now(kRed).order = Order::kFire;
  EXPECT_EQ(table.Order(kBlue, {"down"}).Choice(), "keep_order");
}

TEST(ExtraOrders, OneThatFollowsAnOrderLooksAtTheUnitAsTheOrderLeftIt) {
  const Table table = Alone(Ability("acted", "pinned = false"), Having("own", Squad(5)), 4);
  EXPECT_EQ(Table(table).Order(kBlue, {"rally"}, {1, 2, 3}).Choice(), "extra_order");
  EXPECT_EQ(Table(table).Order(kBlue, {"rally"}, {1, 2, 2}).Choice(), "unit");
}

}  // namespace

}  // namespace ortona
