// Checks the tables and shortcuts against geometry done the slow, obvious way.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "env/base/random.h"
#include "env/board/routes.h"
#include "tests/support/games.h"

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

bool PlainlyClear(const Board& board, const Segment& ray, BuildingSet see_through) {
  for (int index = 0; index < std::ssize(board.map().buildings); ++index) {
    if (!Has(see_through, index) && Enters(ray, board.map().buildings[index].footprint.Corners()))
      return false;
  }
  return std::ranges::none_of(board.map().features, [&](const Feature& area) {
    return (area.terrain == Terrain::kWoods || area.terrain == Terrain::kHill) &&
           Enters(ray, area.points) && !Holds(area.points, ray.from) && !Holds(area.points, ray.to);
  });
}

// Rays start just outside each opening, so a room's own walls block them like any other.
std::vector<Point> Lookouts(const Board& board, SpotId spot) {
  if (!board.IsRoom(spot)) return {board.At(spot)};
  std::vector<Point> points;
  for (const Opening& opening : board.rooms()[board.spot(spot).room].openings)
    points.push_back(opening.at);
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

bool PlainlyVisible(const Board& board, SpotId a, SpotId b, const TerrainChanges& changes) {
  BuildingSet see_through = changes.ruined;
  for (const SpotId end : {a, b}) {
    if (board.IsRoom(end)) Insert(see_through, board.spot(end).building);
  }
  for (const Point from : Lookouts(board, a)) {
    for (const Point to : Lookouts(board, b)) {
      if (LeadsOutward(board, a, from, to) && LeadsOutward(board, b, to, from) &&
          PlainlyClear(board, {from, to}, see_through))
        return true;
    }
  }
  return false;
}

// Textbook Dijkstra over every pair of spots near the origin.
std::vector<Length> PlainCosts(const Board& board, Gait gait, SpotId origin,
                               const Keepouts& enemies, const TerrainChanges& changes) {
  const auto passes_enemy = [&](SpotId from, SpotId to) {
    return std::ranges::any_of(enemies.points, [&](Point enemy) {
      return Gap(enemy, {board.At(from), board.At(to)}) < enemies.clearance + kTouching;
    });
  };
  std::vector<Length> costs(board.first_room(), Stop::kUnreached);
  std::vector<SpotId> open;
  for (int spot = 0; spot < board.first_room(); ++spot) {
    const bool is_start =
        board.IsRoom(origin) ? board.spot(spot).room == board.spot(origin).room : spot == origin;
    if (is_start && (spot == origin || ((board.Leg(spot, spot, changes) & gait.forbidden) == 0 &&
                                        !passes_enemy(spot, spot)))) {
      costs[spot] = spot == origin ? 0 : kDoorstepDepth;
    }
    if (Within(board.At(spot), board.At(origin),
               gait.budget + (board.IsRoom(origin) ? Inches(6) : 0)))
      open.push_back(spot);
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

class PlainGeometry : public testing::TestWithParam<std::string> {
 protected:
  TerrainChanges RandomRuins() {
    return {.ruined = random_.Below(2) == 0 ? 0
                                            : Only<BuildingSet>(random_.Below(static_cast<int>(
                                                  board_.map().buildings.size())))};
  }
  SpotId RandomSpot(const TerrainChanges& changes) {
    while (true) {
      const int rooms = board_.num_spots() - board_.first_room();
      const auto spot =
          static_cast<SpotId>(random_.Below(5) == 0 ? board_.first_room() + random_.Below(rooms)
                                                    : random_.Below(board_.first_room()));
      if (board_.IsRoom(spot) ? !Has(changes.ruined, board_.spot(spot).building)
                              : (board_.GroundAt(spot, changes) & kImpassable) == 0)
        return spot;
    }
  }

  std::shared_ptr<const Game> game_ = GameFrom(GetParam());
  const Board& board_ = game_->board();
  Random random_{1};
};
INSTANTIATE_TEST_SUITE_P(, PlainGeometry,
                         testing::Values("village", SourceFile("tests/data/zoo.toml").string()));

TEST_P(PlainGeometry, SightAgreesAndIsMutual) {
  for (int trial = 0; trial < 6000; ++trial) {
    const TerrainChanges changes = RandomRuins();
    const SpotId a = RandomSpot(changes);
    const SpotId b = RandomSpot(changes);
    ASSERT_EQ(board_.Look(a, b, changes).visible(), PlainlyVisible(board_, a, b, changes))
        << a << " to " << b;
    ASSERT_EQ(board_.Look(a, b, changes).visible(), board_.Look(b, a, changes).visible());
  }
}

TEST_P(PlainGeometry, LegsAgreeOnObstaclesAndBuildings) {
  for (int trial = 0; trial < 4000; ++trial) {
    const TerrainChanges changes = RandomRuins();
    const auto a = static_cast<SpotId>(random_.Below(board_.first_room()));
    const auto b = static_cast<SpotId>(random_.Below(board_.first_room()));
    const Segment leg{board_.At(a), board_.At(b)};
    const Ground ground = board_.Leg(a, b, changes);
    Ground plain = ground & kOffRoad;
    for (const Feature& feature : board_.map().features) {
      for (size_t i = 1; IsObstacle(feature.terrain) && i < feature.points.size(); ++i) {
        if (Cut(leg, {feature.points[i - 1], feature.points[i]})) plain |= kObstacle;
      }
      if (feature.terrain > Terrain::kWater || (ground & kOffRoad) == 0 ||
          !Enters(leg, feature.points))
        continue;
      plain |= feature.terrain == Terrain::kWater ? kImpassable : kRough;
    }
    for (int index = 0; index < std::ssize(board_.map().buildings); ++index) {
      if (Enters(leg, board_.map().buildings[index].footprint.Corners()))
        plain |= Has(changes.ruined, index) ? kRough : kImpassable;
    }
    ASSERT_EQ(ground, plain) << a << " to " << b;
  }
}

TEST_P(PlainGeometry, RoutesAgreeAmongEnemiesAndRuins) {
  for (int trial = 0; trial < 300; ++trial) {
    const TerrainChanges changes = RandomRuins();
    const SpotId origin = RandomSpot(changes);
    const UnitType type = trial % 5 == 0 ? UnitType::kTracked : UnitType::kInfantry;
    const RouteBook& book = game_->routes(type, static_cast<Pace>(random_.Below(kCount<Pace>)));
    Keepouts enemies{.clearance = kInch};
    for (int count = random_.Below(30); count > 0; --count) {
      const Point enemy = board_.At(random_.Below(board_.first_room()));
      if (!Within(enemy, board_.At(origin), kInch)) enemies.points.push_back(enemy);
    }
    const Reach reach(book, origin, enemies, changes);
    const std::vector<Length> costs = PlainCosts(board_, book.gait(), origin, enemies, changes);
    for (int spot = 0; spot < board_.first_room(); ++spot) {
      const Stop* stop = reach.Find(spot);
      ASSERT_EQ(stop != nullptr ? stop->cost : Stop::kUnreached, costs[spot])
          << origin << " to " << spot;
    }
  }
}

}  // namespace
}  // namespace ortona
