#include "env/model/setting.h"

namespace ortona {
namespace {

std::vector<SettingKey>& KeysSoFar() {
  static std::vector<SettingKey> keys;
  return keys;
}

}  // namespace

const std::vector<SettingKey>& SettingKeys() { return KeysSoFar(); }

int AddSetting(std::string_view path, SettingKey::Type type, Bounds bounds,
               DiceSum if_absent) noexcept {
  const size_t key = path.find('.') + 1;  // 0 if there is no section.
  KeysSoFar().push_back(
      {path.substr(0, key == 0 ? 0 : key - 1), path.substr(key), type, bounds, if_absent});
  return static_cast<int>(KeysSoFar().size()) - 1;
}

}  // namespace ortona
