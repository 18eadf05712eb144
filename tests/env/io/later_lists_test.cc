// The prices, shipped lists and generated forces of second and third edition.

#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "env/io/document/formats.h"
#include "tests/support/editions.h"
#include "tests/support/games.h"

namespace ortona {
namespace {

using testing::Ge;
using testing::Le;

constexpr auto kNations = Names("german", "us", "british", "soviet", "japanese");

int PriceIn(const char* rules, const Entry& unit) {
  const auto game = GameOf({.blue = {unit}, .red = {Rifles(1)}, .rules = rules, .spares = false});
  EXPECT_THAT(game->unit(kBlue).unpriced, IsEmpty()) << unit.toml;
  return game->unit(kBlue).points;
}

Entry Alone(const std::string& unit) {
  return From(unit).With("figures = [{role = 'officer', weapon = 'rifle'}]");
}

TEST(LaterPrices, RuleI3_UnitsCostWhatTheSourcesTableSays) {
  const std::vector<std::tuple<Entry, int, int>> table = {
      {Rifles(1).Of("inexperienced"), 7, 7},
      {Rifles(1), 10, 10},
      {Rifles(1).Of("veteran"), 13, 13},
      {Men(1, "pistol"), 10, 9},
      {Men(1, "smg"), 13, 14},
      {Men(1, "automatic_rifle"), 15, 16},
      {Men(1, "assault_rifle"), 15, 16},
      {Men(1, "lmg"), 30, 25},
      {Entry{"figures = [{weapon = 'rifle', one_shot = 'panzerfaust'}]"}, 15, 25},
      {Having("tank_hunters", Rifles(1)), 12, 12},
      {Alone("second_lieutenant"), 50, 30},
      {Alone("first_lieutenant"), 75, 30},
      {Alone("captain"), 110, 60},
      {Alone("major"), 150, 60},
      {From("observer"), 100, 75},
      {From("air_observer"), 75, 75},
      {From("mmg_team"), 50, 50},
      {From("hmg_team"), 70, 70},
      {From("sniper_team"), 50, 52},
      {From("flamethrower_team"), 50, 50},
      {From("light_mortar"), 35, 30},
      {From("medium_mortar"), 50, 45},
      {From("heavy_mortar"), 65, 60},
      {From("medium_mortar").With("spotter = true"), 60, 55},
      {From("at_rifle_team"), 30, 25},
      {From("piat_team"), 40, 40},
      {From("bazooka_team"), 60, 60},
      {From("panzerschreck_team"), 80, 80},
      {From("light_howitzer"), 50, 45 + 5},  // Third edition's table has them with no shield.
      {From("medium_howitzer"), 75, 85 + 5},
      {From("heavy_howitzer"), 115, 135 + 5},
      {From("light_at_gun"), 50, 50},
      {From("medium_at_gun"), 75, 70},
      {From("heavy_at_gun"), 110, 100},
      {From("jeep"), 21, 18},
      {From("truck"), 39, 27},
      {From("universal_carrier"), 60, 50},
      {From("half_track"), 89, 62},
      {From("armoured_car"), 100, 90},
      {From("stuart"), 115, 125},
      {From("sherman"), 195, 205},
      {From("cromwell"), 205, 220},
      {From("t34"), 195, 195},
      {From("t34_85"), 235, 225},
      {From("panzer_iv"), 235, 225},
      {From("tiger"), 395, 330},
      {From("tiger_ii"), 555, 440}};
  for (const auto& [unit, second, third] : table) {
    EXPECT_EQ(PriceIn(kSecondEdition, unit), second) << unit.toml;
    EXPECT_EQ(PriceIn(kThirdEdition, unit), third) << unit.toml;
  }
  EXPECT_EQ(PriceIn(kSecondEdition, From("medic").Of("veteran")), 30);
  EXPECT_EQ(PriceIn(kThirdEdition, From("medic")), 23);
  EXPECT_EQ(PriceIn(kThirdEdition, From("medium_howitzer").With("shield = false")), 85);
}

TEST(LaterPrices, RuleQ3_OfficersAndGunsScaleLikeTeamsAndVehiclesAsBefore) {
  EXPECT_EQ(PriceIn(kThirdEdition, Alone("company_commander").Of("inexperienced")), 42);
  EXPECT_EQ(PriceIn(kThirdEdition, Alone("platoon_commander").Of("veteran")), 39);
  EXPECT_EQ(PriceIn(kThirdEdition, From("heavy_at_gun").Of("veteran")), 130);
  EXPECT_EQ(PriceIn(kSecondEdition, From("heavy_at_gun").Of("veteran")), 132);
  EXPECT_EQ(PriceIn(kThirdEdition, Having("command_vehicle", From("t34").Of("veteran"))), 234 + 10);
}

TEST(LaterPrices, RuleP14_EliteTypesAreBoughtByTheMan) {
  for (const auto& [trait, each] :
       {std::pair{"stubborn", 1}, {"tough_fighters", 1}, {"fieldcraft", 1}, {"fanatics", 2}})
    EXPECT_EQ(PriceIn(kThirdEdition, Having(trait, Rifles(7).Of("veteran"))), 7 * (13 + each));
}

TEST(LaterPrices, EveryCatalogueUnitLoadsAndHasAPrice) {
  for (const auto& [name, rules] :
       {std::pair{"second_edition", kSecondEdition}, {"third_edition", kThirdEdition}}) {
    const Node ruleset = Shipped().ExpandPart("ruleset", name);
    for (const std::string& unit : ruleset.Find("unit")->keys()) {
      const bool is_free =
          unit == "free_observer" || (unit == "free_squad" && rules == kSecondEdition);
      EXPECT_EQ(PriceIn(rules, From(unit)) == 0, is_free) << unit;
    }
  }
}

// The place that a unit takes in a platoon.
std::string SlotOf(const Unit& unit) {
  if (unit.points == 0) return unit.is_spotter ? "spotter" : "free";
  if (unit.rank != Rank::kNone) return unit.rank < Rank::kCaptain ? "lieutenant" : "senior";
  if (unit.capacity > 0 || unit.tow != Tow::kNone) return "transport";
  if (unit.IsVehicle()) return unit.type == UnitType::kWheeled ? "car" : "tank";
  if (unit.type == UnitType::kGun) return "gun";
  if (unit.is_observer) return "observer";
  if (!unit.auras.empty()) return "medic";
  if (unit.Find(Perk::kShootsWaverers) != nullptr || unit.Find(Perk::kSteadiesGreen) != nullptr)
    return "political";
  if (!unit.is_team) return Count(unit.figures) >= 5 ? "squad" : "anti_tank";
  const Weapon& weapon = unit.arms[0].weapon;
  if (weapon.anti_tank) return "anti_tank";
  if (weapon.name.ends_with("mg")) return "machine_gun";
  return weapon.name == "medium_mortar" || weapon.name == "heavy_mortar" ? "mortar" : weapon.name;
}

using Slots = std::map<std::string, int>;

int Filled(const Slots& platoon, const std::string& slot) {
  return platoon.contains(slot) ? platoon.at(slot) : 0;
}

// Each unit of troops may have a transport besides.
bool KeepsWithin(const Slots& platoon, const Slots& most) {
  int troops = 0;
  for (const auto& [slot, count] : platoon) {
    if (slot == "transport" || slot == "spotter") continue;
    if (count > Filled(most, slot)) return false;
    if (slot != "car" && slot != "tank") troops += count;
  }
  return Filled(platoon, "transport") <= troops;
}

bool IsLegalInSecondEdition(const Army& army) {
  Slots platoon;
  for (const Unit& unit : army.units) {
    const std::string slot = SlotOf(unit);
    ++platoon[slot == "light_mortar" ? "mortar" : slot];
  }
  Slots most = {{"squad", 5}};
  for (const char* slot :
       {"lieutenant", "senior", "medic", "observer", "machine_gun", "mortar", "sniper_rifle",
        "flamethrower", "anti_tank", "gun", "car", "tank", "free", "political"})
    most[slot] = 1;
  return platoon["lieutenant"] == 1 && platoon["squad"] >= 2 && KeepsWithin(platoon, most);
}

std::string KindOfPlatoon(const Slots& platoon) {
  const auto has = [&](const char* slot) { return Filled(platoon, slot); };
  if (has("squad") >= 2 && KeepsWithin(platoon, {{"lieutenant", 1},
                                                 {"squad", 4},
                                                 {"medic", 1},
                                                 {"observer", 1},
                                                 {"sniper_rifle", 1},
                                                 {"anti_tank", 1},
                                                 {"light_mortar", 1},
                                                 {"free", 1},
                                                 {"political", 1}}))
    return "rifle";
  if (has("machine_gun") + has("mortar") >= 2 &&
      KeepsWithin(platoon,
                  {{"lieutenant", 1}, {"machine_gun", 3}, {"mortar", 3}, {"anti_tank", 3}}))
    return "heavy_weapons";
  if (has("gun") >= 1 && KeepsWithin(platoon, {{"lieutenant", 1}, {"gun", 4}})) return "artillery";
  const int vehicles = has("car") + has("tank");
  if (vehicles >= 2 && vehicles <= 5 && KeepsWithin(platoon, {{"car", 5}, {"tank", 5}}))
    return "armoured";
  return "illegal";
}

// A platoon is a commander, and the units that follow him in the list.
bool IsLegalInThirdEdition(const Army& army) {
  std::vector<Slots> platoons;
  for (const Unit& unit : army.units) {
    if (unit.command.orders > 0) platoons.emplace_back();
    if (platoons.empty()) return false;
    ++platoons.back()[SlotOf(unit)];
  }
  Slots kinds;
  for (const Slots& platoon : platoons) ++kinds[KindOfPlatoon(platoon)];
  const int rifle = Filled(kinds, "rifle");
  return rifle >= 1 && !kinds.contains("illegal") &&
         std::ranges::all_of(kinds, [&](const auto& kind) { return kind.second <= rifle; });
}

Army ListOf(std::string_view nation, const std::string& edition) {
  const std::string army = absl::StrCat("'", std::string(nation), "_", edition, "'");
  return GameFrom(absl::StrCat("extend = 'village'\nrules = '", edition, "'\narmies = [", army,
                               ", ", army, "]"))
      ->army(0);
}

TEST(LaterLists, RuleI1_EachNationHasALegalPlatoonOfSecondEdition) {
  for (const std::string_view nation : kNations) {
    Army army = ListOf(nation, "second_edition");
    EXPECT_THAT(army.Points(), AllOf(Ge(1080), Le(1100))) << nation;
    EXPECT_TRUE(IsLegalInSecondEdition(army)) << nation;
    army.units.push_back(army.units.back());
    EXPECT_FALSE(IsLegalInSecondEdition(army)) << "with a second tank";
  }
}

TEST(LaterLists, RuleQ1_EachNationHasALegalForceOfThirdEdition) {
  for (const std::string_view nation : kNations) {
    Army army = ListOf(nation, "third_edition");
    EXPECT_THAT(army.Points(), AllOf(Ge(1080), Le(1100))) << nation;
    EXPECT_TRUE(IsLegalInThirdEdition(army)) << nation;
    EXPECT_LE(std::ranges::count(army.units, false, &Unit::is_spotter), 18) << "dice";
    army.units.pop_back();
    EXPECT_FALSE(IsLegalInThirdEdition(army)) << "with a command vehicle alone";
  }
}

TEST(LaterLists, AListBringsItsEditionWhereTheRulesNameNone) {
  const std::string scenario = "extend = 'village'\narmies = ['us_third_edition', 'german']\n";
  EXPECT_EQ(GameFrom(scenario + "rules.fubar = false")->hash(),
            GameFrom(scenario + "rules = {extend = 'third_edition', fubar = false}")->hash());
}

TEST(LaterLists, AListIsRefusedUnderEarlierRulesAndPlaysUnderLaterOnes) {
  EXPECT_THAT(
      [] {
        GameFrom(
            "extend = 'village'\nrules = 'first_edition'\narmies = ['us_third_edition', 'german']");
      },
      testing::ThrowsMessage<std::exception>(HasSubstr("play it under third_edition")));
  for (const std::string& army : Shipped().Shipped("army")) {
    const auto game = GameFrom(absl::StrCat(
        "extend = 'village'\nrules = 'third_edition'\narmies = ['", army, "', 'german_patrol']"));
    for (const Unit& unit : game->army(0).units) EXPECT_THAT(unit.unpriced, IsEmpty()) << army;
  }
}

// They are what the battery and the soak play.
TEST(Zoos, EachHasEverySpecialRuleOfItsEdition) {
  for (const std::string edition : {"first_edition", "second_edition", "third_edition"}) {
    const std::string file = SourceFile("tests/data/zoo_" + edition + ".toml");
    const Node zoo = ParseJson(GameFrom(file)->scenario().expanded);
    const std::string blue = ToJson(zoo.Find("armies")->items()[0]);
    // These come with a type of unit or a weapon.
    const std::set<std::string> implied = {"cavalry", "observer", "spotter", "sniper",
                                           "laid_on_armour"};
    for (const char* sort : {"trait", "ability"}) {
      for (const std::string& name : zoo.Find("rules")->Find(sort)->keys()) {
        if (implied.contains(name)) continue;
        EXPECT_THAT(blue, HasSubstr('"' + name + '"')) << edition;
      }
    }
  }
}

std::shared_ptr<const Game> Generated(const std::string& name, const std::string& rules) {
  return GameFrom(absl::StrCat("extend = '", name, "'\nrules = ", rules));
}

class LaterGenerating : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Each, LaterGenerating, testing::Values("second_edition", "third_edition"));

TEST_P(LaterGenerating, GivesLegalForcesOfEqualPointsAndEveryMission) {
  const bool is_third = GetParam() == "third_edition";
  std::set<std::string> nations, victories, features;
  for (int seed = 0; seed < 90; ++seed) {
    const std::string name = absl::StrCat(
        std::array{"generated:", "generated_small:", "generated_city:"}[seed % 3], seed);
    SCOPED_TRACE(name);
    const auto game = Generated(name, "'" + GetParam() + "'");
    EXPECT_NEAR(game->army(0).Points(), game->army(1).Points(), 15);
    victories.insert(game->mission().victory.name);
    for (const Side side : {0, 1}) {
      const Army& army = game->army(side);
      nations.insert(army.name);
      EXPECT_TRUE(is_third ? IsLegalInThirdEdition(army) : IsLegalInSecondEdition(army));
      EXPECT_LE(army.units.size(), 16);
      for (const Unit& unit : army.units) {
        if (unit.carrier != kNoUnit) features.insert(unit.type == UnitType::kGun ? "tow" : "ride");
        if (unit.calls == Calling::kAir) features.insert("air");
        if (unit.is_spotter) features.insert("spotter");
        if (!unit.forms.empty()) features.insert("changes");
      }
    }
  }
  EXPECT_EQ(nations.size(), kNations.size());
  EXPECT_GE(victories.size(), is_third ? 6 : 9);
  EXPECT_THAT(features, ElementsAre("air", "changes", "ride", "spotter", "tow"));
}

TEST(LaterGenerating, FollowsTheEditionThatTheRulesExtend) {
  const auto first_unit = [](const std::string& rules) {
    return Generated("generated:7", rules)->unit(kBlue).name;
  };
  EXPECT_EQ(first_unit("{extend = 'third_edition', fubar = false}"), "Platoon commander");
  EXPECT_EQ(first_unit("{fubar = false}"), GameFrom("generated:7")->unit(kBlue).name);
  EXPECT_EQ(Generated("generated:7", "'third_edition'")->map().buildings.size(),
            GameFrom("generated:7")->map().buildings.size());
}

}  // namespace
}  // namespace ortona
