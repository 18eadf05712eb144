#include "env/io/scenario/read_settings.h"

namespace ortona {
namespace {

DiceSum ValueOf(const SettingKey& setting, const Node& node) {
  const auto [least, most] = setting.bounds;
  switch (setting.type) {
    case SettingKey::Type::kFlag:
      return {.plus = node.AsBool() ? 1 : 0};
    case SettingKey::Type::kNumber:
      return {.plus = node.AsInt(least, most)};
    case SettingKey::Type::kLength:
      return {.plus = node.AsLength(least, most)};
    case SettingKey::Type::kDice:
      break;
  }
  return node.AsDice();
}

}  // namespace

void ReadSettings(Fields& top, Ruleset& rules) {
  for (const SettingKey& setting : SettingKeys()) {
    const Node* table = setting.section.empty() ? &top.node() : top.node().Find(setting.section);
    const Node* value = table != nullptr ? table->AsTable().Find(setting.key) : nullptr;
    rules.settings.push_back(value != nullptr ? ValueOf(setting, *value) : setting.if_absent);
  }
  AllowSettings(top, "");
}

void AllowSettings(Fields& fields, std::string_view section) {
  for (const SettingKey& setting : SettingKeys()) {
    if (setting.section == section) fields.Optional(setting.key);
  }
}

void FinishSettings(Fields& top) {
  for (const SettingKey& setting : SettingKeys()) {
    if (setting.section.empty() || top.WasAsked(setting.section)) continue;
    if (top.Optional(setting.section) != nullptr)
      RulesSection(top, setting.section, [](Fields&) {});
  }
}

}  // namespace ortona
