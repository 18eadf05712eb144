// Rule 11.3: casualties by volley.

#include "tests/support/table.h"

namespace ortona {
namespace {

Table Lines(const Entry& firer, std::vector<Entry> red, const std::string& rules = "",
            const std::string& map = "") {
  red[0] = red[0].At(41, 31);
  return Table({.blue = {firer.At(41, 21).Facing("north")},
                .red = std::move(red),
                .map = map,
                .rules = "casualties = 'volley'\n" + rules});
}

// One rifle hits for each of `faces`.
Table Volleyed(const std::vector<Entry>& red, const Rolls& faces, const Rolls& then = {},
               const std::string& rules = "") {
  const int hits = static_cast<int>(faces.size());
  return Lines(Rifles(hits), red, rules)
      .Order(kBlue, red.size() > 1 ? Script{"fire", "red:A"} : Script{"fire"},
             Times(hits, 6) + faces + then);
}

int Fallen(const Rolls& faces, const Entry& target = Rifles(30)) {
  return 30 - Volleyed({target}, faces).Figures(kRed);
}

bool HasLeader(const Table& table, int unit = kRed) {
  return Has(table.state.units[unit].figures, 0);
}

TEST(Rule11_3, EachDifferentFaceIsOneCasualty) {
  EXPECT_EQ(Fallen({1}), 1);
  EXPECT_EQ(Fallen({4, 4, 4, 4}), 1);
  EXPECT_EQ(Fallen({1, 2, 2, 5, 5, 6}), 4);
  EXPECT_EQ(Fallen({1, 2, 3, 4, 5, 6, 1, 2}), 6);
}

TEST(Rule11_3, HitsRollInGroupsOfEightAndARemainder) {
  EXPECT_EQ(Fallen(Times(8, 3)), 1);
  EXPECT_EQ(Fallen(Times(9, 3)), 2);
  EXPECT_EQ(Fallen(Times(16, 3) + Rolls{3, 3, 4}), 4);
}

TEST(Rule11_3, OnlyHitsRollAndAllSmallArmsShareAGroup) {
  const Entry mixed{"figures = [{count = 2, weapon = 'rifle'}, {weapon = 'smg'}]"};
  EXPECT_EQ(Lines(mixed, {Rifles(10)})
                .Order(kBlue, {"fire"}, Rolls{6, 1, 6, 6} + Times(3, 2))
                .Figures(kRed),
            9);
}

TEST(Rule11_3, QualityIsIgnored) {
  for (const std::string quality : {"inexperienced", "veteran"})
    EXPECT_EQ(Fallen({1, 2, 3}, Rifles(30).Of(quality)), 3);
}

TEST(Rule11_3, DamageIsTheDefault) {
  for (const std::string rules : {"", "casualties = 'damage'"}) {
    Table table({.blue = {Rifles(3).At(41, 21)}, .red = {Rifles(10).At(41, 31)}, .rules = rules});
    EXPECT_EQ(table.Order(kBlue, {"fire"}, {6, 6, 6, 1, 2, 3}).Figures(kRed), 10);
  }
}

TEST(Rule11_3, OnlyForSmallArmsOnInfantryOutsideBuildings) {
  const auto is_harmless = [](Table table, const Rolls& rolls) {
    const int before = table.Figures(kRed);
    return table.Order(kBlue, {"fire"}, rolls).Figures(kRed) == before;
  };
  EXPECT_TRUE(is_harmless(Lines(Team("hmg"), {Rifles(10)}), {6, 1, 1, 1}));
  EXPECT_TRUE(is_harmless(Lines(Rifles(1), {From("cavalry_troop")}), {6, 1}));
  EXPECT_TRUE(is_harmless(Lines(Rifles(1), {From("medium_at_gun")}), {6, 1}));
  EXPECT_TRUE(is_harmless(Lines(Rifles(1), {From("truck")}), {6, 1}));
  EXPECT_TRUE(is_harmless(
      Lines(Rifles(1), {Rifles(10)}, "", "buildings = [{rect = [38, 29, 6, 4]}]"), {6, 1}));
}

TEST(Rule11_3, TwoSixesInAGroupMakeOneCasualtyTheOfficer) {
  EXPECT_TRUE(HasLeader(Volleyed({Squad(10)}, {6, 2, 2})));
  const Table table = Volleyed({Squad(10)}, {6, 6, 2});
  EXPECT_FALSE(HasLeader(table));
  EXPECT_EQ(table.Figures(kRed), 8);
}

TEST(Rule11_3, SixesInDifferentGroupsDoNot) {
  EXPECT_TRUE(HasLeader(Volleyed({Squad(10)}, Times(7, 1) + Rolls{6, 6})));
}

TEST(Rule11_3, UnderSixthsTheOfficerCountsAgainstMorale) {
  Table table = Volleyed({Rifles(30)}, {6, 6}, {}, "morale = 'sixths'");
  EXPECT_EQ(table.now(kRed).officers_lost, 1);
  EXPECT_EQ(table.Figures(kRed), 29);
}

TEST(Rule11_3, ThreeSixesTakeAnOfficerWithinTwoInstead) {
  const std::vector<Entry> red = {Squad(10), From("captain").With("men = 3").At(43, 31)};
  for (const int sixes : {3, 4}) {
    const Table table = Volleyed(red, Times(sixes, 6) + Rolls{2});
    EXPECT_EQ(table.Figures(kRed), 9);
    EXPECT_TRUE(HasLeader(table));
    EXPECT_EQ(table.state.units[kRed + 1].figures, 0b110) << "the captain is the first";
  }
  EXPECT_EQ(Volleyed(red, {6, 6}).Figures(kRed + 1), 3);
}

TEST(Rule11_3, WithNoOfficerUnitSoNearTheyTakeItsOwnOfficer) {
  const Table table =
      Volleyed({Squad(10), From("captain").At(43, 33), Squad(5).At(39, 31)}, {6, 6, 6});
  EXPECT_EQ(table.Figures(kRed), 9);
  EXPECT_FALSE(HasLeader(table));
  EXPECT_EQ(table.Figures(kRed + 1), 2);
}

}  // namespace
}  // namespace ortona
