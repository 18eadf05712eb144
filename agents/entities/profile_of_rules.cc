// The rules in force, as one vector. Prices are left out, and so is what units, weapons, abilities
// and the mission already show.

#include <algorithm>
#include <initializer_list>
#include <map>
#include <utility>

#include "absl/strings/str_split.h"
#include "agents/entities/profiles.h"
#include "agents/entities/setting_columns.h"
#include "env/model/setting.h"

namespace ortona {
namespace {

constexpr int kRuleColumns = 512;

class RuleSection {
 public:
  using Keys = std::initializer_list<std::pair<std::string_view, int>>;

  RuleSection(std::string_view name, Cells& cells) : name_(name), cells_(cells) {}

  const RuleSection& Numbers(Keys keys) const {
    for (const auto& [key, value] : keys) cells_.AddCount(value, name_, ".", key);
    return *this;
  }
  const RuleSection& Lengths(Keys keys) const {
    for (const auto& [key, value] : keys) cells_.AddLength(value, name_, ".", key);
    return *this;
  }
  const RuleSection& Percents(Keys keys) const {
    for (const auto& [key, value] : keys) cells_.Add(value * 0.01, name_, ".", key);
    return *this;
  }
  const RuleSection& Rolls(std::string_view key, DiceSum sum) const {
    cells_.AddDice(sum, name_, ".", key);
    return *this;
  }
  template <typename Enum>
  const RuleSection& ByName(std::string_view key, const EnumArray<Enum, int>& values,
                            float scale = kTenth) const {
    for (int index = 0; index < kCount<Enum>; ++index) {
      cells_.Add(static_cast<float>(values.values[index]) * scale, name_, ".", key, ".",
                 kNames<Enum>[index]);
    }
    return *this;
  }

 private:
  std::string_view name_;
  Cells& cells_;
};

void AddSystems(const Ruleset& rules, Cells& cells) {
  cells.AddOneOf(rules.armour_pins, "armour_pins.");
  cells.AddOneOf(rules.artillery, "artillery.");
  cells.AddOneOf(rules.drift, "drift.");
  cells.AddOneOf(rules.buildings, "buildings.");
  cells.AddOneOf(rules.morale, "morale.");
  cells.AddOneOf(rules.casualties, "casualties.");
  cells.Add(rules.footprints, "footprints");
  cells.Add(rules.wrecks, "wrecks");
  const auto stages = [&](const StageList& list, std::string_view name) {
    for (int index = 0; index < kMaxStages; ++index)
      cells.AddCount(index < list.size() ? list[index] + 1 : 0, "attack.", name, ".", index + 1);
  };
  stages(rules.attack.troops, "troops");
  stages(rules.attack.volley, "volley");
  stages(rules.attack.armour, "armour");
}

void AddTable(const Ruleset& rules, Cells& cells) {
  for (int figures = 1; figures <= kMaxFiguresPerUnit; ++figures)
    cells.AddLength(rules.footprint.by_figures[figures], "footprint.radius.", figures);
  RuleSection("footprint", cells)
      .Lengths({{"machine", rules.footprint.machine}, {"narrow_gap", rules.footprint.narrow_gap}});
  const auto& table = rules.table;
  RuleSection("table", cells)
      .Lengths({{"enemy_clearance", table.enemy_clearance},
                {"right_behind", table.right_behind},
                {"vehicle_radius", table.vehicle_radius}})
      .Numbers({{"hard_cover_level", table.hard_cover_level},
                {"cover.ruins", table.cover[Terrain::kRuins]}});
  AddMobility(rules.movement[UnitType::kInfantry], "movement.infantry.", cells);
  RuleSection("building", cells)
      .Numbers({{"figures_per_opening", rules.building.figures_per_opening},
                {"collapse_hits", rules.building.collapse_hits},
                {"upper_storey_pen", rules.building.upper_storey_pen}});
  const auto& rooms = rules.rooms;
  RuleSection("rooms", cells)
      .Lengths({{"pair_gap", rooms.pair_gap},
                {"storey_cost", rooms.storey_cost},
                {"plunge_per_storey", rooms.plunge_per_storey},
                {"mouse_hole_cost", rooms.mouse_hole_cost}})
      .Numbers({{"floor_per_figure", rooms.floor_per_figure},
                {"most_storeys", rooms.most_storeys},
                {"doorway_cover", rooms.doorway_cover},
                {"barricade_cover", rooms.barricade_cover}});
  RuleSection("mission", cells)
      .Numbers(
          {{"extra_turn", rules.mission.extra_turn}, {"reserve_turn", rules.mission.reserve_turn}})
      .Lengths({{"objective_range", rules.mission.objective_range}});
}

void AddMorale(const Ruleset& rules, Cells& cells) {
  const auto& tests = rules.tests;
  RuleSection("tests", cells)
      .ByName("base", tests.base)
      .ByName("officer", tests.officer)
      .ByName("officer_range", tests.officer_range, Scaled(1))
      .ByName("extra_orders", tests.extra_orders)
      .Numbers({{"per_pin", tests.per_pin},
                {"nco_lost", tests.nco_lost},
                {"last_of_team", tests.last_of_team},
                {"lowest", tests.lowest},
                {"highest", tests.highest}})
      .Percents({{"losses_percent", tests.losses_percent}});
  const auto& pins = rules.pins;
  RuleSection("pins", cells)
      .Numbers({{"per_attack", pins.per_attack}, {"shed_by_obeying", pins.shed_by_obeying}})
      .Rolls("shed_by_staying_down", pins.shed_by_staying_down)
      .Rolls("shed_by_rally", pins.shed_by_rally);
  const auto& losses = rules.losses;
  RuleSection("losses", cells)
      .Numbers({{"least_figures", losses.least_figures},
                {"officer_lost", losses.officer_lost},
                {"officer_saved", losses.officer_saved},
                {"volley_group", losses.volley_group}})
      .Lengths({{"volley_officer_range", losses.volley_officer_range}})
      .ByName("tenths_class", losses.tenths_class);
}

void AddShooting(const Ruleset& rules, Cells& cells) {
  const auto& hit = rules.to_hit;
  RuleSection("to_hit", cells)
      .Lengths({{"point_blank_range", hit.point_blank_range}})
      .Numbers({{"score", hit.score},
                {"point_blank", hit.point_blank},
                {"long_range", hit.long_range},
                {"per_pin", hit.per_pin},
                {"moved", hit.moved},
                {"inexperienced", hit.inexperienced},
                {"down", hit.down},
                {"small_target", hit.small_target},
                {"small_target_figures", hit.small_target_figures},
                {"shaped_charge", hit.shaped_charge},
                {"last_of_team", hit.last_of_team},
                {"soft_cover", hit.cover[Cover::kSoft]},
                {"hard_cover", hit.cover[Cover::kHard]}});
  const auto& damage = rules.damage;
  RuleSection("damage", cells)
      .ByName("score", damage.score)
      .Numbers({{"soft_vehicle", damage.soft_vehicle},
                {"in_building", damage.in_building},
                {"gun_shield", damage.gun_shield},
                {"exceptional", damage.exceptional}})
      .Percents({{"blast_down_percent", damage.blast_down_percent}});
  RuleSection("flame", cells).Rolls("pins", rules.flame.pins);
  const auto& armour = rules.armour;
  RuleSection("armour", cells)
      .ByName("aspect", armour.aspect)
      .Numbers({{"long_range", armour.long_range},
                {"superficial", armour.superficial},
                {"massive_margin", armour.massive_margin},
                {"knocked_out", armour.knocked_out},
                {"on_fire", armour.on_fire},
                {"immobilised", armour.immobilised},
                {"damage_pins", armour.damage_pins},
                {"open_top", armour.open_top}});
  for (int roll = 0; roll < 6; ++roll) {
    cells.AddCount(armour.superficial_table ? Index((*armour.superficial_table)[roll]) + 1 : 0,
                   "armour.superficial_table.", roll + 1);
  }
  const auto& assault = rules.assault;
  RuleSection("assault", cells)
      .Lengths({{"rough_reach", assault.rough_reach}, {"surprise_range", assault.surprise_range}})
      .Numbers({{"dice", assault.dice},
                {"assault_weapon_dice", assault.assault_weapon_dice},
                {"rounds", assault.rounds},
                {"armour_test", assault.armour_test},
                {"hit_vehicle", assault.hit_vehicle},
                {"hit_advancing_vehicle", assault.hit_advancing_vehicle},
                {"tank_armour", assault.tank_armour}})
      .Rolls("regroup", assault.regroup);
}

void AddArtillery(const Ruleset& rules, Cells& cells) {
  RuleSection("ranging", cells)
      .Numbers({{"first", rules.ranging.first}, {"best", rules.ranging.best}});
  RuleSection("smoke", cells).Numbers({{"cover", rules.smoke.cover}});
  RuleSection("barrage", cells)
      .Numbers({{"hit", rules.barrage.hit}})
      .Rolls("radius", rules.barrage.radius)
      .Rolls("pins", rules.barrage.pins);
  const auto shell = [&](const Weapon& weapon, std::string_view name) {
    AddShell(weapon.shell.value_or(Shell{}), name, cells);
  };
  shell(rules.barrage.gun, "barrage.shell");
  shell(rules.aircraft.kinds[0], "aircraft.strafer");
  shell(rules.aircraft.kinds[1], "aircraft.fighter_bomber");
  shell(rules.aircraft.kinds[2], "aircraft.ground_attack");
  shell(rules.demolition.charge, "demolition_charge.shell");
  const auto& tokens = rules.tokens;
  RuleSection("tokens", cells)
      .Lengths({{"least_range", tokens.least_range},
                {"unit_radius", tokens.unit_radius},
                {"adjust", tokens.adjust}})
      .Numbers({{"hit", tokens.hit},
                {"direct", tokens.direct},
                {"least_pins", tokens.least_pins},
                {"gas_pins", tokens.gas_pins},
                {"most_drift", tokens.most_drift},
                {"aim_for_fire", tokens.aim_for_fire},
                {"aim_for_ambush", tokens.aim_for_ambush},
                {"most_aim", tokens.most_aim},
                {"busy_actions", tokens.busy_actions},
                {"bombard", tokens.bombard},
                {"bail_out.light", tokens.bail_out[0]},
                {"bail_out.medium", tokens.bail_out[1]},
                {"bail_out.heavy", tokens.bail_out[2]}});
}

struct SettingColumn {
  std::string path;
  int index;  // Into `SettingKeys`.
  bool is_later;
};

std::vector<SettingColumn> SettingsInOrder() {
  std::map<std::string, int> rest;
  for (int index = 0; index < std::ssize(SettingKeys()); ++index) {
    const SettingKey& key = SettingKeys()[index];
    if (key.section != "points")
      rest[absl::StrCat(key.section, key.section.empty() ? "" : ".", key.key)] = index;
  }
  std::vector<SettingColumn> columns;
  const std::vector<std::string> listed = absl::StrSplit(kSettingColumns, ' ');
  for (const std::string& path : listed) {
    columns.push_back({path, rest.at(path), false});
    rest.erase(path);
  }
  for (const auto& [path, index] : rest) columns.push_back({path, index, true});
  return columns;
}

void AddSettings(const Ruleset& rules, Cells& cells) {
  static const std::vector<SettingColumn> kColumns = SettingsInOrder();
  for (const auto& [path, index, is_later] : kColumns) {
    const SettingKey& key = SettingKeys()[index];
    DiceSum value = rules.settings.empty() ? key.if_absent : rules.settings[index];
    if (is_later) {
      value.dice -= key.if_absent.dice;
      value.plus -= key.if_absent.plus;
    }
    switch (key.type) {
      case SettingKey::Type::kFlag:
        cells.Add(value.plus, path);
        break;
      case SettingKey::Type::kNumber:
        cells.AddCount(value.plus, path);
        break;
      case SettingKey::Type::kLength:
        cells.AddLength(value.plus, path);
        break;
      case SettingKey::Type::kDice:
        cells.AddDice(value, path);
    }
  }
}

}  // namespace

void AddProfile(const Ruleset& rules, Cells& cells) {
  AddSystems(rules, cells);
  AddTable(rules, cells);
  AddMorale(rules, cells);
  AddShooting(rules, cells);
  AddArtillery(rules, cells);
  AddSettings(rules, cells);
  cells.PadTo(kRuleColumns);
}

}  // namespace ortona
