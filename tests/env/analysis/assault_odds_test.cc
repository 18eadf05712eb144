// The odds of assaults and of orders agree with how often `Step` brings each result.

#include <cmath>

#include "env/analysis/forecast.h"
#include "env/analysis/order_odds.h"
#include "env/play/step.h"
#include "tests/support/editions.h"

namespace ortona {
namespace {

constexpr int kTrials = 6'000;

void ExpectFrequency(int count, int trials, double chance) {
  EXPECT_NEAR(static_cast<double>(count) / trials, chance,
              4 * std::sqrt(std::max(0.0, chance * (1 - chance)) / trials) + 1e-9);
}

struct Fight {
  std::string name;
  const char* rules;
  Entry attacker;
  Entry defender;
  std::string terrain;
  bool has_commissar = false;
};

void PrintTo(const Fight& fight, std::ostream* out) { *out << fight.name; }

std::vector<Fight> Fights() {
  const std::string wall = "{type = 'wall', points = [[0, 16], [96, 16]]}";
  const Entry mixed{
      "figures = [{count = 2, weapon = 'smg'}, {count = 2, weapon = 'rifle'}, "
      "{count = 2, weapon = 'unarmed'}]"};
  const Entry tough = Having("tough_fighters", Rifles(4));
  const Entry fanatics = Having("fanatics", Rifles(5));
  const Entry hunters = Having("tough_tank_hunters", Rifles(4));
  return {{"First", kFirstEdition, mixed, tough},
          {"FirstOverAWall", kFirstEdition, Squad(6), fanatics, wall},
          {"FirstOnATank", kFirstEdition, Squad(8), Tank(8)},
          {"SecondTough", kSecondEdition, mixed, tough},
          {"SecondFanatics", kSecondEdition, fanatics, Squad(8)},
          {"SecondOverAWall", kSecondEdition, tough, Rifles(6).Of("veteran"), wall},
          {"SecondWholeSquadOnATank", kSecondEdition, Squad(10), Tank(8)},
          {"SecondDrivenOnToATank", kSecondEdition, Squad(3), Tank(7), "", true},
          {"SecondTankHunters", kSecondEdition, hunters, Tank(9)},
          {"SecondRam", kSecondEdition, Tank(9), Tank(8)},
          {"SecondRamOnATruck", kSecondEdition, Tank(8), From("truck")},
          {"SecondOverrun", kSecondEdition, Tank(8), Squad(5).Of("inexperienced")},
          {"SecondGunOverrun", kSecondEdition, Tank(8), From("light_at_gun")},
          {"SecondStandingUpToTanks", kSecondEdition, Tank(8),
           Having("death_before_dishonour", Squad(5))},
          {"ThirdAtOnce", kThirdEdition, mixed, tough},
          {"ThirdDefendersFirst", kThirdEdition, Squad(9), mixed, wall},
          {"ThirdFanaticsBoth", kThirdEdition, fanatics, fanatics},
          {"ThirdBayonetsOnArmour", kThirdEdition, Having("fix_bayonets", Squad(7)),
           Having("body_armour", Squad(5))},
          {"ThirdSuperficial", kThirdEdition, Squad(8), Tank(8)},
          {"ThirdOnAnOpenTop", kThirdEdition, Squad(4), From("half_track")}};
}

class AssaultOddsAndPlay : public testing::TestWithParam<Fight> {};
INSTANTIATE_TEST_SUITE_P(, AssaultOddsAndPlay, testing::ValuesIn(Fights()),
                         testing::PrintToStringParamName());

TEST_P(AssaultOddsAndPlay, Agree) {
  const Fight& fight = GetParam();
  const Entry beside = fight.has_commissar ? Having("commissar", Rifles(1)) : Rifles(1);
  Table table({.blue = {fight.attacker.At(11, 11).Facing("north"), beside.At(7, 9)},
               .red = {fight.defender.At(11, 17).Facing("south")},
               .map = "terrain = [" + fight.terrain + "]",
               .rules = std::string(fight.rules) + "\nfubar = false"});
  table.Order(kBlue, {"run"});
  const Action charge = UnitAction(0, kRed);
  const AssaultOdds odds =
      AssaultForecastOf(table.view(), charge).value_or(AssaultOdds{.p_charge = 0});
  ActionList options;
  ListLegalActions(table.game(), table.state, options);

  int charges = 0;
  int won = 0;
  int lost = 0;
  int cost = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    State state = table.state;
    Dice dice = Dice::Seeded(trial);
    ActionList legal = options;
    EventLog log;
    Step(table.game(), state, charge, dice, legal, &log);
    if (std::ranges::any_of(log.events, [](const Event& it) {
          return it.kind == EventKind::kOrder && it.values[1] == Index(Reason::kFailedTest);
        }))
      continue;
    ++charges;
    if (!Has(state.in_play, kRed)) ++won;
    if (!Has(state.in_play, kBlue)) ++lost;
    if (Has(state.in_play, kBlue)) cost += table.Figures(kBlue) - Count(state.units[kBlue].figures);
  }
  ExpectFrequency(charges, kTrials, odds.p_charge);
  ExpectFrequency(won, charges, odds.p_defenders_lost);
  ExpectFrequency(lost, charges, odds.p_attackers_lost);
  EXPECT_NEAR(static_cast<double>(cost) / (charges - lost), odds.mean_cost,
              6 / std::sqrt(charges - lost));
}

struct Trial {
  std::string name;
  const char* rules;
  Entry unit;
  int pins = 0;
  Order order = Order::kAmbush;
  Entry beside = Rifles(1);
  Entry enemy = Rifles(1);
};

void PrintTo(const Trial& trial, std::ostream* out) { *out << trial.name; }

std::vector<Trial> OrderTrials() {
  const Entry raw = Squad(6).Of("inexperienced");
  return {
      {"First", kFirstEdition, Squad(10), 3},
      {"FullStrength", kSecondEdition, Squad(10), 4},
      {"Rally", kSecondEdition, Squad(6), 6, Order::kRally},
      {"Commissar", kSecondEdition, Squad(10), 5, Order::kAmbush, Having("commissar", Rifles(1))},
      {"TigerFear", kSecondEdition, raw, 0, Order::kAmbush, Rifles(1),
       Having("tiger_fear", Tank(10))},
      {"Vengeance", kSecondEdition, Having("vengeance", Squad(6)), 1},
      {"OneManTurret", kSecondEdition, Having("one_man_turret", Tank(8)), 0, Order::kAdvance},
      {"Shirkers", kThirdEdition, Having("shirkers", raw), 2},
      {"ForTheMotherland", kThirdEdition, Having("for_the_motherland", raw), 1},
      {"Officer", kThirdEdition, raw, 5, Order::kAmbush, From("second_lieutenant")}};
}

class OrderOddsAndPlay : public testing::TestWithParam<Trial> {};
INSTANTIATE_TEST_SUITE_P(, OrderOddsAndPlay, testing::ValuesIn(OrderTrials()),
                         testing::PrintToStringParamName());

TEST_P(OrderOddsAndPlay, Agree) {
  const Trial& one = GetParam();
  Table table({.blue = {one.unit.At(11, 11), one.beside.At(15, 11)},
               .red = {one.enemy.At(11, 21)},
               .rules = one.rules});
  table.now(kBlue).pins = static_cast<uint8_t>(one.pins);
  table.Activate(kBlue);
  int obeyed = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    State state = table.state;
    Dice dice = Dice::Seeded(trial);
    Step(table.game(), state, Say(one.order), dice);
    if (state.units[kBlue].order == one.order) ++obeyed;
  }
  const double chance = ChanceToObey(table.view(), table.view().piece(kBlue), one.order);
  EXPECT_LT(chance, 1);
  ExpectFrequency(obeyed, kTrials, chance);
}

}  // namespace

}  // namespace ortona
