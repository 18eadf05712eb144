// The small types and limits that the rest of the model is written in.

#ifndef ORTONA_ENV_MODEL_TYPES_H_
#define ORTONA_ENV_MODEL_TYPES_H_

#include <cstdint>

#include "env/base/bits.h"
#include "env/base/names.h"

namespace ortona {

inline constexpr int kMaxUnitsPerSide = 32;
inline constexpr int kMaxUnits = 2 * kMaxUnitsPerSide;
inline constexpr int kMaxFiguresPerUnit = 32;
inline constexpr int kMaxFigures = 512;
inline constexpr int kMaxArmsPerUnit = 16;
inline constexpr int kMaxTurns = 30;

// 0 (blue) or 1 (red).
using Side = int;
constexpr Side Other(Side side) { return 1 - side; }

// Blue's units are 0 to 31 and red's 32 to 63, in the order of their lists.
using UnitId = uint8_t;
inline constexpr UnitId kNoUnit = 255;
constexpr Side SideOf(int unit) { return unit / kMaxUnitsPerSide; }
constexpr UnitId UnitOf(Side side, int index) {
  return static_cast<UnitId>(side * kMaxUnitsPerSide + index);
}

using UnitSet = uint64_t;
using FigureSet = uint32_t;  // Indices into a unit's figures.
using ArmSet = uint16_t;     // Indices into a unit's arms.

constexpr UnitSet AllOf(Side side) {
  return FirstN<UnitSet>(kMaxUnitsPerSide) << (side * kMaxUnitsPerSide);
}

enum class Order : uint8_t { kNone, kFire, kAdvance, kRun, kAmbush, kRally, kDown };

enum class Quality : uint8_t { kInexperienced, kRegular, kVeteran };

enum class UnitType : uint8_t { kInfantry, kCavalry, kGun, kTracked, kHalfTrack, kWheeled };

enum class Rank : uint8_t { kNone, kSecondLieutenant, kFirstLieutenant, kCaptain, kMajor };

// In the order in which an owner would keep his figures.
enum class Role : uint8_t { kOfficer, kNco, kGunner, kAntiTank, kSoldier };

enum class Cover : uint8_t { kNone, kSoft, kHard };

// The face of a vehicle or gun that a shot strikes.
enum class Aspect : uint8_t { kFront, kSide, kRear, kTop };

enum class VehicleDamage : uint8_t { kStunned, kImmobilised, kOnFire, kKnockedOut };

// Of the circle about a unit, clockwise from the way that it faces.
enum class Quarter : uint8_t { kFront, kRight, kRear, kLeft };
using Arcs = uint8_t;  // A set of them.
inline constexpr Arcs kFrontArc = 1;
inline constexpr Arcs kAllRound = 15;

// A sum of dice, such as 2D6, D3 + 1 or plain 1.
struct DiceSum {
  int dice = 0;
  int sides = 6;
  int plus = 0;

  constexpr int Max() const { return dice * sides + plus; }
  constexpr int TwiceMean() const { return dice * (sides + 1) + 2 * plus; }
  constexpr bool operator==(const DiceSum&) const = default;
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_TYPES_H_
