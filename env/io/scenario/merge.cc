#include "env/io/scenario/merge.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "env/io/scenario/edition.h"
#include "env/io/scenario/read_unit.h"
#include "env/model/types.h"

namespace ortona {
namespace {

constexpr int kMostAncestors = 16;

// The keys that say what a unit is made of. A unit that gives one starts afresh.
constexpr std::array<std::string_view, 3> kMakeUp = {"figures", "weapon", "weapons"};

Node Inlined(const Node& catalogue, Node unit, int depth) {
  if (const Node* replaces = unit.AsTable().Find(kReplace)) replaces->AsBool();
  unit.Take(kReplace);
  const Node from = unit.Take("from");
  if (from.is_null()) return unit;
  if (depth > kMostAncestors) from.Fail("these catalogue units are made from each other");
  const std::vector<std::string_view> names(catalogue.keys().begin(), catalogue.keys().end());
  Node base = Inlined(catalogue, catalogue.items()[from.AsOneOf(names, "unit")], depth + 1);
  KeepWhatWasPriced(base, unit);
  if (std::ranges::any_of(kMakeUp,
                          [&](std::string_view key) { return unit.Find(key) != nullptr; })) {
    for (const std::string_view key : kMakeUp) base.Take(key);
    for (const std::string_view key : {"men", "swap"}) base.Take(key);
  }
  Merge(base, std::move(unit));
  return base;
}

bool Replaces(const Node& table) {
  const Node* flag = table.Find(kReplace);
  return flag != nullptr && *flag == Node(true);
}

}  // namespace

void Merge(Node& base, Node changes) {
  base.set_source(changes.source());
  for (size_t i = 0; i < changes.keys().size(); ++i) {
    const std::string& key = changes.keys()[i];
    Node& value = changes.items()[i];
    Node* old = base.Find(key);
    if (old != nullptr && old->is_table() && value.is_table() && !Replaces(value)) {
      Merge(*old, std::move(value));
    } else if (old != nullptr && (key == "traits" || key == "unmodelled") && old->is_list() &&
               value.is_list()) {
      for (Node& trait : value.items()) old->Append(std::move(trait));
    } else {
      base.Set(key, std::move(value));
    }
  }
}

Node Definitions(const Node& rules, const Node& army, std::string_view sort) {
  Node definitions = Node::Table();
  for (const Node* part : {&rules, &army}) {
    if (const Node* own = part->Find(sort)) Merge(definitions, own->AsTable());
  }
  return definitions;
}

Node FromCatalogue(const Node& catalogue, Node unit) {
  return Inlined(catalogue, std::move(unit), 0);
}

void InlineCatalogueUnits(Node& scenario, Mistakes& mistakes) {
  Node& rules = *scenario.Find("rules");
  const auto inline_units = [&](Node& army) {
    CheckEdition(army, rules);
    const Node catalogue = Definitions(rules, army, "unit");
    army.Take("unit");
    Node* units = army.Find("units");
    if (units == nullptr) return;
    units->AsList(1, kMaxUnitsPerSide);
    for (Node& unit : units->items()) {
      if (mistakes.IsGap(unit)) continue;
      if (!mistakes.Try([&] { unit = FromCatalogue(catalogue, unit); })) unit = {};
    }
  };
  if (Node* armies = scenario.Find("armies")) {
    for (Node& army : armies->items()) {
      if (rules.is_null() || !mistakes.Try([&] { inline_units(army); })) army = {};
    }
  }
  rules.Take("unit");
}

}  // namespace ortona
