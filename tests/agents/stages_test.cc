// The dice, the exact odds and the agents' estimates all follow a ruleset's [attack] lists.

#include "agents/features/estimates.h"
#include "env/analysis/odds.h"
#include "tests/support/table.h"

namespace ortona {
namespace {

// The target saves on a 4 or more.
Table Saving(const std::string& rules, const Entry& firer, const Entry& target) {
  return Table({.blue = {firer.At(11, 11).Facing("north")},
                .red = {target.With("traits = ['own']").At(11, 21).Facing("south")},
                .rules = "trait.own = {roll = 'save', modifier = 3}\n" + rules});
}

struct Expected {
  double kills;  // Exact.
  float loss;    // As an agent estimates it.
};
Expected ExpectedOf(const Table& table) {
  const Ruleset& rules = table.game().rules();
  const Piece firer = table.view().piece(kBlue);
  const Piece target = table.view().piece(kRed);
  const Situation situation = Survey(table.view(), firer, target).value_or(Situation{});
  const Firing firing{firer.unit.AllArms()};
  const Attack attack = PlanAttack(rules, firer, target, situation, firing);
  return {OddsOf(rules, attack, target, false, {}).mean_kills,
          EstimateDamage(rules, firer, target, situation, firing).loss};
}

TEST(Stages, AShorterListLeavesOutTheSave) {
  Table usual = Saving("", Rifles(1), Rifles(10));
  Table shorter = Saving("attack.troops = ['damage']", Rifles(1), Rifles(10));
  EXPECT_NEAR(ExpectedOf(usual).kills, 2.0 / 3 / 2 / 2, 1e-12);
  EXPECT_NEAR(ExpectedOf(shorter).kills, 2.0 / 3 / 2, 1e-12);
  EXPECT_NEAR(ExpectedOf(shorter).loss / ExpectedOf(usual).loss, 2, 0.01);
  EXPECT_EQ(usual.Order(kBlue, {"fire"}, {3, 6, 4}).Figures(kRed), 10);
  EXPECT_EQ(shorter.Order(kBlue, {"fire"}, {3, 6}).Figures(kRed), 9);
}

TEST(Stages, WithoutExceptionalDamageASniperDoesNotPick) {
  Table usual = Saving("", Team("sniper_rifle"), Team("mmg", 3));
  Table shorter =
      Saving("attack.troops = ['damage', 'save']", Team("sniper_rifle"), Team("mmg", 3));
  EXPECT_NEAR(ExpectedOf(usual).kills, 3 * ExpectedOf(shorter).kills, 1e-12);
  EXPECT_GT(ExpectedOf(usual).loss, 2 * ExpectedOf(shorter).loss);
  EXPECT_TRUE(usual.Order(kBlue, {"fire"}, {3, 4, 1}).IsLost(kRed));
  EXPECT_EQ(shorter.Order(kBlue, {"fire"}, {3, 4, 1}).Figures(kRed), 2);
}

TEST(Stages, DiceAreRolledInTheOrderOfTheList) {
  Table usual = Saving("", Rifles(1), Rifles(10));
  Table reordered = Saving("attack.troops = ['save', 'damage']", Rifles(1), Rifles(10));
  EXPECT_NEAR(ExpectedOf(reordered).kills, ExpectedOf(usual).kills, 1e-12);
  EXPECT_FLOAT_EQ(ExpectedOf(reordered).loss, ExpectedOf(usual).loss);
  EXPECT_EQ(usual.Order(kBlue, {"fire"}, {3, 4, 2}).Figures(kRed), 9);
  EXPECT_EQ(reordered.Order(kBlue, {"fire"}, {3, 4}).Figures(kRed), 10);
  EXPECT_EQ(reordered.Order(kBlue, {"fire"}, {3, 2, 4}).Figures(kRed), 9);
}

TEST(Stages, SavesBeforeAVolleyLeaveFewerDiceToShowTheSameFace) {
  const std::string volley = "casualties = 'volley'\n";
  const Table usual = Saving(volley, Rifles(2), Rifles(10));
  Table reordered = Saving(volley + "attack.volley = ['save', 'faces']", Rifles(2), Rifles(10));
  EXPECT_GT(ExpectedOf(reordered).kills, ExpectedOf(usual).kills);
  EXPECT_EQ(reordered.Order(kBlue, {"fire"}, Rolls{3, 3} + Rolls{4, 1} + Rolls{2}).Figures(kRed),
            9);
}

TEST(Stages, ALongerListGivesArmourASave) {
  const Table usual = Saving("", Team("heavy_at_gun"), Tank(9));
  Table longer = Saving("attack.armour = ['save', 'penetration']", Team("heavy_at_gun"), Tank(9));
  EXPECT_NEAR(ExpectedOf(longer).kills, ExpectedOf(usual).kills / 2, 1e-12);
  EXPECT_NEAR(ExpectedOf(longer).loss, ExpectedOf(usual).loss / 2, 1e-6);
  EXPECT_FALSE(longer.Order(kBlue, {"fire"}, {3, 4}).IsLost(kRed));
  EXPECT_TRUE(longer.Order(kBlue, {"fire"}, {3, 3, 4, 6}).IsLost(kRed));
}

}  // namespace
}  // namespace ortona
