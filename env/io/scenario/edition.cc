#include "env/io/scenario/edition.h"

#include "absl/strings/str_cat.h"
#include "env/model/setting.h"

namespace ortona {
namespace {

constexpr auto kRulesetOfEdition = Names("first_edition", "second_edition", "third_edition");
constexpr int kLatestEdition = static_cast<int>(kRulesetOfEdition.size());

// No rule asks for it. It is needed before the ruleset is read, to put the armies together.
const NumberSetting kEditionOfLists("points.edition", {1, kLatestEdition}, /*if_absent=*/1);

std::optional<int> EditionIn(const Node* table) {
  const Node* edition = table != nullptr ? table->Find("edition") : nullptr;
  if (edition == nullptr) return std::nullopt;
  return edition->AsInt(1, kLatestEdition);
}

}  // namespace

std::optional<int> EditionOf(const Node& rules) { return EditionIn(rules.Find("points")); }

int EditionOfArmy(const Node& army) { return EditionIn(&army).value_or(1); }

std::string_view RulesetOf(int edition) { return kRulesetOfEdition.at(edition - 1); }

void CheckEdition(const Node& army, const Node& rules) {
  const int edition = EditionOfArmy(army);
  if (edition == 1 || edition <= EditionOf(rules).value_or(1)) return;
  army.Find("edition")->Fail(absl::StrCat("this army is for later rules: play it under ",
                                          std::string(RulesetOf(edition))));
}

}  // namespace ortona
