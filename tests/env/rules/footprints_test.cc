// The room that units and wrecks take up (rules 1.6, 1.9 and 7.4).

#include "env/rules/kernel/footprints.h"

#include "env/analysis/reasons.h"
#include "env/io/document/formats.h"
#include "env/io/records/state_json.h"
#include "env/io/scenario/notation.h"
#include "env/io/scenario/position.h"
#include "tests/env/rules/house.h"
#include "tests/support/editions.h"

namespace ortona {
namespace {

Table Among(std::vector<Entry> blue, const std::string& map = "", const std::string& rules = "") {
  return Table(
      {.blue = std::move(blue), .red = {Rifles(1).At(91, 69)}, .map = map, .rules = rules});
}

std::string WhyNotTo(Table table, const std::string& order, const std::string& place) {
  table.Order(kBlue, {order});
  return WhyNot(table.view(), FindAction(table.game(), 0, place).value_or(0));
}

Length RadiusOfFirst(const Table& table) {
  return RadiusOf(table.view(), table.view().piece(kBlue));
}

TEST(Footprints, RuleS1_ACircleGrowsWithTheFiguresThatAreOutdoors) {
  Table table = Among({Rifles(13).At(11, 11)});
  for (const auto& [figures, radius] : {std::pair{13, 300},
                                        {12, 200},
                                        {8, 200},
                                        {7, 150},
                                        {5, 150},
                                        {4, 100},
                                        {3, 100},
                                        {2, 50},
                                        {1, 50}}) {
    table.now(kBlue).figures = FirstN<FigureSet>(figures);
    EXPECT_EQ(RadiusOfFirst(table), radius) << figures;
  }
  EXPECT_EQ(RadiusOfFirst(Among({Tank(9).At(11, 11)})), 150);
  EXPECT_EQ(RadiusOfFirst(Among({From("light_at_gun").At(11, 11)})), 150);
  EXPECT_EQ(RadiusOfFirst(House({In("1a", Squad(5))})), 0);
  EXPECT_EQ(RadiusOfFirst(Among({Tank(9).At(11, 11)}, "", "footprints = false")), 0);
}

TEST(Footprints, RuleS2_CirclesMayTouchAndBePassedThroughButNotOverlap) {
  const std::vector<Entry> squads = {Rifles(10).At(11, 11), Rifles(10).At(11, 17)};
  EXPECT_THAT(Among(squads).Moves(kBlue, "run"),
              AllOf(IsSupersetOf({"11,13", "15,17", "11,21"}), Not(Contains("11,15")),
                    Not(Contains("13,19"))));
  EXPECT_EQ(WhyNotTo(Among(squads), "run", "11,15"),
            "There is no room: its circle would overlap that of B.");
  EXPECT_THAT(Among(squads, "", "footprints = false").Moves(kBlue, "run"), Contains("11,15"));
  EXPECT_THAT(FaceOff("", Rifles(10), Rifles(10)).Moves(kBlue, "run"),
              AllOf(Contains("11,17"), Not(Contains("11,19"))));
}

TEST(Footprints, RuleS2_ACircleMayOverlapTerrain) {
  EXPECT_THAT(House({Rifles(10).At(11, 11)}).Moves(kBlue, "run"), Contains(kDoorstep));
}

TEST(Footprints, RuleS2_NobodyDeploysOnAnothersCircle) {
  Table table(
      {.blue = {Rifles(10).At(11, 5), Rifles(10)}, .red = {Rifles(1).At(91, 69)}, .spares = false});
  table.state = NewState(table.game());
  EXPECT_THAT(table.Play({"begin"}).Options(), AllOf(Contains("15,5"), Not(Contains("13,5"))));
}

TEST(Footprints, RuleS2_ACrowdedPositionOpensAndItsUnitsStayOrMoveClear) {
  Table table = Among({Rifles(10).At(11, 11), Rifles(10).At(31, 11)});
  table.state =
      ReadPosition(table.game(), ParseJson(R"({"units": [{"name": "blue:B", "at": [13, 11]}]})"));
  EXPECT_EQ(StateFromJson(table.game(), StateToJson(table.game(), table.state)).value(),
            table.state);
  EXPECT_EQ(Table(table).Order(kBlue, {"ambush"}).Where(kBlue), "11,11");
  EXPECT_THAT(table.Moves(kBlue, "advance"), AllOf(Contains("9,11"), Not(Contains("11,13"))));
}

TEST(Footprints, RuleS2_FiguresDoNotGatherOrLingerOnACrowdedDoorstep) {
  Table table = House({Rifles(10).At(11, 9), Rifles(4).At(31, 11)});
  table.Order(kBlue, {"run", "House/1a"});
  ASSERT_GT(table.PlacesOf(kBlue)[kDoorstep], 0);
  EXPECT_THAT(table.Moves(kBlue, "advance"), Contains(kDoorstep));
  table.now(kBlue + 1).spot = FindSpot(table.game().board(), "13,17").value_or(0);
  EXPECT_THAT(table.Moves(kBlue, "advance"), Not(Contains(kDoorstep)));

  EXPECT_THAT(House({Rifles(10).At(11, 9), Rifles(4).At(11, 17)}).Moves(kBlue, "run"),
              Not(Contains("House/1a")));
}

TEST(Footprints, RuleS2_WinnersOfAnAssaultStopShortOfAnotherCircle) {
  Table table(
      {.blue = {Rifles(10).At(11, 11)}, .red = {Rifles(1).At(11, 21), Rifles(1).At(11, 23)}});
  table.Order(kBlue, {"run", "red:A"}, Times(10, 4) + Rolls{1});
  EXPECT_TRUE(table.IsLost(kRed));
  EXPECT_EQ(table.Where(kBlue), "11,19");
}

TEST(Footprints, RuleS2_TroopsWhoAreForcedAsideGetClear) {
  Table table = FaceOff("", Tank(8), Squad(10)).Order(kBlue, {"run", "red:A"}, {1, 1});
  EXPECT_EQ(Distance(table.view().At(kBlue), table.view().At(kRed)), Inches(4));
}

TEST(Footprints, RuleS5_AVehicleDoesNotPassAGapNarrowerThanThree) {
  const auto street = [](const Entry& unit, const char* west, const char* east) {
    return Among({unit.At(21, 11).Facing("north")}, std::string("buildings = [{rect = [") + west +
                                                        ", 14, 16, 4]}, {rect = [" + east +
                                                        ", 14, 16, 4]}]");
  };
  EXPECT_THAT(street(Tank(8), "3.5", "22.5").Moves(kBlue, "run"), Contains("21,21"));
  EXPECT_THAT(WhyNotTo(street(Tank(8), "4", "22"), "advance", "21,19"), HasSubstr("too narrow"));
  EXPECT_THAT(street(Rifles(5), "4", "22").Moves(kBlue, "run"), Contains("21,21"));
}

TEST(Footprints, RuleS5_TheBendsOfARouteCountAgainstItsTurns) {
  const auto behind = [](const Entry& vehicle, const std::string& rules = "") {
    return Among({vehicle.At(21, 11).Facing("north")}, "buildings = [{rect = [17, 12, 8, 4]}]",
                 rules);
  };
  EXPECT_THAT(behind(Tank(8), "footprints = false").Moves(kBlue, "run"), Contains("25,21"));
  EXPECT_THAT(behind(Tank(8)).Moves(kBlue, "run"), Not(Contains("25,21")));

  // Its one turn goes on the corner, so none is left.
  Table car = Among({Vehicle("wheeled", 7).At(11, 11).Facing("north")},
                    "buildings = [{rect = [12, 8, 12, 12]}]");
  EXPECT_EQ(car.Order(kBlue, {"run", "21,21"}).Choice(), "unit");
  EXPECT_EQ(car.now(kBlue).facing, Facing::kEast);
}

TEST(Wrecks, Rule7_4_AWreckStaysAndTakesUpRoom) {
  const auto after = [](const std::string& rules) {
    return FaceOff(rules, Rifles(1), From("truck")).Order(kBlue, {"fire"}, {3, 6});
  };
  const Table table = after("");
  EXPECT_THAT(table.Moves(kBlue, "run"), AllOf(Contains("11,19"), Not(Contains("11,21"))));
  EXPECT_THAT(WhyNotTo(table, "run", "11,21"), HasSubstr("wreck"));
  EXPECT_EQ(StateFromJson(table.game(), StateToJson(table.game(), table.state)).value(),
            table.state);
  EXPECT_THAT(after("wrecks = false").Moves(kBlue, "run"), Contains("11,21"));
}

}  // namespace

}  // namespace ortona
