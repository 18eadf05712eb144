#include "env/analysis/odds.h"

#include <cmath>

#include "env/analysis/forecast.h"
#include "env/rules/morale/morale.h"
#include "tests/support/table.h"

namespace ortona {
namespace {

TEST(WorkedValues, MoraleTests) {
  const std::vector<int> ways = {1, 3, 6, 10, 15, 21, 26, 30, 33};
  for (int value = 2; value <= 10; ++value) {
    EXPECT_DOUBLE_EQ(ChanceToPass(value), ways[value - 2] / 36.0);
    int obeyed = 0;
    Table table({.blue = {Squad(5).Of("veteran").At(11, 11), From("second_lieutenant").At(13, 11)},
                 .red = {Squad(5).At(71, 71)},
                 .rules = "fubar = false"});
    for (int roll = 0; roll < 36; ++roll) {
      table.now(kBlue).pins = static_cast<uint8_t>(11 - value);
      if (table.Order(kBlue, {"ambush"}, {1 + roll / 6, 1 + roll % 6}).now(kBlue).order ==
          Order::kAmbush)
        ++obeyed;
    }
    EXPECT_EQ(obeyed, ways[value - 2]);
  }
}

// The odds of all that blue's first unit can fire at red's.
AttackOdds OddsAt(const Table& table) {
  const View view = table.view();
  return ForecastOf(view, view.piece(kBlue), view.piece(kRed), view.game().unit(kBlue).AllArms())
      .odds;
}

TEST(WorkedValues, VolleyOfEightHits) {
  // A shot can always miss, so the case of eight hits is taken out of the means for 0 to 8 shots.
  std::vector<double> by_hits = {0};
  for (int shots = 1; shots <= 8; ++shots) {
    double mean = OddsAt(Table({.blue = {Rifles(shots).At(11, 11)},
                                .red = {Rifles(10).At(11, 21)},
                                .rules = "casualties = 'volley'"}))
                      .mean_kills;
    double chance = std::pow(1.0 / 3, shots);  // Of no hit, then of one, and so on.
    for (int hits = 0; hits < shots; ++hits) {
      mean -= chance * by_hits[hits];
      chance *= 2.0 * (shots - hits) / (hits + 1);
    }
    by_hits.push_back(mean / chance);
  }
  EXPECT_NEAR(by_hits[8], 4.604592, 5e-7);
}

struct Case {
  std::string name;
  Entry firer;
  Entry target;
  int inches = 10;
  std::string map;
  std::string trait;
  int target_pins = 0;
  bool down = false;
  std::string rules;
  int lost_before = 0;  // In this turn, without a test.
};

Case Under(const std::string& rules, Case one, int lost_before = 0) {
  one.rules = rules;
  one.lost_before = lost_before;
  return one;
}

void PrintTo(const Case& one, std::ostream* out) { *out << one.name; }

std::vector<Case> Cases() {
  const std::string house = "buildings = [{rect = [8, 19, 6, 4]}]";
  const std::string sixths = "morale = 'sixths'\n";
  const std::string tenths = "morale = 'tenths'\n";
  const std::string volley = "casualties = 'volley'\n";
  const std::string second = "extend = 'second_edition'\n";
  const std::string third = "extend = 'third_edition'\n";
  const std::string woods = "terrain = [{type = 'woods', rect = [8, 19, 6, 4]}]";
  const std::string save = "roll = 'save', modifier = 2";
  return {
      {"Rifles", Rifles(10), Squad(6)},
      {"MixedSquadOnAPinnedOne", From("grenadier_squad"), Squad(5), 10, "", "", 5},
      {"DoubleSixes", Rifles(20).Of("inexperienced"), Rifles(2), 20,
       "terrain = [{type = 'wall', rect = [8, 20, 6, 20]}]"},
      {"MachineGunOnATeam", Team("mmg"), Team("mmg", 3)},
      {"Sniper", Team("sniper_rifle"), Squad(2)},
      {"ShellOnTroopsDown", Team("medium_howitzer"), Squad(6), 10, "", "", 6, true},
      Under("buildings = 'storeys'\n",
            {"ShellOnAHouse", Team("heavy_howitzer"), Squad(20), 10, house}),
      {"ShellOnARoom", Team("heavy_howitzer"), Squad(10), 10, house},
      {"Mortar", Team("medium_mortar"), Squad(4), 30},
      {"Flames", Team("flamethrower"), Squad(8), 6},
      {"FlamesOnArmour", Team("vehicle_flamethrower"), Tank(9), 6},
      {"GunOnATank", Team("heavy_at_gun"), Tank(9), 30},
      {"AutocannonOnArmour", Team("quad_autocannon"), Tank(8), 10, "", "", 6},
      {"AutocannonOnATruck", Team("light_autocannon"), From("truck")},
      {"TankOnTroops", From("sherman"), Squad(8)},
      {"ReRollsAndSaves", Rifles(6), Squad(5), 20, "",
       "roll = ['hit', 'damage', 'save', 'morale_test'], reroll = true, modifier = 1"},
      Under(sixths, {"Sixths", Rifles(10), Squad(6)}),
      Under(sixths, {"SixthsOfAWornBattalion", Rifles(20), Rifles(30)}, 11),
      Under(sixths, {"SixthsAndFlames", Team("flamethrower"), Squad(7), 6}),
      Under(sixths, {"SixthsOnASmallUnit", Rifles(10), Squad(5)}),
      Under(tenths, {"Tenths", Rifles(10), Squad(12)}),
      Under(tenths, {"TenthsAfterEarlierLosses", Rifles(6), Rifles(27).Of("inexperienced")}, 2),
      Under(tenths, {"TenthsTwoPinsFromARout", Rifles(6), Squad(10), 10, "", "", 7}),
      Under(tenths, {"TenthsAndAShell", Team("medium_howitzer"), Squad(20).Of("veteran")}),
      Under(volley, {"Firing", Rifles(20), Rifles(16)}),
      Under(volley, {"VolleyThatMayFellTheNco", Rifles(10), Squad(6)}),
      Under(volley, {"VolleyAndShell", From("sherman"), Rifles(12)}),
      Under(volley,
            {"VolleyAndSaves", Rifles(14), Rifles(8), 10, "", "roll = 'save', modifier = 2"}),
      Under(volley + sixths, {"VolleyAndSixths", Rifles(10), Rifles(6)}),
      Under(volley + tenths, {"VolleyAndTenths", Rifles(10), Squad(20)}),
      Under("attack.troops = ['damage', 'exceptional', 'save']\n",
            {"SavesAfterPicking", Team("mmg"), Team("mmg", 3), 10, "", save}),
      Under("attack.troops = []\n", {"NoStages", Rifles(6), Squad(8)}),
      Under(volley + "attack.volley = ['save', 'faces', 'damage']\n",
            {"StagesAroundAVolley", Rifles(14), Rifles(8), 10, "", save}),
      Under("attack.armour = ['save', 'penetration']\n",
            {"SavesForArmour", Team("heavy_at_gun"), Tank(9), 30, "", save}),
      {"FewerPins", Team("medium_howitzer"), Squad(9), 10, "", "on = 'pins', extra_pins = -1", 7},
      Under(second, {"SecondCircle", Team("heavy_howitzer"), Squad(8), 10, "", "", 3}),
      Under(second,
            {"SecondCirclesOnTroopsDown", Team("quad_autocannon"), Squad(7), 10, "", "", 0, true}),
      Under(second, {"SecondCirclesOnATruck", Team("light_autocannon"), Vehicle("wheeled", 0)}),
      Under(second, {"SecondShellOnARoom", Team("medium_howitzer"), Squad(10), 10, house}),
      Under(second, {"SecondFlames", Team("flamethrower"), Squad(8), 6}),
      Under(second, {"SecondFlamesOnAFlameTank", Tank(9, "vehicle_flamethrower"),
                     Tank(8, "vehicle_flamethrower"), 6}),
      Under(second, {"SecondPinsByQuality", Team("light_howitzer"), Tank(9), 10, "", "", 7}),
      Under(second, {"SecondCatchesFire", Team("medium_at_gun"),
                     Tank(9).With("traits = ['easily_catches_fire']"), 10, "", "", 3}),
      Under(second,
            {"SecondFanatics", Rifles(10), Squad(4).With("traits = ['fanatics']"), 10, "", "", 8}),
      Under(second, {"SecondGreen", Rifles(10),
                     Squad(6).Of("inexperienced").With("traits = ['green']"), 10, "", "", 3}),
      Under(second,
            {"SecondShirkers", Rifles(10), Squad(5).With("traits = ['shirkers']"), 10, "", "", 2}),
      Under(second, {"SecondNewLeader", Team("sniper_rifle"), Squad(2), 20, "",
                     "perk = 'replaces_leader', amount = 4", 2}),
      Under(third, {"ThirdCoverAndDown", Rifles(20), Squad(5), 10, woods, "", 0, true}),
      Under(third, {"ThirdHouse", Team("mmg"), Squad(4), 10, house}),
      Under(third, {"ThirdCircleInCover", Team("medium_howitzer"), Squad(6), 10, woods, "", 5}),
      Under(third, {"ThirdMortar", Team("heavy_mortar"), Squad(6), 30, "", "", 0, true}),
      Under(third,
            {"ThirdTankInCover", Team("medium_at_gun"), Tank(9, "medium_at_gun"), 10, woods}),
      Under(third, {"ThirdSniperOnATeam", Team("sniper_rifle"), Team("mmg"), 20}),
      Under(third, {"ThirdFlamesOnAnOpenTop", Team("flamethrower"),
                    Tank(7).With("open_topped = true"), 6}),
      Under(third,
            {"ThirdFanatics", Rifles(12), Squad(5).With("traits = ['fanatics']"), 10, "", "", 4}),
      Under(third + volley + sixths, {"ThirdVolleyAndSixths", Rifles(20), Rifles(8), 10, woods}),
      Under(third + tenths, {"ThirdTenthsOnGreenTroops", Rifles(10),
                             Squad(12).Of("inexperienced").With("traits = ['green']")}),
  };
}

class OddsAndPlay : public testing::TestWithParam<Case> {};
INSTANTIATE_TEST_SUITE_P(, OddsAndPlay, testing::ValuesIn(Cases()),
                         testing::PrintToStringParamName());

// Shoots with everything, and picks the NCO and then soldiers, as the odds take it.
Action ChoiceFor(const State& state, const ActionList& legal) {
  if (state.choice().kind == TaskKind::kOrder) return Say(Order::kFire);
  return Contains(legal, Say(Role::kNco)) ? Say(Role::kNco) : legal.back();
}

TEST_P(OddsAndPlay, Agree) {
  constexpr int kTrials = 20'000;
  const Case& one = GetParam();
  Table table(
      {.blue = {one.firer.At(11, 11).Facing("north")},
       .red = {one.target.At(11, 11 + one.inches)},
       .map = one.map,
       .rules = one.rules +
                (one.trait.empty() ? "" : "traits = ['own']\ntrait.own = {" + one.trait + "}")});
  table.now(kRed).figures = FirstN<FigureSet>(table.Figures(kRed) - one.lost_before);
  table.now(kRed).lost_this_turn = static_cast<uint8_t>(one.lost_before);
  table.now(kRed).pins = static_cast<uint8_t>(one.target_pins);
  if (one.down) table.now(kRed).order = Order::kDown;
  table.Activate(kBlue);
  const View view = table.view();
  const Piece target = view.piece(kRed);
  const AttackOdds odds = OddsAt(table);

  std::vector<double> kills(odds.kills.size());
  double hits = 0;
  double pinned = 0;
  double destroyed = 0;
  ActionList legal;
  for (int trial = 0; trial < kTrials; ++trial) {
    State state = table.state;
    Dice dice = Dice::Seeded(trial);
    EventLog log;
    for (ListLegalActions(view.game(), state, legal); state.choice().kind != TaskKind::kUnit;) {
      Step(view.game(), state, ChoiceFor(state, legal), dice, legal, &log);
    }
    int lost = 0;
    bool is_pinned = false;
    for (const Event& event : log.events) {
      if (event.unit == kBlue && event.kind != EventKind::kSalvo &&
          event.kind != EventKind::kCollapse)
        continue;
      if (event.kind == EventKind::kSalvo) hits += event.values[3];
      if (event.kind == EventKind::kCasualties) lost = event.values[0];
      is_pinned = is_pinned || event.kind == EventKind::kPins || event.kind == EventKind::kCollapse;
      const auto fate = static_cast<Fate>(event.values[0]);
      if (event.kind == EventKind::kDestroyed && fate != Fate::kBroken && fate != Fate::kRouted)
        lost = target.strength();
    }
    ++kills[lost];
    if (is_pinned) ++pinned;
    if (!Has(state.in_play, kRed)) ++destroyed;
  }

  const auto expect_frequency = [&](double count, double chance) {
    EXPECT_NEAR(count / kTrials, chance,
                4 * std::sqrt(std::max(0.0, chance * (1 - chance)) / kTrials) + 1e-4);
  };
  for (size_t lost = 0; lost < kills.size(); ++lost)
    expect_frequency(kills[lost], odds.kills[lost]);
  expect_frequency(pinned, odds.p_pin);
  expect_frequency(destroyed, odds.p_destroyed);
  EXPECT_NEAR(hits / kTrials, odds.mean_hits, 4 * std::sqrt(odds.mean_hits / kTrials));
}

}  // namespace
}  // namespace ortona
