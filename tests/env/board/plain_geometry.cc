#include "tests/env/board/plain_geometry.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace ortona {
namespace {

// Far below the least gap that whole hundredths of an inch can leave.
constexpr double kTouching = 1e-7;

double Gap(Point point, const Segment& line) {
  const double dx = line.to.x - line.from.x;
  const double dy = line.to.y - line.from.y;
  const double along = ((point.x - line.from.x) * dx + (point.y - line.from.y) * dy) /
                       std::max(1.0, dx * dx + dy * dy);
  const double t = std::clamp(along, 0.0, 1.0);
  return std::hypot(line.from.x + t * dx - point.x, line.from.y + t * dy - point.y);
}

bool Cut(const Segment& a, const Segment& b) {
  if (std::min({Gap(a.from, b), Gap(a.to, b), Gap(b.from, a), Gap(b.to, a)}) < kTouching)
    return true;
  const double across = Cross(a.to - a.from, b.to - b.from);
  const double s = Cross(b.from - a.from, b.to - b.from) / across;
  const double t = Cross(b.from - a.from, a.to - a.from) / across;
  return across != 0 && s > 0 && s < 1 && t > 0 && t < 1;
}

// By the angle that the outline winds through.
bool Holds(std::span<const Point> outline, Point point) {
  double angle = 0;
  for (size_t i = 0; i < outline.size(); ++i) {
    const Segment edge{outline[i], outline[(i + 1) % outline.size()]};
    if (Gap(point, edge) < kTouching) return true;
    angle += std::atan2(Cross(edge.from - point, edge.to - point),
                        Dot(edge.from - point, edge.to - point));
  }
  return std::abs(angle) > 1;
}

bool Enters(const Segment& line, std::span<const Point> outline) {
  for (size_t i = 0; i < outline.size(); ++i) {
    if (Cut(line, {outline[i], outline[(i + 1) % outline.size()]})) return true;
  }
  return Holds(outline, line.from);
}

int LevelOf(const Board& board, int feature, const TerrainChanges& changes) {
  return std::max(0, board.map().features[feature].cover - changes.feature_wear[feature]);
}

bool IsGone(const Board& board, int feature, const TerrainChanges& changes) {
  return changes.feature_wear[feature] > 0 && LevelOf(board, feature, changes) == 0;
}

int RuinsLevel(const Board& board, int building, const TerrainChanges& changes) {
  return std::max(0, board.rules().ruins_cover - changes.building_wear[building]);
}

bool IsOpen(const Board& board, int opening, const TerrainChanges& changes) {
  return board.opening(opening).kind != OpeningKind::kWall ||
         changes.works[opening] != Index(Works::kAsBuilt);
}

// The cover along a ray, or nothing if it is blocked.
std::optional<int> PlainCover(const Board& board, const Segment& ray, bool from_high,
                              BuildingSet own, const TerrainChanges& changes) {
  int cover = 0;
  const auto shelter = [&](std::span<const Point> outline, int level) {
    if (Holds(outline, ray.to) || (!Holds(outline, ray.from) && !from_high))
      cover = std::max(cover, level);
  };
  for (int index = 0; index < std::ssize(board.map().buildings); ++index) {
    const auto outline = board.map().buildings[index].footprint.Corners();
    if (Has(own, index) || !Enters(ray, outline)) continue;
    if (!Has(changes.ruined, index)) return std::nullopt;
    shelter(outline, RuinsLevel(board, index, changes));
  }
  for (int index = 0; index < std::ssize(board.map().features); ++index) {
    const Feature& feature = board.map().features[index];
    if (IsGone(board, index, changes)) continue;
    for (size_t i = 1; IsObstacle(feature.terrain) && i < feature.points.size(); ++i) {
      const Segment stretch{feature.points[i - 1], feature.points[i]};
      const auto is_at = [&](Point end) {
        return Gap(end, stretch) < board.rules().right_behind + kTouching;
      };
      if (Cut(ray, stretch) && !is_at(ray.from) && (!from_high || is_at(ray.to)))
        cover = std::max(cover, LevelOf(board, index, changes));
    }
    if (!IsArea(feature.terrain) || !Enters(ray, feature.points)) continue;
    if (feature.terrain == Terrain::kTrench && !Holds(feature.points, ray.to)) continue;
    const bool is_tall = feature.terrain == Terrain::kWoods || feature.terrain == Terrain::kHill;
    if (is_tall && !Holds(feature.points, ray.from) && !Holds(feature.points, ray.to))
      return std::nullopt;
    shelter(feature.points, LevelOf(board, index, changes));
  }
  return cover;
}

std::vector<Point> Lookouts(const Board& board, SpotId spot, const TerrainChanges& changes) {
  if (!board.IsRoom(spot)) return {board.At(spot)};
  std::vector<Point> points;
  for (int index = 0; index < board.num_openings(); ++index) {
    const Opening& opening = board.opening(index);
    if (opening.room == board.spot(spot).room && opening.beyond == kOutside &&
        IsOpen(board, index, changes))
      points.push_back(opening.at);
  }
  return points;
}

bool LeadsOutward(const Board& board, SpotId spot, Point opening, Point toward) {
  if (!board.IsRoom(spot)) return true;
  const Box& floor = board.rooms()[board.spot(spot).room].floor;
  return (opening.x == floor.low.x && toward.x < opening.x) ||
         (opening.x == floor.high.x && toward.x > opening.x) ||
         (opening.y == floor.low.y && toward.y < opening.y) ||
         (opening.y == floor.high.y && toward.y > opening.y);
}

bool AreOneBuilding(const Board& board, int a, int b, const TerrainChanges& changes,
                    BuildingSet seen = 0) {
  if (a == b) return true;
  Insert(seen, a);
  for (int index = 0; index < board.num_openings(); ++index) {
    const Opening& opening = board.opening(index);
    if (opening.beyond == kOutside || !IsOpen(board, index, changes)) continue;
    const int near = board.rooms()[opening.room].building;
    const int far = board.rooms()[opening.beyond].building;
    const int next = near == a ? far : near;
    if ((near == a || far == a) && !Has(seen | changes.ruined, next) &&
        AreOneBuilding(board, next, b, changes, seen))
      return true;
  }
  return false;
}

Sight PlainSightIndoors(const Board& board, int from, int to, const TerrainChanges& changes) {
  Sight sight;
  bool all_blocked = true;
  for (int index = 0; index < board.num_openings(); ++index) {
    const Opening& opening = board.opening(index);
    if (std::minmax(opening.room, opening.beyond) != std::minmax(from, to) || opening.Climbs() ||
        !IsOpen(board, index, changes))
      continue;
    ++sight.views;
    all_blocked = all_blocked &&
                  changes.works[index] ==
                      Index(opening.room == to ? Works::kBarricaded : Works::kBarricadedBeyond);
  }
  if (sight.views == 0) return {};
  return {sight.views, all_blocked ? board.rules().barricade_cover : board.rules().doorway_cover,
          true};
}

// The cover of any barricade in the outer opening of `spot` that is at `mark`.
int BarricadeAt(const Board& board, SpotId spot, Point mark, const TerrainChanges& changes) {
  for (int index = 0; index < board.num_openings(); ++index) {
    const Opening& opening = board.opening(index);
    if (opening.room == board.spot(spot).room && opening.IsOuter() && opening.at == mark &&
        changes.IsBarricaded(index))
      return board.rules().barricade_cover;
  }
  return 0;
}

// Whether the leg is in `water`, but at every quarter inch of it in a ford too.
bool IsForded(const Map& map, const Feature& water, const Segment& leg) {
  const int steps = std::max(1, Distance(leg.from, leg.to) / (kInch / 4));
  int wet = 0;
  int forded = 0;
  for (int step = 0; step <= steps; ++step) {
    const Point point = leg.At(step, steps);
    if (!Holds(water.points, point)) continue;
    ++wet;
    forded += static_cast<int>(std::ranges::any_of(map.features, [&](const Feature& ford) {
      return ford.terrain == Terrain::kFord && Holds(ford.points, point);
    }));
  }
  return wet > 0 && forded == wet;
}

Ground PlainArea(const Map& map, const Feature& area, const Segment& leg) {
  using enum Terrain;
  if (!Enters(leg, area.points)) return 0;
  if (area.terrain == kWater) return IsForded(map, area, leg) ? 0 : kImpassable;
  if (area.terrain == kTrench) return kObstacle | (Holds(area.points, leg.to) ? kNarrow : 0);
  return area.terrain < kWater || area.terrain == kFord ? ortona::kRough : 0;
}

// The ground between each two standing buildings that are too close for a vehicle.
std::vector<std::array<Point, 4>> NarrowGaps(const Board& board, const TerrainChanges& changes) {
  std::vector<std::array<Point, 4>> gaps;
  const std::vector<Building>& buildings = board.map().buildings;
  for (int i = 0; i < std::ssize(buildings); ++i) {
    for (int j = i + 1; j < std::ssize(buildings); ++j) {
      const Box& a = buildings[i].footprint;
      const Box& b = buildings[j].footprint;
      const double apart = std::hypot(std::max({0, a.low.x - b.high.x, b.low.x - a.high.x}),
                                      std::max({0, a.low.y - b.high.y, b.low.y - a.high.y}));
      if (apart == 0 || apart > board.rules().narrow_gap - 1 || Has(changes.ruined, i) ||
          Has(changes.ruined, j))
        continue;
      std::array xs{a.low.x, a.high.x, b.low.x, b.high.x};
      std::array ys{a.low.y, a.high.y, b.low.y, b.high.y};
      std::ranges::sort(xs);
      std::ranges::sort(ys);
      gaps.push_back(Box{{xs[1], ys[1]}, {xs[2], ys[2]}}.Corners());
    }
  }
  return gaps;
}

// Tries every way on from `at` in `room`, that passes no room twice.
void Wander(const PassageTerms& terms, int room, Point at, Length cost, RoomSet passed,
            std::vector<Length>& costs) {
  const Board& board = terms.board;
  passed.set(room);
  for (const int index : board.rooms()[room].openings) {
    const Opening& opening = board.opening(index);
    const int next = opening.Across(room);
    Length there = cost + Distance(at, opening.at) + (opening.Climbs() ? terms.storey_cost : 0);
    const SpotId spot = next == kOutside ? board.Doorstep(index) : board.RoomSpot(next);
    if (spot == kNoSpot || !IsOpen(board, index, terms.changes)) continue;
    if (next == kOutside) there += Distance(opening.at, board.At(spot));
    if (there > terms.limit ||
        (next != kOutside && (passed[next] || terms.changes.IsShut(board.rooms()[next].building))))
      continue;
    costs[spot] = std::min(costs[spot], there);
    if (next != kOutside && !terms.held[next])
      Wander(terms, next, opening.at, there, passed, costs);
  }
}

}  // namespace

Sight PlainSight(const Board& board, SpotId from, SpotId to, const TerrainChanges& changes) {
  const Spot& firer = board.spot(from);
  const Spot& target = board.spot(to);
  if (board.IsRoom(from) && board.IsRoom(to) &&
      AreOneBuilding(board, firer.building, target.building, changes))
    return PlainSightIndoors(board, firer.room, target.room, changes);
  BuildingSet own = 0;
  for (const SpotId end : {from, to}) {
    if (board.IsRoom(end)) Insert(own, board.spot(end).building);
  }
  Sight sight;
  int least = 3;
  for (const Point eye : Lookouts(board, from, changes)) {
    bool sees = false;
    for (const Point mark : Lookouts(board, to, changes)) {
      if (!LeadsOutward(board, from, eye, mark) || !LeadsOutward(board, to, mark, eye)) continue;
      const std::optional<int> cover = PlainCover(board, {eye, mark}, firer.is_high, own, changes);
      sees = sees || cover;
      least = std::min(least, std::max(cover.value_or(3), BarricadeAt(board, to, mark, changes)));
    }
    if (sees) ++sight.views;
  }
  const int walls = board.IsRoom(to) ? target.cover - changes.building_wear[target.building] : 0;
  if (sight.visible()) sight.cover = static_cast<CoverLevel>(std::max(least, walls));
  return sight;
}

Ground PlainLeg(const Board& board, SpotId from, SpotId to, bool off_road,
                const TerrainChanges& changes) {
  const Segment leg{board.At(from), board.At(to)};
  Ground ground = off_road ? kOffRoad : 0;
  for (int index = 0; index < std::ssize(board.map().features); ++index) {
    const Feature& feature = board.map().features[index];
    if (IsGone(board, index, changes)) continue;
    for (size_t i = 1; IsObstacle(feature.terrain) && i < feature.points.size(); ++i) {
      if (Cut(leg, {feature.points[i - 1], feature.points[i]}))
        ground |= feature.terrain == Terrain::kWire ? kWire : kObstacle;
    }
    if (IsArea(feature.terrain) && off_road) ground |= PlainArea(board.map(), feature, leg);
  }
  const auto gaps = NarrowGaps(board, changes);
  const bool leaves_gap = from != to && std::ranges::any_of(gaps, [&](const auto& gap) {
                            return Holds(gap, leg.from);
                          });
  if (!leaves_gap && std::ranges::any_of(gaps, [&](const auto& gap) { return Enters(leg, gap); }))
    ground |= kNarrow;
  for (int index = 0; index < std::ssize(board.map().buildings); ++index) {
    if (!Enters(leg, board.map().buildings[index].footprint.Corners())) continue;
    if (!Has(changes.ruined, index)) ground |= kImpassable;
    if (Has(changes.ruined, index) && RuinsLevel(board, index, changes) > 0) ground |= kRough;
  }
  return ground;
}

// Textbook Dijkstra over every pair of spots near a start.
std::vector<Length> PlainCosts(const Board& board, Gait gait, std::span<const Start> starts,
                               const Keepouts& enemies, const TerrainChanges& changes) {
  const auto passes_enemy = [&](SpotId from, SpotId to) {
    return std::ranges::any_of(enemies.points, [&](Point enemy) {
      return Gap(enemy, {board.At(from), board.At(to)}) < enemies.clearance + kTouching;
    });
  };
  std::vector<Length> costs(board.first_room(), Stop::kUnreached);
  std::vector<SpotId> open;
  for (const auto& [spot, cost] : starts) {
    const bool is_open =
        (board.Leg(spot, spot, changes) & gait.forbidden) == 0 && !passes_enemy(spot, spot);
    if (cost == 0 || (cost <= gait.budget && is_open))
      costs[spot] = std::min<Length>(costs[spot], cost);
  }
  for (int spot = 0; spot < board.first_room(); ++spot) {
    const auto is_near = [&](const Start& start) {
      return Within(board.At(spot), board.At(start.spot), gait.budget);
    };
    if (std::ranges::any_of(starts, is_near)) open.push_back(spot);
  }
  while (!open.empty()) {
    const auto nearest =
        std::ranges::min_element(open, {}, [&](SpotId spot) { return costs[spot]; });
    const SpotId from = *nearest;
    open.erase(nearest);
    for (const SpotId to : open) {
      const Length cost = costs[from] + Distance(board.At(from), board.At(to));
      if (cost > gait.budget || cost >= costs[to]) continue;
      if ((board.Leg(from, to, changes) & gait.forbidden) == 0 && !passes_enemy(from, to))
        costs[to] = cost;
    }
  }
  return costs;
}

std::vector<Length> PlainPassages(const PassageTerms& terms, SpotId room) {
  std::vector<Length> costs(terms.board.num_spots(), Stop::kUnreached);
  Wander(terms, terms.board.spot(room).room, terms.board.At(room), 0, {}, costs);
  return costs;
}

}  // namespace ortona
