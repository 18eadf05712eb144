#include "env/board/board.h"

#include <algorithm>
#include <atomic>
#include <functional>
#include <utility>

#include "env/base/random.h"

namespace ortona {
namespace {

// Each Python module has its own copy of this function, so its address is part of the number.
uint64_t NextSerial() {
  static std::atomic<uint64_t> count = 0;
  return Mix(reinterpret_cast<uintptr_t>(&count)) + ++count;
}

Spot OutdoorSpot(const Map& map, Point at) {
  Spot spot{.at = at};
  for (const Feature& feature : map.features) {
    if (!Holds(feature, at)) continue;
    spot.cover = std::max(spot.cover, feature.cover);
    spot.is_high = spot.is_high || feature.terrain == Terrain::kHill;
  }
  for (int building = 0; building < std::ssize(map.buildings); ++building) {
    if (map.buildings[building].footprint.Contains(at))
      spot.building = static_cast<int8_t>(building);
  }
  return spot;
}

// A hash of the ruined buildings whose bounds, grown by `margin`, meet `shape`, and of the worn
// features that meet it and for which `counts` holds. It is 0 if there are none.
template <typename Shape, typename Counts>
uint64_t ChangesMeeting(const Shape& shape, const Map& map, const TerrainChanges& changes,
                        Length margin, Counts counts) {
  uint64_t hash = 0;
  const auto add = [&](int thing, int wear) { hash = Mix(hash + (thing << 2 | wear) + 1); };
  for (const int building : Members(changes.ruined)) {
    if (shape.Meets(map.buildings[building].footprint.Grown(margin)))
      add(building, changes.building_wear[building]);
  }
  if (changes.bombarded == 0) return hash;
  changes.feature_wear.ForEach(
      [&](int feature) {
        if (counts(feature) && shape.Meets(map.features[feature].bounds))
          add(kMaxBuildings + feature, changes.feature_wear[feature]);
      },
      map.features.size());
  return hash;
}

}  // namespace

Board::Board(Map map, BoardRules rules)
    : serial_(NextSerial()),
      map_(std::move(map)),
      rules_(rules),
      lattice_{map_.spacing, map_.width / map_.spacing, map_.depth / map_.spacing} {
  for (Length y = map_.spacing / 2; y < map_.depth; y += map_.spacing) {
    for (Length x = map_.spacing / 2; x < map_.width; x += map_.spacing)
      spots_.push_back(OutdoorSpot(map_, {x, y}));
  }
  first_doorstep_ = num_spots();
  LayDoorsteps();
  first_room_ = num_spots();
  for (int index = 0; index < std::ssize(map_.rooms); ++index) {
    const Room& room = map_.rooms[index];
    Spot spot = OutdoorSpot(map_, room.floor.Centre());
    spot.room = static_cast<int16_t>(index);
    spot.storey = static_cast<uint8_t>(room.storey);
    spot.cover = map_.buildings[room.building].cover;
    spot.is_high = spot.is_high || room.storey > 0;
    spots_.push_back(spot);
  }
  for (const Feature& feature : map_.features) {
    Insert(kinds_, Index(feature.terrain));
    feature_bounds_.push_back(feature.bounds);
    outlines_.emplace_back(feature);
  }
  for (const Building& building : map_.buildings) footprints_.push_back(building.footprint);
  FindGaps();
  SurveyGround();
  for (int index = 0; index < num_openings(); ++index) {
    const Opening& way = opening(index);
    const Room& room = map_.rooms[way.room];
    if (way.kind == OpeningKind::kWall && way.IsOuter() && room.storey == 0)
      doorsteps_[index] = SpotBefore(way);
    if (way.kind == OpeningKind::kWall && way.IsOuter()) outer_walls_.push_back(index);
    if (doorsteps_[index] != kNoSpot) NoteEntrance(index);
    if (!way.IsOuter() && map_.rooms[way.beyond].building != room.building)
      party_walls_.push_back(index);
  }
  for (int room = first_room_; room < num_spots(); ++room) {
    std::erase_if(ways_as_built_.emplace_back(RoomAt(room).openings), [&](int index) {
      return !kUntouched.IsOpen(map_, index) || Across(index, room) == kNoSpot;
    });
  }
  sight_ = PairTable(spots_.size());
  sight_at_ = PairTable(spots_.size());
  sight_sets_ = LazyArray<std::array<uint64_t, 2>>(spots_.size() * ((spots_.size() + 63) / 64));
  blockers_ = PairTable(first_room_);
  glances_ = PairTable(first_room_ + map_.openings.size());
  legs_ = PairTable(spots_.size());
}

void Board::LayDoorsteps() {
  for (const Opening& way : map_.openings) {
    doorsteps_.push_back(kNoSpot);
    if (!way.IsOuter() || way.kind == OpeningKind::kWall || map_.rooms[way.room].storey > 0)
      continue;
    // Two buildings may face each other across one doorstep; it then needs a
    // place for each, since a spot is known by where it is.
    Point at = way.at + Direction(way.outward) * kDoorstepDepth;
    while (std::ranges::find(spots_, at, &Spot::at) != spots_.end())
      at = at - Direction(way.outward);
    doorsteps_.back() = static_cast<SpotId>(num_spots());
    spots_.push_back(OutdoorSpot(map_, at));
  }
}

void Board::SurveyGround() {
  for (int id = 0; id < num_spots(); ++id) ground_.push_back(CastLeg(id, id, kUntouched));
  spots_with_[0].resize((num_spots() + 63) / 64);
  for (size_t kinds = 1; kinds < spots_with_.size(); ++kinds) {
    const size_t lowest = Only<size_t>(Lowest(kinds));
    std::vector<uint64_t>& spots = spots_with_[kinds] = spots_with_[kinds - lowest];
    if (kinds != lowest) {
      std::ranges::transform(spots, spots_with_[lowest], spots.begin(), std::bit_or{});
      continue;
    }
    for (int id = 0; id < num_spots(); ++id) {
      if ((ground_[id] & kinds) != 0) Insert(spots[id / 64], id % 64);
    }
  }
  steps_.resize(first_doorstep_);
  for (int id = 0; id < first_doorstep_; ++id) {
    for (int side = 0; side < 4; ++side) {
      const Point next = At(id) + Direction(static_cast<Facing>(2 * side)) * map_.spacing;
      steps_[id][side] = map_.Bounds().Contains(next)
                             ? CastLeg(id, NearestLatticeSpot(next), kUntouched)
                             : kImpassable;
    }
  }
}

void Board::NoteEntrance(int index) {
  const Opening& way = opening(index);
  const int building = map_.rooms[way.room].building;
  const Box bounds = Box::Around(way.at, At(doorsteps_[index]));
  if (frontages_.empty() || frontages_.back().building != building)
    frontages_.push_back({building, bounds});
  Frontage& front = frontages_.back();
  front.bounds = front.bounds.With(bounds).With(way.stretch.Bounds());
  front.entrances.push_back(index);
  if (way.kind != OpeningKind::kWall) front.built_open.push_back(index);
}

SpotId Board::SpotBefore(const Opening& wall) const {
  SpotId nearest = kNoSpot;
  Length least = map_.spacing + kInch / 2;
  for (int id = 0; id < first_room_; ++id) {
    if (!Within(At(id), wall.at, least - 1) || (ground_[id] & kImpassable) != 0) continue;
    const Segment way{wall.at + Direction(wall.outward), At(id)};
    if (std::ranges::any_of(map_.buildings,
                            [&](const Building& one) { return way.Meets(one.footprint); }))
      continue;
    nearest = static_cast<SpotId>(id);
    least = Distance(At(id), wall.at);
  }
  return nearest;
}

SpotId Board::NearestLatticeSpot(Point point) const {
  const int column = std::clamp(point.x / map_.spacing, 0, columns() - 1);
  const int row = std::clamp(point.y / map_.spacing, 0, rows() - 1);
  return static_cast<SpotId>(row * columns() + column);
}

SpotId Board::NearestOutdoorSpot(Point point) const {
  SpotId nearest = NearestLatticeSpot(point);
  for (int spot = first_doorstep_; spot < first_room_; ++spot) {
    if (SquaredDistance(At(spot), point) < SquaredDistance(At(nearest), point))
      nearest = static_cast<SpotId>(spot);
  }
  return nearest;
}

BuildingSet Board::JoinedWith(int building, const TerrainChanges& changes) const {
  auto joined = Only<BuildingSet>(building);
  if (!Has(changes.breached, building)) return joined;
  for (BuildingSet before = 0; std::exchange(before, joined) != joined;) {
    for (const int wall : party_walls_) {
      if (changes.works[wall] == 0) continue;
      const BuildingSet pair = Only<BuildingSet>(map_.rooms[opening(wall).room].building) |
                               Only<BuildingSet>(map_.rooms[opening(wall).beyond].building);
      if ((pair & joined) != 0 && (pair & changes.ruined) == 0) joined |= pair;
    }
  }
  return joined;
}

uint64_t Board::DamageAlong(const Segment& line, const TerrainChanges& changes) const {
  return ChangesMeeting(line, map_, changes, 0, [](int) { return true; });
}

uint64_t Board::DamageWithin(const Box& area, const TerrainChanges& changes) const {
  return ChangesMeeting(area, map_, changes, 0, [](int) { return true; });
}

uint64_t Board::ClearedAlong(const Segment& line, const TerrainChanges& changes) const {
  return ChangesMeeting(line, map_, changes, FallMargin(),
                        [&](int feature) { return IsFeatureGone(feature, changes); });
}

uint64_t Board::ClearedWithin(const Box& area, const TerrainChanges& changes) const {
  return ChangesMeeting(area, map_, changes, FallMargin(),
                        [&](int feature) { return IsFeatureGone(feature, changes); });
}

bool Board::IsIn(Terrain area, SpotId id, const TerrainChanges& changes) const {
  if (!HasTerrain(area) || IsRoom(id)) return false;
  for (int index = 0; index < std::ssize(map_.features); ++index) {
    const Feature& feature = map_.features[index];
    if (feature.terrain == area && Holds(feature, At(id)) && !IsFeatureGone(index, changes))
      return true;
  }
  return false;
}

CoverLevel Board::CoverNow(SpotId id, const TerrainChanges& changes) const {
  const Spot& here = spots_[id];
  if (here.building >= 0) return static_cast<CoverLevel>(BuildingLevel(here.building, changes));
  if (here.cover == 0 || changes.bombarded == 0) return here.cover;
  int best = 0;
  for (int index = 0; index < std::ssize(map_.features); ++index) {
    if (Holds(map_.features[index], here.at)) best = std::max(best, FeatureLevel(index, changes));
  }
  return static_cast<CoverLevel>(best);
}

}  // namespace ortona
