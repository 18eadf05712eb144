// Special rules as data. An ability is a list of effects, each with a trigger and a condition.
//
// Files define them under [trait] and [ability]. Conditions that cannot change during a game
// (quality, type, nation, weapon) are settled when a scenario loads. What is left on each unit and
// weapon is a short list of `Effect`s, which are tested against the `Circumstances` of the moment.

#ifndef ORTONA_ENV_MODEL_ABILITY_H_
#define ORTONA_ENV_MODEL_ABILITY_H_

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "env/base/bits.h"
#include "env/base/names.h"
#include "env/board/geometry.h"
#include "env/model/mobility.h"
#include "env/model/modifier_breakdown.h"
#include "env/model/perk.h"
#include "env/model/task.h"
#include "env/model/types.h"

namespace ortona {

enum class Trigger : uint8_t {
  // Rolls, which a file names with `roll`.
  kHit,
  kDamage,  // With a weapon. Damage includes penetration.
  kHitTaken,
  kDamageTaken,
  kSave,  // By or against the bearer, when shot at.
  kAssault,
  kOrderTest,
  kMoraleTest,
  kCoverSave,
  kAssaultTaken,
  // The rest, which a file names with `on`.
  kTargeted,  // It is about to be shot at, and is offered a choice.
  kOrdered,   // It is about to carry out an order, and is offered a choice.
  kMove,      // Its Advance and Run have a limit.
  kRange,     // Its weapons reach further, or less far.
  kPins,      // A hit gives it more pins, or fewer.
  kOrder,     // It cannot be given some orders.
  kDeploy,    // It may deploy beyond its zone.
  kCharged,   // It is charged from afar, and is offered a choice.
  kActed,     // It has carried out an order, and is offered a choice.
  kTurnEnd,   // The last die of a turn has been played, and it is offered a choice.
  kMobility,  // It moves otherwise than its type does.
  kCommand,   // It leads others, or leads them better.
  kPerk,      // A file names the perk instead.
};

inline constexpr int kNumRollTriggers = Index(Trigger::kTargeted);
constexpr bool IsRoll(Trigger trigger) { return Index(trigger) < kNumRollTriggers; }

// Agents remember their estimates of a shot. A new circumstance of shots must be part of the key
// that they remember them by.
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
  kAwaitingOrder,
  kImmobilised,
  kDown,
  kInAmbush,
  kAlone,        // One figure is left.
  kTargetMoved,  // Its die shows Advance or Run.
  kFromFront,    // The face of the target that a shot strikes, in the order of `Aspect`.
  kFromSide,
  kFromRear,
  kFromAbove,
  kAntiTank,  // The weapon is a shaped charge or an AT rifle.
  kFlames,
  kPiercing,  // It has Pen, and is neither a shell nor flames.
};
using Circumstances = uint32_t;
constexpr Circumstances When(bool holds, Circumstance circumstance) {
  return holds ? Only<Circumstances>(Index(circumstance)) : 0;
}

// What effects do to a roll.
struct Bonus {
  int modifier = 0;  // Positive makes the roll succeed more often.
  int extra_dice = 0;
  int ignore_pins = 0;
  int men_per_die = 0;     // One more die for each so many men, if it is set.
  int table_modifier = 0;  // On the damage table for armour.
  uint32_t ignored = 0;    // A set of the `Modifier`s to hit that do not count.
  bool reroll = false;     // Failures are rolled again, once.
  bool ignore_cover = false;
  bool ignore_shield = false;
  bool ignore_building = false;
  bool pick_casualties = false;  // All damage is exceptional.

  constexpr Bonus operator+(const Bonus& other) const {
    return {modifier + other.modifier,
            extra_dice + other.extra_dice,
            ignore_pins + other.ignore_pins,
            std::max(men_per_die, other.men_per_die),
            table_modifier + other.table_modifier,
            ignored | other.ignored,
            reroll || other.reroll,
            ignore_cover || other.ignore_cover,
            ignore_shield || other.ignore_shield,
            ignore_building || other.ignore_building,
            pick_casualties || other.pick_casualties};
  }

  // All the dice that it adds, where this many men roll.
  constexpr int DiceFor(int men) const { return men_per_die > 0 ? men / men_per_die : 0; }
};

// Longer than any move.
inline constexpr Length kNoMoveLimit = Inches(999);

struct MoveLimit {
  Length advance = kNoMoveLimit;
  Length run = kNoMoveLimit;
};

// Whom a commander leads.
enum class Followers : uint8_t { kAll, kVehicles, kArmour };

// What an officer or a command vehicle gives (rules 3.1 and 13).
struct Leadership {
  int morale = 0;
  int orders = 0;  // That it may give besides its own.
  Length range = 0;
  Followers followers = Followers::kAll;
};

struct Effect {
  bool AppliesTo(Trigger event, Circumstances now) const {
    return trigger == event && (now & required) == required && (now & excluded) == 0;
  }
  bool OffersChoice() const {
    return trigger == Trigger::kTargeted || trigger == Trigger::kOrdered ||
           trigger == Trigger::kCharged || trigger == Trigger::kActed ||
           trigger == Trigger::kTurnEnd;
  }

  Trigger trigger = Trigger::kHit;
  Circumstances required = 0;
  Circumstances excluded = 0;

  // For a roll.
  Bonus bonus;
  // A modifier to hit that players see under a name of its own. It is not part of `bonus`.
  Modifier shown_as = Modifier::kSpecialRules;
  int shown_modifier = 0;

  Perk perk = Perk::kNoLossTest;  // For kPerk.

  // For those that offer a choice.
  TaskKind choice = TaskKind::kBegin;
  int uses = 0;  // In a game. 0 for no limit.

  int amount = 0;         // That of the choice's task or of the perk, or the extra pins of kPins.
  Length distance = 0;    // For kRange and kDeploy, or the range of a perk.
  MoveLimit move_limit;   // For kMove.
  uint8_t forbidden = 0;  // For kOrder, a set of orders.
};
using Effects = std::vector<Effect>;

// A modifier for the troops near a unit, such as a medic gives.
struct Aura {
  Trigger roll = Trigger::kSave;
  int modifier = 0;
  Length range = 0;
};

inline Bonus BonusFor(const Effects& effects, Trigger roll, Circumstances now) {
  Bonus total;
  for (const Effect& effect : effects) {
    if (effect.AppliesTo(roll, now)) total = total + effect.bonus;
  }
  return total;
}

// Under any circumstances.
inline bool HasTrigger(const Effects& effects, Trigger trigger) {
  return std::ranges::find(effects, trigger, &Effect::trigger) != effects.end();
}
inline bool PicksCasualties(const Effects& effects) {
  return std::ranges::any_of(effects, [](const Effect& it) { return it.bonus.pick_casualties; });
}

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_ABILITY_H_
