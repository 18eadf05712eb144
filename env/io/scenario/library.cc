#include "env/io/scenario/library.h"

#include <algorithm>
#include <mutex>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "env/generate/generator.h"
#include "env/io/document/fields.h"
#include "env/io/document/formats.h"
#include "env/io/document/mistakes.h"
#include "env/io/document/text.h"
#include "env/io/document/versions.h"
#include "env/io/scenario/edition.h"
#include "env/io/scenario/merge.h"
#include "env/io/scenario/notation.h"
#include "env/io/scenario/spreadsheet.h"

namespace ortona {
namespace {

namespace fs = std::filesystem;

constexpr int kMostFiles = 200;
constexpr size_t kLongestChain = 16;

bool IsPath(const std::string& text) {
  return absl::EndsWithIgnoreCase(text, ".toml") || IsSpreadsheet(text) || IsWorkbook(text) ||
         IsBuildersList(text) || absl::StrContains(text, '/');
}

std::string Readable(const std::string& bytes, const std::string& file, int edition) {
  return IsWorkbook(file) || IsBuildersList(file) ? Imported(bytes, file, edition)
                                                  : AsUtf8(bytes, file);
}

std::vector<fs::path> ShippedFiles(const fs::path& root, std::string_view kind) {
  std::vector<std::string> folders = {kind == "army" ? "armies" : std::string(kind) + "s"};
  if (kind == "catalogue") folders = {"weapons", "traits", "units"};
  std::vector<fs::path> files;
  for (const std::string& folder : folders) {
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(root / folder, missing)) {
      if (entry.path().extension() == ".toml") files.push_back(entry.path());
    }
  }
  std::ranges::sort(files, {}, &fs::path::native);
  return files;
}

std::vector<std::string> StemsOf(const std::vector<fs::path>& files) {
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const fs::path& file : files) names.push_back(file.stem().string());
  return names;
}

// A shipped file. Parsing those would be most of the work of loading a scenario.
Node ParsedOnce(const fs::path& path) {
  struct Parsed {
    std::string text;
    Node document;
  };
  static std::mutex mutex;
  static std::map<fs::path, Parsed> known;
  std::string text = ReadFile(path, kMaxFileBytes);
  // It does not wait, since in a forked process the lock may never open.
  const std::unique_lock lock(mutex, std::try_to_lock);
  if (!lock) return ParseToml(text, path.string());
  auto& [last_text, document] = known[path];
  if (document.is_null() || text != last_text) {
    document = ParseToml(text, path.string());
    last_text = std::move(text);
  }
  return document;
}

// A position file is its scenario, with another start.
Node ScenarioOfPosition(Node position) {
  Node scenario = Node::Table({{"extend", Fields(position)["scenario"]}});
  scenario.set_source(position.source());
  position.Take("scenario");
  for (const std::string_view key : {"name", "description"}) {
    if (position.Find(key) != nullptr) scenario.Set(key, position.Take(key));
  }
  scenario.Set("position", std::move(position));
  return scenario;
}

}  // namespace

struct Library::Memory {
  std::mutex mutex;
  std::map<fs::path, std::map<int, std::string>> texts;  // By the edition that each was read for.
};

// One expansion, which knows the chain of files that it is inside.
class Library::Expansion {
 public:
  // `edition` is for rules that name none, or 0.
  Expansion(const Library& library, Mistakes& mistakes, int edition)
      : library_(library), mistakes_(mistakes), edition_(edition) {}

  // That which a scenario has taken from its armies, if it must be expanded again under it. Else 0.
  int EditionToRetry(const Node& scenario) const {
    const Node* armies = scenario.Find("armies");
    if (edition_ != 0 || named_edition_ != 0 || armies == nullptr) return 0;
    int latest = 1;
    for (const Node& army : armies->items()) latest = std::max(latest, EditionOfArmy(army));
    return latest > 1 ? latest : 0;
  }

  Node Expand(std::string_view kind, const Node& reference) {
    if (reference.is_table()) return Complete(kind, reference);
    if (!reference.is_text())
      reference.Fail(
          absl::StrCat("expected the name or path of a ", std::string(kind), " file, or a table"));
    if ((kind == "scenario" || kind == "map") &&
        reference.AsName().starts_with(Name(Generator::kStandard)) && !IsPath(reference.AsText())) {
      return Generate(kind, reference);
    }
    Node document = Open(kind, reference);
    const Node* found = document.Find("kind");
    const bool is_position =
        kind == "scenario" && found != nullptr && found->AsName() == "position";
    BringUpToDate(document, is_position ? "position" : kind);
    if (is_position) document = ScenarioOfPosition(std::move(document));
    Node expanded = Complete(kind, std::move(document));
    chain_.pop_back();
    return expanded;
  }

 private:
  Node Generate(std::string_view kind, const Node& reference) {
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(reference.AsName(), absl::MaxSplits(':', 1));
    const std::optional<Generator> generator = GeneratorNamed(parts.first);
    uint64_t seed = 0;
    if (!generator || !absl::SimpleAtoi(parts.second, &seed)) {
      reference.Fail(absl::StrCat("expected ", absl::StrJoin(kNames<Generator>, ":SEED, "),
                                  ":SEED with a whole number, such as generated:7"));
    }
    if (kind == "scenario")
      return Complete(kind, GenerateScenario(*generator, seed, std::max(1, EditionToCome())));
    Random random(seed);
    return GenerateMap(*generator, random);
  }

  // That of the rules which the scenario will have, once those that extend it have had their say.
  // It is 0 if that is left to the armies.
  int EditionToCome() {
    for (const Node* rules : rules_to_come_) {
      if (const std::optional<int> edition = EditionNamedBy(*rules)) return *edition;
    }
    return named_edition_ != 0 ? named_edition_ : edition_;
  }

  // Nothing for a table of changes that leaves it as it is. It opens no catalogue.
  std::optional<int> EditionNamedBy(const Node& rules) {
    if (rules.is_text()) {
      const int edition = EditionNamedBy(Open("ruleset", rules)).value_or(1);
      chain_.pop_back();
      return edition;
    }
    if (const std::optional<int> edition = EditionOf(rules)) return edition;
    const Node* parent = rules.Find("extend");
    if (parent == nullptr) return std::nullopt;
    return EditionNamedBy(*parent).value_or(1);
  }

  Node Open(std::string_view kind, const Node& reference) {
    const bool is_users = IsPath(reference.AsText());
    const bool is_list = IsBuildersList(reference.AsText());
    if (is_list && kind != "army")
      reference.Fail(absl::StrCat("a file of this sort holds an army, and a ", std::string(kind),
                                  " is wanted here"));
    const int edition = is_list ? EditionToCome() : 0;
    if (library_.files_ && is_users) {
      const std::string name = AmongFiles(*library_.files_, reference);
      Enter(name, name, reference);
      return Parse(Readable(library_.files_->at(name), name, edition), name);
    }
    const fs::path path = Locate(kind, reference);
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    Enter(error ? path : real, path, reference);
    return is_users ? Parse(library_.TextOf(path, edition), path.string()) : ParsedOnce(path);
  }

  Node Parse(const std::string& text, const std::string& file) {
    if (IsBuildersList(file)) return ParseJson(text, file);
    return IsSpreadsheet(file) || IsWorkbook(file) ? ParseSpreadsheet(text, file, mistakes_)
                                                   : ParseToml(text, file);
  }

  // The name of the one of the library's own files that a path stands for.
  std::string AmongFiles(const Files& files, const Node& reference) {
    fs::path path = fs::path(reference.AsText()).lexically_normal();
    if (chain_.empty() && files.contains(path.string())) return path.string();
    const std::string last = path.filename().string();
    std::vector<std::string> names;
    for (const auto& [name, bytes] : files) {
      if (fs::path(name).filename() == last) names.push_back(name);
    }
    if (names.empty()) reference.Fail(absl::StrCat("the file ", last, " is needed too: add it"));
    if (names.size() > 1)
      reference.Fail(absl::StrCat("several files are called ", last, ": rename all but one"));
    if (chain_.empty()) return names[0];

    const auto from = origins_.find({chain_.front(), chain_.back().string()});
    if (from != origins_.end()) path = (from->second.parent_path() / path).lexically_normal();
    const fs::path& first = origins_.try_emplace({chain_.front(), names[0]}, path).first->second;
    if (first != path) {
      reference.Fail(absl::StrCat(first.string(), " and ", path.string(), " are both called ", last,
                                  ", and added files have no folders: rename one"));
    }
    return names[0];
  }

  fs::path Locate(std::string_view kind, const Node& reference) const {
    const std::string& text = reference.AsText();
    if (IsPath(text)) {
      const auto& from = reference.source().file;
      fs::path path = from ? fs::path(*from).parent_path() / text : fs::path(text);
      std::error_code error;
      if (!library_.Remembers(path) && !fs::exists(path, error))
        reference.Fail(absl::StrCat("there is no file ", path.string()));
      return path;
    }
    const std::vector<fs::path> files = ShippedFiles(library_.root_, kind);
    const std::vector<std::string> names = StemsOf(files);
    const std::vector<std::string_view> views(names.begin(), names.end());
    return files[reference.AsOneOf(views, kind)];
  }

  void Enter(const fs::path& identity, const fs::path& path, const Node& reference) {
    if (std::ranges::find(chain_, identity) != chain_.end()) {
      reference.Fail(
          absl::StrCat(path.string(), " extends or includes itself, by way of this file"));
    }
    if (++files_ > kMostFiles || chain_.size() >= kLongestChain) {
      reference.Fail(absl::StrCat("more than ", kMostFiles, " files, or a chain of more than ",
                                  kLongestChain));
    }
    chain_.push_back(identity);
  }

  // Lays a document over what it extends and includes.
  Node Complete(std::string_view kind, Node document) {
    const Node parent = document.Take("extend");
    const Node* rules = kind == "scenario" ? document.Find("rules") : nullptr;
    if (rules != nullptr) rules_to_come_.push_back(rules);
    Node base = parent.is_null() ? Node::Table() : Expand(kind, parent);
    if (rules != nullptr) rules_to_come_.pop_back();
    if (kind == "scenario") ExpandParts(document, base);
    if (kind == "ruleset" || kind == "army" || kind == "catalogue") {
      const Node included = document.Take("include");
      if (!included.is_null()) {
        for (const Node& item : included.AsOneOrMore()) Merge(base, Catalogue(item));
      }
    }
    Merge(base, std::move(document));
    return base;
  }

  Node Catalogue(const Node& reference) {
    Node catalogue = Expand("catalogue", reference);
    Fields fields(catalogue);
    for (const std::string_view key : {"weapon", "trait", "ability", "unit", "kit"})
      fields.Optional(key);
    fields.Finish();
    return catalogue;
  }

  Node ExpandOrGap(std::string_view kind, const Node& reference) {
    const size_t depth = chain_.size();
    Node part;
    mistakes_.Try([&] { part = Expand(kind, reference); });
    chain_.resize(depth);
    return part;
  }

  // A table that extends nothing changes the inherited part. All else replaces it.
  void ExpandParts(Node& scenario, Node& base) {
    if (base.Find("rules") == nullptr)
      base.Set("rules", Expand("ruleset", RulesetOf(std::max(1, edition_))));
    for (const auto& [key, kind] :
         {std::pair{"rules", "ruleset"}, {"map", "map"}, {"mission", "mission"}}) {
      Node* part = scenario.Find(key);
      if (part == nullptr) continue;
      const bool replaces = !part->is_table() || part->Find("extend") != nullptr;
      if (replaces) base.Take(key);
      const Node* inherited = base.Find(key);
      *part = ExpandOrGap(kind, *part);
      if (std::string_view(key) == "rules") {
        if (replaces) named_edition_ = 1;
        // A mistake in this key is reported with the rest of the ruleset's.
        Mistakes().Try([&] { named_edition_ = EditionOf(*part).value_or(named_edition_); });
      }
      if (inherited != nullptr && inherited->is_null()) *part = {};
    }
    if (scenario.Find("position") != nullptr) base.Take("position");
    if (Node* armies = scenario.Find("armies")) {
      armies->AsList(2, 2);
      for (Node& army : armies->items()) army = ExpandOrGap("army", army);
    }
    for (const Side side : {0, 1}) ChangeArmy(scenario, base, side);
  }

  // For the keys `blue` and `red`.
  void ChangeArmy(Node& scenario, Node& base, Side side) {
    const Node part = scenario.Take(kSideNames[side]);
    if (part.is_null()) return;
    Node* armies =
        scenario.Find("armies") != nullptr ? scenario.Find("armies") : base.Find("armies");
    if (armies == nullptr) part.Fail("this changes one of the scenario's armies, and it has none");
    Node& army = armies->items()[side];
    Node changes = ExpandOrGap("army", part);
    if (changes.is_null() || !part.is_table() || part.Find("extend") != nullptr) {
      army = std::move(changes);
    } else if (!army.is_null()) {
      Merge(army, std::move(changes));
    }
  }

  const Library& library_;
  Mistakes& mistakes_;
  int edition_;
  int named_edition_ = 0;  // By the rules so far.
  std::vector<fs::path> chain_;
  // Where each of the library's own files seems to have been, as seen from the first in its chain.
  std::map<std::pair<fs::path, std::string>, fs::path> origins_;
  // Of the scenarios that extend the one being expanded, the outermost first.
  std::vector<const Node*> rules_to_come_;
  int files_ = 0;
};

std::vector<std::string> Library::Shipped(std::string_view kind) const {
  return StemsOf(ShippedFiles(root_, kind));
}

Library Library::Remembering() const {
  Library copy = *this;
  copy.memory_ = std::make_shared<Memory>();
  return copy;
}

bool Library::Remembers(const fs::path& path) const {
  if (!memory_) return false;
  const std::scoped_lock lock(memory_->mutex);
  return memory_->texts.contains(path);
}

std::string Library::TextOf(const fs::path& path, int edition) const {
  if (memory_) {
    const std::scoped_lock lock(memory_->mutex);
    if (const auto known = memory_->texts.find(path);
        known != memory_->texts.end() && known->second.contains(edition))
      return known->second.at(edition);
  }
  std::string text = Readable(ReadFile(path, kMaxFileBytes), path.string(), edition);
  if (!memory_) return text;
  const std::scoped_lock lock(memory_->mutex);
  return memory_->texts[path].try_emplace(edition, std::move(text)).first->second;
}

Node Library::ExpandPart(std::string_view kind, const Node& reference, Mistakes& mistakes,
                         int edition) const {
  Node part;
  const auto expand = [&] {
    Expansion first(*this, mistakes, edition);
    part = first.Expand(kind, reference);
    if (const int later = kind == "scenario" && mistakes.empty() ? first.EditionToRetry(part) : 0)
      part = Expansion(*this, mistakes, later).Expand(kind, reference);
  };
  if (!mistakes.Try(expand)) mistakes.ThrowIfAny();
  return part;
}

Node Library::ExpandPart(std::string_view kind, const Node& reference, int edition) const {
  Mistakes mistakes;
  Node part = ExpandPart(kind, reference, mistakes, edition);
  mistakes.ThrowIfAny();
  return part;
}

}  // namespace ortona
