// The rows that many positions share: what a unit is, and the mission and rules that a side has.

#ifndef ORTONA_AGENTS_SECOND_PROFILE_H_
#define ORTONA_AGENTS_SECOND_PROFILE_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "env/rules/kernel/view.h"

namespace ortona {

struct Profile {
  explicit Profile(std::vector<float> row);

  std::vector<float> values;
  uint64_t hash = 0;  // Of the values.
};
using SharedProfile = std::shared_ptr<const Profile>;

// Its profile, its statuses but for secret ones, its weapons and its abilities.
SharedProfile KindOf(const View& view, int unit);
// All zeros, for an objective.
SharedProfile NoKind();
SharedProfile SettingOf(const Game& game, Side side);

std::vector<std::string> KindNames();
std::vector<std::string> SettingNames();

}  // namespace ortona

#endif  // ORTONA_AGENTS_SECOND_PROFILE_H_
