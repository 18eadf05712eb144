#include "env/io/scenario/slips.h"

#include <algorithm>
#include <functional>
#include <set>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "env/io/scenario/merge.h"

namespace ortona {
namespace {

using NameSet = std::set<std::string, std::less<>>;

constexpr size_t kMostChecked = 1000;
constexpr size_t kMostKeysOfChange = 2;

bool IsShipped(const Node& node, const std::filesystem::path& shipped) {
  const auto& file = node.source().file;
  return file && file->starts_with((shipped / "").string());
}

// Adds every name that a value under `node` could refer to.
void AddMentions(const Node& node, NameSet& names) {
  if (node.is_text()) names.insert(node.AsName());
  for (size_t i = 0; i < node.items().size(); ++i) {
    if (node.is_list() || node.keys()[i] != "name") AddMentions(node.items()[i], names);
  }
}

std::string LettersAndDigits(std::string name) {
  std::erase_if(name, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
  return name;
}

// Real names can be close too: hmg and lmg, rifle2 and rifle, light_aa_gun and light_at_gun.
bool IsSlipFor(const std::string& written, const Node& definition, const std::string& known) {
  const std::string name = LettersAndDigits(written);
  const std::string meant = LettersAndDigits(known);
  if (name == meant) return true;
  const auto digits = [](std::string text) {
    std::erase_if(text, [](char letter) { return !absl::ascii_isdigit(letter); });
    return text;
  };
  if (digits(name) != digits(meant)) return false;
  const bool is_short = std::max(name.size(), meant.size()) <= 4;
  const bool is_small_change = definition.keys().size() <= kMostKeysOfChange;
  if (IsOneEditFrom(name, meant)) {
    if (std::ranges::is_permutation(name, meant)) return true;
    return is_short ? definition.keys().size() == 1
                    : name.size() != meant.size() || is_small_change;
  }
  const std::array<std::string_view, 1> candidates = {meant};
  return meant.size() >= 8 && name.size() <= meant.size() + 1 && is_small_change &&
         std::ranges::mismatch(name, meant).in1 - name.begin() >= 3 &&
         !Closest(name, candidates).empty();
}

// The ruleset, then each army. Empty if the ruleset could not be read.
template <typename AnyNode>
std::vector<AnyNode*> DefiningParts(AnyNode& scenario) {
  AnyNode* rules = scenario.Find("rules");
  AnyNode* armies = scenario.Find("armies");
  if (rules == nullptr || !rules->is_table() || armies == nullptr) return {};
  std::vector<AnyNode*> parts = {rules};
  for (AnyNode& army : armies->items()) parts.push_back(&army);
  return parts;
}

// The name that this definition is a slip for, among those of other files, or nothing.
std::string MeantName(const std::string& name, const Node& definition, const Node* own,
                      const Node* of_rules) {
  if (definition.Find("from") != nullptr) return "";
  if (of_rules != nullptr && of_rules != own && of_rules->Find(name) != nullptr) return "";
  for (const Node* table : {own, of_rules}) {
    for (size_t i = 0; table != nullptr && i < table->keys().size(); ++i) {
      const Node& other = table->items()[i];
      const auto is_elsewhere = [&](const Node& value) {
        return value.source().file != definition.source().file;
      };
      if (&other != &definition && std::ranges::any_of(other.items(), is_elsewhere) &&
          IsSlipFor(name, definition, table->keys()[i]))
        return table->keys()[i];
    }
  }
  return "";
}

}  // namespace

bool IsOneEditFrom(std::string_view name, std::string_view meant) {
  while (!name.empty() && !meant.empty() && name.front() == meant.front()) {
    name.remove_prefix(1);
    meant.remove_prefix(1);
  }
  while (!name.empty() && !meant.empty() && name.back() == meant.back()) {
    name.remove_suffix(1);
    meant.remove_suffix(1);
  }
  if (name.size() == 2 && meant.size() == 2) return name[0] == meant[1] && name[1] == meant[0];
  return std::max(name.size(), meant.size()) == 1;
}

void RemoveSlips(Node& scenario, const std::filesystem::path& shipped, Mistakes& mistakes) {
  const std::vector<Node*> parts = DefiningParts(scenario);
  if (std::ranges::any_of(parts, &Node::is_null)) return;  // A lost army may use any of them.
  NameSet mentioned;
  for (const char* sort : {"weapon", "trait", "unit"}) {
    for (Node* part : parts) {
      Node* table = part->Find(sort);
      if (table == nullptr || table->keys().size() > kMostChecked) continue;
      for (size_t i = table->keys().size(); i-- > 0;) {
        const std::string name = table->keys()[i];
        const Node& definition = table->items()[i];
        const auto is_shipped = [&](const Node& it) { return IsShipped(it, shipped); };
        if (is_shipped(definition) || std::ranges::any_of(definition.items(), is_shipped)) continue;
        if (mentioned.empty()) {
          for (const Node* each : parts) AddMentions(*each, mentioned);
        }
        if (mentioned.contains(name)) continue;
        const std::string meant = MeantName(name, definition, table, parts[0]->Find(sort));
        if (meant.empty()) continue;
        mistakes.Add(table->Take(name),
                     absl::StrCat("unknown ", sort, " \"", name, "\"; did you mean \"", meant,
                                  "\"? If it is a new one, use it or give it another name"));
      }
    }
  }
}

UnusedUnits FindUnusedUnits(const Node& scenario, const std::filesystem::path& shipped,
                            Mistakes& mistakes) {
  const std::vector<const Node*> parts = DefiningParts(scenario);
  UnusedUnits unused;
  if (parts.size() != 3 || std::ranges::any_of(parts, &Node::is_null)) return unused;

  // A unit that another is made from may be incomplete, and is checked as part of that one.
  NameSet parents;
  bool has_any = false;
  for (const Node* part : parts) {
    for (const std::string_view key : {"unit", "units"}) {
      const Node* units = part->Find(key);
      for (const Node& unit : units != nullptr ? units->items() : std::span<const Node>()) {
        if (key == "unit" && IsShipped(unit, shipped)) continue;
        has_any = has_any || key == "unit";
        const Node* from = unit.Find("from");
        if (from != nullptr && from->is_text()) parents.insert(from->AsName());
      }
    }
  }
  if (!has_any) return unused;

  for (const Side side : {0, 1}) {
    Node catalogue;
    mistakes.Try([&] { catalogue = Definitions(*parts[0], *parts[1 + side], "unit"); });
    for (size_t i = 0; i < std::min(catalogue.keys().size(), kMostChecked); ++i) {
      if (IsShipped(catalogue.items()[i], shipped)) continue;
      mistakes.Try([&] {
        Node unit = FromCatalogue(catalogue, catalogue.items()[i]);
        const std::string& name = catalogue.keys()[i];
        if (parents.contains(name)) return;
        const auto has = [&](std::string_view key) { return unit.Find(key) != nullptr; };
        if (std::ranges::none_of(Names("figures", "weapon", "type"), has)) {
          std::vector<std::string_view> others(catalogue.keys().begin(), catalogue.keys().end());
          std::erase(others, name);
          unit.Fail(absl::StrCat("a new unit needs from, figures, weapon or type, and this is an ",
                                 Unknown("unit", name, others)));
        }
        unused[side].push_back(std::move(unit));
      });
    }
  }
  return unused;
}

}  // namespace ortona
