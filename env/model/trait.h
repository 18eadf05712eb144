// Special rules as data: a condition, and an effect on a named roll.
//
// Conditions that cannot change during a game (quality, nation, weapon) are
// settled at load. What is left on each unit and arm is a short list of
// `Effect`s, tested against a `Circumstances` bit set.

#ifndef ORTONA_ENV_MODEL_TRAIT_H_
#define ORTONA_ENV_MODEL_TRAIT_H_

#include <cstdint>
#include <vector>

#include "env/base/bits.h"
#include "env/base/names.h"
#include "env/board/geometry.h"

namespace ortona {

enum class TraitRoll : uint8_t {
  kHit,
  kDamage,  // With a weapon. Damage includes penetration.
  kHitTaken,
  kDamageTaken,
  kSave,  // By or against the bearer, when shot at.
  kAssault,
  kOrderTest,
  kMoraleTest,
};
constexpr auto NamesOf(TraitRoll) {
  return Names("hit", "damage", "hit_taken", "damage_taken", "save", "assault", "order_test",
               "morale_test");
}

enum class Circumstance : uint8_t {
  kMoved,
  kPinned,
  kInBuilding,  // Of the unit that shoots, fights or tests.
  kCharging,
  kPointBlank,
  kLongRange,
  kTargetDown,
  kTargetInCover,
  kTargetIsVehicle,
};
constexpr auto NamesOf(Circumstance) {
  return Names("moved", "pinned", "in_building", "charging", "point_blank", "long_range",
               "target_down", "target_in_cover", "target_is_vehicle");
}

using Circumstances = uint16_t;
constexpr Circumstances When(bool holds, Circumstance circumstance) {
  return holds ? Only<Circumstances>(Index(circumstance)) : 0;
}

struct Bonus {
  int modifier = 0;  // Positive makes the roll succeed more often.
  int extra_dice = 0;
  int ignore_pins = 0;
  bool reroll = false;  // Failures are rolled again, once.

  constexpr Bonus operator+(const Bonus& other) const {
    return {modifier + other.modifier, extra_dice + other.extra_dice,
            ignore_pins + other.ignore_pins, reroll || other.reroll};
  }
};

struct Effect {
  TraitRoll roll = TraitRoll::kHit;
  Circumstances required = 0;
  Circumstances excluded = 0;
  Bonus bonus;
};

// A trait that helps friendly troops nearby, as a medic does.
struct Aura {
  TraitRoll roll = TraitRoll::kSave;
  int modifier = 0;
  Length range = 0;
};

using Effects = std::vector<Effect>;

inline Bonus BonusFor(const Effects& effects, TraitRoll roll, Circumstances now) {
  Bonus total;
  for (const Effect& effect : effects) {
    if (effect.roll == roll && (now & effect.required) == effect.required &&
        (now & effect.excluded) == 0) {
      total = total + effect.bonus;
    }
  }
  return total;
}

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_TRAIT_H_
