#include "env/io/scenario/read_mission.h"

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "env/io/document/fields.h"
#include "env/io/scenario/core_rules.h"
#include "env/io/scenario/notation.h"
#include "env/io/scenario/read_deployment.h"
#include "env/io/scenario/read_objectives.h"
#include "env/io/scenario/read_zone.h"

namespace ortona {
namespace {

constexpr size_t kLongestAim = 400;
constexpr int kMostScattered = 7;

// Lays the terms of `table`, if there is one, over `scoring`.
Scoring ReadScoring(const Node* table, const Node& rules, Scoring scoring) {
  if (table == nullptr) return scoring;
  Fields fields(*table);
  for (const auto& [key, term] : {std::pair{"objective", &scoring.objective},
                                  {"kill", &scoring.kill},
                                  {"zone", &scoring.zone},
                                  {"exit", &scoring.exit},
                                  {"neutral_quarter", &scoring.neutral_quarter},
                                  {"enemy_quarter", &scoring.enemy_quarter},
                                  {"marker", &scoring.marker},
                                  {"base", &scoring.base},
                                  {"capture", &scoring.capture},
                                  {"survival", &scoring.survival}}) {
    if (const Node* points = fields.Optional(key)) *term = NumberOrKey(*points, rules).AsInt(0, 40);
  }
  fields.Finish();
  return scoring;
}

// The keys that say what is on the table to be fought over.
void ReadPrizes(Fields& fields, const Node& rules, Victory& victory) {
  victory.sudden_death = fields.Flag("sudden_death");
  victory.objectives = fields.Choice("objectives", ObjectiveLayout::kMap);
  victory.stay_taken = fields.Flag("stay_taken");
  if (victory.objectives == ObjectiveLayout::kScattered) {
    victory.count = fields["count"].AsDice();
    if (victory.count.dice + victory.count.plus < 1 || victory.count.Max() > kMostScattered)
      fields["count"].Fail("this must give from 1 to 7 objectives");
  } else {
    fields.Optional("count");
  }
  const Node* reach = fields.Optional("reach");
  victory.reach =
      reach != nullptr ? NumberOrKey(*reach, rules).AsLength(Inches(2), Inches(24)) : Inches(2);
  if (const Node* roll = fields.Optional("destroys_on"))
    victory.destroys_on = NumberOrKey(*roll, rules).AsInt(1, 6);
}

Victory ReadVictory(const std::string& name, const Node& node, const Node& rules) {
  Fields fields(node);
  const Node* both = fields.Optional("both");
  const Node* attacker = fields.Optional("attacker");
  const Node* defender = fields.Optional("defender");
  const Node* lead = fields.Optional("lead");
  const Scoring shared = ReadScoring(both, rules, {});
  Victory victory{.name = name,
                  .aim = fields["aim"].AsText(),
                  .attacker = ReadScoring(attacker, rules, shared),
                  .defender = ReadScoring(defender, rules, shared),
                  .lead = lead != nullptr ? NumberOrKey(*lead, rules).AsInt(1, 99) : 1,
                  .has_attacker = attacker != nullptr || defender != nullptr};
  if (victory.aim.empty() || victory.aim.size() > kLongestAim)
    fields["aim"].Fail("expected a sentence of 1 to 400 characters");
  for (const auto& [key, flag] :
       {std::pair{"defender_holds_the_rest", &victory.defender_holds_the_rest},
        {"defender_needs_shut_out", &victory.defender_needs_shut_out}}) {
    *flag = fields.Flag(key);
    if (*flag && !victory.has_attacker)
      fields[key].Fail("there is no defender: give terms under attacker or defender");
  }
  ReadPrizes(fields, rules, victory);
  fields.Finish();
  if (both == nullptr && !victory.has_attacker)
    node.Fail("nobody can score: give terms under both, attacker or defender");
  return victory;
}

// The table of the ruleset that `part` names, or `part` itself if it is a table.
const Node* NamedOrOwn(const Node* part, const Node& rules, std::string_view sort) {
  if (part == nullptr || part->is_table()) return part;
  const Node& tables = Fields(rules)[sort].AsTable();
  const std::vector<std::string_view> names(tables.keys().begin(), tables.keys().end());
  return &tables.items()[part->AsOneOf(names, sort)];
}

Victory VictoryOf(Fields& fields, const Node& rules, const std::vector<Victory>& known) {
  const std::string name = fields.Label("name", "custom");
  if (fields["victory"].is_table()) return ReadVictory(name, fields["victory"], rules);
  std::vector<std::string_view> names;
  names.reserve(known.size());
  for (const Victory& victory : known) names.push_back(victory.name);
  return known[fields["victory"].AsOneOf(names)];
}

void ReadLength(Fields& fields, Mission& mission) {
  mission.extra_turn = fields.Flag("extra_turn", true);
  mission.extra_turns = fields.Int("extra_turns", 1, kMaxTurns - 1, 1);
  const int spare = mission.extra_turn ? mission.extra_turns : 0;
  mission.turns = fields.Int("turns", 1, kMaxTurns - spare, 6);
  if (mission.MostTurns() > kMaxTurns) fields["extra_turns"].Fail("a game has at most 30 turns");
}

// The same board, if the mission leaves its zones and objectives as they are.
std::shared_ptr<const Board> LaidOut(const std::shared_ptr<const Board>& board, const Node* zones,
                                     const Node* objectives, Mission& mission) {
  const bool keeps_objectives =
      objectives == nullptr && mission.victory.objectives == ObjectiveLayout::kMap;
  if (zones == nullptr && keeps_objectives) return board;
  Map map = board->map();
  if (zones != nullptr) {
    const MissionZones read = ReadMissionZones(*zones, map, mission.attacker);
    map.zones = read.zones;
    mission.is_one_sided = mission.is_one_sided || read.is_one_sided;
    for (const Side side : {0, 1})
      mission.set_up[side].enters_within_zone = read.enter_within[side];
  }
  if (objectives != nullptr) {
    map.objectives = ReadMissionObjectives(*objectives, *board);
  } else if (!keeps_objectives) {
    map.objectives = LayOutObjectives(mission.victory, *board, map.zones[Other(mission.attacker)]);
  }
  return std::make_shared<const Board>(std::move(map), board->rules());
}

// The senior officer on foot. Failing any, the first unit of infantry.
UnitId CommanderOf(const Army& army, Side side) {
  const auto seniority = [](const Unit& unit) {
    return unit.type == UnitType::kInfantry && !unit.is_spotter ? Index(unit.rank) : -1;
  };
  const auto senior = std::ranges::max_element(army.units, {}, seniority);
  return seniority(*senior) < 0 ? kNoUnit
                                : UnitOf(side, static_cast<int>(senior - army.units.begin()));
}

}  // namespace

std::vector<Victory> ReadVictories(const Node& victory, const Node& rules) {
  std::vector<Victory> victories;
  victories.reserve(victory.AsTable().keys().size());
  for (size_t i = 0; i < victory.keys().size(); ++i)
    victories.push_back(ReadVictory(victory.keys()[i], victory.items()[i], rules));
  return victories;
}

void CheckSetUps(Fields& rules) {
  const Map largest{.width = kMaxWidth, .depth = kMaxDepth};
  for (const Node& zones : rules["zones"].AsTable().items()) ReadMissionZones(zones, largest, 0);
  for (const Node& deployment : rules["deployment"].AsTable().items()) {
    Mission mission;
    ReadDeployment(deployment, mission);
  }
}

void ReadMission(const Node& node, const Node& rules, Scenario& scenario) {
  Fields fields(node);
  Mission mission{.victory = VictoryOf(fields, rules, scenario.rules.victories)};
  ReadLength(fields, mission);
  // Read under any mission, so that a scenario's victory can be changed alone.
  if (const Node* attacker = fields.Optional("attacker"))
    mission.attacker = attacker->AsOneOf(kSideNames);
  if (const Node* deployment = NamedOrOwn(fields.Optional("deployment"), rules, "deployment"))
    ReadDeployment(*deployment, mission);
  const Node* zones = NamedOrOwn(fields.Optional("zones"), rules, "zones");
  const Node* objectives = fields.Optional("objectives");
  if (objectives != nullptr) mission.victory.objectives = ObjectiveLayout::kMap;
  if (objectives != nullptr && objectives->is_text()) {
    mission.victory.objectives = objectives->As<ObjectiveLayout>();
    if (mission.victory.objectives == ObjectiveLayout::kScattered &&
        mission.victory.count.Max() == 0)
      objectives->Fail("scattered objectives need a victory that gives their count");
    objectives = nullptr;
  }
  fields.Finish();
  if (mission.victory.objectives == ObjectiveLayout::kDefended) mission.is_one_sided = true;
  if (scenario.board != nullptr) {
    std::shared_ptr<const Board> board = LaidOut(scenario.board, zones, objectives, mission);
    if (mission.HasObjectives() && board->map().objectives.empty()) {
      fields["victory"].Fail("this mission needs a map with objectives, and " + board->map().name +
                             " has none");
    }
    scenario.board = std::move(board);
  }
  scenario.mission = std::move(mission);
}

void FitMissionToArmies(const Node& node, Scenario& scenario) {
  Mission& mission = scenario.mission;
  for (const Side side : {0, 1}) {
    const Army& army = scenario.armies[side];
    for (const Unit& unit : army.units)
      mission.has_hidden_units |= unit.starts_hidden.value_or(mission.set_up[side].is_hidden);
    if (!mission.HasCommander(side)) continue;
    mission.hunted[side] = CommanderOf(army, side);
    if (mission.hunted[side] == kNoUnit) {
      Fields(node)["victory"].Fail("this mission needs a commander to hunt, and " + army.name +
                                   " has no infantry");
    }
  }
}

}  // namespace ortona
