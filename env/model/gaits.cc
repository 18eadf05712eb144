#include "env/model/gaits.h"

#include <algorithm>

#include "env/model/setting.h"

namespace ortona {
namespace {

const FlagSetting kObstaclesSlowCharges("assault.obstacles_slow", /*if_absent=*/false);

Passage ThroughWire(const Unit& unit) {
  if (CrushesWire(unit)) return Passage::kYes;
  return unit.type == UnitType::kInfantry ? Passage::kNoRun : Passage::kNo;
}

Ground Forbidden(const Unit& unit, Passage least) {
  return kImpassable | (unit.mobility.rough < least ? kRough : 0) |
         (unit.mobility.obstacles < least ? kObstacle : 0) |
         (ThroughWire(unit) < least ? kWire : 0) | (unit.IsVehicle() ? kNarrow : 0);
}

}  // namespace

bool MovesAt(const Unit& unit, Pace pace) {
  if (pace == Pace::kAdvance || pace == Pace::kRun) return true;
  if (pace == Pace::kRoadAdvance || pace == Pace::kRoadRun) return unit.mobility.road_factor > 1;
  return unit.IsTroops();
}

Gait GaitOf(const Ruleset& rules, const Unit& unit, Pace pace) {
  const Mobility& mobility = unit.mobility;
  const Ground walking = Forbidden(unit, Passage::kNoRun);
  const Ground running = Forbidden(unit, Passage::kYes);
  switch (pace) {
    case Pace::kAdvance:
      return {mobility.advance, walking};
    case Pace::kRun:
      return {mobility.run, running};
    case Pace::kRoadAdvance:
      return {mobility.advance * mobility.road_factor, static_cast<Ground>(walking | kOffRoad)};
    case Pace::kRoadRun:
      return {mobility.run * mobility.road_factor, static_cast<Ground>(running | kOffRoad)};
    case Pace::kCharge:
      if (kObstaclesSlowCharges(rules)) return {mobility.run, running};
      return {mobility.run, static_cast<Ground>(walking | (running & (kRough | kWire)))};
    case Pace::kRoughCharge:
      return {std::min(mobility.run, rules.assault.rough_reach),
              static_cast<Ground>(walking | (running & kWire))};
    case Pace::kRegroup:
      return {Inches(rules.assault.regroup.Max() * unit.RegroupFactor()), walking};
  }
  return {};
}

}  // namespace ortona
