// What a straight move crosses (rule 4).

#include <algorithm>

#include "env/base/fixed_list.h"
#include "env/board/board.h"
#include "env/board/memo.h"

namespace ortona {
namespace {

// Roads and fords are found by sampling a leg at this interval.
constexpr Length kRoadSample = kInch / 4;

bool IsOnRoad(const Map& map, Point point) {
  for (const Feature& road : map.features) {
    if (!IsRoad(road.terrain) || !road.bounds.Contains(point)) continue;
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

// For a leg that meets it, and that leaves the road if it is an area.
Ground GroundOf(const Feature& feature, const Segment& leg) {
  switch (feature.terrain) {
    case Terrain::kWoods:
    case Terrain::kRough:
    case Terrain::kRuins:
    case Terrain::kFord:
      return kRough;
    case Terrain::kWater:
      return kImpassable;
    case Terrain::kTrench:
      return Holds(feature, leg.to) ? kObstacle | kNarrow : kObstacle;
    case Terrain::kHedge:
    case Terrain::kFence:
    case Terrain::kWall:
      return kObstacle;
    case Terrain::kWire:
      return kWire;
    case Terrain::kHill:
    case Terrain::kCrops:
    case Terrain::kMines:
    case Terrain::kRoad:
    case Terrain::kBridge:
      break;
  }
  return 0;
}

}  // namespace

bool Board::KeepsToFords(int water, const Segment& leg) const {
  FixedList<int, kMaxFeatures> fords;
  for (int index = 0; index < std::ssize(map_.features); ++index) {
    const Feature& feature = map_.features[index];
    if (feature.terrain == Terrain::kFord && feature.bounds.Meets(leg.Bounds()))
      fords.push_back(index);
  }
  const int steps = std::max(1, Distance(leg.from, leg.to) / kRoadSample);
  bool wades = false;
  for (int step = 0; step <= steps && !fords.empty(); ++step) {
    const Point point = leg.At(step, steps);
    if (!outlines_[water].Contains(point)) continue;
    if (std::ranges::none_of(fords, [&](int ford) { return outlines_[ford].Contains(point); }))
      return false;
    wades = true;
  }
  return wades;
}

void Board::FindGaps() {
  const int count = rules_.narrow_gap > 0 ? static_cast<int>(map_.buildings.size()) : 0;
  for (int one = 0; one < count; ++one) {
    for (int other = 0; other < one; ++other) {
      const Box& a = map_.buildings[one].footprint;
      const Box& b = map_.buildings[other].footprint;
      if (a.Meets(b) ||
          !Within(a.Nearest(b.low), b.Nearest(a.Nearest(b.low)), rules_.narrow_gap - 1))
        continue;
      // Along each axis, what the two share, or else what lies between them.
      const Box area = Box::Around(Box::Around(a.low, b.low).high, Box::Around(a.high, b.high).low);
      gaps_.push_back({area, Only<BuildingSet>(one) | Only<BuildingSet>(other)});
      gap_areas_.push_back(area);
    }
  }
}

bool Board::IsSqueezed(const Segment& leg, const TerrainChanges& changes) const {
  bool meets = false;
  const bool starts_in_one = gap_areas_.AnyMet(leg, [&](int index) {
    if ((gaps_[index].between & changes.ruined) != 0) return false;
    meets = true;
    return gaps_[index].area.Contains(leg.from);
  });
  return starts_in_one ? leg.from == leg.to : meets;
}

Ground Board::DamagedLeg(Ground drawn, SpotId from, SpotId to,
                         const TerrainChanges& changes) const {
  const uint64_t cleared = ClearedAlong({At(from), At(to)}, changes);
  if (cleared == 0) return drawn;
  return Memoized(KeyOf(cleared, from, to), [&] { return CastLeg(from, to, changes); });
}

Ground Board::CastLeg(SpotId from, SpotId to, const TerrainChanges& changes) const {
  const Segment leg{At(from), At(to)};
  const bool may_be_on_road = from == to || ((ground_[from] | ground_[to]) & kOffRoad) == 0;
  const bool on_road = may_be_on_road && KeepsToRoads(map_, leg);
  Ground ground = on_road ? 0 : kOffRoad;
  feature_bounds_.AnyMet(leg, [&](int index) {
    const Feature& feature = map_.features[index];
    const Ground adds = GroundOf(feature, leg) & ~ground;
    if (adds == 0 || (on_road && IsArea(feature.terrain)) || IsFeatureGone(index, changes))
      return false;
    const Outline& outline = outlines_[index];
    if (outline.EdgesMet(leg) == 0 && !(IsArea(feature.terrain) && outline.Contains(leg.from)))
      return false;
    const bool is_forded = feature.terrain == Terrain::kWater && HasTerrain(Terrain::kFord) &&
                           KeepsToFords(index, leg);
    if (!is_forded) ground |= adds;
    return false;
  });
  if (IsSqueezed(leg, changes)) ground |= kNarrow;
  for (const int building : Members(footprints_.Met(leg))) {
    if (!Has(changes.ruined, building)) {
      ground |= kImpassable;
    } else if (!IsBuildingGone(building, changes)) {
      ground |= kRough | kOffRoad;
    }
  }
  return ground;
}

}  // namespace ortona
