#include "env/io/load.h"

#include <functional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "env/io/document/fields.h"
#include "env/io/document/formats.h"
#include "env/io/document/mistakes.h"
#include "env/io/document/versions.h"
#include "env/io/scenario/core_rules.h"
#include "env/io/scenario/merge.h"
#include "env/io/scenario/notation.h"
#include "env/io/scenario/position.h"
#include "env/io/scenario/read_army.h"
#include "env/io/scenario/read_map.h"
#include "env/io/scenario/read_mission.h"
#include "env/io/scenario/read_ruleset.h"
#include "env/io/scenario/slips.h"
#include "env/rules/missions/deployment.h"

namespace ortona {
namespace {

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
    if (!Occupancy(view, piece).Fits(PlacementOf(view, piece)))
      place->source->Fail(
          absl::StrCat("there is no space for ", piece.unit.name,
                       " here: the building is too small, or others are in the way"));
    ++place;
  }
  return state;
}

// What a scenario has only while it comes from files, rather than from a stored game.
struct Drafts {
  UnusedUnits unused;
  std::function<Node()> usual_rules;
};

void ReadTitle(const Node& document, Scenario& scenario) {
  Fields fields(document);
  scenario.name = fields.Label("name", "Scenario");
  if (const Node* description = fields.Optional("description"))
    scenario.description = description->AsText();
  for (const std::string_view key :
       {"rules", "map", "mission", "armies", "blue", "red", "position", "unmodelled"})
    fields.Optional(key);
  fields.Finish();
}

// Reads each part that can be read, whatever is wrong with the others.
void ReadParts(const Node& document, const Drafts& drafts, Scenario& scenario, Muster& muster,
               Mistakes& mistakes) {
  const auto read = [&](std::string_view key, const std::function<void(const Node&)>& how,
                        const std::function<Node()>& usual = nullptr) -> const Node* {
    const Node* part = document.Find(key);
    // A misspelt key has been reported as unknown.
    if (part == nullptr && mistakes.empty()) mistakes.Try([&] { Fields{document}[key]; });
    return part == nullptr || mistakes.IsGap(*part) ? nullptr : mistakes.Read(*part, how, usual);
  };
  const Node* rules =
      read("rules", [&](const Node& it) { scenario.rules = ReadRuleset(it); }, drafts.usual_rules);
  if (rules == nullptr && !drafts.usual_rules) return;
  const Node usual = rules == nullptr ? drafts.usual_rules() : Node();
  if (rules == nullptr) scenario.rules = ReadRuleset(usual);
  read("map", [&](const Node& it) { scenario.board = ReadBoard(it, scenario.rules); });
  const std::shared_ptr<const Board> as_drawn = scenario.board;
  const Node* mission = read("mission", [&](const Node& it) {
    ReadMission(it, rules != nullptr ? *rules : usual, scenario);
  });
  // Under a deployment, the players decide how many units must find room in its zones.
  const Board* board = scenario.mission.has_deployment ? as_drawn.get() : scenario.board.get();
  const Node* armies = read("armies", [](const Node& it) { it.AsList(2, 2); });
  if (rules == nullptr || armies == nullptr) return;
  for (const Side side : {0, 1}) {
    const Node& army = armies->items()[side];
    if (mistakes.IsGap(army)) continue;
    scenario.armies[side] = ReadArmy(army, side, *rules, scenario.rules, board, muster, mistakes);
    if (!drafts.unused[side].empty()) {
      CheckUnits(drafts.unused[side], army, armies->items()[Other(side)], *rules, scenario.rules,
                 mistakes);
    }
  }
  if (mistakes.empty()) mistakes.Try([&] { FitMissionToArmies(*mission, scenario); });
}

// A victory with an `aim` of its own is whole, so one that shares its name with a later victory of
// the core rules takes nothing from that one.
void FillInRules(Node& rules) {
  constexpr auto kFirstVictories = Names("attrition", "objectives", "point_defence", "envelopment");
  const Node own = rules.Find("victory") != nullptr ? *rules.Find("victory") : Node();
  FillInCoreRules(rules);
  for (size_t i = 0; i < own.keys().size(); ++i) {
    if (own.items()[i].Find("aim") != nullptr &&
        std::ranges::count(kFirstVictories, own.keys()[i]) == 0)
      rules.Find("victory")->Set(own.keys()[i], own.items()[i]);
  }
}

std::shared_ptr<const Game> ReadGame(Node document, const Drafts& drafts, Mistakes& mistakes) {
  if (Node* rules = document.Find("rules")) FillInRules(*rules);
  Scenario scenario;
  Muster muster;
  mistakes.Read(document, [&](const Node& it) { ReadTitle(it, scenario); });
  ReadParts(document, drafts, scenario, muster, mistakes);
  mistakes.ThrowIfAny();
  Fields fields(document);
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
  return Guarded([&] {
    Mistakes mistakes;
    Node document = library.ExpandPart("scenario", scenario, mistakes);
    RemoveSlips(document, library.root(), mistakes);
    const Drafts drafts{FindUnusedUnits(document, library.root(), mistakes), [&] {
                          Node usual = library.ExpandPart("ruleset", kDefaultRuleset);
                          FillInCoreRules(usual);
                          return usual;
                        }};
    InlineCatalogueUnits(document, mistakes);
    return ReadGame(std::move(document), drafts, mistakes);
  });
}

absl::StatusOr<std::shared_ptr<const Game>> RestoreGame(std::string_view expanded) {
  return Guarded([&] {
    Node document = ParseJson(expanded);
    BringUpToDate(document, "scenario");
    Mistakes mistakes;
    return ReadGame(std::move(document), {}, mistakes);
  });
}

}  // namespace ortona
