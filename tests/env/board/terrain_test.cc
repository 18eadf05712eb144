// Bridges, fords, crops, trenches, bunkers, wire, mines and narrow gaps (docs/maps.md).

#include "agents/features/hazards.h"
#include "tests/support/table.h"

namespace ortona {
namespace {

Table On(const std::string& terrain, const Entry& blue, const Entry& red = Rifles(5).At(81, 61)) {
  return Table({.blue = {blue}, .red = {red}, .map = "terrain = [" + terrain + "]"});
}

Entry Engineers() { return Rifles(6).With("traits = ['sappers']"); }
Table WithEngineers(const std::string& terrain) {
  return Table({.blue = {Engineers().At(11, 11)},
                .red = {Rifles(5).At(81, 61)},
                .map = "terrain = [" + terrain + "]",
                .rules = "ability.sappers = { perk = 'engineers' }"});
}

Entry Lorry() { return Vehicle("wheeled", 7); }

constexpr const char* kRiver = "{ type = 'water', rect = [0, 12, 96, 4] }, ";
constexpr const char* kWireLine = "{ type = 'wire', points = [[2, 14], [20, 14]] }";
constexpr const char* kMinefield = "{ type = 'mines', rect = [8, 14, 6, 4] }";

TEST(Terrain, ABridgeIsARoadOverWater) {
  const std::string map =
      std::string(kRiver) + "{ type = 'bridge', points = [[12, 10], [12, 18]] }";
  EXPECT_THAT(On(map, Lorry().At(11, 9)).Moves(kBlue, "run"), Contains("11,25"));
  EXPECT_THAT(On(map, Rifles(5).At(11, 9)).Moves(kBlue, "run"),
              AllOf(Contains("11,19"), Not(Contains("17,13"))));
}

TEST(Terrain, AFordIsRoughGroundThroughWater) {
  const std::string map = std::string(kRiver) + "{ type = 'ford', rect = [8, 12, 6, 4] }";
  const Table foot = On(map, Rifles(5).At(11, 11));
  EXPECT_THAT(foot.Moves(kBlue, "advance"),
              AllOf(Contains("11,17"), Contains("13,13"), Not(Contains("15,13"))));
  EXPECT_THAT(foot.Moves(kBlue, "run"), Not(Contains("11,17")));
  EXPECT_THAT(On(map, Lorry().At(11, 11)).Moves(kBlue, "advance"), Not(Contains("11,17")));
  EXPECT_THAT(On(map, Rifles(5).At(31, 11)).Moves(kBlue, "advance"), Not(Contains("31,17")));
}

CoverLevel CoverBetween(const Table& table) {
  const Sight sight =
      table.view().Look(table.state.units[kBlue].spot, table.state.units[kRed].spot);
  EXPECT_TRUE(sight.visible());
  return sight.cover;
}

TEST(Terrain, CropsGiveSoftCoverAndNeitherHideNorSlow) {
  const Table table =
      On("{ type = 'crops', rect = [4, 12, 14, 6] }", Rifles(5).At(11, 11), Rifles(5).At(11, 31));
  EXPECT_EQ(CoverBetween(table), 1);
  EXPECT_THAT(table.Moves(kBlue, "run"), Contains("11,23"));
}

TEST(Terrain, ATrenchCoversOnlyThoseInItAndStopsWheels) {
  const std::string trench = "{ type = 'trench', rect = [0, 14, 96, 2] }";
  const Table manned = On(trench, Rifles(5).At(11, 5), Rifles(5).At(11, 15));
  EXPECT_EQ(CoverBetween(manned), 2);
  EXPECT_TRUE(manned.game().board().IsInTrench(manned.state.units[kRed].spot, kUntouched));
  EXPECT_FALSE(manned.game().board().IsInTrench(manned.state.units[kBlue].spot, kUntouched));
  EXPECT_EQ(CoverBetween(On(trench, Rifles(5).At(11, 5), Rifles(5).At(11, 17))), 0);
  EXPECT_THAT(On(trench, Lorry().At(11, 11)).Moves(kBlue, "advance"), Not(Contains("11,17")));
  EXPECT_THAT(On(trench, Tank(8).At(11, 11)).Moves(kBlue, "advance"),
              AllOf(Contains("11,17"), Not(Contains("11,15"))));
}

TEST(Terrain, ABunkerIsOneConcreteRoom) {
  const Table table({.blue = {Rifles(5).At(11, 11)},
                     .red = {Rifles(5).At(81, 61)},
                     .map = "buildings = [{ rect = [20, 20, 8, 4], style = 'bunker' }]"});
  const Map& map = table.game().map();
  EXPECT_EQ(map.buildings[0].material, Material::kConcrete);
  ASSERT_EQ(map.rooms.size(), 1);
  EXPECT_EQ(map.rooms[0].name, "Bunker/1");
}

TEST(Wire, OnlyInfantryThatAdvancesAndTracksCrossIt) {
  const std::string wire = "{ type = 'wire', points = [[0, 14], [96, 14]] }";
  const Table foot = On(wire, Rifles(5).At(11, 13), Rifles(5).At(15, 17));
  EXPECT_EQ(CoverBetween(On(wire, Rifles(5).At(11, 5), Rifles(5).At(11, 15))), 0);
  EXPECT_THAT(foot.Moves(kBlue, "advance"), Contains("9,17"));
  EXPECT_THAT(foot.Moves(kBlue, "run"), AllOf(Not(Contains("9,17")), Not(Contains("red:A"))));
  for (const Entry& stopped : {Lorry(), From("cavalry_troop")})
    EXPECT_THAT(On(wire, stopped.At(11, 11)).Moves(kBlue, "advance"), Not(Contains("11,17")));
  EXPECT_THAT(On(wire, Tank(8).At(11, 11)).Moves(kBlue, "run"), Contains("11,17"));
}

TEST(Wire, TracksCrushTheSectionThatTheyCross) {
  Table table({.blue = {Tank(8).At(11, 11), Rifles(5).At(11, 7), Rifles(5).At(3, 13)},
               .red = {Rifles(5).At(81, 61)},
               .map = std::string("terrain = [") + kWireLine + "]"});
  EXPECT_THAT(table.Moves(kBlue + 1, "run"), Not(Contains("11,17")));
  table.Order(kBlue, {"run", "11,27"});
  EXPECT_EQ(table.Events(EventKind::kWireCut).size(), 1);
  EXPECT_THAT(table.Moves(kBlue + 1, "run"), Contains("11,17"));
  EXPECT_THAT(table.Moves(kBlue + 2, "run"), Not(Contains("5,23")));
}

TEST(Wire, EngineersCutTheNearestSectionOnThreeOrMore) {
  Table table = WithEngineers(kWireLine);
  table.Order(kBlue, {"advance", "11,13", "yes"}, {2});
  EXPECT_THAT(table.Moves(kBlue, "run"), Not(Contains("11,25")));
  table.Order(kBlue, {"ambush", "yes"}, {3});
  EXPECT_THAT(table.Moves(kBlue, "run"), Contains("11,25"));
  EXPECT_EQ(On(kWireLine, Rifles(5).At(11, 13)).Order(kBlue, {"ambush"}).Choice(), "unit");
}

TEST(Mines, AUnitThatIsLuckyRollsOnceAndGoesOn) {
  Table table = On(kMinefield, Rifles(10).At(11, 11));
  table.Order(kBlue, {"run", "11,23"}, {2});
  EXPECT_EQ(table.Where(kBlue), "11,23");
  table.Order(kBlue, {"run", "21,23"});
  EXPECT_THAT(table.Events(EventKind::kMines), IsEmpty());
}

TEST(Mines, OneThatGoesOffStopsPinsAndKills) {
  Table table = On(kMinefield, Rifles(10).At(11, 11));
  // It goes off; two pins; three hits, which kill regulars on 2+.
  table.Order(kBlue, {"run", "11,23"}, {3, 2, 3, 1, 2, 6});
  EXPECT_EQ(table.Where(kBlue), "11,15");
  EXPECT_EQ(table.now(kBlue).pins, 2);
  EXPECT_EQ(table.Figures(kBlue), 8);
}

TEST(Mines, VeteransAndEngineersSetOffFewer) {
  Table veterans = On(kMinefield, Rifles(10).Of("veteran").At(11, 11));
  EXPECT_EQ(veterans.Order(kBlue, {"run", "11,23"}, {3}).Where(kBlue), "11,23");
  EXPECT_EQ(WithEngineers(kMinefield).Order(kBlue, {"run", "11,23"}, {5}).Where(kBlue), "11,23");
}

TEST(Mines, AVehicleTakesOneHitAtPenFive) {
  Table spared = On(kMinefield, Tank(9).At(11, 11));
  spared.Order(kBlue, {"run", "11,23"}, {6, 1, 3});
  EXPECT_EQ(spared.Where(kBlue), "11,15");
  Table lost = On(kMinefield, Tank(9).At(11, 11));
  EXPECT_TRUE(lost.Order(kBlue, {"run", "11,23"}, {6, 1, 5, 6}).IsLost(kBlue));
}

TEST(Mines, OneThatGoesOffEndsACharge) {
  Table table = On(kMinefield, Rifles(10).At(11, 11), Rifles(5).At(11, 21));
  table.Order(kBlue, {"run", "red:A"}, {6, 1, 1, 1});
  EXPECT_EQ(table.Where(kBlue), "11,15");
  EXPECT_THAT(table.Events(EventKind::kFight), IsEmpty());
}

TEST(Mines, TheyAndAmbushesComeInTheOrderOfTheRoute) {
  const auto run = [](double ambusher_y, const Rolls& rolls) {
    Table table = On(kMinefield, Rifles(10).At(11, 9), Rifles(5).At(17, ambusher_y));
    table.now(kRed).order = Order::kAmbush;
    table.Order(kBlue, {"run", "11,21"}, rolls);
    EXPECT_EQ(table.Choice(), "ambush");
    return table;
  };
  Table early = run(9, {});
  EXPECT_EQ(early.Play({"no"}, {2}).Events(EventKind::kMines).size(), 1);
  Table late = run(21, {2});
  EXPECT_EQ(late.Play({"no"}).Where(kBlue), "11,21");
}

TEST(Mines, EngineersClearThemOnFourOrMoreAndAOneGoesOff) {
  Table table = WithEngineers(kMinefield);
  table.Order(kBlue, {"advance", "11,13", "yes"}, {1, 1, 1, 2});
  EXPECT_EQ(table.Figures(kBlue), 5);
  table.now(kBlue).pins = 0;
  table.Order(kBlue, {"ambush", "yes"}, {4});
  EXPECT_EQ(table.Order(kBlue, {"run", "11,23"}).Where(kBlue), "11,23");
}

TEST(Mines, AgentsAreToldWhatAMoveWouldCost) {
  const Table table = On(kMinefield, Rifles(10).At(11, 11));
  const auto cost = [&](int x, int y) {
    const SpotId to = table.game().board().NearestLatticeSpot({Inches(x), Inches(y)});
    return EstimateHazards(table.view(), table.view().piece(kBlue), {Order::kRun}, to);
  };
  EXPECT_FLOAT_EQ(cost(11, 23).stopped, 4.0F / 6);
  EXPECT_FLOAT_EQ(cost(11, 23).damage.loss, 4.0F / 6 * 2 * 5 / 6 / 10);
  EXPECT_FLOAT_EQ(cost(11, 23).damage.pins, 4.0F / 6 * 2);
  EXPECT_EQ(cost(21, 11).stopped, 0);
}

// An alley runs north along x = 21, from y = 14 to 26.
Table InAlley(const Entry& unit, double width, const std::string& footprints = "true") {
  return Table({.blue = {unit},
                .red = {Rifles(5).At(81, 61)},
                .map = "buildings = [{ rect = [4, 14, 16, 12] }, { rect = [" +
                       std::to_string(20 + width) + ", 14, 16, 12] }]",
                .rules = "footprints = " + footprints});
}

TEST(NarrowGaps, RuleS5_AVehicleCannotPassBetweenBuildingsLessThanThreeApart) {
  EXPECT_THAT(InAlley(Tank(8).At(21, 11), 2).Moves(kBlue, "run"),
              AllOf(Not(Contains("21,27")), Not(Contains("21,19"))));
  EXPECT_THAT(InAlley(Tank(8).At(21, 11), 3).Moves(kBlue, "run"), Contains("21,27"));
  EXPECT_THAT(InAlley(Tank(8).At(21, 11), 2, "false").Moves(kBlue, "run"), Contains("21,27"));
  EXPECT_THAT(InAlley(Rifles(2).At(21, 11), 2).Moves(kBlue, "run"), Contains("21,19"));
}

TEST(NarrowGaps, RuleS5_AGapGoesWithEitherBuilding) {
  Table table = InAlley(Tank(8).At(21, 11), 2);
  table.state.terrain.Demolish(table.game().map(), 0, false);
  EXPECT_THAT(table.Moves(kBlue, "run"), Contains("21,27"));
}

TEST(NarrowGaps, RuleS5_AVehicleThatIsPutInOneCanDriveOut) {
  Table table = InAlley(Tank(8).At(21, 11), 2);
  table.now(kBlue).spot = table.game().board().NearestLatticeSpot({Inches(21), Inches(15)});
  EXPECT_THAT(table.Moves(kBlue, "advance"), Contains("21,23"));
  EXPECT_THAT(table.Moves(kBlue, "run"), Contains("21,31"));
}

}  // namespace

}  // namespace ortona
