// How far each pace takes a unit, and over what (rule 4).

#ifndef ORTONA_ENV_MODEL_GAITS_H_
#define ORTONA_ENV_MODEL_GAITS_H_

#include <cstdint>

#include "env/board/routes.h"
#include "env/model/ruleset.h"
#include "env/model/unit.h"

namespace ortona {

enum class Pace : uint8_t {
  kAdvance,
  kRun,
  kRoadAdvance,
  kRoadRun,
  kCharge,       // A Run that may cross obstacles (8.1).
  kRoughCharge,  // The shorter one that may cross rough ground too.
  kRegroup,
};

// Whether the unit ever moves at that pace.
bool MovesAt(const Unit& unit, Pace pace);

// Whether it goes over wire at any pace, and flattens it.
inline bool CrushesWire(const Unit& unit) {
  return unit.type == UnitType::kTracked || unit.type == UnitType::kHalfTrack;
}

Gait GaitOf(const Ruleset& rules, const Unit& unit, Pace pace);

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_GAITS_H_
