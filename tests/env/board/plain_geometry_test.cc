// Checks the tables and shortcuts against the plain geometry, on tables that
// have been breached, barricaded, worn down and ruined at random.

#include "tests/env/board/plain_geometry.h"

#include <gtest/gtest.h>

#include "env/base/random.h"
#include "tests/support/games.h"

namespace ortona {
namespace {

class PlainGeometry : public testing::TestWithParam<std::string> {
 protected:
  int Among(const auto& items) { return random_.Below(static_cast<int>(items.size())); }

  // A quarter of the time, none at all.
  TerrainChanges RandomChanges() {
    const Map& map = board_.map();
    TerrainChanges changes;
    if (random_.Below(4) == 0) return changes;
    for (int count = random_.Below(board_.num_openings() / 2); count > 0; --count) {
      const int index = Among(map.openings);
      const Opening& opening = map.openings[index];
      if (opening.kind == OpeningKind::kWall) changes.Breach(map, index);
      const int room = opening.IsOuter() || random_.Below(2) == 0 ? opening.room : opening.beyond;
      if (random_.Below(2) == 0 && changes.FurnitureLeft(map, room) > 0)
        changes.Barricade(map, index, room);
    }
    for (int count = random_.Below(4); count > 0; --count) {
      const int feature = Among(map.features);
      changes.WearFeature(feature, random_.Below(map.features[feature].cover + 1));
      if (IsHazard(map.features[feature].terrain)) changes.Remove(map, feature);
    }
    if (random_.Below(2) == 0) changes.WearBuilding(Among(map.buildings), 1);
    if (random_.Below(2) == 0) changes.Demolish(map, Among(map.buildings), random_.Below(2) == 0);
    return changes;
  }

  SpotId RandomSpot(const TerrainChanges& changes, bool is_room) {
    while (true) {
      const auto spot = static_cast<SpotId>(is_room ? board_.RoomSpot(Among(board_.rooms()))
                                                    : random_.Below(board_.first_room()));
      if (is_room ? !Has(changes.ruined, board_.spot(spot).building)
                  : (board_.GroundAt(spot, changes) & kImpassable) == 0)
        return spot;
    }
  }

  std::shared_ptr<const Game> game_ = GameFrom(GetParam());
  const Board& board_ = game_->board();
  Random random_{1};
};
INSTANTIATE_TEST_SUITE_P(
    , PlainGeometry,
    testing::Values("village", "ortona", "bocage", "extend = 'village'\nmap = 'jungle'",
                    "extend = 'village'\nmap = 'river'",
                    "extend = 'ortona'\nrules = { footprints = true, footprint.narrow_gap = 5 }",
                    SourceFile("tests/data/zoo.toml").string()));

TEST_P(PlainGeometry, SightAndCoverAgreeAndSightIsMutual) {
  for (int table = 0; table < 100; ++table) {
    const TerrainChanges changes = RandomChanges();
    for (int trial = 0; trial < 40; ++trial) {
      const SpotId a = RandomSpot(changes, trial % 2 == 0);
      SpotId b = RandomSpot(changes, trial % 3 == 0);
      if (trial % 8 == 0) {
        const std::vector<int>& openings = board_.RoomAt(a).openings;
        const SpotId next = board_.Across(openings[Among(openings)], a);
        if (next != kNoSpot && board_.IsRoom(next) &&
            !Has(changes.ruined, board_.spot(next).building))
          b = next;
      }
      ASSERT_TRUE(board_.Look(a, b, changes) == PlainSight(board_, a, b, changes))
          << a << " to " << b;
      ASSERT_EQ(board_.Look(a, b, changes).visible(), board_.Look(b, a, changes).visible());
    }
  }
}

TEST_P(PlainGeometry, LegsAgreeOnObstaclesAndBuildings) {
  for (int table = 0; table < 100; ++table) {
    const TerrainChanges changes = RandomChanges();
    for (int trial = 0; trial < 25; ++trial) {
      const auto a = static_cast<SpotId>(random_.Below(board_.first_room()));
      const auto b = static_cast<SpotId>(random_.Below(board_.first_room()));
      const Ground ground = board_.Leg(a, b, changes);
      ASSERT_EQ(ground, PlainLeg(board_, a, b, (ground & kOffRoad) != 0, changes))
          << a << " to " << b;
    }
  }
}

TEST_P(PlainGeometry, RoutesAgreeAmongEnemiesAndRuins) {
  for (int trial = 0; trial < 200; ++trial) {
    const TerrainChanges changes = RandomChanges();
    const UnitSet kind = trial % 5 == 0 ? game_->vehicles() : game_->officers();
    const RouteBook& book =
        game_->routes(game_->unit(Lowest(kind)), static_cast<Pace>(random_.Below(kCount<Pace>)));
    const bool from_building = trial % 3 == 0;
    const SpotId origin = RandomSpot(changes, from_building);
    std::vector<Start> starts;
    if (!from_building) starts.push_back({origin, 0});
    for (int entrance = 0; entrance < board_.num_openings(); ++entrance) {
      if (from_building && board_.Doorstep(entrance) != kNoSpot &&
          board_.rooms()[board_.opening(entrance).room].building == board_.spot(origin).building)
        starts.push_back(
            {board_.Doorstep(entrance), static_cast<int16_t>(1 + random_.Below(Inches(8)))});
    }
    Keepouts enemies{.clearance = kInch};
    for (int count = random_.Below(30); count > 0; --count) {
      const Point enemy = board_.At(random_.Below(board_.first_room()));
      if (!Within(enemy, board_.At(origin), kInch)) enemies.points.push_back(enemy);
    }
    const Reach reach = from_building ? Reach(book, starts, enemies, changes)
                                      : Reach(book, origin, enemies, changes);
    const std::vector<Length> costs = PlainCosts(board_, book.gait(), starts, enemies, changes);
    for (int spot = 0; spot < board_.first_room(); ++spot) {
      const Stop* stop = reach.Find(spot);
      ASSERT_EQ(stop != nullptr ? stop->cost : Stop::kUnreached, costs[spot])
          << origin << " to " << spot;
    }
  }
}

TEST_P(PlainGeometry, WaysThroughRoomsAgree) {
  for (int trial = 0; trial < 300; ++trial) {
    const TerrainChanges changes = RandomChanges();
    const SpotId origin = RandomSpot(changes, true);
    RoomSet held;
    for (int count = random_.Below(6); count > 0; --count) held.set(Among(board_.rooms()));
    held.reset(board_.spot(origin).room);
    const PassageTerms terms{board_, changes, held, Inches(12), Inches(3)};
    Passages ways;
    ways.SetOut(terms, origin);
    ways.Search(terms);
    const std::vector<Length> costs = PlainPassages(terms, origin);
    for (int spot = 0; spot < board_.num_spots(); ++spot) {
      const Crossing* last = ways.Into(spot);
      if (spot == origin) continue;
      ASSERT_EQ(last != nullptr ? last->cost : Stop::kUnreached, costs[spot])
          << origin << " to " << spot;
    }
  }
}

}  // namespace
}  // namespace ortona
