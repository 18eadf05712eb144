#include "env/io/scenario/read_mission.h"

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "env/io/document/fields.h"
#include "env/io/scenario/core_rules.h"
#include "env/io/scenario/notation.h"

namespace ortona {
namespace {

constexpr size_t kLongestAim = 400;

// Lays the terms of `table`, if there is one, over `scoring`.
Scoring ReadScoring(const Node* table, const Node& rules, Scoring scoring) {
  if (table == nullptr) return scoring;
  Fields fields(*table);
  for (const auto& [key, term] : {std::pair{"objective", &scoring.objective},
                                  {"kill", &scoring.kill},
                                  {"zone", &scoring.zone},
                                  {"exit", &scoring.exit}}) {
    if (const Node* points = fields.Optional(key)) *term = NumberOrKey(*points, rules).AsInt(0, 40);
  }
  fields.Finish();
  return scoring;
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
  fields.Finish();
  if (both == nullptr && !victory.has_attacker)
    node.Fail("nobody can score: give terms under both, attacker or defender");
  return victory;
}

}  // namespace

std::vector<Victory> ReadVictories(const Node& victory, const Node& rules) {
  std::vector<Victory> victories;
  victories.reserve(victory.AsTable().keys().size());
  for (size_t i = 0; i < victory.keys().size(); ++i)
    victories.push_back(ReadVictory(victory.keys()[i], victory.items()[i], rules));
  return victories;
}

Mission ReadMission(const Node& node, const Ruleset& rules, const Board* board) {
  Fields fields(node);
  std::vector<std::string_view> names;
  names.reserve(rules.victories.size());
  for (const Victory& victory : rules.victories) names.push_back(victory.name);
  Mission mission{.victory = rules.victories[fields["victory"].AsOneOf(names)],
                  .extra_turn = fields.Flag("extra_turn", true)};
  mission.turns = fields.Int("turns", 1, mission.extra_turn ? kMaxTurns - 1 : kMaxTurns, 6);
  // Read under any mission, so that a scenario's victory can be changed alone.
  if (const Node* attacker = fields.Optional("attacker"))
    mission.attacker = attacker->AsOneOf(kSideNames);
  fields.Finish();
  if (board != nullptr && mission.HasObjectives() && board->map().objectives.empty()) {
    fields["victory"].Fail("this mission needs a map with objectives, and " + board->map().name +
                           " has none");
  }
  return mission;
}

}  // namespace ortona
