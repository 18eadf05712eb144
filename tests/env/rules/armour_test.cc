// Section 7: armour.

#include "tests/support/table.h"

namespace ortona {
namespace {

Table Duel(const std::string& weapon, const Entry& target, const std::string& facing = "south",
           int inches = 10) {
  return Table({.blue = {Team(weapon).At(11, 11).Facing("north")},
                .red = {target.At(11, 11 + inches).Facing(facing)}});
}

int TotalOfATwo(Table table) {
  return table.Order(kBlue, {"fire"}, {6, 2}).Events(EventKind::kPenetration).at(0).values[0];
}

TEST(Rule7_1, TheRollTakesPenAspectAndRange) {
  EXPECT_EQ(TotalOfATwo(Duel("light_at_gun", Tank(9))), 6);
  EXPECT_EQ(TotalOfATwo(Duel("light_at_gun", Tank(9), "east")), 7);
  EXPECT_EQ(TotalOfATwo(Duel("light_at_gun", Tank(9), "north")), 8);
  EXPECT_EQ(TotalOfATwo(Duel("light_at_gun", Tank(9), "south", 26)), 5);
  EXPECT_EQ(TotalOfATwo(Duel("bazooka", Tank(9), "south", 20)), 7);
}

TEST(Rule7_1, AOneAlwaysFails) {
  EXPECT_FALSE(
      Duel("super_heavy_at_gun", Tank(7), "north").Order(kBlue, {"fire"}, {6, 1}).IsLost(kRed));
}

// A heavy gun hits armour 9, which a 3 equals.
Table Hit(const Rolls& rolls) {
  Table table = Duel("heavy_at_gun", Tank(9));
  return table.Ready(kRed).Order(kBlue, {"fire"}, Rolls{6} + rolls);
}

std::vector<VehicleDamage> Damage(const Table& table) {
  std::vector<VehicleDamage> results;
  for (const Event& event : table.Events(EventKind::kVehicleDamage))
    results.push_back(static_cast<VehicleDamage>(event.values[0]));
  return results;
}

TEST(Rule7_2, EqualIsSuperficialHigherIsOneRollAndThreeHigherIsTwo) {
  using enum VehicleDamage;
  EXPECT_THAT(Damage(Hit({2})), IsEmpty());
  EXPECT_THAT(Damage(Hit({3, 5})), ElementsAre(kImmobilised));
  EXPECT_THAT(Damage(Hit({5, 1})), ElementsAre(kStunned));
  EXPECT_THAT(Damage(Hit({6, 1, 2})), ElementsAre(kStunned, kImmobilised));
  EXPECT_THAT(Damage(Hit({6, 4})), ElementsAre(kKnockedOut));
}

TEST(Rule7_3, StunnedTakesAPinAndGoesDownWithItsDie) {
  Table table = Hit({4, 1});
  EXPECT_EQ(table.now(kRed).pins, 2);
  EXPECT_EQ(table.now(kRed).order, Order::kDown);
  EXPECT_FALSE(table.view().AwaitsOrder(kRed));
}

TEST(Rule7_3, ImmobilisedCannotMoveAndASecondTimeIsDestroyed) {
  Table table = Hit({4, 2});
  EXPECT_THAT(table.Moves(kRed, "advance"), IsEmpty());
  EXPECT_TRUE(table.Order(kBlue, {"fire"}, {6, 4, 2}).IsLost(kRed));
}

TEST(Rule7_3, OnFireTestsWithBothPins) {
  EXPECT_EQ(Hit({4, 3, 3, 4}).now(kRed).order, Order::kDown);
  EXPECT_TRUE(Hit({4, 3, 4, 4}).IsLost(kRed));
}

TEST(Rule7_4, ASoftVehicleThatIsDamagedIsDestroyed) {
  EXPECT_FALSE(Duel("rifle", From("truck")).Order(kBlue, {"fire"}, {6, 5}).IsLost(kRed));
  EXPECT_TRUE(Duel("rifle", From("truck")).Order(kBlue, {"fire"}, {6, 6}).IsLost(kRed));
}

TEST(Rule7_4, AShieldStopsSmallArmsFromTheFront) {
  const Entry gun = From("medium_howitzer");
  EXPECT_EQ(Duel("rifle", gun).Order(kBlue, {"fire"}, {6, 5}).Figures(kRed), 4);
  EXPECT_EQ(Duel("rifle", gun).Order(kBlue, {"fire"}, {6, 6, 1}).Figures(kRed), 3);
  EXPECT_EQ(Duel("rifle", gun, "east").Order(kBlue, {"fire"}, {6, 4}).Figures(kRed), 3);
  EXPECT_EQ(Duel("at_rifle", gun).Order(kBlue, {"fire"}, {6, 2}).Figures(kRed), 3);
}

TEST(Rule7_2, AnIndirectHitOnAnOpenTopAddsOneOnTheDamageTable) {
  // It pierces by 1, and rolls a 1 for damage.
  const auto is_immobilised = [](const std::string& weapon, const Entry& target,
                                 const Rolls& rolls) {
    return Duel(weapon, target, "south", 20)
        .Order(kBlue, {"fire", "red:A"}, rolls)
        .now(kRed)
        .immobilised;
  };
  const Entry open = Tank(7).With("open_topped = true");
  EXPECT_TRUE(is_immobilised("medium_mortar", open, {6, 1, 5, 1}));
  EXPECT_FALSE(is_immobilised("medium_mortar", Tank(7), {6, 1, 5, 1}));
  EXPECT_FALSE(Duel("at_rifle", open).Order(kBlue, {"fire"}, {6, 6, 1}).now(kRed).immobilised);
}

TEST(Rule7_4, ASniperIgnoresAGunShield) {
  const Entry gun = From("light_at_gun");
  EXPECT_TRUE(Duel("sniper_rifle", gun).Order(kBlue, {"fire"}, {6, 4}).IsLost(kRed));
}

TEST(Rule5_3, ADamageValueBelowSevenIsThatOfASoftVehicle) {
  const auto shot = [](int roll) {
    Table table({.blue = {Rifles(1).At(11, 11)}, .red = {Vehicle("wheeled", 3).At(11, 21)}});
    return table.Order(kBlue, {"fire"}, {6, roll}).IsLost(kRed);
  };
  EXPECT_TRUE(shot(3));
  EXPECT_FALSE(shot(2));
}

Table WithCoaxial(const Entry& target) {
  const Entry tank{
      "type = 'tracked', armour = 9, weapons = [{weapon = 'light_at_gun'}, "
      "{weapon = 'hmg'}, {weapon = 'mmg', coaxial = true}]"};
  return Table({.blue = {tank.At(11, 11).Facing("north")}, .red = {target.At(11, 21)}});
}

TEST(Rule5_1, ACoaxialGunFiresOnlyInPlaceOfTheMainGun) {
  const Table table = WithCoaxial(Rifles(10));
  EXPECT_THAT(table.Shots(kBlue, {"fire", "red:A", "red:A"}), ElementsAre(1, 3));
  EXPECT_THAT(table.Shots(kBlue, {"fire", "hold_fire", "red:A", "red:A"}), ElementsAre(3, 4));
}

TEST(Rule5_1, FromAmbushATankFiresWhicheverOfTheTwoShouldDoMore) {
  const auto dice = [](const Entry& target, const Rolls& misses) {
    Table table = WithCoaxial(target.Facing("south"));
    table.now(kBlue).order = Order::kAmbush;
    std::vector<int> shots;
    for (const Event& salvo :
         table.Order(kRed, {"run", "11,19", "yes"}, misses).Events(EventKind::kSalvo))
      shots.push_back(salvo.values[1]);
    return shots;
  };
  EXPECT_THAT(dice(Rifles(10), Times(7, 1)), ElementsAre(3, 4));
  EXPECT_THAT(dice(Tank(7).With("open_topped = true"), Times(4, 1)), ElementsAre(1, 3));
}

}  // namespace
}  // namespace ortona
