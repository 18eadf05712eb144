#include "env/generate/order_of_battle.h"

#include <algorithm>
#include <map>

namespace ortona {
namespace {

struct Listing {
  Offer second, third;
};

const std::map<std::string_view, Listing>& PriceList() {
  using enum Variation;
  static const std::map<std::string_view, Listing> kPriceList = {
      {"air_observer", {{75}, {75}}},
      {"amtrac", {{164}, {135}}},
      {"armoured_car", {{100, kMachine}, {90, kMachine}}},
      {"assault_engineer_squad", {{114, kSquad, 6, 10, 19}, {144, kSquad, 6, 10, 24}}},
      {"assault_pioneer_section", {{116, kSquad, 8, 10, 13}, {120, kSquad, 8, 10, 13}}},
      {"at_rifle_team", {{30, kTeam}, {25, kTeam}}},
      {"ba64", {{65, kMachine}, {55, kMachine}}},
      {"bazooka_team", {{60, kTeam}, {60, kTeam}}},
      {"bicycle_squad", {{130, kSquad, 10, 15, 11}, {125, kSquad, 10, 15, 11}}},
      {"british_paratroop_section", {{135, kSquad, 8, 10, 14}, {131, kSquad, 8, 10, 14}}},
      {"british_section", {{123, kSquad, 10, 10, 10}, {119, kSquad, 10, 10, 10}}},
      {"chi_ha", {{144, kMachine}, {144, kMachine}}},
      {"churchill", {{265, kMachine}, {225, kMachine}}},
      {"commando_section", {{114, kSquad, 7, 10, 15}, {117, kSquad, 7, 10, 15}}},
      {"commissar", {{14}, {13}}},
      {"conscript_squad", {{84, kSquad, 12, 12, 7}, {84, kSquad, 12, 12, 7}}},
      {"cossack_troop", {{96, kSquad, 8, 10, 12}, {96, kSquad, 8, 10, 12}}},
      {"cromwell", {{205, kMachine}, {220, kMachine}}},
      {"firefly", {{239, kMachine}, {224, kMachine}}},
      {"first_lieutenant", {{85}, {44}}},
      {"flamethrower_team", {{50, kTeam}, {50, kTeam}}},
      {"free_observer", {{0}, {0}}},
      {"free_squad", {{0}, {84}}},
      {"garrison_squad", {{40, kSquad, 10, 10, 4}, {40, kSquad, 10, 10, 4}}},
      {"grenade_launcher_squad", {{130, kSquad, 10, 13, 10}, {140, kSquad, 10, 13, 10}}},
      {"grenadier_squad", {{118, kSquad, 9, 10, 10}, {124, kSquad, 9, 10, 10}}},
      {"greyhound", {{88, kMachine}, {83, kMachine}}},
      {"gurkha_section", {{135, kSquad, 8, 10, 14}, {131, kSquad, 8, 10, 14}}},
      {"ha_go", {{110, kMachine}, {105, kMachine}}},
      {"hanomag", {{111}, {84}}},
      {"heavy_aa_gun", {{70, kMachine}, {70, kTeam}}},
      {"heavy_at_gun", {{110, kMachine}, {100, kTeam}}},
      {"heavy_howitzer", {{115, kMachine}, {140, kTeam}}},
      {"heavy_mortar", {{65, kTeam}, {60, kTeam}}},
      {"hellcat", {{140, kMachine}, {135, kMachine}}},
      {"hetzer", {{213, kMachine}, {208, kMachine}}},
      {"hmg_team", {{70, kTeam}, {70, kTeam}}},
      {"humber", {{98, kMachine}, {93, kMachine}}},
      {"is2", {{343, kMachine}, {293, kMachine}}},
      {"japanese_engineer_squad", {{}, {106, kSquad, 7, 10, 11}}},
      {"japanese_rifle_squad", {{120, kSquad, 10, 15, 10}, {115, kSquad, 10, 15, 10}}},
      {"jeep", {{21}, {18}}},
      {"jungle_squad", {{132, kSquad, 8, 15, 14}, {127, kSquad, 8, 15, 14}}},
      {"katyusha", {{67, kMachine}, {67, kMachine}}},
      {"kv1", {{296, kMachine}, {256, kMachine}}},
      {"light_aa_gun", {{50, kMachine}, {50, kTeam}}},
      {"light_at_gun", {{50, kMachine}, {50, kTeam}}},
      {"light_howitzer", {{50, kMachine}, {50, kTeam}}},
      {"light_mortar", {{35, kTeam}, {30, kTeam}}},
      {"m3_half_track", {{96}, {79}}},
      {"marine_squad", {{116, kSquad, 10, 13, 10}, {120, kSquad, 10, 13, 10}}},
      {"matilda", {{153, kMachine}, {158, kMachine}}},
      {"medic", {{23}, {23}}},
      {"medium_at_gun", {{75, kMachine}, {70, kTeam}}},
      {"medium_howitzer", {{75, kMachine}, {90, kTeam}}},
      {"medium_mortar", {{50, kTeam}, {45, kTeam}}},
      {"militia_squad", {{76, kSquad, 12, 15, 7}, {76, kSquad, 12, 15, 7}}},
      {"mmg_team", {{50, kTeam}, {50, kTeam}}},
      {"motorcycle_troop", {{83, kSquad, 5, 5, 16}, {84, kSquad, 5, 5, 16}}},
      {"mountain_squad", {{135, kSquad, 8, 10, 14}, {131, kSquad, 8, 10, 14}}},
      {"nebelwerfer", {{65, kMachine}, {65, kTeam}}},
      {"observer", {{100}, {75}}},
      {"panther", {{318, kMachine}, {303, kMachine}}},
      {"panzer_iii", {{195, kMachine}, {195, kMachine}}},
      {"panzer_iv", {{235, kMachine}, {225, kMachine}}},
      {"panzerschreck_team", {{80, kTeam}, {80, kTeam}}},
      {"paratrooper_squad", {{126, kSquad, 7, 10, 14}, {132, kSquad, 7, 10, 14}}},
      {"penal_squad", {{34, kSquad, 10, 12, 4}, {34, kSquad, 10, 12, 4}}},
      {"piat_team", {{40, kTeam}, {40, kTeam}}},
      {"pioneer_squad", {{137, kSquad, 8, 10, 16}, {140, kSquad, 8, 10, 16}}},
      {"platoon_commander", {{}, {44}}},
      {"puma", {{138, kMachine}, {133, kMachine}}},
      {"raiding_truck", {{74, kMachine}, {69, kMachine}}},
      {"ranger_squad", {{120, kSquad, 8, 12, 14}, {122, kSquad, 8, 12, 14}}},
      {"scout_squad", {{93, kSquad, 6, 10, 14}, {102, kSquad, 6, 10, 15}}},
      {"second_lieutenant", {{60}, {44}}},
      {"sherman", {{195, kMachine}, {205, kMachine}}},
      {"sherman_76", {{270, kMachine}, {265, kMachine}}},
      {"shinhoto_chi_ha", {{169, kMachine}, {164, kMachine}}},
      {"smg_squad", {{120, kSquad, 8, 10, 15}, {128, kSquad, 8, 10, 16}}},
      {"sniper_team", {{50}, {52}}},
      {"soviet_rifle_squad", {{133, kSquad, 11, 12, 10}, {129, kSquad, 11, 12, 10}}},
      {"stuart", {{115, kMachine}, {125, kMachine}}},
      {"stug", {{232, kMachine}, {227, kMachine}}},
      {"su76", {{115, kMachine}, {115, kMachine}}},
      {"sumida", {{94, kMachine}, {79, kMachine}}},
      {"t34", {{195, kMachine}, {195, kMachine}}},
      {"t34_85", {{235, kMachine}, {225, kMachine}}},
      {"t70", {{109, kMachine}, {109, kMachine}}},
      {"tank_hunter_team", {{39}, {39}}},
      {"tank_rider_squad", {{}, {136, kSquad, 8, 10, 17}}},
      {"tiger", {{395, kMachine}, {330, kMachine}}},
      {"tractor", {{22}, {22}}},
      {"truck", {{39}, {27}}},
      {"us_engineer_squad", {{112, kSquad, 8, 10, 13}, {114, kSquad, 8, 10, 13}}},
      {"us_paratrooper_squad", {{120, kSquad, 8, 12, 14}, {122, kSquad, 8, 12, 14}}},
      {"us_rifle_squad", {{108, kSquad, 10, 12, 10}, {110, kSquad, 10, 12, 10}}},
      {"volksgrenadier_squad", {{74, kSquad, 8, 9, 7}, {78, kSquad, 8, 9, 7}}},
  };
  return kPriceList;
}

std::vector<OrderOfBattle> SecondEdition() {
  return {
      {.nation = "german",
       .title = "German force",
       .traits = {"fast_machine_guns", "blitzkrieg"},
       .optional_traits = {{"initiative_training"}},
       .line_squad = "grenadier_squad",
       .other_squads = {"grenadier_squad", "volksgrenadier_squad", "paratrooper_squad",
                        "pioneer_squad", "mountain_squad", "garrison_squad", "motorcycle_troop"},
       .anti_tank = {"panzerschreck_team"},
       .guns = {"medium_at_gun", "heavy_at_gun", "light_howitzer", "light_aa_gun", "nebelwerfer"},
       .cars = {"armoured_car", "puma"},
       .tanks = {"panzer_iii", "panzer_iv", "stug", "hetzer", "panther", "tiger"},
       .transports = {"truck", "hanomag"}},
      {.nation = "us",
       .title = "US force",
       .traits = {"fire_and_manoeuvre", "modern_communications"},
       .optional_traits = {{"air_superiority"}},
       .line_squad = "us_rifle_squad",
       .other_squads = {"us_rifle_squad", "us_engineer_squad", "us_paratrooper_squad",
                        "ranger_squad", "marine_squad"},
       .anti_tank = {"bazooka_team"},
       .guns = {"light_at_gun", "medium_at_gun", "light_howitzer", "medium_howitzer",
                "heavy_howitzer"},
       .cars = {"greyhound"},
       .tanks = {"stuart", "sherman", "sherman_76", "hellcat"},
       .transports = {"truck", "m3_half_track", "amtrac"}},
      {.nation = "british",
       .title = "British force",
       .traits = {"heavy_bombardment"},
       .optional_traits = {{"up_and_at_them", "blood_curdling_charge", "tough_as_boots",
                            "rapid_fire", "vengeance"}},
       .line_squad = "british_section",
       .other_squads = {"british_section", "commando_section", "british_paratroop_section",
                        "gurkha_section", "assault_pioneer_section"},
       .anti_tank = {"piat_team"},
       .guns = {"light_at_gun", "medium_at_gun", "light_howitzer", "medium_howitzer",
                "heavy_aa_gun"},
       .cars = {"humber", "raiding_truck"},
       .tanks = {"stuart", "cromwell", "churchill", "matilda", "firefly"},
       .transports = {"truck", "m3_half_track"},
       .extras = {"free_observer"}},
      {.nation = "soviet",
       .title = "Soviet force",
       .traits = {"no_step_back", "massed_batteries"},
       .line_squad = "soviet_rifle_squad",
       .other_squads = {"soviet_rifle_squad", "smg_squad", "conscript_squad", "penal_squad",
                        "scout_squad", "assault_engineer_squad", "cossack_troop"},
       .anti_tank = {"at_rifle_team"},
       .guns = {"light_at_gun", "medium_at_gun", "heavy_at_gun", "light_howitzer",
                "heavy_howitzer"},
       .cars = {"ba64", "katyusha"},
       .tanks = {"t70", "t34", "t34_85", "su76", "kv1", "is2"},
       .transports = {"truck"},
       .extras = {"commissar", "free_squad"}},
      {.nation = "japanese",
       .title = "Japanese force",
       .traits = {"death_before_dishonour"},
       .optional_traits = {{"banzai"}, {"ambush_tactics"}},
       .line_squad = "japanese_rifle_squad",
       .other_squads = {"japanese_rifle_squad", "grenade_launcher_squad", "jungle_squad",
                        "bicycle_squad", "militia_squad"},
       .anti_tank = {"tank_hunter_team", "at_rifle_team"},
       .guns = {"light_at_gun", "medium_at_gun", "light_howitzer", "medium_howitzer",
                "light_aa_gun"},
       .cars = {"sumida"},
       .tanks = {"ha_go", "chi_ha", "shinhoto_chi_ha"},
       .transports = {"truck"}}};
}

// Where the rulebook and a nation's own book differ, a force follows either.
void ChangeForThirdEdition(OrderOfBattle& it) {
  if (it.nation == "german") it.optional_traits = {{"initiative_training", "every_man_a_leader"}};
  if (it.nation == "us") it.optional_traits = {{"air_superiority", "close_air_support"}};
  if (it.nation == "british") {
    it.traits.push_back("fix_bayonets");
    it.optional_traits = {{"lead_from_the_front", "rapid_fire"}};
  }
  if (it.nation == "soviet") {
    it.traits.insert(it.traits.end(), {"for_the_motherland", "flying_tanks"});
    it.other_squads.push_back("tank_rider_squad");
    it.extras = {"commissar"};
  }
  if (it.nation == "japanese") {
    it.optional_traits = {{"banzai", "mass_banzai"}};
    it.other_squads.push_back("japanese_engineer_squad");
  }
}

}  // namespace

std::vector<OrderOfBattle> OrdersOfBattle(int edition) {
  std::vector<OrderOfBattle> nations = SecondEdition();
  if (edition == 3) std::ranges::for_each(nations, ChangeForThirdEdition);
  return nations;
}

Offer OfferOf(std::string_view unit, int edition) {
  const Listing& listing = PriceList().at(unit);
  return edition == 2 ? listing.second : listing.third;
}

}  // namespace ortona
