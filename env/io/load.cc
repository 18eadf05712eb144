#include "env/io/load.h"

#include "absl/strings/str_cat.h"
#include "env/io/fields.h"
#include "env/io/formats.h"
#include "env/io/notation.h"
#include "env/io/position.h"
#include "env/io/read_army.h"
#include "env/io/read_map.h"
#include "env/io/read_ruleset.h"
#include "env/rules/deployment.h"

namespace ortona {
namespace {

Mission ReadMission(const Node& node, const Map& map) {
  Fields fields(node);
  Mission mission{.victory = fields["victory"].As<Victory>(),
                  .extra_turn = fields.Flag("extra_turn", true)};
  mission.turns = fields.Int("turns", 1, mission.extra_turn ? kMaxTurns - 1 : kMaxTurns, 6);
  // Read under any mission, so that a scenario's victory can be changed alone.
  if (const Node* attacker = fields.Optional("attacker"))
    mission.attacker = attacker->AsOneOf(kSideNames);
  fields.Finish();
  if (mission.HasObjectives() && map.objectives.empty()) {
    fields["victory"].Fail("this mission needs a map with objectives, and " + map.name +
                           " has none");
  }
  return mission;
}

void NoteUnmodelled(const Node& part, const std::string& whose, std::vector<std::string>& notes) {
  constexpr size_t kMostNotes = 64;
  for (const Node& rule : Fields(part).List("unmodelled", kMostNotes)) {
    const std::string note = whose + AsLabel(rule);
    if (std::ranges::find(notes, note) == notes.end()) notes.push_back(note);
  }
}

std::vector<std::string> ReadUnmodelled(Fields& fields, const std::array<Army, 2>& armies) {
  std::vector<std::string> notes;
  NoteUnmodelled(fields.node(), "", notes);
  NoteUnmodelled(fields["rules"], "", notes);
  for (const Side side : {0, 1}) {
    const Node& army = fields["armies"].items()[side];
    NoteUnmodelled(army, armies[side].name + ": ", notes);
    for (const Node& unit : army.Find("units")->items())
      NoteUnmodelled(
          unit, absl::StrCat(armies[side].name, ", ", Fields(unit).Label("name", "Unit"), ": "),
          notes);
  }
  return notes;
}

State ReadStart(const Game& game, const Muster& muster) {
  const State state = Mustered(game);
  const View view(game, state);
  auto place = muster.places.begin();
  for (const int id : Members(state.on_table)) {
    const Piece piece = view.piece(id);
    if (!Crowd(view, piece).Fits(PlacementOf(view, piece)))
      place->source->Fail(
          absl::StrCat("there is no space for ", piece.unit.name,
                       " here: the building is too small, or others are in the way"));
    ++place;
  }
  return state;
}

std::shared_ptr<const Game> ReadGame(const Node& document) {
  Fields fields(document);
  Scenario scenario{.name = fields.Label("name", "Scenario")};
  if (const Node* description = fields.Optional("description"))
    scenario.description = description->AsText();
  for (const std::string_view key :
       {"rules", "map", "mission", "armies", "blue", "red", "position", "unmodelled"})
    fields.Optional(key);
  fields.Finish();
  scenario.rules = ReadRuleset(fields["rules"]);
  scenario.board = ReadBoard(fields["map"], scenario.rules);
  scenario.mission = ReadMission(fields["mission"], scenario.board->map());
  Muster muster;
  for (const Side side : {0, 1}) {
    scenario.armies[side] = ReadArmy(fields["armies"].AsList(2, 2)[side], side, fields["rules"],
                                     scenario.rules, *scenario.board, muster);
  }
  scenario.unmodelled = ReadUnmodelled(fields, scenario.armies);
  Node stored = document;
  stored.Set("kind", "scenario");
  stored.Set("version", kScenarioVersion);
  scenario.expanded = ToJson(stored);
  const auto game = std::make_shared<Game>(std::move(scenario));
  game->set_start(ReadStart(*game, muster));
  if (const Node* position = fields.Optional("position"))
    game->set_start(ReadPosition(*game, *position));
  return game;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Game>> LoadGame(const Library& library, const Node& scenario) {
  return Guarded([&] { return ReadGame(library.ExpandScenario(scenario)); });
}

absl::StatusOr<std::shared_ptr<const Game>> RestoreGame(std::string_view expanded) {
  return Guarded([&] {
    Node document = ParseJson(expanded);
    TakeHeader(document, "scenario", kScenarioVersion);
    return ReadGame(document);
  });
}

}  // namespace ortona
