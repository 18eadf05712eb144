// Rules 6.3 and 6.4: smoke and barrages.

#include "tests/support/table.h"

namespace ortona {
namespace {

Script Smoke(const std::string& spot) { return {"fire", "smoke", spot}; }

// The next order given ends the turn.
Table LastOrder(Layout layout) {
  layout.spares = false;
  Table table(layout);
  table.state.waiting = 0;
  return table;
}

std::vector<Point> TokensOn(const Table& table) {
  std::vector<Point> points;
  for (const Token& token : table.state.placed_tokens()) points.push_back(token.at.point());
  return points;
}
Point Inch(int x, int y) { return {Inches(x), Inches(y)}; }

Layout Gunnery(const std::string& weapon) {
  return {.blue = {Team(weapon).At(11, 11).Facing("north")}, .red = {Squad(5).At(15, 31)}};
}

TEST(Rule6_3, MortarsAndHowitzersLaySmokeThreeFourOrFiveAcross) {
  for (const auto& [calibre, across] : {std::pair{"light_", 3}, {"medium_", 4}, {"heavy_", 5}}) {
    for (const char* kind : {"mortar", "howitzer"}) {
      Table table(Gunnery(std::string(calibre) + kind));
      EXPECT_THAT(TokensOn(table.Order(kBlue, Smoke("11,31"))), ElementsAre(Inch(11, 31)));
      EXPECT_EQ(table.state.tokens[0].across, across) << calibre << kind;
    }
  }
}

TEST(Rule6_3, NoOtherGunDoes) {
  EXPECT_THAT(Table(Gunnery("heavy_at_gun")).Shots(kBlue), ElementsAre(1));
}

TEST(Rule6_3, ItIsLaidWithinTheWeaponsRanges) {
  EXPECT_THAT(
      Table(Gunnery("light_mortar")).Order(kBlue, {"fire", "smoke"}).Options(),
      AllOf(IsSupersetOf({"11,23", "11,35"}), Not(Contains("11,21")), Not(Contains("11,37"))));
}

// Riflemen at 11,31 and 11,41, and a cloud 5 across.
Table Clouded(const std::string& spot) {
  return Table({.blue = {Rifles(5).At(11, 31), Team("heavy_mortar").At(11, 5).Facing("north")},
                .red = {Squad(5).At(11, 41)}})
      .Order(kBlue + 1, Smoke(spot));
}

TEST(Rule6_3, ItGivesSoftCoverToThoseInIt) {
  EXPECT_EQ(Clouded("13,41").Needed(kBlue), 4);
  EXPECT_EQ(Clouded("15,41").Needed(kBlue), 3);
}

TEST(Rule1_5, SmokeCanBeSeenIntoAndOutOfButNotThrough) {
  EXPECT_THAT(Clouded("11,41").Targets(kBlue), ElementsAre("red:A"));
  EXPECT_THAT(Clouded("11,41").Targets(kRed), ElementsAre("blue:A"));
  EXPECT_THAT(Clouded("13,35").Targets(kBlue), IsEmpty());
  EXPECT_THAT(Clouded("13,35").Targets(kRed), IsEmpty());
  EXPECT_THAT(Clouded("15,35").Targets(kBlue), ElementsAre("red:A"));
}

TEST(Rule6_3, EachTurnItClearsOnOneAndDriftsD6OnTwo) {
  const auto next_turn = [](const Rolls& rolls) {
    return TokensOn(LastOrder(Gunnery("light_mortar")).Order(kBlue, Smoke("11,31"), rolls));
  };
  EXPECT_THAT(next_turn({1}), IsEmpty());
  EXPECT_THAT(next_turn({2, 1, 6}), ElementsAre(Inch(11, 37)));  // The second die says north,
  EXPECT_THAT(next_turn({2, 3, 1}), ElementsAre(Inch(12, 31)));  // or east.
  EXPECT_THAT(next_turn({3}), ElementsAre(Inch(11, 31)));
}

// The enemy is beyond the reach of the observer's rifle.
Layout Watching(std::vector<Entry> red = {Squad(10).At(11, 41)}) {
  return {.blue = {From("observer").At(11, 11)},
          .red = std::move(red),
          .map = "buildings = [{rect = [20, 8, 4, 6]}]"};
}
Script Call() { return {"fire", "11,41"}; }

TEST(Rule6_4, AnObserverCallsABarrageOnAPointThatHeSees) {
  Table table = Table(Watching()).Order(kBlue, {"fire"});
  EXPECT_THAT(table.Options(), AllOf(Contains("11,71"), Not(Contains("31,11"))));
  EXPECT_THAT(TokensOn(table.Play({"11,41"})), ElementsAre(Inch(11, 41)));
  EXPECT_EQ(table.now(kRed).pins, 0);
}

TEST(Rule6_4, HeCallsOneAGame) {
  Table table = LastOrder(Watching()).Order(kBlue, Call(), {4, 1, 1, 1});
  EXPECT_THAT(table.Activate(kBlue).Options(), Not(Contains("fire")));
}

TEST(Rule6_4, ItFallsAtTheStartOfALaterTurnOnFourOrMore) {
  Table table = LastOrder(Watching()).Order(kBlue, Call(), Rolls{4} + Rolls{1} + Rolls{5, 3});
  EXPECT_EQ(table.state.turn, 2);
  EXPECT_EQ(table.now(kRed).pins, 3);
  EXPECT_EQ(table.Figures(kRed), 10);
  EXPECT_THAT(TokensOn(table), IsEmpty());
}

TEST(Rule6_4, OnTwoOrThreeItIsLateAndIsRolledForAgain) {
  for (const int roll : {2, 3}) {
    Table table = LastOrder(Watching()).Order(kBlue, Call(), {roll});
    EXPECT_EQ(table.now(kRed).pins, 0);
    table.state.waiting = 0;
    EXPECT_EQ(table.Order(kBlue, {"run", "11,13"}, {6, 1, 1, 2}).now(kRed).pins, 2);
  }
}

TEST(Rule6_4, OnOneTheOpponentMovesItUpTo24AndItFallsOnFriendsToo) {
  Table table = LastOrder(Watching()).Order(kBlue, Call(), {1});
  EXPECT_EQ(table.state.to_move(), 1);
  EXPECT_THAT(table.Options(), AllOf(IsSupersetOf({"11,41", "11,17"}), Not(Contains("11,15"))));
  table.Play({"11,17"}, {1, 1, 2});
  EXPECT_EQ(table.now(kBlue).pins, 2);
  EXPECT_EQ(table.now(kRed).pins, 0);
}

TEST(Rule6_4, EachUnitWithinD6PlusSixRolls) {
  Table table = LastOrder(Watching({Squad(5).At(11, 41), Tank(9).At(11, 51), Squad(5).At(11, 53)}));
  table.Order(kBlue, Call(), Rolls{4} + Rolls{4} + Rolls{1, 1} + Rolls{1, 2});
  EXPECT_EQ(table.now(kRed).pins, 1);
  EXPECT_EQ(table.now(kRed + 1).pins, 2);
  EXPECT_EQ(table.now(kRed + 2).pins, 0);
}

TEST(Rule6_4, AUnitAnInchBeyondThatIsSafe) {
  EXPECT_EQ(LastOrder(Watching({Squad(5).At(11, 49)})).Order(kBlue, Call(), {4, 1}).now(kRed).pins,
            0);
}

TEST(Rule6_4, ASixIsAHitByAHeavyHowitzer) {
  Table table = LastOrder(Watching());
  // 3D6 hits, D6 pins, and Pen +4.
  table.Order(kBlue, Call(), Rolls{4, 1, 6} + Rolls{1, 1, 2} + Rolls{5} + Rolls{1, 2, 2, 2});
  EXPECT_EQ(table.Figures(kRed), 7);
  EXPECT_EQ(table.now(kRed).pins, 5);
}

TEST(Rule6_4, ItStrikesTopArmour) {
  Table table = LastOrder(Watching({Tank(9).At(11, 41).Facing("south")}));
  table.Order(kBlue, Call(), Rolls{4, 1, 6} + Rolls{1} + Rolls{3});
  EXPECT_EQ(table.Events(EventKind::kPenetration).at(0).values[0], 3 + 4 + 1);
}

}  // namespace
}  // namespace ortona
