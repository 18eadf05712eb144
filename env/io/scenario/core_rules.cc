#include "env/io/scenario/core_rules.h"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "env/io/document/formats.h"
#include "env/io/scenario/merge.h"

namespace ortona {

// CMake writes its definition, from core_rules_text.cc.in.
std::string_view CoreRulesText();

void FillInCoreRules(Node& rules) {
  static const Node kCoreRules = ParseToml(CoreRulesText(), "core_rules.toml");
  if (!rules.is_table()) return;
  Node filled = kCoreRules;
  Merge(filled, std::move(rules));
  rules = std::move(filled);
}

const Node& NumberOrKey(const Node& value, const Node& rules) {
  if (!value.is_text()) return value;  // NOLINT(bugprone-return-const-ref-from-parameter)
  const std::vector<std::string> keys = absl::StrSplit(value.AsName(), '.');
  const Node* found = &rules;
  for (const std::string& key : keys) found = found != nullptr ? found->Find(key) : nullptr;
  if (found == nullptr || found->kind() != Node::Kind::kNumber) {
    value.Fail("expected a number, found \"" + value.AsText() +
               "\", which is not a ruleset key that holds one");
  }
  return *found;
}

}  // namespace ortona
