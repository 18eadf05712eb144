#include "agents/arena/study.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "env/io/document/fields.h"

namespace ortona {
namespace {

constexpr size_t kMostVariables = 4;
constexpr size_t kMostLevels = 16;
constexpr size_t kMostCells = 64;
constexpr size_t kMostAgents = 8;
constexpr size_t kLongestKey = 8;
constexpr int kMostGames = 100'000;

// How a variable's key starts, in the order in which they are applied.
enum class Subject : uint8_t {
  kScenario,
  kMap,
  kMission,
  kRules,
  kBlue,
  kRed,
  kAgent,
  kOpponent,
  kSeed
};
constexpr auto kSubjects =
    Names("scenario", "map", "mission", "rules", "blue", "red", "agent", "opponent", "seed");

struct Change {
  size_t variable;
  Subject subject;
  std::vector<std::string> path;
  std::span<const Node> values;
};

Study::Player CheckedAgent(const Node& spec, const AgentCheck& fault_of) {
  Study::Player player{spec.AsText()};
  if (spec.source().file) player.file = *spec.source().file;
  if (const std::string fault = fault_of(player); !fault.empty()) spec.Fail(fault);
  return player;
}

// Whether nothing of `earlier` would be left in any arm. Only tables add to each other.
bool Undoes(const Change& later, const Change& earlier) {
  return later.path == earlier.path && std::ranges::none_of(later.values, &Node::is_table);
}

std::string LabelFor(const Node& value, size_t index) {
  if (value.is_text()) return value.AsText();
  if (value.kind() == Node::Kind::kBool) return value.AsBool() ? "true" : "false";
  if (value.kind() == Node::Kind::kNumber) return absl::StrCat(value.AsNumber());
  const Node* name = value.Find("name");
  return name != nullptr ? AsLabel(*name) : absl::StrCat("value ", index + 1);
}

Change ReadVariable(const Node& entry, Study& study) {
  Fields fields(entry);
  const Node& key = fields["key"];
  Change change{.variable = study.variables.size(),
                .path = absl::StrSplit(key.AsName(), absl::MaxSplits('.', kLongestKey)),
                .values = fields["values"].AsList(2, kMostLevels)};
  Node first(change.path.front());
  first.set_source(key.source());
  change.subject = static_cast<Subject>(first.AsOneOf(kSubjects, "thing to vary"));
  if (change.path.size() > 1 &&
      (change.subject == Subject::kScenario || change.subject >= Subject::kAgent))
    key.Fail(absl::StrCat(first.AsText(), " has no keys of its own to vary"));

  Study::Variable variable{fields.Label("name", key.AsName())};
  if (std::ranges::count(study.variables, variable.name, &Study::Variable::name) > 0)
    key.Fail(absl::StrCat(variable.name, " is varied twice"));
  const Node* labels = fields.Optional("labels");
  if (labels != nullptr) labels->AsList(change.values.size(), change.values.size());
  for (size_t i = 0; i < change.values.size(); ++i) {
    UniqueName(labels != nullptr ? AsLabel(labels->items()[i]) : LabelFor(change.values[i], i),
               variable.labels);
  }
  fields.Finish();
  study.variables.push_back(std::move(variable));
  return change;
}

// A table that extends `scenario`, with `value` at the change's key.
Node Changed(Node scenario, const Change& change, Node value) {
  const bool is_whole = change.subject == Subject::kScenario;
  if (is_whole && (!value.is_table() || value.Find("extend") != nullptr)) return value;
  Source source = value.source();
  for (size_t depth = is_whole ? 0 : change.path.size(); depth > 0; --depth) {
    source.key = absl::StrJoin(change.path.begin(),
                               change.path.begin() + static_cast<ptrdiff_t>(depth), ".");
    value.set_source(source);
    value = Node::Table({{change.path[depth - 1], value}});
  }
  value.set_source({source.file, source.line});
  value.Set("extend", std::move(scenario));
  return value;
}

Study::Cell CellAt(const Library& library, Node scenario, std::span<const Change> changes,
                   std::vector<int> levels, const AgentCheck& fault_of) {
  Study::Cell cell{std::move(levels)};
  for (const Change& change : changes) {
    const Node& value = change.values[cell.levels[change.variable]];
    if (change.subject == Subject::kSeed) {
      cell.seed = value.AsInt(0, INT32_MAX);
    } else if (change.subject >= Subject::kAgent) {
      cell.agents[change.subject == Subject::kAgent ? 0 : 1] = CheckedAgent(value, fault_of);
    } else {
      scenario = Changed(std::move(scenario), change, value);
    }
  }
  cell.is_generated = IsGenerated(scenario);
  cell.source = SourceOf(library, scenario);
  cell.source(0);
  return cell;
}

}  // namespace

Study ReadStudy(const Library& library, const Node& reference, const AgentCheck& fault_of) {
  const Node document = library.ExpandPart("study", reference);
  Fields fields(document);
  Study study{.name = fields.Label("name", "Study"),
              .games = fields.Int("games", 4, kMostGames, 400),
              .seed = fields.Int("seed", 0, INT32_MAX, 1),
              .adapt = fields.Int("adapt", 0, 10'000, 0)};
  if (const Node* description = fields.Optional("description"))
    study.description = description->AsText();
  for (const Node& spec : fields.List("agents", kMostAgents)) {
    if (std::ranges::count(study.agents, spec.AsText(), &Study::Player::spec) > 0)
      spec.Fail("this agent is named twice");
    study.agents.push_back(CheckedAgent(spec, fault_of));
  }
  if (study.agents.empty()) study.agents.push_back({"tactician"});
  for (const Node& kind : fields.List("watch", kCount<EventKind>))
    study.watched.emplace_back(kNames<EventKind>[kind.AsOneOf(kNames<EventKind>, "event")]);

  std::vector<Change> changes;
  size_t cells = 1;
  for (const Node& entry : fields.List("vary", kMostVariables)) {
    Change change = ReadVariable(entry, study);
    if (std::ranges::any_of(changes, [&](const Change& other) { return Undoes(change, other); }))
      entry.Fail(absl::StrCat(absl::StrJoin(change.path, "."), " is varied twice"));
    cells *= changes.emplace_back(std::move(change)).values.size();
    if (cells > kMostCells) entry.Fail(absl::StrCat("a study may have ", kMostCells, " arms"));
  }
  const Node* given = fields.Optional("scenario");
  const Node scenario = given != nullptr ? *given : Node("village");
  fields.Finish();

  // A whole part goes on before a change to one of its keys.
  std::ranges::stable_sort(changes, {}, [](const Change& change) {
    return std::pair(change.subject, change.path.size());
  });
  for (size_t index = 0; index < cells; ++index) {
    std::vector<int> levels(study.variables.size());
    for (size_t rest = index, at = levels.size(); at-- > 0;) {
      levels[at] = static_cast<int>(rest % study.variables[at].labels.size());
      rest /= study.variables[at].labels.size();
    }
    study.cells.push_back(CellAt(library, scenario, changes, levels, fault_of));
  }
  return study;
}

}  // namespace ortona
