// How the score for a roll was arrived at, so that a player can be shown it.

#ifndef ORTONA_ENV_MODEL_MODIFIER_BREAKDOWN_H_
#define ORTONA_ENV_MODEL_MODIFIER_BREAKDOWN_H_

#include <cstdint>

#include "env/base/names.h"

namespace ortona {

enum class Modifier : uint8_t {
  kPins,
  kPointBlank,
  kLongRange,
  kMoved,
  kInexperienced,
  kShapedCharge,
  kLastOfTeam,
  kSniper,
  kOpenSights,
  kCover,
  kTargetDown,
  kSmallTarget,
  kNcoLost,
  kOfficer,
  kSpecialRules,
  kTask,  // Coming on from reserve, or assaulting armour.
  kHidden,
  kFear,
};

// A modifier above 0 favours whoever rolls.
struct ModifierBreakdown {
  void Add(Modifier why, int amount) {
    modifiers[why] = static_cast<int16_t>(modifiers[why] + amount);
    total += amount;
  }

  int base = 0;  // 0 if there is nothing to show.
  int total = 0;
  EnumArray<Modifier, int16_t> modifiers;

  bool operator==(const ModifierBreakdown&) const = default;
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_MODIFIER_BREAKDOWN_H_
