// Each trigger of an ability, and the built-in abilities as data.

#include "env/io/records/state_json.h"
#include "tests/support/table.h"

namespace ortona {
namespace {

Entry Able(const Entry& unit) { return unit.With("traits = ['own']"); }

Table Opposed(const Entry& blue, const Entry& red, const std::string& trait, int inches = 10) {
  return Table({.blue = {blue.At(11, 11)},
                .red = {red.At(11, 11 + inches)},
                .rules = "trait.own = {" + trait + "}"});
}

TEST(Abilities, ATargetIsOfferedItsChoiceUntilItsUsesAreSpent) {
  Table table = Opposed(Rifles(1), Able(Squad(5)), "on = 'targeted', choice = 'escape', uses = 1");
  EXPECT_EQ(table.Order(kBlue, {"fire"}).Choice(), "escape");
  table.Play({"no"}, {1});
  EXPECT_THAT(StateToJson(table.game(), table.state), Not(HasSubstr("uses")));
  EXPECT_EQ(table.Order(kBlue, {"fire", "11,23"}, {1}).Where(kRed), "11,23");
  EXPECT_EQ(table.state.uses[kRed], 1);
  EXPECT_EQ(StateFromJson(table.game(), StateToJson(table.game(), table.state)).value(),
            table.state);
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {1}).Choice(), "unit");
}

TEST(Abilities, TheSameChoicePutByARuleSpendsNoUse) {
  Table table = Opposed(Rifles(1), Able(Squad(5)), "on = 'targeted', choice = 'go_down', uses = 1");
  table.Ready(kRed).Order(kBlue, {"fire", "no", "yes"}, {1});
  EXPECT_EQ(table.now(kRed).order, Order::kDown);
  EXPECT_EQ(table.state.uses[kRed], 0);
}

TEST(Abilities, AnOrderedUnitIsOfferedItsChoiceFirst) {
  Table table =
      Opposed(Able(Rifles(1)), Squad(5), "on = 'ordered', choice = 'regroup', amount = 4");
  EXPECT_THAT(table.Order(kBlue, {"fire"}).Options(),
              AllOf(Contains("11,15"), Not(Contains("11,17"))));
  const Event salvo = table.Play({"11,15"}, {1}).Events(EventKind::kSalvo).at(0);
  EXPECT_EQ(salvo.breakdown.modifiers[Modifier::kPointBlank], 1);
}

TEST(Abilities, AMoveMayHaveALimit) {
  const Table table = Opposed(Able(Rifles(1)), Squad(5), "on = 'move', advance = 2, run = 4", 40);
  EXPECT_THAT(table.Moves(kBlue, "advance"), AllOf(Contains("11,13"), Not(Contains("11,15"))));
  EXPECT_THAT(table.Moves(kBlue, "run"), AllOf(Contains("11,15"), Not(Contains("11,17"))));
}

TEST(Abilities, RangeIsAddedToTheWeaponsNamed) {
  const std::string trait = "on = 'range', inches = 6, when = {weapon = 'rifle'}";
  EXPECT_EQ(Opposed(Able(Rifles(1)), Squad(5), trait, 30).Needed(kBlue), 4);
  EXPECT_EQ(Opposed(Able(Rifles(1)), Squad(5), trait, 14).Needed(kBlue), 3);
  EXPECT_THAT(Opposed(Able(Men(1, "smg")), Squad(5), trait, 14).Activate(kBlue).Options(),
              Not(Contains("fire")));
}

TEST(Abilities, AHitGivesMorePinsOrFewerButNeverBelowNone) {
  for (const auto& [extra, pins] : {std::pair{"2", 3}, {"-1", 0}, {"-5", 0}}) {
    Table table =
        Opposed(Rifles(1), Able(Squad(5)), std::string("on = 'pins', extra_pins = ") + extra);
    table.now(kRed).pins = 1;
    EXPECT_EQ(table.Order(kBlue, {"fire"}, {6, 1}).now(kRed).pins, 1 + pins);
  }
}

TEST(Abilities, OrdersMayBeForbidden) {
  Table table = Opposed(Able(Rifles(1)), Squad(5),
                        "on = 'order', forbid = ['run', 'ambush'], when = {pinned = true}");
  EXPECT_THAT(table.Activate(kBlue).Options(), IsSupersetOf({"run", "ambush"}));
  table.now(kBlue).pins = 1;
  EXPECT_THAT(table.Options(), ElementsAre("fire", "advance", "rally", "down"));
}

TEST(Abilities, AUnitThatMayNotComeOnGoesDown) {
  Table table({.blue = {Able(Rifles(5)).With("arrives = 'first_wave'")},
               .red = {Rifles(5).At(11, 61)},
               .rules = "trait.own = {on = 'order', forbid = ['advance', 'run']}"});
  EXPECT_THAT(table.Activate(kBlue).Options(), ElementsAre("down"));
}

TEST(Abilities, AUnitMayDeployBeyondItsZone) {
  Table table({.blue = {Able(Rifles(5)), Rifles(5)},
               .red = {Rifles(5).At(11, 61)},
               .rules = "trait.own = {on = 'deploy', inches = 6}",
               .spares = false});
  table.state = NewState(table.game());
  EXPECT_THAT(table.Play({"begin", "blue:A"}).Options(),
              AllOf(Contains("95,17"), Not(Contains("95,19"))));
  EXPECT_THAT(table.Play({"95,17"}).Options(), AllOf(Contains("1,11"), Not(Contains("1,13"))));
}

TEST(Abilities, AnAuraMayWeighOnEnemies) {
  const std::string trait = "roll = 'order_test', modifier = -2, aura = 10, affects = 'enemies'";
  const auto value_of_test = [](Table table, int unit) {
    table.now(unit).pins = 1;
    return table.Order(unit, {"ambush"}, {1, 1}).Events(EventKind::kTest).at(0).values[1];
  };
  EXPECT_EQ(value_of_test(Opposed(Squad(5), Able(Squad(5)), trait), kBlue), 9 - 1 - 2);
  EXPECT_EQ(value_of_test(Opposed(Squad(5), Able(Squad(5)), trait, 12), kBlue), 9 - 1);
  EXPECT_EQ(value_of_test(Opposed(Squad(5), Able(Squad(5)), trait), kRed), 9 - 1);
}

TEST(Abilities, ATraitMayHaveSeveralEffects) {
  Table table = Opposed(Able(Rifles(1)), Squad(5),
                        "effects = [{roll = 'hit', modifier = -1}, "
                        "{roll = 'damage', pick_casualties = true}]");
  EXPECT_EQ(table.Needed(kBlue), 4);
  EXPECT_EQ(table.Order(kBlue, {"fire"}, {4, 4}).Choice(), "casualty");
}

ModifierBreakdown SniperShot(const std::string& rules, const Script& script) {
  Table table(
      {.blue = {Team("sniper_rifle").At(11, 11)}, .red = {Squad(5).At(11, 21)}, .rules = rules});
  return table.Order(kBlue, script, {1}).Events(EventKind::kSalvo).at(0).breakdown;
}

TEST(Abilities, ASnipersModifierComesFromItsKeyAndIsLostOnTheMove) {
  const ModifierBreakdown still = SniperShot("to_hit.sniper = 3", {"fire"});
  EXPECT_EQ(still.modifiers[Modifier::kSniper], 3);
  EXPECT_EQ(still.modifiers[Modifier::kSpecialRules], 0);
  EXPECT_EQ(SniperShot("", {"advance", "11,13", "red:A"}).modifiers[Modifier::kSniper], 0);
}

TEST(Abilities, ARulesetMayRedefineABuiltInOne) {
  const std::string rules = "ability.sniper.effects = [{roll = 'hit', modifier = -2}]";
  EXPECT_EQ(SniperShot(rules, {"fire"}).total, -2);
}

TEST(Abilities, AListOfTraitsMayNameOneUnlessATraitHasItsName) {
  const auto choice_under = [](const std::string& rules) {
    Table table({.blue = {Rifles(1).At(11, 11)},
                 .red = {Squad(5).With("traits = ['recce']").At(11, 21)},
                 .rules = rules});
    return table.Ready(kRed).Order(kBlue, {"fire"}).Choice();
  };
  EXPECT_EQ(choice_under(""), "escape");
  EXPECT_EQ(choice_under("trait.recce = {roll = 'hit', modifier = 1}"), "go_down");
}

}  // namespace
}  // namespace ortona
