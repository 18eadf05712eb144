// Sight and cover along a ray (rules 1.4, 1.5, 9.1 and 9.6).

#include <algorithm>
#include <atomic>
#include <optional>

#include "env/board/board.h"
#include "env/board/memo.h"

namespace ortona {

struct Ray {
  Segment line;
  bool from_high = false;
  BuildingSet own_buildings = 0;  // Those whose openings it joins.
};

namespace {

// The most that the sight table can hold; 32 figures never need more.
constexpr int kMaxViews = 31;

// Low ground cover shelters whoever is in it, and whoever is beyond it from a
// firer who is outside it and no higher.
bool LowAreaCovers(const Ray& ray, bool holds_firer, bool holds_target) {
  return holds_target || (!holds_firer && !ray.from_high);
}

}  // namespace

std::optional<bool> Board::Covers(int feature, const Ray& ray) const {
  const auto& [terrain, cover, points, width, bounds] = map_.features[feature];
  const Outline& outline = outlines_[feature];
  if (IsObstacle(terrain)) {
    for (const int edge : Members(outline.EdgesMet(ray.line))) {
      const Segment stretch{points[edge], points[edge + 1]};
      if (!stretch.PassesWithin(ray.line.from, rules_.right_behind) &&
          (!ray.from_high || stretch.PassesWithin(ray.line.to, rules_.right_behind)))
        return true;
    }
    return false;
  }
  if (terrain == Terrain::kTrench) return outline.Contains(ray.line.to);
  const bool is_tall = terrain == Terrain::kWoods || terrain == Terrain::kHill;
  if (!IsArea(terrain) || (!is_tall && cover == 0)) return false;
  const bool holds_firer = outline.Contains(ray.line.from);
  const bool holds_target = outline.Contains(ray.line.to);
  if (!holds_firer && !holds_target) {
    if (outline.EdgesMet(ray.line) == 0) return false;
    if (is_tall) return std::nullopt;
  }
  return LowAreaCovers(ray, holds_firer, holds_target);
}

std::optional<CoverLevel> Board::Cast(const Ray& ray, const TerrainChanges& changes) const {
  const BuildingSet crossed = footprints_.Met(ray.line) & ~ray.own_buildings;
  if ((crossed & ~changes.ruined) != 0) return std::nullopt;
  int best = 0;
  for (const int building : Members(crossed)) {
    const Box& footprint = map_.buildings[building].footprint;
    if (LowAreaCovers(ray, footprint.Contains(ray.line.from), footprint.Contains(ray.line.to)))
      best = std::max(best, BuildingLevel(building, changes));
  }
  const bool is_blocked = feature_bounds_.AnyMet(ray.line, [&](int index) {
    if (IsFeatureGone(index, changes)) return false;
    const std::optional<bool> covers = Covers(index, ray);
    if (covers.value_or(false)) best = std::max(best, FeatureLevel(index, changes));
    return !covers;
  });
  return is_blocked ? std::nullopt : std::optional(static_cast<CoverLevel>(best));
}

// Where rays start or end for a spot: a room's outer openings, or the spot itself.
class Board::Eyes {
 public:
  Eyes(const Board& board, SpotId id, const TerrainChanges& changes)
      : board_(board), id_(id), changes_(changes) {}

  template <typename Visit>
  void ForEach(Visit visit) const {
    if (!board_.IsRoom(id_)) return visit(Eye{id_});
    for (const int opening : board_.RoomAt(id_).openings) {
      if (board_.opening(opening).IsOuter() &&
          (changes_.IsOpen(board_.map(), opening) || changes_.HasLoopholes(board_.map(), opening)))
        visit(board_.first_room() + opening);
    }
  }

 private:
  const Board& board_;
  SpotId id_;
  const TerrainChanges& changes_;
};

std::optional<CoverLevel> Board::Glance(Eye from, Eye to, const TerrainChanges& changes) const {
  const auto place = [&](Eye eye) {
    return eye < first_room_ ? At(eye) : opening(eye - first_room_).at;
  };
  const auto cast = [&](const TerrainChanges& terrain) -> std::optional<CoverLevel> {
    Ray ray{{place(from), place(to)}};
    for (const auto& [eye, other] : {std::pair(from, to), std::pair(to, from)}) {
      if (eye < first_room_) continue;
      const Opening& way = opening(eye - first_room_);
      if (Dot(Direction(way.outward), place(other) - way.at) <= 0) return std::nullopt;
      Insert(ray.own_buildings, map_.rooms[way.room].building);
    }
    ray.from_high =
        spots_[from < first_room_ ? from : RoomSpot(opening(from - first_room_).room)].is_high;
    return Cast(ray, terrain);
  };
  constexpr CoverLevel kBlocked = 4;
  CoverLevel cover = glances_.Get(from, to, [&] { return cast(kUntouched).value_or(kBlocked); });
  const uint64_t damage =
      cover != 0 && changes.AffectsGround() ? DamageAlong({place(from), place(to)}, changes) : 0;
  if (damage != 0)
    cover = Memoized(KeyOf(damage, from, to), [&] { return cast(changes).value_or(kBlocked); });
  return cover == kBlocked ? std::nullopt : std::optional(cover);
}

Sight Board::SightIndoors(SpotId from, SpotId to, const TerrainChanges& changes) const {
  Sight sight{.cover = rules_.barricade_cover, .is_next_door = true};
  for (const int index : RoomAt(from).openings) {
    if (opening(index).Climbs() || Across(index, from) != to || !changes.IsOpen(map_, index))
      continue;
    ++sight.views;
    if (!changes.Defends(map_, index, spots_[to].room)) sight.cover = rules_.doorway_cover;
  }
  return sight.visible() ? sight : Sight{};
}

Sight Board::CastSight(SpotId from, SpotId to, const TerrainChanges& changes) const {
  if (IsRoom(from) && IsRoom(to) &&
      Has(JoinedWith(spots_[from].building, changes), spots_[to].building))
    return SightIndoors(from, to, changes);
  int views = 0;
  CoverLevel least_cover = 3;
  Eyes(*this, from, changes).ForEach([&](Eye eye) {
    bool has_view = false;
    Eyes(*this, to, changes).ForEach([&](Eye mark) {
      if (const std::optional<CoverLevel> cover = Glance(eye, mark, changes)) {
        has_view = true;
        const bool is_blocked = IsRoom(to) && changes.IsBarricaded(mark - first_room_);
        least_cover =
            std::min(least_cover, is_blocked ? std::max(*cover, rules_.barricade_cover) : *cover);
      }
    });
    if (has_view) ++views;
  });
  if (views == 0) return {};
  return {.views = static_cast<uint8_t>(std::min(views, kMaxViews)),
          .cover = IsRoom(to) ? std::max(least_cover, CoverAt(to, changes)) : least_cover};
}

bool Board::Sees(SpotId from, int opening, const TerrainChanges& changes) const {
  bool sees = false;
  Eyes(*this, from, changes).ForEach([&](Eye eye) {
    sees = sees || Glance(eye, first_room_ + opening, changes).has_value();
  });
  return sees;
}

uint8_t Board::PackedSight(SpotId from, SpotId to) const {
  if (!IsRoom(from) && !IsRoom(to)) {
    const std::optional<CoverLevel> cover =
        Cast({{At(from), At(to)}, spots_[from].is_high}, kUntouched);
    return cover ? Sight{1, *cover}.Pack() : 0;
  }
  Sight sight = CastSight(from, to, kUntouched);
  sight.is_next_door = false;  // The table has no room for it.
  return sight.Pack();
}

uint8_t Board::DamagedSight(uint8_t drawn, SpotId from, SpotId to,
                            const TerrainChanges& changes) const {
  if (!IsRoom(from) && !IsRoom(to)) {
    const bool is_damaged =
        !IsNoClearer(from, to, changes) && DamageAlong({At(from), At(to)}, changes) != 0;
    return is_damaged ? CastSight(from, to, changes).Pack() : drawn;
  }
  const auto is_holed = [&](SpotId id) {
    return IsRoom(id) && Has(changes.breached, spots_[id].building);
  };
  const bool may_be_barricaded =
      drawn != 0 && IsRoom(to) && spots_[to].cover < rules_.barricade_cover;
  if (!may_be_barricaded && !changes.AffectsGround() && !is_holed(from) && !is_holed(to) &&
      spots_[from].building != spots_[to].building)
    return drawn;
  return Memoized(KeyOf(changes.SightHash(map_), from, to),
                  [&] { return CastSight(from, to, changes).Pack(); });
}

uint64_t Board::LookAround(SpotId from, const SpotId* spots, uint64_t wanted, const Box& area,
                           const TerrainChanges& changes, uint8_t* sights) const {
  const bool is_as_drawn =
      !IsRoom(from) && (!changes.AffectsGround() || DamageWithin(area, changes) == 0);
  const int first_in_doubt = is_as_drawn ? first_room_ : 0;
  const PairTable::Row row = sight_.RowOf(from);
  uint64_t visible = 0;
  for (const int index : Members(wanted)) {
    const SpotId to = spots[index];
    const uint8_t drawn = row.Get(to, [&] { return PackedSight(from, to); });
    const uint8_t sight = to < first_in_doubt ? drawn : Corrected(drawn, from, to, changes);
    sights[index] = sight;
    visible |= static_cast<uint64_t>(sight != 0) << index;
  }
  return visible;
}

uint64_t Board::VisibleAmong(SpotId from, int word, uint64_t spots,
                             const TerrainChanges& changes) const {
  std::array<uint64_t, 2>& sets = sight_sets_[from * ((spots_.size() + 63) / 64) + word];
  const std::atomic_ref known(sets[0]);
  const std::atomic_ref visible(sets[1]);
  const auto spot = [&](int bit) { return static_cast<SpotId>(64 * word + bit); };
  if (const uint64_t missing = spots & ~known.load(std::memory_order_acquire); missing != 0) {
    uint64_t found = 0;
    for (const int bit : Members(missing))
      found |= static_cast<uint64_t>(DrawnSight(from, spot(bit)) > 3) << bit;
    visible.fetch_or(found, std::memory_order_relaxed);
    known.fetch_or(missing, std::memory_order_release);
  }
  const uint64_t drawn = spots & visible.load(std::memory_order_relaxed);
  if (!changes.AffectsSight()) return drawn;
  const uint64_t rooms = ~FirstN<uint64_t>(std::max(0, first_room_ - 64 * word));
  const uint64_t doubtful =
      spots & (changes.AffectsGround() || IsRoom(from) ? ~drawn | rooms : rooms);
  uint64_t seen = drawn & ~doubtful;
  for (const int bit : Members(doubtful))
    seen |= static_cast<uint64_t>(Look(from, spot(bit), changes).visible()) << bit;
  return seen;
}

bool Board::IsBehindObstacle(SpotId from, SpotId to, const TerrainChanges& changes) const {
  for (int index = 0; index < std::ssize(map_.features); ++index) {
    const Feature& feature = map_.features[index];
    if (!IsObstacle(feature.terrain) || feature.terrain == Terrain::kWire ||
        IsFeatureGone(index, changes))
      continue;
    for (const int edge : Members(outlines_[index].EdgesMet({At(from), At(to)}))) {
      if (Segment{feature.points[edge], feature.points[edge + 1]}.PassesWithin(At(to),
                                                                               rules_.right_behind))
        return true;
    }
  }
  return false;
}

}  // namespace ortona
