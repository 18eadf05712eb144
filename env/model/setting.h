// A key of the ruleset that belongs to one rule, and is declared in that rule's file.
//
//   const NumberSetting kIgnites("flame.ignites", {.least = 1, .most = 7}, /*if_absent=*/4);
//   ...
//   if (roll >= kIgnites(referee.rules())) ...
//
// `if_absent` is what a ruleset means that was stored before the key existed. So for a new rule it
// is the value that turns the rule off, and it never changes afterwards.

#ifndef ORTONA_ENV_MODEL_SETTING_H_
#define ORTONA_ENV_MODEL_SETTING_H_

#include <string_view>
#include <vector>

#include "env/model/ruleset.h"

namespace ortona {

struct Bounds {
  int least = 0;
  int most = 0;
};

// All that the reader of rulesets needs to know.
struct SettingKey {
  enum class Type : uint8_t { kFlag, kNumber, kLength, kDice };

  std::string_view section;  // Empty at the top of the file.
  std::string_view key;
  Type type;
  Bounds bounds;
  DiceSum if_absent;  // A plain number has no dice.
};

// In the order of `Ruleset::settings`.
const std::vector<SettingKey>& SettingKeys();

// Adds to those, and returns the place. `path` is "key" or "section.key".
int AddSetting(std::string_view path, SettingKey::Type type, Bounds bounds,
               DiceSum if_absent) noexcept;

template <typename Value, SettingKey::Type kType>
class Setting {
 public:
  Setting(std::string_view path, Value if_absent) noexcept : Setting(path, {}, if_absent) {}
  Setting(std::string_view path, Bounds bounds, Value if_absent) noexcept
      : index_(AddSetting(path, kType, bounds, Stored(if_absent))) {}

  Value operator()(const Ruleset& rules) const {
    if constexpr (kType == SettingKey::Type::kDice) {
      return rules.settings[index_];
    } else {
      return static_cast<Value>(rules.settings[index_].plus);
    }
  }

 private:
  static DiceSum Stored(DiceSum dice) { return dice; }
  static DiceSum Stored(int number) { return {.plus = number}; }

  int index_;
};

using FlagSetting = Setting<bool, SettingKey::Type::kFlag>;
using NumberSetting = Setting<int, SettingKey::Type::kNumber>;
using LengthSetting = Setting<Length, SettingKey::Type::kLength>;
using DiceSetting = Setting<DiceSum, SettingKey::Type::kDice>;

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_SETTING_H_
