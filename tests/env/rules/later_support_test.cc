// Rules 6.8 to 6.13 and 9.13 to 9.16: the later editions' smoke, observers, charges and buildings.

#include "absl/strings/str_cat.h"
#include "env/analysis/reasons.h"
#include "env/io/records/state_json.h"
#include "env/io/scenario/notation.h"
#include "tests/env/rules/house.h"
#include "tests/support/gunnery.h"
#include "tests/support/table.h"

namespace ortona {
namespace {

constexpr const char* kSecondEdition = R"(
smoke.stray = 6
barrage = {scatter = '3D6', move_when_late = 12, smoke_radius = 6}
building.collapse_hits = 10
building.collapse_across = 3
building.ground_floor_bursts = true
building.section = 8
trait.wide.effects = [{perk = 'wide_barrage'}]
trait.twice.effects = [{perk = 'second_strike'}]
trait.prompt.effects = [{perk = 'prompt_aircraft'}]
trait.heavy.effects = [{perk = 'heavy_aircraft', amount = 4}]
trait.sapper.effects = [{perk = 'demolition_charge'}]
)";

Table Later(Layout layout) {
  layout.rules = kSecondEdition + layout.rules;
  return Table(layout);
}

Entry Having(const std::string& trait, const Entry& unit) {
  return unit.With("traits = ['" + trait + "']");
}

void ExpectToBeStoredWhole(const Table& table) {
  const absl::StatusOr<State> read =
      StateFromJson(table.game(), StateToJson(table.game(), table.state));
  ASSERT_TRUE(read.ok()) << read.status();
  EXPECT_TRUE(*read == table.state);
}

// 6.8

Table Smoking(const std::string& weapon) {
  return Later({.blue = {Team(weapon).At(11, 11).Facing("north")}, .red = {Squad(5).At(15, 31)}});
}

TEST(Rule6_8, RuleC6_SmokeThatHitsLandsOnItsSpot) {
  EXPECT_THAT(TokensOf(Smoking("light_mortar").Order(kBlue, {"fire", "smoke", "11,31"}, {6}),
                       TokenKind::kSmoke),
              ElementsAre("11,31"));
}

TEST(Rule6_8, RuleC6_OnAMissTheOpponentMovesItUpToSix) {
  Table table = Smoking("light_mortar").Order(kBlue, {"fire", "smoke", "11,31"}, {5});
  EXPECT_EQ(table.state.to_move(), 1);
  EXPECT_THAT(table.Options(), AllOf(IsSupersetOf({"11,31", "11,37"}), Not(Contains("11,39"))));
  ExpectToBeStoredWhole(table);
  EXPECT_THAT(TokensOf(table.Play({"5,31"}), TokenKind::kSmoke), ElementsAre("5,31"));
}

TEST(Rule6_8, RuleL10_EachEarlierCloudNearTheSpotMakesItEasier) {
  Table table = Smoking("light_mortar").Order(kBlue, {"fire", "smoke", "7,31"}, {6});
  EXPECT_EQ(table.Needed(kBlue, {"fire", "smoke", "11,31"}), 5);
  EXPECT_EQ(table.Needed(kBlue, {"fire", "smoke", "15,31"}), 6);
}

TEST(Rule6_8, AHowitzerThatSeesTheSpotFiresItDirectly) {
  EXPECT_EQ(Smoking("light_howitzer").Needed(kBlue, {"fire", "smoke", "11,21"}), 3);
}

// 6.9

Table Observing(const Entry& observer = From("observer")) {
  return Later({.blue = {observer.At(11, 11)},
                .red = {Squad(10).At(11, 41)},
                .map = "buildings = [{rect = [16, 32, 4, 4]}]"});
}
Table Barraged() { return Observing().Order(kBlue, {"fire", "barrage", "11,41"}); }

TEST(Rule6_9, RuleC7_HeCallsOnAFireOrderAndMayCallSmokeInstead) {
  EXPECT_THAT(Observing().Order(kBlue, {"fire"}).Options(),
              ElementsAre("barrage", "smoke_barrage"));
  Table table = Observing().Order(kBlue, {"fire", "smoke_barrage", "11,41"});
  ExpectToBeStoredWhole(table);
  EXPECT_THAT(table.Ready(kBlue).Activate(kBlue).Options(), Not(Contains("fire")));
}

TEST(Rule6_9, RuleC8_OnOneItFalls3D6AwayInARandomDirection) {
  Table table = Barraged();
  EndTheTurn(table, Rolls{1} + Rolls{3, 6, 6, 2} + Rolls{1});
  EXPECT_EQ(Landing(table), (Point{Inches(25), Inches(41)}));
  EXPECT_EQ(table.now(kRed).pins, 0);
}

TEST(Rule6_9, ItStraysNoFartherThanTheTablesEdge) {
  Table table = Barraged();
  EndTheTurn(table, Rolls{1} + Rolls{7, 6, 6, 6} + Rolls{1});
  EXPECT_EQ(Landing(table), (Point{0, Inches(41)}));
}

TEST(Rule6_9, RuleC8_WhenItIsLateTheCallerMayMoveItTwelve) {
  Table table = Barraged();
  EXPECT_THAT(EndTheTurn(table, {3}).Options(),
              AllOf(IsSupersetOf({"no", "11,53"}), Not(Contains("11,55")), Not(Contains("21,41"))));
  EXPECT_THAT(TokensOf(table.Play({"11,53"}), TokenKind::kBarrage), ElementsAre("11,53"));
}

TEST(Rule6_9, RuleC9_ASmokeBarrageLeavesACloudOfRadiusSix) {
  Table table = Observing().Order(kBlue, {"fire", "smoke_barrage", "11,33"});
  EXPECT_THAT(TokensOf(EndTheTurn(table, {4}), TokenKind::kSmoke), ElementsAre("11,33"));
  EXPECT_EQ(table.state.tokens[0].radius(), Inches(6));
  EXPECT_FALSE(table.view().IsVisible(table.now(kBlue).spot, table.now(kRed).spot));
  EXPECT_EQ(table.now(kRed).pins, 0);
}

TEST(Rule6_9, RuleC9_RuleL11_AShellWithACircleFallsOnASix) {
  Table table = Later({.blue = {From("observer").At(11, 11)},
                       .red = {Squad(10).At(11, 41)},
                       .rules = "shell.3d6 = {across = 4, figures = 4}"});
  table.Order(kBlue, {"fire", "barrage", "11,41"});
  EndTheTurn(table, Rolls{4, 1, 6} + Rolls{2} + Rolls{1, 2, 2, 2});
  EXPECT_EQ(table.Figures(kRed), 7);
  EXPECT_EQ(table.now(kRed).pins, 2);
}

TEST(Rule6_9, RuleH7_RuleP8_AWideBarrageTakesTheBetterOfTwoDice) {
  Table table = Observing(Having("wide", From("observer")));
  table.Order(kBlue, {"fire", "barrage", "11,51"});
  EXPECT_EQ(EndTheTurn(table, Rolls{4} + Rolls{1, 4} + Rolls{1, 2}).now(kRed).pins, 2);
}

// 6.10 and 6.11

Entry AirObserver() { return Men(2, "pistol").With("air_observer = true").At(11, 11); }

Table UnderTheSky(std::vector<Entry> red = {Squad(10).At(11, 41), Squad(10).At(51, 41)},
                  std::vector<Entry> blue = {AirObserver()}, const std::string& rules = "") {
  return Later({.blue = std::move(blue),
                .red = std::move(red),
                .map = "buildings = [{name = 'House', rect = [20, 8, 4, 6]}, {name = 'Pillbox', "
                       "rect = [1, 29, 4, 4], material = 'concrete'}]",
                .rules = rules});
}
Table Struck(Table table) { return table.Order(kBlue, {"fire", "red:A"}); }
// It arrives, is of the kind that `roll` gives, and pins nobody beforehand.
Rolls Comes(int roll) { return {4, roll, 1}; }

TEST(Rule6_10, RuleC10_HeNamesAnEnemyThatHeSeesOnceAGame) {
  Table table = UnderTheSky({Squad(5).At(11, 41), Squad(5).At(51, 41), Squad(5).At(41, 11)});
  EXPECT_THAT(table.Order(kBlue, {"fire"}).Options(), ElementsAre("red:A", "red:B"));
  EXPECT_THAT(WhyNot(table.view(), UnitAction(0, kRed + 2)), HasSubstr("sees"));
  ExpectToBeStoredWhole(table.Play({"red:A"}));
  EndTheTurn(table, Comes(3) + Rolls{1} + Times(4, 1));
  EXPECT_THAT(table.Activate(kBlue).Options(), Not(Contains("fire")));
}

TEST(Rule6_10, RuleC10_OnOneTheOpponentPicksAnyUnit) {
  Table table = Struck(UnderTheSky());
  EXPECT_THAT(EndTheTurn(table, {1}).Options(), ElementsAre("red:A", "red:B", "blue:A"));
  EXPECT_EQ(table.state.to_move(), 1);
  ExpectToBeStoredWhole(table);
  EXPECT_TRUE(table.Play({"blue:A"}, {3, 1, 1, 2, 2}).IsLost(kBlue));
}

TEST(Rule6_10, RuleC10_OnTwoOrThreeItIsLateAndMayBeRetargeted) {
  Table table = Struck(UnderTheSky());
  EXPECT_THAT(EndTheTurn(table, {3}).Options(), ElementsAre("no", "red:B"));
  EndTheTurn(table.Play({"red:B"}), Comes(3) + Rolls{1} + Times(4, 2));
  EXPECT_EQ(table.Figures(kRed), 10);
  EXPECT_EQ(table.Figures(kRed + 1), 6);
}

TEST(Rule6_10, ItFollowsATargetThatMoves) {
  Table table = Struck(UnderTheSky());
  EXPECT_THAT(TokensOf(table.Order(kRed, {"run", "11,51"}), TokenKind::kAirStrike),
              ElementsAre("11,51"));
  EXPECT_EQ(EndTheTurn(table, Comes(3) + Rolls{1} + Times(4, 2)).Figures(kRed), 6);
}

TEST(Rule6_10, WithItsTargetGoneItWaitsForAnother) {
  Table table = Struck(UnderTheSky());
  table.now(kRed).figures = 0;
  Erase(table.state.in_play, kRed);
  Erase(table.state.on_table, kRed);
  EXPECT_THAT(EndTheTurn(table).Options(), ElementsAre("no", "red:B"));
}

TEST(Rule6_10, RuleH4_ASecondStrikeMayBeCalledOnceTheFirstIsOver) {
  Table table = Struck(
      UnderTheSky({Squad(10).At(11, 41), Squad(10).At(51, 41)}, {Having("twice", AirObserver())}));
  EXPECT_THAT(table.Ready(kBlue).Activate(kBlue).Options(), Not(Contains("fire")));
  EndTheTurn(table, Comes(3) + Rolls{1} + Times(4, 1)).Order(kBlue, {"fire", "red:B"});
  EndTheTurn(table, Comes(3) + Rolls{1} + Times(4, 1));
  EXPECT_THAT(table.Activate(kBlue).Options(), Not(Contains("fire")));
}

TEST(Rule6_10, RuleP5_PromptAircraftTakeTheBetterOfTwoDice) {
  Table table = Struck(
      UnderTheSky({Squad(10).At(11, 41), Squad(10).At(51, 41)}, {Having("prompt", AirObserver())}));
  EXPECT_EQ(EndTheTurn(table, Rolls{1} + Comes(3) + Rolls{1} + Times(4, 2)).Figures(kRed), 6);
}

TEST(Rule6_11, RuleC11_AStraferMakes2D6HitsAtPenTwoAndAPin) {
  Table table = Struck(UnderTheSky());
  table.now(kRed).order = Order::kDown;
  EndTheTurn(table).Play({"yes"}, Comes(2) + Rolls{1, 2} + Rolls{1, 2, 2});
  EXPECT_EQ(table.Figures(kRed), 8);
  EXPECT_EQ(table.now(kRed).pins, 1);
}

TEST(Rule6_11, RuleC11_TheOthersDropHeOfThreeOrFourAcross) {
  Table light = Struck(UnderTheSky());
  EndTheTurn(light, Comes(4) + Rolls{2} + Times(4, 2));
  EXPECT_EQ(light.Figures(kRed), 6);
  EXPECT_EQ(light.now(kRed).pins, 2);
  Table heavy = Struck(UnderTheSky());
  EndTheTurn(heavy, Comes(5) + Rolls{3} + Times(3, 1) + Times(3, 2));
  EXPECT_EQ(heavy.Figures(kRed), 7);
  EXPECT_EQ(heavy.now(kRed).pins, 3);
}

TEST(Rule6_11, RuleC11_RuleL12_AllStrikeTopArmourAndRecceCannotEscape) {
  const auto totals = [](const Rolls& rolls) {
    Table table = Struck(UnderTheSky(
        {Tank(10).With("recce = true").At(11, 41).Facing("south"), Squad(10).At(51, 41)}));
    std::vector<int> all;
    for (const Event& hit : EndTheTurn(table, rolls).Events(EventKind::kPenetration))
      all.push_back(hit.values[0]);
    return all;
  };
  EXPECT_THAT(totals(Comes(5) + Rolls{1, 2}), ElementsAre(2 + 4 + 1));
  EXPECT_THAT(totals(Comes(3) + Rolls{1, 2}), ElementsAre(2 + 3 + 1));
  Table table = Struck(UnderTheSky({Tank(9).At(11, 41).Facing("south"), Squad(10).At(51, 41)}));
  EXPECT_EQ(EndTheTurn(table, Comes(1) + Rolls{1, 2} + Times(3, 2))
                .Events(EventKind::kPenetration)
                .size(),
            3);
}

TEST(Rule6_11, RuleC12_UnitsOfEitherSideWithinSixTakeD3LessOnePins) {
  Table table = Struck(UnderTheSky({Squad(10).At(11, 41), Squad(10).At(11, 49)},
                                   {AirObserver(), Tank(9).At(17, 41)}));
  EndTheTurn(table, Rolls{4, 3} + Rolls{3, 2} + Rolls{1} + Times(4, 1));
  EXPECT_EQ(table.now(kBlue + 1).pins, 2);
  EXPECT_EQ(table.now(kRed).pins, 1 + 1);
  EXPECT_EQ(table.now(kRed + 1).pins, 0);
}

TEST(Rule6_11, ABombCatchesANeighbourWithHalfItsHits) {
  Table table = Struck(UnderTheSky({Squad(10).At(11, 41), Squad(10).At(15, 41)}, {AirObserver()},
                                   "footprints = true"));
  EndTheTurn(table, Comes(3) + Rolls{1} + Rolls{1} + Times(4, 2) + Rolls{1} + Times(2, 2));
  EXPECT_EQ(table.Figures(kRed), 6);
  EXPECT_EQ(table.Figures(kRed + 1), 8);
}

// 6.12

Entry Flak(const std::string& weapon = "hmg") {
  return Team(weapon).With("flak = true, arc = 'all'");
}
// The gun is 42 east of the target, so it reaches only an aircraft that comes from that side.
Table Defended(const Entry& gun = Flak(), const Entry& observer = AirObserver(),
               const std::string& rules = "") {
  Table table = Struck(UnderTheSky({Squad(10).At(11, 41), gun.At(53, 41)}, {observer}, rules));
  return EndTheTurn(table, {4});
}

TEST(Rule6_12, RuleC13_ThreeHitsOnFiveOrMoreStopIt) {
  ExpectToBeStoredWhole(Defended());
  Table stopped = Defended().Play({"east"}, Rolls{3} + Rolls{5, 5, 6});
  EXPECT_EQ(stopped.Events(EventKind::kDrivenOff).size(), 1);
  EXPECT_EQ(stopped.now(kRed).pins, 0);
  EXPECT_TRUE(stopped.view().AwaitsOrder(kRed + 1));
  EXPECT_EQ(Defended()
                .Play({"east"}, Rolls{3} + Rolls{5, 4, 6} + Rolls{1, 1} + Times(4, 2))
                .Figures(kRed),
            6);
}

TEST(Rule6_12, RuleC10_ItsRangeIsToAPointEighteenFromTheTarget) {
  EXPECT_THAT(Defended().Play({"west"}, Rolls{3, 1, 1} + Times(4, 1)).Events(EventKind::kFlak),
              IsEmpty());
}

TEST(Rule6_12, RuleC13_RuleL13_PinsMakeItHarder) {
  const auto needed = [](const std::string& rules, int dice) {
    Table table = Defended(Flak(), AirObserver(), rules);
    table.now(kRed + 1).pins = 2;
    table.Play({"east"}, Rolls{3} + Times(dice, 1) + Rolls{1, 1} + Times(4, 1));
    return table.Events(EventKind::kFlak).at(0).values[2];
  };
  EXPECT_EQ(needed("", 3), 7);
  EXPECT_EQ(needed("flak.most_pins = 1", 3), 6);
}

TEST(Rule6_12, RuleC13_HeMakesTheHitsThatItWouldInABuilding) {
  Table table = Defended(Flak("light_autocannon")).Play({"east"}, Rolls{3} + Rolls{5, 2, 5, 1});
  EXPECT_EQ(table.Events(EventKind::kDrivenOff).size(), 1);
}

TEST(Rule6_12, RuleC13_TheCallersOwnFlakRollsByQualityToHoldItsFire) {
  for (const auto& [quality, needed] :
       {std::pair{"inexperienced", 4}, {"regular", 3}, {"veteran", 2}}) {
    Table table = Struck(UnderTheSky({Squad(10).At(11, 41), Squad(10).At(51, 41)},
                                     {AirObserver(), Flak().Of(quality).At(11, 21)}));
    EndTheTurn(table, {4});
    EXPECT_EQ(Table(table).Play({"south"}, Rolls{3, needed, 1, 1} + Times(4, 2)).Figures(kRed), 6);
    EXPECT_EQ(table.Play({"south"}, {3, needed - 1, 5, 5, 5}).Figures(kRed), 10);
  }
}

TEST(Rule6_12, RuleP10_HeavyAircraftComeOnFourAndTakeFiveHitsToStop) {
  Table table = Defended(Flak(), Having("heavy", AirObserver()));
  EXPECT_EQ(Table(table).Play({"east"}, {3, 5, 5, 5}).Events(EventKind::kDrivenOff).size(), 1);
  table.Play({"east"}, Rolls{4, 5, 5, 5} + Rolls{1, 1} + Times(6, 1));
  EXPECT_EQ(table.Events(EventKind::kBlast).at(0).values[1], 6);
}

// 6.13

Entry Sappers() { return Having("sapper", Squad(5)); }

Table Mined(const Entry& enemy = Squad(10)) {
  Table table = Later(
      {.blue = {Sappers().At(11, 11)}, .red = {enemy.At(11, 15)}, .rules = "footprints = true"});
  return table.Order(kBlue, {"fire", "lay_charge", "11,13"});
}

TEST(Rule6_13, RuleO14_ItIsLaidWithAFireOrderOnceAGame) {
  Table table = Mined();
  EXPECT_THAT(TokensOf(table, TokenKind::kCharge), ElementsAre("11,13"));
  EXPECT_THAT(table.Events(EventKind::kSalvo), IsEmpty());
  ExpectToBeStoredWhole(table);
  EXPECT_THAT(table.Shots(kBlue), ElementsAre(5));
}

TEST(Rule6_13, RuleO14_ALaterRunOfThreeSetsItOffAsHeThreeAcross) {
  Table table = Mined().Order(kBlue, {"run", "11,7"});
  EXPECT_EQ(table.Choice(), "detonate");
  EXPECT_THAT(TokensOf(Table(table).Play({"no"}), TokenKind::kCharge), ElementsAre("11,13"));
  table.Play({"yes"}, Rolls{3} + Times(4, 2));
  EXPECT_EQ(table.Figures(kRed), 6);
  EXPECT_EQ(table.now(kRed).pins, 3);
  EXPECT_EQ(table.Figures(kBlue), 5);
  EXPECT_THAT(TokensOf(table, TokenKind::kCharge), IsEmpty());
}

TEST(Rule6_13, RuleO14_AShorterRunOrAnAdvanceDoesNot) {
  EXPECT_NE(Mined().Order(kBlue, {"run", "11,9"}).Choice(), "detonate");
  EXPECT_NE(Mined().Order(kBlue, {"advance", "11,7", "hold_fire"}).Choice(), "detonate");
}

TEST(Rule6_13, LaidAgainstAWallItCanBringTheBuildingDown) {
  Table table = Later({.blue = {Sappers().At(19, 17)},
                       .red = {In("1c", Squad(5)), In("2c", Squad(5))},
                       .map = kHouse});
  table.Order(kBlue, {"fire"});
  EXPECT_THAT(table.Options(), AllOf(Contains("House/1c"), Not(Contains("House/2c"))));
  table.Play({"House/1c"}).Order(kBlue, {"run", "19,11", "yes"}, {5, 5});
  EXPECT_TRUE(table.IsLost(kRed));
  EXPECT_TRUE(table.IsLost(kRed + 1));
}

// 9.13 to 9.16

Table Shelled(const std::string& weapon, const std::string& building, std::vector<Entry> red,
              const std::string& rules = "") {
  return Later({.blue = {Team(weapon).At(11, 1).Facing("north")},
                .red = std::move(red),
                .map = absl::StrCat("buildings = [{name = 'House', ", building, "}]"),
                .rules = rules});
}
constexpr const char* kCottage = "rect = [9, 19, 4, 4], storeys = 2";
constexpr const char* kPillbox = "rect = [9, 19, 4, 4], material = 'concrete'";
Entry Garrison(int x = 11) { return Squad(5).At(x, 21); }

TEST(Rule9_13, RuleE11_RuleN14_TenHitsOfThreeOrFourAcrossBringItDown) {
  const auto falls = [](int across, const Rolls& rolls) {
    Table table = Shelled("medium_howitzer", kCottage, {Garrison()},
                          absl::StrCat("shell.2d6 = {figures = 4, across = ", across, "}"));
    return table.Order(kBlue, {"fire", "red:A"}, rolls).state.terrain.ruined != 0;
  };
  EXPECT_TRUE(falls(3, {6, 5, 5}));
  EXPECT_FALSE(falls(3, Rolls{6, 5, 4, 1} + Times(9, 1)));
  EXPECT_FALSE(falls(2, Rolls{6, 5, 5, 1} + Times(10, 1)));
}

TEST(Rule9_13, RuleE11_AShellThatReachesTheGroundFloorAlwaysBursts) {
  Table table = Shelled("light_mortar", kCottage, {Garrison()});
  EXPECT_EQ(table.Order(kBlue, {"fire", "red:A"}, Rolls{6, 3} + Rolls{1, 3}).Figures(kRed), 4);
}

TEST(Rule9_14, RuleE12_ALargeBuildingFallsBySections) {
  Table table =
      Shelled("medium_howitzer", "rect = [1, 19, 16, 4]", {Garrison(3), Garrison(7), Garrison(15)});
  table.Order(kBlue, {"fire", "red:A"}, {6, 5, 5});
  EXPECT_EQ(table.Events(EventKind::kPartCollapse).size(), 1);
  EXPECT_TRUE(table.IsLost(kRed));
  EXPECT_TRUE(table.IsLost(kRed + 1));
  EXPECT_EQ(table.Figures(kRed + 2), 5);
  EXPECT_EQ(table.state.terrain.ruined, 0);
  EXPECT_EQ(table.state.terrain.FurnitureLeft(table.game().map(), 0), 0);
  ExpectToBeStoredWhole(table);

  table.Order(kBlue, {"fire", "red:C"}, {6, 5, 5});
  EXPECT_TRUE(table.IsLost(kRed + 2));
  EXPECT_EQ(table.state.terrain.ruined, 1);
}

// Room 2c has no window. Red stands to the south of it.
Table Fortifying() {
  Table table = Later({.blue = {In("2c", Squad(5)), In("1a", Squad(5))},
                       .red = {Squad(5).At(19, 9)},
                       .map = kHouse,
                       .rules = "building.loopholes = true"});
  table.state.turn = 0;
  table.state.phase = Phase::kEndOfTurn;
  table.now(kRed).order = Order::kNone;
  table.state.waiting = 0;
  table.state.pending = {
      {{.kind = TaskKind::kNextTurn}, {.kind = TaskKind::kKeepOrder, .unit = kBlue}}};
  table.state.depth = 2;
  return table.Play({"no"});
}

TEST(Rule9_15, RuleN15_AUnitThatStartsInsideMayCutLoopholesInOneBlankWall) {
  Table table = Fortifying();
  EXPECT_THAT(table.Targets(kBlue), IsEmpty());
  table.Play({"House/2c south wall"});
  EXPECT_EQ(table.state.choice().unit, kBlue + 1);
  EXPECT_THAT(table.Options(), ElementsAre("no", "House/1a north wall", "House/1a west wall"));
  ExpectToBeStoredWhole(table);
  EXPECT_THAT(table.Play({"no"}).Shots(kBlue, {"fire", "no"}), ElementsAre(2));
  EXPECT_THAT(table.Targets(kRed), Contains("blue:A"));
}

TEST(Rule9_15, NobodyPassesThroughThem) {
  Table table = Fortifying();
  const Script before = table.Moves(kBlue + 1, "advance");
  EXPECT_EQ(table.Play({"no", "House/1a north wall"}).Moves(kBlue + 1, "advance"), before);
}

TEST(Rule9_16, ABunkerNeitherFallsNorIsBreached) {
  Table table = Shelled("medium_howitzer", kPillbox, {Garrison()});
  EXPECT_THAT(table.Order(kBlue, {"fire"}).Options(), Not(Contains("breach")));
  table.Play({"red:A"}, Rolls{6, 6, 6, 1} + Times(12, 1));
  EXPECT_EQ(table.state.terrain.ruined, 0);
  EXPECT_EQ(table.Figures(kRed), 5);
}

TEST(Rule9_16, ShellsAndAircraftOverheadDoNoDamage) {
  EXPECT_THAT(Shelled("light_mortar", kPillbox, {Garrison()}).Targets(kBlue), IsEmpty());
  Table barraged = UnderTheSky({Squad(5).At(3, 31)}, {From("observer").At(11, 11)});
  barraged.Order(kBlue, {"fire", "barrage", "7,31"});
  EXPECT_EQ(EndTheTurn(barraged, {4, 1, 3}).now(kRed).pins, 3);
  Table bombed = Struck(UnderTheSky({Squad(5).At(3, 31), Squad(5).At(51, 41)}));
  EXPECT_EQ(EndTheTurn(bombed, {4, 6, 3}).Figures(kRed), 5);
  EXPECT_EQ(bombed.now(kRed).pins, 2);
}

TEST(Rule9_16, ItDoesNotBurnButFlamesReachThoseInside) {
  Table table = Later({.blue = {Team("flamethrower").At(11, 17)},
                       .red = {Garrison()},
                       .map = absl::StrCat("buildings = [{", kPillbox, "}]")});
  table.Order(kBlue, {"fire"}, Rolls{1, 1, 2} + Rolls{6} + Rolls{1, 1});
  EXPECT_EQ(table.Figures(kRed), 4);
  EXPECT_EQ(table.state.terrain.burning, 0);
}

TEST(Rule9_16, BombardmentDoesNotWearIt) {
  Table table = WithTokens({.blue = {Emplaced("heavy_howitzer")},
                            .map = "buildings = [{rect = [39, 49, 4, 4], material = 'concrete'}]"});
  LayOn(table, kBlue, {"41,51"}).Order(kBlue, Unaimed(), NoDrift());
  EXPECT_THAT(table.Events(EventKind::kImpact), Not(IsEmpty()));
  EXPECT_THAT(table.Events(EventKind::kBombard), IsEmpty());
}

}  // namespace
}  // namespace ortona
