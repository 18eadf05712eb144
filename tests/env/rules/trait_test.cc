// Rules as data: house rules and traits, in play.

#include "tests/support/games.h"
#include "tests/support/table.h"

namespace ortona {
namespace {

Table WithHouseRules(const Entry& blue, const Entry& red) {
  return Table({.blue = {blue.At(11, 11).Facing("north")},
                .red = {red.At(11, 21)},
                .rules = "extend = '" + SourceFile("tests/data/house_rules.toml").string() + "'"});
}

TEST(HouseRules, DownIsMinusTwoToHit) {
  Table table = WithHouseRules(Rifles(1), Squad(10));
  table.now(kRed).order = Order::kDown;
  EXPECT_EQ(table.Needed(kBlue), 5);
}

TEST(HouseRules, VeteransIgnoreOnePinInOrderTests) {
  for (const auto& [quality, needed] : {std::pair{"veteran", 10 - 2}, {"regular", 9 - 3}}) {
    Table table = WithHouseRules(Squad(5).Of(quality), Squad(10));
    table.now(kBlue).pins = 3;
    EXPECT_EQ(table.Order(kBlue, {"ambush"}, {1, 1}).Events(EventKind::kTest).at(0).values[1],
              needed);
  }
}

Table WithTrait(const std::string& trait, const Entry& blue, const Entry& red) {
  return Table(
      {.blue = {blue.At(11, 11)}, .red = {red.At(11, 21)}, .rules = "trait.own = {" + trait + "}"});
}
Entry Gifted(const Entry& unit) { return unit.With("traits = ['own']"); }

TEST(Traits, AConditionDecidesWhenAnEffectApplies) {
  const Table table =
      WithTrait("roll = 'hit', when = {moved = true}, modifier = 2", Gifted(Rifles(1)), Squad(10));
  EXPECT_EQ(table.Needed(kBlue), 3);
  EXPECT_EQ(table.Needed(kBlue, {"advance", "11,13", "red:A"}), 2);
}

TEST(Traits, AReRollRepeatsOnlyFailuresAndOnlyOnce) {
  Table table = WithTrait("roll = ['hit', 'damage'], reroll = true", Gifted(Rifles(3)), Squad(10));
  EXPECT_EQ(table.Order(kBlue, {"fire"}, Rolls{3, 1, 3, 1, 1} + Rolls{1, 4, 1, 1}).Figures(kRed),
            9);
}

TEST(Traits, ATargetsTraitsChangeTheShotsAtIt) {
  EXPECT_EQ(
      WithTrait("roll = 'hit_taken', modifier = -1", Rifles(1), Gifted(Squad(10))).Needed(kBlue),
      4);
  Table saved = WithTrait("roll = 'save', modifier = 1", Rifles(2), Gifted(Squad(10)));
  EXPECT_EQ(saved.Order(kBlue, {"fire"}, {3, 3, 4, 6, 4, 5}).Figures(kRed), 9);
}

TEST(Traits, ExtraDiceInAnAssaultAreForEachFigure) {
  Table table = WithTrait("roll = 'assault', when = {charging = true}, extra_dice = 1",
                          Gifted(Rifles(2)), Rifles(1));
  EXPECT_TRUE(table.Order(kBlue, {"run", "red:A"}, {1, 1, 1, 4, 1}).IsLost(kRed));
}

// Two rifles hit red's first unit.
Table Casualties(std::vector<Entry> red, const Rolls& rolls) {
  return Table({.blue = {Rifles(2).At(11, 11), From("medic").At(9, 21)}, .red = std::move(red)})
      .Order(kBlue, {"fire", "red:A"}, Rolls{3, 3} + rolls);
}

TEST(Traits, AMedicWithinSixSavesAFriendOnASix) {
  const Entry squad = Squad(10).At(11, 21);
  // The squad's circle has a radius of 2.
  EXPECT_EQ(Casualties({squad, From("medic").At(19, 21)}, {4, 6, 4, 5}).Figures(kRed), 9);
  EXPECT_EQ(Casualties({squad, From("medic").At(21, 21)}, {4, 4}).Figures(kRed), 8);
}

TEST(Traits, AurasDoNotAddUp) {
  EXPECT_EQ(Casualties({Squad(10).At(11, 21), From("medic").At(13, 21), From("medic").At(15, 21)},
                       {4, 5, 1})
                .Figures(kRed),
            9);
}

TEST(Traits, AnAuraDoesNothingForAVehicle) {
  EXPECT_TRUE(
      Casualties({From("truck").At(11, 21), From("medic").At(13, 21)}, {6, 1}).IsLost(kRed));
}

TEST(Traits, AnAuraMayHelpWithTests) {
  Table table({.blue = {Squad(5).At(11, 11), Gifted(Rifles(1)).At(11, 21)},
               .red = {Squad(5).At(91, 71)},
               .rules = "trait.own = {roll = 'order_test', modifier = 2, aura = 10}"});
  table.now(kBlue).pins = 3;
  EXPECT_EQ(table.Order(kBlue, {"ambush"}, {1, 1}).Events(EventKind::kTest).at(0).values[1],
            9 - 3 + 2);
}

}  // namespace
}  // namespace ortona
