// Sight and cover along a ray (rules 1.4, 1.5 and 9.1).

#include <algorithm>
#include <optional>

#include "env/board/board.h"

namespace ortona {
namespace {

// The most that the sight table can hold; 32 figures never need more.
constexpr int kMaxViews = 31;

struct Ray {
  Segment line;
  bool from_high = false;
  BuildingSet own_buildings = 0;  // Those whose openings it joins.
};

// Calls `visit` with each stretch of an obstacle that `line` crosses.
template <typename Visit>
void ForEachCrossing(const Feature& obstacle, const Segment& line, Visit visit) {
  for (size_t i = 1; i < obstacle.points.size(); ++i) {
    const Segment stretch{obstacle.points[i - 1], obstacle.points[i]};
    if (line.Meets(stretch)) visit(stretch);
  }
}

bool ObstacleCovers(const Feature& obstacle, const Ray& ray, Length right_behind) {
  bool covers = false;
  ForEachCrossing(obstacle, ray.line, [&](const Segment& stretch) {
    if (stretch.PassesWithin(ray.line.from, right_behind)) return;
    covers = covers || !ray.from_high || stretch.PassesWithin(ray.line.to, right_behind);
  });
  return covers;
}

// Low ground cover shelters whoever is in it, and whoever is beyond it from a
// firer who is outside it and no higher.
bool LowAreaCovers(const Ray& ray, bool holds_firer, bool holds_target) {
  return holds_target || (!holds_firer && !ray.from_high);
}

// The cover that `feature` gives, or nothing if it blocks the ray.
std::optional<CoverLevel> CoverFrom(const Feature& feature, const Ray& ray, Length right_behind) {
  if (IsObstacle(feature.terrain)) {
    return ObstacleCovers(feature, ray, right_behind) ? feature.cover : 0;
  }
  const bool is_tall = feature.terrain == Terrain::kWoods || feature.terrain == Terrain::kHill;
  if (!IsArea(feature.terrain) || (!is_tall && feature.cover == 0)) return 0;
  if (!ray.line.Meets(feature.points)) return 0;
  const bool holds_firer = PolygonContains(feature.points, ray.line.from);
  const bool holds_target = PolygonContains(feature.points, ray.line.to);
  if (is_tall && !holds_firer && !holds_target) return std::nullopt;
  return LowAreaCovers(ray, holds_firer, holds_target) ? feature.cover : 0;
}

std::optional<CoverLevel> Cast(const Board& board, const Ray& ray, const TerrainChanges& changes) {
  const Map& map = board.map();
  CoverLevel best = 0;
  for (int building = 0; building < std::ssize(map.buildings); ++building) {
    const Box& footprint = map.buildings[building].footprint;
    if (Has(ray.own_buildings, building) || !ray.line.Meets(footprint)) continue;
    if (!Has(changes.ruined, building)) return std::nullopt;
    if (LowAreaCovers(ray, footprint.Contains(ray.line.from), footprint.Contains(ray.line.to))) {
      best = board.rules().ruins_cover;
    }
  }
  for (const Feature& feature : map.features) {
    if (!ray.line.Meets(feature.bounds)) continue;
    const std::optional<CoverLevel> cover = CoverFrom(feature, ray, board.rules().right_behind);
    if (!cover) return std::nullopt;
    best = std::max(best, *cover);
  }
  return best;
}

// Where rays start or end for a spot: a room's openings, or the spot itself.
class Eyes {
 public:
  Eyes(const Board& board, SpotId id) : outdoors_(board.At(id)) {
    if (board.IsRoom(id)) room_ = &board.rooms()[board.spot(id).room];
  }

  int size() const { return room_ == nullptr ? 1 : static_cast<int>(room_->openings.size()); }
  Point At(int eye) const { return room_ == nullptr ? outdoors_ : room_->openings[eye].at; }
  BuildingSet building() const { return room_ == nullptr ? 0 : Only<BuildingSet>(room_->building); }
  bool Faces(int eye, Point point) const {
    return room_ == nullptr || Dot(Direction(room_->openings[eye].outward), point - At(eye)) > 0;
  }

 private:
  Point outdoors_;
  const Room* room_ = nullptr;
};

}  // namespace

Sight Board::CastSight(SpotId from, SpotId to, const TerrainChanges& changes) const {
  const Eyes firer(*this, from);
  const Eyes target(*this, to);
  int views = 0;
  CoverLevel least_cover = 3;
  for (int eye = 0; eye < firer.size(); ++eye) {
    bool has_view = false;
    for (int mark = 0; mark < target.size(); ++mark) {
      const Segment line{firer.At(eye), target.At(mark)};
      if (!firer.Faces(eye, line.to) || !target.Faces(mark, line.from)) continue;
      const Ray ray{line, spots_[from].is_high, firer.building() | target.building()};
      if (const std::optional<CoverLevel> cover = Cast(*this, ray, changes)) {
        has_view = true;
        least_cover = std::min(least_cover, *cover);
      }
    }
    if (has_view) ++views;
  }
  if (views == 0) return {};
  return {.views = static_cast<uint8_t>(std::min(views, kMaxViews)),
          .cover = IsRoom(to) ? std::max(least_cover, spots_[to].cover) : least_cover};
}

uint8_t Board::PackedSight(SpotId from, SpotId to) const {
  const Sight sight = CastSight(from, to, {});
  return static_cast<uint8_t>(sight.views << 2 | sight.cover);
}

bool Board::IsBehindObstacle(SpotId from, SpotId to) const {
  bool behind = false;
  for (const Feature& feature : map_.features) {
    if (!IsObstacle(feature.terrain)) continue;
    ForEachCrossing(feature, {At(from), At(to)}, [&](const Segment& stretch) {
      behind = behind || stretch.PassesWithin(At(to), rules_.right_behind);
    });
  }
  return behind;
}

}  // namespace ortona
