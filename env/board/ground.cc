// What a straight move crosses (rule 4).

#include <algorithm>

#include "env/board/board.h"

namespace ortona {
namespace {

// Roads are found by sampling a leg at this interval.
constexpr Length kRoadSample = kInch / 4;

bool IsOnRoad(const Map& map, Point point) {
  for (const Feature& road : map.features) {
    if (road.terrain != Terrain::kRoad || !road.bounds.Contains(point)) continue;
    for (size_t i = 1; i < road.points.size(); ++i) {
      if (Segment{road.points[i - 1], road.points[i]}.PassesWithin(point, road.width / 2))
        return true;
    }
  }
  return false;
}

bool KeepsToRoads(const Map& map, const Segment& leg) {
  if (!IsOnRoad(map, leg.from) || !IsOnRoad(map, leg.to)) return false;
  const int steps = Distance(leg.from, leg.to) / kRoadSample;
  for (int step = 1; step < steps; ++step) {
    if (!IsOnRoad(map, leg.At(step, steps))) return false;
  }
  return true;
}

Ground GroundOf(const Feature& feature, const Segment& leg, bool on_road) {
  if (IsObstacle(feature.terrain)) {
    for (size_t i = 1; i < feature.points.size(); ++i) {
      if (leg.Meets(Segment{feature.points[i - 1], feature.points[i]})) return kObstacle;
    }
    return 0;
  }
  if (on_road || feature.terrain == Terrain::kRoad || feature.terrain == Terrain::kHill) return 0;
  if (!leg.Meets(feature.points)) return 0;
  return feature.terrain == Terrain::kWater ? kImpassable : kRough;
}

}  // namespace

Ground Board::CastLeg(SpotId from, SpotId to, const TerrainChanges& changes) const {
  const Segment leg{At(from), At(to)};
  const bool on_road = KeepsToRoads(map_, leg);
  Ground ground = on_road ? 0 : kOffRoad;
  for (int index = 0; index < std::ssize(map_.features); ++index) {
    const Feature& feature = map_.features[index];
    if (leg.Meets(feature.bounds) && !IsFeatureGone(index, changes))
      ground |= GroundOf(feature, leg, on_road);
  }
  for (int building = 0; building < std::ssize(map_.buildings); ++building) {
    if (!leg.Meets(map_.buildings[building].footprint)) continue;
    if (!Has(changes.ruined, building)) {
      ground |= kImpassable;
    } else if (!IsBuildingGone(building, changes)) {
      ground |= kRough | kOffRoad;
    }
  }
  return ground;
}

}  // namespace ortona
