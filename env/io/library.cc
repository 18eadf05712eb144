#include "env/io/library.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "env/io/fields.h"
#include "env/io/formats.h"
#include "env/io/generator.h"
#include "env/io/merge.h"
#include "env/io/notation.h"
#include "env/io/spreadsheet.h"

namespace ortona {
namespace {

namespace fs = std::filesystem;

constexpr int kMostFiles = 200;
constexpr size_t kLongestChain = 16;
constexpr std::string_view kDefaultRuleset = "first_edition";

bool IsPath(const std::string& text) {
  return absl::EndsWithIgnoreCase(text, ".toml") || IsSpreadsheet(text) ||
         absl::StrContains(text, '/');
}

Node ParseFile(const std::string& bytes, const std::string& file) {
  return IsSpreadsheet(file) ? ParseSpreadsheet(bytes, file) : ParseTomlFile(bytes, file);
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
  std::ranges::sort(files);
  return files;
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

// One expansion, which knows the chain of files that it is inside.
class Library::Expansion {
 public:
  explicit Expansion(const Library& library) : library_(library) {}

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
    TakeHeader(document, is_position ? "position" : kind, kScenarioVersion);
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
      reference.Fail(
          "expected generated:SEED, generated_small:SEED or generated_city:SEED with a whole "
          "number, such as generated:7");
    }
    if (kind == "scenario")
      return Complete(kind, GenerateScenario(*generator, seed, Expand("ruleset", kDefaultRuleset)));
    Random random(seed);
    return GenerateMap(*generator, random);
  }

  Node Open(std::string_view kind, const Node& reference) {
    if (!library_.files_ || !IsPath(reference.AsText())) {
      const fs::path path = Locate(kind, reference);
      std::error_code error;
      const fs::path real = fs::canonical(path, error);
      Enter(error ? path : real, path, reference);
      return ParseFile(ReadFile(path, kMaxFileBytes), path.string());
    }
    const std::string name = fs::path(reference.AsText()).filename().string();
    const auto file = library_.files_->find(name);
    if (file == library_.files_->end())
      reference.Fail(absl::StrCat("the file ", name, " is needed too: add it"));
    Enter(name, name, reference);
    return ParseFile(file->second, name);
  }

  fs::path Locate(std::string_view kind, const Node& reference) const {
    const std::string& text = reference.AsText();
    if (IsPath(text)) {
      const auto& from = reference.source().file;
      fs::path path = from ? fs::path(*from).parent_path() / text : fs::path(text);
      std::error_code error;
      if (!fs::exists(path, error))
        reference.Fail(absl::StrCat("there is no file ", path.string()));
      return path;
    }
    const std::vector<std::string> names = library_.Shipped(kind);
    const std::vector<std::string_view> views(names.begin(), names.end());
    return ShippedFiles(library_.root_, kind)[reference.AsOneOf(views, kind)];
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
    Node base = parent.is_null() ? Node::Table() : Expand(kind, parent);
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
    for (const std::string_view key : {"weapon", "trait", "unit", "kit"}) fields.Optional(key);
    fields.Finish();
    return catalogue;
  }

  // A table that extends nothing changes the inherited part. All else replaces it.
  void ExpandParts(Node& scenario, Node& base) {
    if (base.Find("rules") == nullptr) base.Set("rules", Expand("ruleset", kDefaultRuleset));
    for (const auto& [key, kind] :
         {std::pair{"rules", "ruleset"}, {"map", "map"}, {"mission", "mission"}}) {
      Node* part = scenario.Find(key);
      if (part == nullptr) continue;
      if (!part->is_table() || part->Find("extend") != nullptr) base.Take(key);
      *part = Expand(kind, *part);
    }
    if (scenario.Find("position") != nullptr) base.Take("position");
    if (Node* armies = scenario.Find("armies")) {
      armies->AsList(2, 2);
      for (Node& army : armies->items()) army = Expand("army", army);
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
    if (part.is_table() && part.Find("extend") == nullptr) {
      Merge(army, Expand("army", part));
    } else {
      army = Expand("army", part);
    }
  }

  const Library& library_;
  std::vector<fs::path> chain_;
  int files_ = 0;
};

std::vector<std::string> Library::Shipped(std::string_view kind) const {
  std::vector<std::string> names;
  for (const fs::path& file : ShippedFiles(root_, kind)) names.push_back(file.stem().string());
  return names;
}

Node Library::ExpandPart(std::string_view kind, const Node& reference) const {
  return Expansion(*this).Expand(kind, reference);
}

Node Library::ExpandScenario(const Node& reference) const {
  Node scenario = ExpandPart("scenario", reference);
  InlineCatalogueUnits(scenario);
  return scenario;
}

}  // namespace ortona
