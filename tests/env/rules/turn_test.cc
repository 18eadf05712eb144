// Section 2: the bag, orders, ambush and reactions.

#include "tests/support/table.h"

namespace ortona {
namespace {

TEST(Rule2_1, EachUnitPutsADieInTheBagAndTheOwnerOfTheOneDrawnActs) {
  const auto game = GameOf({.blue = {Rifles(5).At(1, 1), Rifles(5).At(3, 1), Rifles(5).At(5, 1)},
                            .red = {Rifles(5).At(1, 71), Rifles(5).At(3, 71)},
                            .spares = false});
  State state = NewState(*game);
  Dice dice = Dice::Given({});
  ASSERT_EQ(Step(*game, state, Say(Word::kBegin), dice), StepResult::kNeedsRoll);
  EXPECT_THAT(dice.wanted().value_or(Roll{}).bag, ElementsAre(3, 2));

  dice.Add(2);
  ASSERT_EQ(Step(*game, state, Say(Word::kBegin), dice), StepResult::kDone);
  EXPECT_EQ(state.to_move(), 1);
  EXPECT_EQ(state.DiceInBag(1), 1);

  dice.Add(2);  // Red again, and only one of its units is left to choose.
  Step(*game, state, UnitAction(1, kRed), dice);
  Step(*game, state, Say(Order::kDown), dice);
  EXPECT_EQ(state.choice(), (Task{.kind = TaskKind::kOrder, .side = 1, .unit = kRed + 1}));
}

TEST(Rule2_2, AUnitLostBeforeItsOrderTakesADieWithIt) {
  Table table({.blue = {Rifles(1).At(11, 11)}, .red = {Rifles(1).At(11, 21)}});
  const int before = table.Ready(kRed).state.DiceInBag(1);
  table.Order(kBlue, {"fire", "no"}, {6, 4});
  EXPECT_TRUE(table.IsLost(kRed));
  EXPECT_EQ(table.state.DiceInBag(1), before - 1);
}

TEST(Rule2_3, TheSixOrders) {
  Table table({.blue = {Rifles(1).At(11, 11)}, .red = {Rifles(5).At(11, 31)}});
  EXPECT_THAT(table.Activate(kBlue).Options(),
              ElementsAre("fire", "advance", "run", "ambush", "down"));
  table.now(kBlue).pins = 1;
  EXPECT_THAT(table.Options(), Contains("rally"));
}

TEST(Rule2_3, AnAdvanceMovesThenShootsAndARunOnlyMoves) {
  Table table({.blue = {Rifles(1).At(11, 11)}, .red = {Rifles(5).At(11, 39)}});
  table.Order(kBlue, {"advance", "11,17", "red:A"}, {1});
  EXPECT_EQ(table.Events(EventKind::kAttack).at(0).values[0], Inches(22));
  table.Order(kBlue, {"run", "11,29"});
  EXPECT_EQ(table.Choice(), "unit");
}

Table AtTheLastOrder() {
  return Table({.blue = {Rifles(5).At(11, 11)},
                .red = {Rifles(5).At(11, 61), Rifles(5).At(15, 61)},
                .spares = false});
}

TEST(Rule2_4, AUnitLeftDownKeepsItsDieOutAndLosesAPin) {
  Table table = AtTheLastOrder();
  table.now(kBlue).pins = 3;
  table.Order(kBlue, {"down", "yes"});
  EXPECT_EQ(table.state.turn, 2);
  EXPECT_EQ(table.now(kBlue).order, Order::kDown);
  EXPECT_EQ(table.now(kBlue).pins, 2);
  EXPECT_EQ(table.state.waiting, Only<UnitSet>(kRed) | Only<UnitSet>(kRed + 1));
}

TEST(Rule2_4, OtherwiseAllDiceGoBack) {
  EXPECT_EQ(AtTheLastOrder().Order(kBlue, {"ambush", "yes"}).now(kBlue).order, Order::kAmbush);
  Table table = AtTheLastOrder();
  table.now(kBlue).pins = 3;
  table.Order(kBlue, {"down", "no"});
  EXPECT_EQ(table.now(kBlue).order, Order::kNone);
  EXPECT_EQ(table.now(kBlue).pins, 3);
  EXPECT_EQ(table.now(kRed).order, Order::kNone);
}

Table Ambushed(const Entry& mover, const Entry& ambusher) {
  Table table({.blue = {mover.At(11, 11)}, .red = {ambusher.At(17, 17).Facing("south")}});
  table.now(kRed).order = Order::kAmbush;
  return table;
}

TEST(Rule2_5, TheShotIsTakenAtTheBestSpotAndTheMoverGoesOn) {
  Table table = Ambushed(Rifles(5), Rifles(1));
  table.Order(kBlue, {"run", "23,11"});
  EXPECT_EQ(table.Choice(), "ambush");
  EXPECT_EQ(table.state.to_move(), 1);
  EXPECT_EQ(table.Where(kBlue), "17,11");  // The one spot at point blank.
  table.Play({"yes"}, {2, 4});
  EXPECT_EQ(table.Figures(kBlue), 4);
  EXPECT_EQ(table.Where(kBlue), "23,11");
  EXPECT_EQ(table.now(kRed).order, Order::kFire);
}

TEST(Rule2_5, TheFirstOfEqualSpotsAndOnlyOneQuestion) {
  Table table = Ambushed(Rifles(5), Rifles(1));
  EXPECT_EQ(table.Order(kBlue, {"run", "11,7"}).Where(kBlue), "11,11");
  table.Play({"no"});
  EXPECT_EQ(table.Choice(), "unit");
  EXPECT_EQ(table.now(kRed).order, Order::kAmbush);
}

TEST(Rule2_5, AMoverThatDiesDoesNotArrive) {
  Table table = Ambushed(Rifles(1), Rifles(1));
  table.Order(kBlue, {"advance", "17,11", "yes"}, {6, 4});
  EXPECT_TRUE(table.IsLost(kBlue));
  EXPECT_EQ(table.Choice(), "unit");
}

TEST(Rule2_5, AVehicleThatIsDamagedHalts) {
  Table table(
      {.blue = {Tank(9, "mmg").At(11, 11).Facing("east")}, .red = {Team("bazooka").At(17, 17)}});
  table.now(kRed).order = Order::kAmbush;
  table.Order(kBlue, {"run", "29,11", "yes"}, {6, 4, 2});
  EXPECT_TRUE(table.now(kBlue).immobilised);
  EXPECT_EQ(table.Where(kBlue), "17,11");
}

TEST(Rule2_5, NoIndirectFireFromAmbush) {
  Table table = Ambushed(Rifles(5), Team("light_mortar"));
  EXPECT_EQ(table.Order(kBlue, {"run", "3,3"}).Choice(), "unit");
  EXPECT_THAT(table.Ready(kRed).Activate(kRed).Options(), Not(Contains("ambush")));
}

TEST(Rule2_6, ATargetWithNoOrderMayGoDownBeforeAnyDieIsRolled) {
  Table table({.blue = {Rifles(1).At(11, 11)}, .red = {Rifles(5).At(11, 21)}});
  const int before = table.Ready(kRed).state.DiceInBag(1);
  EXPECT_EQ(table.Order(kBlue, {"fire"}).Choice(), "go_down");
  table.Play({"yes"}, {3});  // It would have hit.
  EXPECT_EQ(table.now(kRed).order, Order::kDown);
  EXPECT_EQ(table.now(kRed).pins, 0);
  EXPECT_EQ(table.state.DiceInBag(1), before - 1);
}

TEST(Rule2_6, AVehicleCannotReact) {
  Table table({.blue = {Rifles(1).At(11, 11)}, .red = {From("truck").At(11, 21)}});
  EXPECT_EQ(table.Ready(kRed).Order(kBlue, {"fire"}, {1}).Choice(), "unit");
}

}  // namespace
}  // namespace ortona
