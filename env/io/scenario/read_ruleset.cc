#include "env/io/scenario/read_ruleset.h"

#include <algorithm>
#include <span>

#include "env/io/document/fields.h"
#include "env/io/scenario/read_mission.h"
#include "env/io/scenario/read_settings.h"
#include "env/io/scenario/read_stages.h"

namespace ortona {
namespace {

int Modifier(const Node& node) { return node.AsInt(-12, 12); }
// What a D6 must reach. 7 is never.
int Score(const Node& node) { return node.AsInt(1, 7); }
int Small(const Node& node) { return node.AsInt(0, 40); }
int Percent(const Node& node) { return node.AsInt(0, 100); }
int Points(const Node& node) { return node.AsInt(-1000, 1000); }
int Level(const Node& node) { return node.AsInt(0, 3); }
int Morale(const Node& node) { return node.AsInt(2, 11); }
Length Range(const Node& node) { return node.AsLength(0, Inches(48)); }

// Dice, a number, or "all".
DiceSum PinsShed(const Node& node) {
  if (node.is_text()) return node.AsName() == "all" ? DiceSum{.plus = 99} : node.AsDice();
  return {.plus = Small(node)};
}

// Reads a table with a key for each value of an enum, from `first` on.
template <typename Enum>
void ByName(Fields& parent, std::string_view key, EnumArray<Enum, int>& values,
            int (*read)(const Node&), int first = 0) {
  Section(parent, key, [&](Fields& fields) {
    for (int index = first; index < kCount<Enum>; ++index)
      values.values[index] = read(fields[kNames<Enum>[index]]);
  });
}

void ReadFootprints(Fields& top, Ruleset& rules) {
  rules.footprints = top.Flag("footprints");
  rules.wrecks = top.Flag("wrecks");
  RulesSection(top, "footprint", [&, &footprint = rules.footprint](Fields& fields) {
    const auto radius = [](const Node& node) { return node.AsLength(0, Inches(6)); };
    const std::span<const Node> limits = fields["figures"].AsList(0, kMaxFiguresPerUnit);
    const std::span<const Node> radii =
        fields["radius"].AsList(limits.size() + 1, limits.size() + 1);
    int figures = 1;
    for (size_t step = 0; step < radii.size(); ++step) {
      const int most = step < limits.size() ? limits[step].AsInt(figures, kMaxFiguresPerUnit)
                                            : kMaxFiguresPerUnit;
      const Length length = radius(radii[step]);
      for (; figures <= most; ++figures) footprint.by_figures[figures] = length;
    }
    footprint.machine = radius(fields["machine"]);
    footprint.narrow_gap = radius(fields["narrow_gap"]);
    footprint.widest = std::max(footprint.machine, std::ranges::max(footprint.by_figures));
  });
  if (!rules.footprints) rules.footprint = {};
}

void ReadTable(Fields& top, Ruleset& rules) {
  RulesSection(top, "table", [&, &table = rules.table](Fields& fields) {
    table.enemy_clearance = fields["enemy_clearance"].AsLength(0, Inches(6));
    table.right_behind = Range(fields["right_behind"]);
    table.vehicle_radius = Range(fields["vehicle_radius"]);
    table.hard_cover_level = fields["hard_cover_level"].AsInt(1, 4);
    ByName(fields, "cover", table.cover, Level);
    ByName(fields, "building_cover", table.building_cover, Level);
  });
  RulesSection(top, "movement", [&](Fields& movement) {
    const int reverse_percent = Percent(movement["reverse_percent"]);
    Section(movement, "slow", [](Fields& fields) {  // For [ability.slow].
      for (const std::string_view key : {"advance", "run"}) Range(fields[key]);
    });
    for (int type = 0; type < kCount<UnitType>; ++type) {
      Section(movement, kNames<UnitType>[type], [&](Fields& fields) {
        rules.movement.values[type] = {.advance = Range(fields["advance"]),
                                       .run = Range(fields["run"]),
                                       .rough = fields["rough"].As<Passage>(),
                                       .obstacles = fields["obstacles"].As<Passage>(),
                                       .road_factor = fields.Int("road_factor", 1, 3, 1),
                                       .advance_turns = fields.Int("advance_turns", 0, 2, 2),
                                       .run_turns = fields.Int("run_turns", 0, 2, 2),
                                       .reverse_percent = reverse_percent};
      });
    }
  });
  RulesSection(top, "building", [&, &building = rules.building](Fields& fields) {
    building.figures_per_opening = fields["figures_per_opening"].AsInt(1, kMaxFiguresPerUnit);
    building.collapse_hits = fields["collapse_hits"].AsInt(1, 99);
    building.upper_storey_pen = Modifier(fields["upper_storey_pen"]);
  });
}

void ReadMorale(Fields& top, Ruleset& rules) {
  RulesSection(top, "tests", [&, &tests = rules.tests](Fields& fields) {
    ByName(fields, "base", tests.base, Morale);
    ByName(fields, "officer", tests.officer, Modifier, 1);
    if (fields["officer_range"].is_table()) {
      ByName(fields, "officer_range", tests.officer_range, Range, 1);
    } else {
      std::ranges::fill(std::span(tests.officer_range.values).subspan(1),
                        Range(fields["officer_range"]));
    }
    if (fields.Optional("extra_orders") != nullptr)
      ByName(fields, "extra_orders", tests.extra_orders, Small, 1);
    tests.per_pin = Modifier(fields["per_pin"]);
    tests.nco_lost = Modifier(fields["nco_lost"]);
    tests.last_of_team = Modifier(fields["last_of_team"]);
    tests.lowest = Morale(fields["lowest"]);
    tests.highest = Morale(fields["highest"]);
    tests.losses_percent = Percent(fields["losses_percent"]);
  });
  RulesSection(top, "pins", [&, &pins = rules.pins](Fields& fields) {
    pins.per_attack = Small(fields["per_attack"]);
    pins.shed_by_obeying = Small(fields["shed_by_obeying"]);
    pins.shed_by_staying_down = PinsShed(fields["shed_by_staying_down"]);
    pins.shed_by_rally = PinsShed(fields["shed_by_rally"]);
  });
}

void ReadShooting(Fields& top, Ruleset& rules) {
  RulesSection(top, "to_hit", [&, &to_hit = rules.to_hit](Fields& fields) {
    to_hit.score = Score(fields["score"]);
    to_hit.point_blank_range = Range(fields["point_blank_range"]);
    to_hit.point_blank = Modifier(fields["point_blank"]);
    to_hit.long_range = Modifier(fields["long_range"]);
    to_hit.per_pin = Modifier(fields["per_pin"]);
    to_hit.moved = Modifier(fields["moved"]);
    to_hit.inexperienced = Modifier(fields["inexperienced"]);
    to_hit.down = Modifier(fields["down"]);
    to_hit.small_target = Modifier(fields["small_target"]);
    to_hit.small_target_figures = Small(fields["small_target_figures"]);
    to_hit.cover[Cover::kSoft] = Modifier(fields["soft_cover"]);
    to_hit.cover[Cover::kHard] = Modifier(fields["hard_cover"]);
    to_hit.shaped_charge = Modifier(fields["shaped_charge"]);
    to_hit.last_of_team = Modifier(fields["last_of_team"]);
    Modifier(fields["sniper"]);  // For [ability.sniper].
  });
  RulesSection(top, "damage", [&, &damage = rules.damage](Fields& fields) {
    ByName(fields, "score", damage.score, Small);
    damage.soft_vehicle = Small(fields["soft_vehicle"]);
    damage.in_building = Small(fields["in_building"]);
    damage.gun_shield = Small(fields["gun_shield"]);
    damage.exceptional = Score(fields["exceptional"]);
    damage.blast_down_percent = Percent(fields["blast_down_percent"]);
  });
  RulesSection(top, "ranging", [&](Fields& fields) {
    rules.ranging.first = Score(fields["first"]);
    rules.ranging.best = Score(fields["best"]);
  });
  RulesSection(top, "flame", [&](Fields& fields) { rules.flame.pins = fields["pins"].AsDice(); });
  RulesSection(top, "armour", [&, &armour = rules.armour](Fields& fields) {
    ByName(fields, "aspect", armour.aspect, Modifier);
    armour.long_range = Modifier(fields["long_range"]);
    armour.superficial = Modifier(fields["superficial"]);
    armour.open_top = fields.Int("open_top", -12, 12, 1);
    armour.massive_margin = Small(fields["massive_margin"]);
    armour.knocked_out = Score(fields["knocked_out"]);
    armour.on_fire = Score(fields["on_fire"]);
    armour.immobilised = Score(fields["immobilised"]);
    armour.damage_pins = Small(fields["damage_pins"]);
    if (fields.Optional("superficial_table") == nullptr) return;
    Section(fields, "superficial_table", [&](Fields& rolls) {
      auto result = armour.superficial_table.emplace().begin();
      for (const std::string_view roll : {"1", "2", "3", "4", "5", "6"})
        *result++ = rolls[roll].As<VehicleDamage>();
    });
  });
}

void ReadAssault(Fields& top, Ruleset& rules) {
  RulesSection(top, "assault", [&, &assault = rules.assault](Fields& fields) {
    assault.rough_reach = Range(fields["rough_reach"]);
    assault.surprise_range = Range(fields["surprise_range"]);
    assault.dice = fields["dice"].AsInt(1, 6);
    assault.assault_weapon_dice = fields["assault_weapon_dice"].AsInt(assault.dice, 6);
    assault.rounds = fields["rounds"].AsInt(1, 20);
    assault.regroup = fields["regroup"].AsDice();
    assault.armour_test = Modifier(fields["armour_test"]);
    assault.hit_vehicle = Score(fields["hit_vehicle"]);
    assault.hit_advancing_vehicle = Score(fields["hit_advancing_vehicle"]);
    assault.tank_armour = Small(fields["tank_armour"]);
  });
}

void ReadRooms(Fields& top, Ruleset& rules) {
  RulesSection(top, "rooms", [&, &rooms = rules.rooms](Fields& fields) {
    rooms.pair_gap = fields["pair_gap"].AsLength(0, Inches(6));
    rooms.floor_per_figure = fields["floor_per_figure"].AsInt(1, 4);
    rooms.storey_cost = Range(fields["storey_cost"]);
    rooms.most_storeys = fields["most_storeys"].AsInt(1, kMaxStoreys);
    rooms.doorway_cover = Level(fields["doorway_cover"]);
    rooms.barricade_cover = Level(fields["barricade_cover"]);
    rooms.plunge_per_storey = fields["plunge_per_storey"].AsLength(0, Inches(12));
    rooms.mouse_hole_cost = Range(fields["mouse_hole_cost"]);
  });
}

void ReadSupport(Fields& top, Ruleset& rules) {
  RulesSection(top, "smoke",
               [&, &smoke = rules.smoke](Fields& fields) { smoke.cover = Level(fields["cover"]); });
  RulesSection(top, "barrage", [&, &barrage = rules.barrage](Fields& fields) {
    barrage.radius = fields["radius"].AsDice();
    barrage.hit = Score(fields["hit"]);
    barrage.pins = fields["pins"].AsDice();
    barrage.gun = {.name = "barrage", .shell = FindShell(top["shell"].AsTable(), fields["shell"])};
  });
  RulesSection(top, "aircraft", [&](Fields& fields) {
    auto kind = rules.aircraft.kinds.begin();
    for (const char* name : {"strafer", "fighter_bomber", "ground_attack"})
      *kind++ = {.name = name, .shell = ReadShell(fields[name])};
  });
  RulesSection(top, "demolition_charge", [&](Fields& fields) {
    rules.demolition.charge = {.name = "demolition_charge", .shell = ReadShell(fields["shell"])};
  });
}

void ReadTokens(Fields& top, Ruleset& rules) {
  RulesSection(top, "tokens", [&, &tokens = rules.tokens](Fields& fields) {
    tokens.least_range = Range(fields["least_range"]);
    tokens.unit_radius = Range(fields["unit_radius"]);
    tokens.most_drift = fields["most_drift"].AsInt(1, 10);
    tokens.gas_pins = Small(fields["gas_pins"]);
    tokens.aim_for_fire = Small(fields["aim_for_fire"]);
    tokens.aim_for_ambush = Small(fields["aim_for_ambush"]);
    tokens.most_aim = fields["most_aim"].AsInt(0, 9);
    tokens.hit = Score(fields["hit"]);
    tokens.least_pins = Small(fields["least_pins"]);
    tokens.direct = Modifier(fields["direct"]);
    tokens.busy_actions = fields["busy_actions"].AsInt(1, 20);
    tokens.adjust = fields["adjust"].AsLength(0, Inches(12));
    tokens.bombard = Small(fields["bombard"]);
    Section(fields, "bail_out", [&](Fields& levels) {
      tokens.bail_out = {levels["light"].AsInt(0, 10), levels["medium"].AsInt(0, 10),
                         levels["heavy"].AsInt(0, 10)};
    });
  });
}

void ReadLosses(Fields& top, Ruleset& rules) {
  RulesSection(top, "losses", [&, &losses = rules.losses](Fields& fields) {
    losses.least_figures = fields["least_figures"].AsInt(2, 99);
    losses.officer_lost = Score(fields["officer_lost"]);
    losses.officer_saved = Score(fields["officer_saved"]);
    ByName(fields, "tenths_class", losses.tenths_class, Small);
    losses.volley_group = fields["volley_group"].AsInt(1, 32);
    losses.volley_officer_range = Range(fields["volley_officer_range"]);
  });
}

void ReadMissions(Fields& top, Ruleset& rules) {
  RulesSection(top, "mission", [&, &mission = rules.mission](Fields& fields) {
    mission.extra_turn = Score(fields["extra_turn"]);
    mission.objective_range = Range(fields["objective_range"]);
    mission.reserve_turn = fields["reserve_turn"].AsInt(1, kMaxTurns);
    // For the [victory] tables.
    fields["attrition_lead"].AsInt(1, kMaxUnitsPerSide);
    Section(fields, "envelopment", [](Fields& scores) {
      for (const std::string_view key : {"kill", "zone", "exit", "loss"}) Small(scores[key]);
      scores["lead"].AsInt(1, 99);
    });
  });
  RulesSection(top, "points", [&, &points = rules.points](Fields& fields) {
    points.rifleman = Points(fields["rifleman"]);
    points.anti_tank_grenades = Points(fields["anti_tank_grenades"]);
    ByName(fields, "officer", points.officer, Points, 1);
    ByName(fields, "officer_quality", points.officer_quality, Points);
    ByName(fields, "men_percent", points.men_percent, Points);
    ByName(fields, "machine_percent", points.machine_percent, Points);
  });
}

}  // namespace

Shell ReadShell(const Node& node) {
  Fields fields(node);
  Shell shell{fields["hits"].AsDice(), fields["pen"].AsInt(0, 12), fields["pins"].AsDice(),
              fields.Int("across", 0, 12, 0)};
  if (shell.across > 0) shell.figures = fields["figures"].AsInt(1, kMaxFiguresPerUnit);
  fields.Finish();
  return shell;
}

Shell FindShell(const Node& shells, const Node& name) {
  const std::vector<std::string_view> names(shells.keys().begin(), shells.keys().end());
  return ReadShell(shells.items()[name.AsOneOf(names, "shell")]);
}

Ruleset ReadRuleset(const Node& node) {
  Fields fields(node);
  if (node.Find("tests") == nullptr) {
    node.Fail(R"(this ruleset is not complete; start it with extend = "first_edition")");
  }
  Ruleset rules;
  fields.Label("name", "");
  rules.armour_pins = fields["armour_pins"].As<ArmourPins>();
  rules.artillery = fields["artillery"].As<Artillery>();
  rules.buildings = fields["buildings"].As<Buildings>();
  rules.drift = fields["drift"].As<Drift>();
  rules.morale = fields["morale"].As<MoraleSystem>();
  rules.casualties = fields["casualties"].As<Casualties>();
  ReadSettings(fields, rules);
  ReadFootprints(fields, rules);
  ReadTable(fields, rules);
  ReadMorale(fields, rules);
  ReadShooting(fields, rules);
  ReadAssault(fields, rules);
  ReadRooms(fields, rules);
  ReadSupport(fields, rules);
  ReadTokens(fields, rules);
  ReadLosses(fields, rules);
  ReadMissions(fields, rules);
  rules.attack = ReadAttackStages(fields["attack"]);
  rules.victories = ReadVictories(fields["victory"], node);
  CheckSetUps(fields);
  for (const std::string_view key :
       {"weapon", "ability", "trait", "traits", "unit", "kit", "unmodelled"})
    fields.Optional(key);
  FinishSettings(fields);
  fields.Finish();
  return rules;
}

}  // namespace ortona
