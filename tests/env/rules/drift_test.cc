// Rules 10.3 and 10.4: the drift of shells, smoke and gas, and aim tokens.

#include "env/rules/artillery/drift.h"

#include <cmath>

#include "tests/support/gunnery.h"

namespace ortona {
namespace {

// A medium mortar, Ordnance 2, with its token on 41,41.
Table Laid(const std::string& rules = "", const std::string& map = "",
           std::vector<Entry> red = {}) {
  Table table = WithTokens({.blue = {Emplaced("medium_mortar")},
                            .red = std::move(red),
                            .map = map,
                            .rules = "weapon.medium_mortar = {gas = true}\n" + rules});
  return LayOn(table, kBlue, {"41,41"});
}

std::string LandsOn(Table table, const Rolls& rolls) {
  return PointName(Landing(table.Order(kBlue, Unaimed(), rolls)));
}

// `degrees` run clockwise from the table's own north.
void ExpectDrift(Point landing, int degrees, int inches) {
  const double radians = degrees * std::acos(-1) / 180;
  EXPECT_NEAR(ToInches(landing.x), 41 + inches * std::sin(radians), 0.1) << degrees;
  EXPECT_NEAR(ToInches(landing.y), 41 + inches * std::cos(radians), 0.1) << degrees;
}

TEST(Rule10_3, NineIsTheNamedCornerAndTwoToEightGoOnClockwise) {
  int north = 45;
  for (const std::string corner : {"north_east", "south_east", "south_west", "north_west"}) {
    const Table laid = Laid("", "north_corner = '" + corner + "'");
    for (int roll = 2; roll <= 9; ++roll) {
      ExpectDrift(Landing(Table(laid).Order(kBlue, Unaimed(), {roll, 4})), north + 45 * (roll - 1),
                  4);
    }
    north += 90;
  }
}

TEST(Rule10_3, OnTenItStays) { EXPECT_EQ(LandsOn(Laid(), {10, 5}), "41,41"); }

TEST(Rule10_3, OnOneTheOpponentPicksTheDirection) {
  Table table = Laid("", "north_corner = 'south_west'");
  EXPECT_EQ(table.Order(kBlue, Unaimed(), {1, 3}).state.to_move(), 1);
  const Script ways = table.Options();
  ASSERT_THAT(ways, ElementsAre("north", "north_east", "east", "south_east", "south", "south_west",
                                "west", "north_west"));
  for (int way = 0; way < 8; ++way)
    ExpectDrift(Landing(Table(table).Play({ways[way]})), 45 * way, 3);
}

// From here on north is the north-east corner, so 2 is the table's east and 8 its north.
TEST(Rule10_3, D5IsTheDefault) {
  EXPECT_EQ(LandsOn(Laid(), {2, 5}), "46,41");
  EXPECT_EQ(LandsOn(Laid("drift = 'd5'"), {2, 1}), "42,41");
  EXPECT_ANY_THROW(LandsOn(Laid(), {2, 6}));
}

TEST(Rule10_3, D5CappedGoesNoFurtherThanTheOrdnance) {
  EXPECT_EQ(LandsOn(Laid("drift = 'd5_capped'"), {2, 1}), "42,41");
  EXPECT_EQ(LandsOn(Laid("drift = 'd5_capped'"), {2, 5}), "43,41");
}

TEST(Rule10_3, OrdnanceDriftRollsNoDistance) {
  EXPECT_EQ(LandsOn(Laid("drift = 'ordnance'"), {2}), "43,41");
}

TEST(Rule10_3, TheAttackFallsWhereTheTokenDriftsTo) {
  Table table = Laid("", "", {Squad(10).At(41, 41), Squad(10).At(47, 41)});
  table.Order(kBlue, Unaimed(), {2, 5, 1});
  EXPECT_EQ(table.now(kRed).pins, 0);
  EXPECT_EQ(table.now(kRed + 1).pins, 1);
}

TEST(Rule10_3, ADriftIsWithinItsDistanceInEveryDirection) {
  const Table table = Laid();
  for (int roll = 2; roll <= 9; ++roll) {
    for (int inches = 1; inches <= 36; ++inches) {
      const Point drift = DriftOf(table.game().map(), roll, inches);
      EXPECT_TRUE(Within({}, drift, Inches(inches)));
      EXPECT_FALSE(Within({}, drift, Inches(inches) - 2));
    }
  }
}

class Clouds : public testing::TestWithParam<TokenKind> {
 protected:
  static Table Fired(const Rolls& rolls, const std::string& rules = "") {
    return Laid(rules).Order(kBlue, Unaimed(std::string(Name(GetParam()))), rolls);
  }
  static Script Places(const Table& table) { return TokensOf(table, GetParam()); }
  static Script After(Table table, const Rolls& rolls) { return Places(EndTheTurn(table, rolls)); }
};
INSTANTIATE_TEST_SUITE_P(Rule10_3, Clouds, testing::Values(TokenKind::kSmoke, TokenKind::kGas),
                         [](const auto& one) { return std::string(Name(one.param)); });

TEST_P(Clouds, DriftAsTheyAreFiredOrClearOnOne) {
  EXPECT_THAT(Places(Fired({2, 4})), ElementsAre("45,41"));
  const Table cleared = Fired({1, 4});
  EXPECT_THAT(cleared.state.placed_tokens(), IsEmpty());
  EXPECT_EQ(cleared.Choice(), "unit");
}

TEST_P(Clouds, DriftStayOrClearInEachCommandPhase) {
  Table table = Fired(NoDrift());
  EXPECT_THAT(After(table, {10}), ElementsAre("41,41"));
  EXPECT_THAT(After(table, {1}), IsEmpty());
  EXPECT_THAT(After(EndTheTurn(table, {8, 5}), {2, 3}), ElementsAre("44,46"));
}

TEST_P(Clouds, DriftAsFarAsTheOptionSays) {
  EXPECT_THAT(After(Fired(NoDrift(), "drift = 'd5_capped'"), {8, 5}), ElementsAre("41,43"));
  EXPECT_THAT(After(Fired({10}, "drift = 'ordnance'"), {8}), ElementsAre("41,43"));
}

TEST(Rule10_3, GasHidesNothing) {
  for (const std::string round : {"smoke", "gas"}) {
    Table table = Laid("", "", {Squad(5).At(41, 35), Squad(5).At(41, 41), Squad(5).At(41, 47)});
    table.Order(kBlue, Unaimed(round), NoDrift());
    const auto look = [&](int to) {
      return table.view().Look(table.now(kRed).spot, table.now(to).spot);
    };
    EXPECT_EQ(look(kRed + 1).cover, round == "gas" ? 0 : 1);
    EXPECT_EQ(look(kRed + 2).visible(), round == "gas");
  }
}

TEST(Rule10_3, GasPinsInfantryInItOnceATurn) {
  Table table = Laid("", "", {Squad(5).At(41, 41), From("truck").At(43, 41), Squad(5).At(41, 47)});
  table.Order(kBlue, Unaimed("gas"), NoDrift());
  LayOn(table, kBlue, {"41,41"}).Order(kBlue, Unaimed("gas"), NoDrift());
  EXPECT_EQ(EndTheTurn(table, {10, 10}).now(kRed).pins, 1);
  EXPECT_EQ(EndTheTurn(table, {10, 10}).now(kRed).pins, 2);
  EXPECT_EQ(table.now(kRed + 1).pins, 0);
  EXPECT_EQ(table.now(kRed + 2).pins, 0);
  EXPECT_EQ(EndTheTurn(table, {1, 8, 5}).now(kRed).pins, 2);
  EXPECT_EQ(table.now(kRed + 2).pins, 1);
}

TEST(Rule10_3, SmokePinsNobody) {
  Table table = Laid("", "", {Squad(5).At(41, 41)});
  EXPECT_EQ(EndTheTurn(table.Order(kBlue, Unaimed("smoke"), NoDrift()), {10}).now(kRed).pins, 0);
}

// The drift has been rolled, and the mortar has `tokens` to spend.
Table Aiming(const Rolls& drift, int tokens = 1) {
  Table table = Laid();
  table.now(kBlue).aim = static_cast<uint8_t>(tokens - 1);
  return table.Order(kBlue, {"fire", "shell", "no"}, drift);
}

TEST(Rule10_4, ATokenMovesTheDirectionRollOrTheDistanceByOne) {
  EXPECT_EQ(PointName(Landing(Aiming({3, 4}).Play({"aim_left"}))), "45,41");
  EXPECT_EQ(PointName(Landing(Aiming({3, 4}).Play({"aim_right"}))), "41,37");
  EXPECT_EQ(PointName(Landing(Aiming({2, 4}).Play({"aim_shorter"}))), "44,41");
  EXPECT_EQ(PointName(Landing(Aiming({2, 4}).Play({"aim_longer"}))), "46,41");
}

TEST(Rule10_4, SeveralMayBeSpentAndTheRestAreKept) {
  Table table = Aiming({8, 4}, 3);
  EXPECT_EQ(PointName(Landing(table.Play({"aim_right", "aim_right", "no"}))), "41,41");
  EXPECT_EQ(table.now(kBlue).aim, 1);
}

TEST(Rule10_4, TheDirectionStaysWithinOneToTenAndTheDistanceWithinNoneToFive) {
  EXPECT_THAT(Aiming({10, 5}).Options(), ElementsAre("no", "aim_left", "aim_shorter"));
  EXPECT_THAT(Aiming({1, 1}, 2).Play({"aim_shorter"}).Options(),
              ElementsAre("no", "aim_right", "aim_longer"));
}

TEST(Rule10_4, AimingOffAOneDeniesTheOpponentHisPick) {
  EXPECT_EQ(PointName(Landing(Aiming({1, 4}).Play({"aim_right"}))), "45,41");
}

TEST(Rule10_4, FireGivesOneAndAmbushTwoUpToThree) {
  Table table = Laid();
  EXPECT_EQ(Table(table).Order(kBlue, Unaimed(), NoDrift()).now(kBlue).aim, 1);
  EXPECT_EQ(table.Order(kBlue, {"down"}).now(kBlue).aim, 0);
  EXPECT_EQ(table.Order(kBlue, {"ambush"}).now(kBlue).aim, 2);
  EXPECT_EQ(EndTheTurn(table).now(kBlue).aim, 2);
  EXPECT_EQ(table.Order(kBlue, {"ambush"}).now(kBlue).aim, 3);
}

TEST(Rule10_4, AnOrderThatIsNotObeyedGivesNone) {
  Table table = Laid();
  table.now(kBlue).pins = 1;
  EXPECT_EQ(table.Order(kBlue, {"ambush"}, {5, 5}).now(kBlue).aim, 0);
}

TEST(Rule10_4, MovingLosesThemAll) {
  Table table = Laid();
  table.now(kBlue).aim = 3;
  EXPECT_EQ(table.Order(kBlue, {"run", "41,13"}).now(kBlue).aim, 0);
}

}  // namespace
}  // namespace ortona
