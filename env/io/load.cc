#include "env/io/load.h"

#include "env/io/fields.h"
#include "env/io/formats.h"
#include "env/io/read_army.h"
#include "env/io/read_map.h"
#include "env/io/read_ruleset.h"

namespace ortona {
namespace {

Mission ReadMission(const Node& node, const Map& map) {
  Fields fields(node);
  Mission mission{.victory = fields["victory"].As<Victory>(),
                  .extra_turn = fields.Flag("extra_turn", true)};
  mission.turns = fields.Int("turns", 1, mission.extra_turn ? kMaxTurns - 1 : kMaxTurns, 6);
  fields.Finish();
  if (mission.victory == Victory::kObjectives && map.objectives.empty()) {
    fields["victory"].Fail("this mission needs a map with objectives, and " + map.name +
                           " has none");
  }
  return mission;
}

std::shared_ptr<const Game> ReadGame(Node document) {
  Fields fields(document);
  Scenario scenario{.name = fields.Label("name", "Scenario")};
  if (const Node* description = fields.Optional("description"))
    scenario.description = description->AsText();
  for (const std::string_view key : {"rules", "map", "mission", "armies"}) fields.Optional(key);
  fields.Finish();
  scenario.rules = ReadRuleset(fields["rules"]);
  scenario.board = ReadBoard(fields["map"], scenario.rules);
  scenario.mission = ReadMission(fields["mission"], scenario.board->map());
  Muster muster;
  for (const Side side : {0, 1}) {
    scenario.armies[side] = ReadArmy(fields["armies"].AsList(2, 2)[side], side, fields["rules"],
                                     scenario.rules, *scenario.board, muster);
  }
  document.Set("kind", "scenario");
  document.Set("version", kScenarioVersion);
  scenario.expanded = ToJson(document);
  return std::make_shared<const Game>(std::move(scenario));
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Game>> LoadGame(const Library& library, const Node& scenario) {
  return Guarded([&] { return ReadGame(library.ExpandScenario(scenario)); });
}

absl::StatusOr<std::shared_ptr<const Game>> RestoreGame(std::string_view expanded) {
  return Guarded([&] {
    Node document = ParseJson(expanded);
    TakeHeader(document, "scenario", kScenarioVersion);
    return ReadGame(std::move(document));
  });
}

}  // namespace ortona
