// Rules 11.1 and 11.2: morale by sixths and by tenths.

#include "tests/support/table.h"

namespace ortona {
namespace {

constexpr const char* kSixths = "morale = 'sixths'";
constexpr const char* kTenths = "morale = 'tenths'";
constexpr int kFirers = 16;

Table Opposite(const Entry& target, const std::string& rules) {
  return Table({.blue = {Rifles(kFirers).At(41, 21)}, .red = {target.At(41, 31)}, .rules = rules});
}

Rolls Killing(int men) { return Times(men, 5) + Times(kFirers - men, 1) + Times(men, 5); }

// Blue kills so many, and `tests` are all that red then rolls.
Table Lose(Table table, int men, const Rolls& tests = {}) {
  return table.Order(kBlue, {"fire"}, Killing(men) + tests);
}

// What has become of red, apart from its casualties and the pin for being hit.
std::string Result(const Table& table) {
  if (table.IsLost(kRed)) return "removed";
  if (table.Where(kRed) != "41,31") return "back to " + table.Where(kRed);
  return table.Events(EventKind::kPins).size() > 1 ? "pinned" : "holds";
}

TEST(Rule11, PinsIsTheDefault) {
  for (const std::string rules : {"", "morale = 'pins'"}) {
    EXPECT_EQ(Result(Lose(Opposite(Rifles(6), rules), 2)), "holds");
    EXPECT_EQ(Result(Lose(Opposite(Rifles(6), rules), 3, {4, 5})), "removed");
  }
}

TEST(Rule11, UnitsThatStartWithFewerThanSixKeepTheTestAtHalf) {
  for (const std::string rules : {kSixths, kTenths}) {
    EXPECT_EQ(Result(Lose(Opposite(Rifles(5), rules), 2)), "holds");
    EXPECT_EQ(Result(Lose(Opposite(Rifles(5), rules), 3, {4, 4})), "holds");
    EXPECT_EQ(Result(Lose(Opposite(Rifles(5), rules), 3, {4, 5})), "removed");
  }
}

TEST(Rule11, PinsAndOrderTestsStay) {
  for (const std::string rules : {kSixths, kTenths}) {
    Table table = Lose(Opposite(Rifles(30), rules), 1);
    EXPECT_EQ(table.Order(kRed, {"ambush"}, {4, 5}).now(kRed).order, Order::kDown);
    table.now(kRed).pins = 8;
    EXPECT_TRUE(table.Order(kBlue, {"fire"}, Rolls{6} + Times(kFirers, 1)).IsLost(kRed));
  }
}

TEST(Rule11_1, TwoLostOfSixMustBeatTwo) {
  EXPECT_EQ(Result(Lose(Opposite(Rifles(6), kSixths), 2, {5, 5, 3})), "holds");
  EXPECT_EQ(Result(Lose(Opposite(Rifles(6), kSixths), 2, {5, 5, 2})), "back to 41,43");
}

TEST(Rule11_1, WithAnOfficerGoneThree) {
  EXPECT_EQ(Result(Lose(Opposite(Rifles(6), kSixths), 2, {6, 3, 5, 4})), "holds");
  EXPECT_EQ(Result(Lose(Opposite(Rifles(6), kSixths), 2, {6, 3, 5, 3})), "back to 41,43");
}

TEST(Rule11_1, FifteenLostOfThirtyMustBeatThree) {
  EXPECT_EQ(Result(Lose(Opposite(Rifles(30), kSixths), 15, {5, 5, 5, 4})), "holds");
  EXPECT_EQ(Result(Lose(Opposite(Rifles(30), kSixths), 15, {5, 5, 5, 3})), "back to 41,43");
}

TEST(Rule11_1, AnOfficerSavesOnFourAndIsNoSeparateFigure) {
  EXPECT_EQ(Lose(Opposite(Rifles(6), kSixths), 1, {6, 4, 2}).now(kRed).officers_lost, 0);
  Table table = Lose(Opposite(Rifles(6), kSixths), 1, {6, 3, 3});
  EXPECT_EQ(table.now(kRed).officers_lost, 1);
  EXPECT_EQ(table.Figures(kRed), 5);
}

TEST(Rule11_1, OnlyEachFurtherWholeSixthRollsAndEarlierLossesStillCount) {
  Table table = Lose(Opposite(Rifles(30), kSixths), 4);
  table = Lose(table, 1, {6, 1, 3});
  table = Lose(table, 4);
  EXPECT_EQ(Result(Lose(table, 1, {1, 4})), "holds");
  EXPECT_EQ(Result(Lose(table, 1, {1, 3})), "back to 41,43");
}

TEST(Rule11_1, AUnitThatFailsGoesDownAndLosesItsDie) {
  Table table = Opposite(Rifles(6), kSixths);
  const int before = table.Ready(kRed).state.DiceInBag(1);
  table.Order(kBlue, {"fire", "no"}, Killing(1) + Rolls{1, 1});
  EXPECT_EQ(table.now(kRed).order, Order::kDown);
  EXPECT_EQ(table.state.DiceInBag(1), before - 1);
}

TEST(Rule11_1, UnderHalfStrengthAFailureRemovesIt) {
  EXPECT_EQ(Result(Lose(Opposite(Rifles(30), kSixths), 16, {1, 1, 1, 4})), "holds");
  EXPECT_EQ(Result(Lose(Opposite(Rifles(30), kSixths), 16, {1, 1, 1, 3})), "removed");
}

// Red moves east from 35,31, and blue springs its ambush at 41,31.
Table Ambushed(const Entry& mover, const std::string& rules, int men, const Rolls& tests) {
  Table table({.blue = {Rifles(kFirers).At(41, 25)}, .red = {mover.At(35, 31)}, .rules = rules});
  table.now(kBlue).order = Order::kAmbush;
  return table.Order(kRed, {"run", "47,31", "yes"}, Killing(men) + tests);
}

TEST(Rule11_1, AMovingUnitTestsAtThatMoment) {
  EXPECT_EQ(Ambushed(Rifles(6), kSixths, 1, {1, 2}).Where(kRed), "47,31");
  Table table = Ambushed(Rifles(6), kSixths, 1, {1, 1});
  EXPECT_EQ(table.Where(kRed), "41,43");
  EXPECT_EQ(table.now(kRed).order, Order::kDown);
}

TEST(Rule11_2, TwentySevenVeteransDoNotTestForTwoLostButForThreeAndHaltOnAOne) {
  const Entry veterans = Rifles(27).Of("veteran");
  EXPECT_EQ(Ambushed(veterans, kTenths, 2, {}).Where(kRed), "47,31");
  EXPECT_EQ(Ambushed(veterans, kTenths, 3, {2}).Where(kRed), "47,31");
  EXPECT_EQ(Ambushed(veterans, kTenths, 3, {1}).Where(kRed), "41,31");
}

TEST(Rule11_2, AUnitThatHaltsTakesNoPinForItAndMayStillShoot) {
  Table table = Ambushed(Rifles(10), kTenths, 1, {2});
  EXPECT_EQ(table.now(kRed).pins, 1);
  EXPECT_THAT(table.Options(), ElementsAre("hold_fire", "blue:A"));
}

TEST(Rule11_2, AChargeThatHaltsDoesNotStrike) {
  Table table = Opposite(Rifles(10), kTenths);
  table.Order(kRed, {"run", "blue:A", "yes"}, Killing(1) + Rolls{2});
  EXPECT_THAT(table.Options(), ElementsAre("hold_fire", "blue:A"));
  EXPECT_EQ(table.Where(kRed), "41,31");
}

TEST(Rule11_2, AMovingUnitThatFallsBackDoesNotGoOn) {
  const Table table = Ambushed(Rifles(10), kTenths, 1, {1});
  EXPECT_EQ(table.Where(kRed), "41,37");
  EXPECT_EQ(table.Choice(), "unit");
}

TEST(Rule11_2, TheRollMustBeatTheClass) {
  int rating = 0;
  for (const std::string quality : {"veteran", "regular", "inexperienced"}) {
    ++rating;
    const Table table = Opposite(Rifles(10).Of(quality), kTenths);
    EXPECT_EQ(Result(Lose(table, 1, {rating + 1})), "holds") << quality;
    EXPECT_EQ(Result(Lose(table, 1, {rating})), "pinned") << quality;
  }
}

TEST(Rule11_2, TheRollLosesOneAtAFifthAndOneForEachFurtherTenth) {
  const Table table = Opposite(Rifles(20), kTenths);
  for (const auto& [lost, needed] :
       {std::pair{3, 3}, {4, 4}, {5, 4}, {6, 5}, {7, 5}, {8, 6}, {9, 6}}) {
    EXPECT_EQ(Result(Lose(table, lost, {needed})), "holds") << lost;
    EXPECT_EQ(Result(Lose(table, lost, {needed - 1})), "pinned") << lost;
  }
}

TEST(Rule11_2, FailingByTwoFallsBackAnAdvanceAndByMoreRemoves) {
  const Table table = Opposite(Rifles(10), kTenths);
  EXPECT_EQ(Result(Lose(table, 3, {3})), "back to 41,37");
  EXPECT_EQ(Result(Lose(table, 3, {2})), "removed");
  EXPECT_EQ(Result(Lose(table, 3, {1})), "removed");
}

Table InTheNextTurn(Table table) {
  table.state.waiting = 0;
  table.Order(kBlue, {"down", "no"});
  return table.Order(kRed, {"ambush"}, {1, 1});
}

TEST(Rule11_2, LossesAddUpWithinATurnForOneTest) {
  Table table = Lose(Opposite(Rifles(20), kTenths), 1);
  table = Lose(table, 1, {3});
  table = Lose(table, 2);
  EXPECT_EQ(Result(table), "holds");
  // Total losses are now 30%.
  EXPECT_EQ(Result(Lose(InTheNextTurn(table), 2, {4})), "pinned");
}

TEST(Rule11_2, LossesInEarlierTurnsDoNotBringOnATest) {
  EXPECT_EQ(Result(Lose(InTheNextTurn(Lose(Opposite(Rifles(20), kTenths), 1)), 1)), "holds");
}

TEST(Rule11_2, AtHalfStrengthItLeavesTheField) {
  EXPECT_EQ(Result(Lose(Opposite(Rifles(10), kTenths), 5)), "removed");
  EXPECT_EQ(Result(Lose(Lose(Opposite(Rifles(10), kTenths), 4, {6}), 1)), "removed");
}

TEST(Rule11_2, EvenTheWinnerOfAnAssaultLeavesAtHalfStrength) {
  Table table({.blue = {Rifles(6).At(41, 27), Rifles(1).At(11, 11)},
               .red = {Rifles(5).At(41, 31), Rifles(1).At(11, 61)},
               .rules = kTenths});
  table.now(kBlue).figures = FirstN<FigureSet>(4);
  // Two defenders fall, and then one attacker. Any roll to regroup is a 1.
  Dice dice = Dice::Given(Rolls{4, 4, 1, 1} + Rolls{4, 1, 1} + Times(2, 1));
  table.Order(kBlue, {"run"});
  ASSERT_EQ(Step(table.game(), table.state, UnitAction(0, kRed), dice), StepResult::kDone);
  ASSERT_TRUE(table.IsLost(kRed));
  EXPECT_TRUE(table.IsLost(kBlue)) << table.Figures(kBlue) << " of 6 are left";
}

TEST(Rule11_2, AUnitThatHaltsBeyondAnAdvanceKeepsItsRunAndDoesNotShoot) {
  Table table(
      {.blue = {Rifles(kFirers).At(45, 25)}, .red = {Rifles(10).At(35, 31)}, .rules = kTenths});
  table.now(kBlue).order = Order::kAmbush;
  table.Order(kRed, {"run", "47,31", "yes"}, Killing(1) + Rolls{2});
  EXPECT_EQ(table.Where(kRed), "45,31");
  EXPECT_EQ(table.now(kRed).order, Order::kRun);
  EXPECT_EQ(table.Choice(), "unit");
}

TEST(Rule11_1, TheWinnersOfAMeleeRollForTheirOfficersButTakeNoTest) {
  Table table({.blue = {Rifles(6).At(41, 27)}, .red = {Rifles(6).At(41, 31)}, .rules = kSixths});
  table.Order(kBlue, {"run", "red:A"},
              Rolls{4, 4, 4, 1, 1, 1} + Rolls{4, 4, 1} + Rolls{1} + Rolls{6, 3, 5});
  EXPECT_TRUE(table.IsLost(kRed));
  EXPECT_EQ(table.now(kBlue).officers_lost, 1);
}

}  // namespace
}  // namespace ortona
