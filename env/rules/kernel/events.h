// How an event is written down and told.

#ifndef ORTONA_ENV_RULES_KERNEL_EVENTS_H_
#define ORTONA_ENV_RULES_KERNEL_EVENTS_H_

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "env/base/names.h"
#include "env/model/vocabulary.h"

namespace ortona {

// What one of an event's `values` stands for.
enum class FieldType : uint8_t {
  kNumber,
  kFlag,
  kLength,
  kName,  // Of a value of an enum.
  kSide,
  kWinner,  // 1 for blue, -1 for red, and 0 for neither.
  kSpot,    // Or -1 for none.
  kOpening,
  kBuilding,
  kTerrain,  // A feature, or kMaxFeatures more than a building.
  kWeapon,   // An arm of the unit; kMaxArmsPerUnit more for `Arm::after_moving`; -1 in an assault.
};

struct EventField {
  std::string_view name;
  FieldType type = FieldType::kNumber;
  std::span<const std::string_view> names;
};

template <typename Enum>
constexpr EventField NamedField(std::string_view name) noexcept {
  return {name, FieldType::kName, kNames<Enum>};
}

struct EventType {
  std::optional<EventKind> kind;
  std::array<EventField, 4> fields;
  // Its line of commentary. It may name {unit}, {target} and any field, and {at} is its spot
  // with "in" or "at". An event whose words depend on its values has a function in Python instead.
  std::string_view sentence;
};

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_KERNEL_EVENTS_H_
