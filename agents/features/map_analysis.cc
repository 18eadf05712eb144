#include "agents/features/map_analysis.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

#include "env/rules/missions/mission.h"

namespace ortona {
namespace {

constexpr Length kFar = Inches(200);

constexpr Length kCell = Inches(4);
constexpr int kCellsAcross = kMaxWidth / kCell + 1;
constexpr int kRegionSlots = 2 * kCount<Region>;
constexpr int kSlots = kRegionSlots + kCellsAcross * (kMaxDepth / kCell + 1);

bool IsIn(const Board& board, Side side, Region region, int spot) {
  const Map& map = board.map();
  switch (region) {
    case Region::kFarZone:
      return map.zones[Other(side)].Contains(board.At(spot));
    case Region::kFarEdge:
      return IsOnEdge(board, spot, map.zones[Other(side)].edge);
    case Region::kOwnEdge:
      return IsOnEdge(board, spot, map.zones[side].edge);
    case Region::kNeutralQuarters:
      return SectorOf(map, side, board.At(spot)) == Sector::kNeutral;
    case Region::kEnemyQuarter:
      break;
  }
  return SectorOf(map, side, board.At(spot)) == Sector::kEnemy;
}

bool IsAtGoal(const Game& game, int goal, int spot) {
  if (goal < std::ssize(game.map().objectives))
    return Has(game.ObjectivesAt(spot), goal) && !IsTooHighToHold(game, spot);
  return IsIn(game.board(), game.mission().attacker, Region::kFarZone, spot);
}

// Dijkstra's algorithm outward from a goal, one move or one room at a time.
std::vector<Length> WalkingDistances(const Game& game, const Unit& unit,
                                     const std::function<bool(int)>& is_goal) {
  const UnitType type = unit.type;
  const Board& board = game.board();
  const RouteBook& book = game.routes(unit, type == UnitType::kGun ? Pace::kRun : Pace::kAdvance);
  const bool goes_inside = type == UnitType::kInfantry;
  const Length climb = game.rules().buildings == Buildings::kRooms
                           ? 2 * game.rules().rooms.storey_cost
                           : game.rules().movement[type].run;
  std::vector<Length> distances(board.num_spots(), kFar);
  using Entry = std::pair<Length, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  const auto reach = [&](int spot, Length distance) {
    if (distance >= distances[spot]) return;
    distances[spot] = distance;
    frontier.emplace(distance, spot);
  };
  const auto pass = [&](int opening, SpotId from) {
    const SpotId to = board.Across(opening, from);
    if (to == kNoSpot || !kUntouched.IsOpen(game.map(), opening)) return;
    reach(to,
          distances[from] +
              (board.opening(opening).Climbs() ? climb : Distance(board.At(from), board.At(to))));
  };
  for (int spot = 0; spot < board.num_spots(); ++spot) {
    const bool can_stand = board.IsRoom(spot)
                               ? goes_inside
                               : (board.GroundAt(spot, kUntouched) & book.gait().forbidden) == 0;
    if (can_stand && is_goal(spot)) reach(spot, 0);
  }
  while (!frontier.empty()) {
    const auto [distance, spot] = frontier.top();
    frontier.pop();
    if (distance > distances[spot]) continue;
    if (board.IsRoom(spot)) {
      for (const int opening : board.RoomAt(spot).openings) pass(opening, spot);
      continue;
    }
    for (const Stop& stop : book.From(spot)) reach(stop.spot, distance + stop.cost);
    if (!goes_inside || spot < board.first_doorstep()) continue;
    const auto doorstep = static_cast<SpotId>(spot);
    board.ForEachEntrance(Box::Around(board.At(spot), 0), 0, [&](int opening) {
      if (board.Doorstep(opening) == doorstep) pass(opening, doorstep);
    });
  }
  return distances;
}

std::vector<SpotId> GroundToWatch(const Game& game, Side side) {
  const Map& map = game.map();
  std::vector<Point> centres;
  centres.reserve(kMaxObjectives);
  for (const Objective& objective : map.objectives) centres.push_back(objective.at);
  if (centres.empty()) {
    for (const int quarter : {1, 2, 3}) centres.push_back({map.width * quarter / 4, map.depth / 2});
  }
  std::vector<SpotId> spots;
  for (const Point centre : centres) {
    for (const int inches : {0, 5, 12}) {
      const SpotId spot = game.board().NearestLatticeSpot(
          centre + Direction(map.zones[Other(side)].edge) * Inches(inches));
      if ((game.board().GroundAt(spot, kUntouched) & kImpassable) == 0) spots.push_back(spot);
    }
  }
  return spots;
}

// Cover against those who can see it is what lets a unit fight from a spot, so
// being hidden counts for less.
std::vector<float> ShelterFrom(const Board& board, const std::vector<SpotId>& enemies) {
  constexpr float kHidden = 0.2F;
  std::vector<float> shelter(InWholePacks(board.num_spots()));
  for (int spot = 0; spot < board.num_spots(); ++spot) {
    float cover = kHidden;
    float views = kHidden;
    for (const SpotId enemy : enemies) {
      const Sight sight = board.Look(enemy, spot, kUntouched);
      if (!sight.visible()) continue;
      cover += board.IsRoom(spot) ? 1 : static_cast<float>(sight.cover) / 3;
      ++views;
    }
    shelter[spot] = cover / views;
  }
  return shelter;
}

}  // namespace

MapAnalysis::MapAnalysis(const Game& game)
    : game_(game),
      bands_(game),
      goals_(game.map().objectives.size() + (game.mission().HasBreakthrough() ? 1 : 0)),
      watched_{GroundToWatch(game, 0), GroundToWatch(game, 1)},
      slots_(static_cast<size_t>(kCount<UnitType>) * kSlots) {
  const Board& board = game.board();
  for (int place = 0; place < InWholePacks(board.num_spots()); ++place) {
    const int spot = std::min(place, board.num_spots() - 1);
    x_.push_back(board.At(spot).x);
    y_.push_back(board.At(spot).y);
    outdoors_.push_back(board.IsRoom(spot) ? 0 : 1);
  }
  for (const Side side : {0, 1}) shelter_[side] = ShelterFrom(game.board(), watched_[side]);
  for (const int id : Members(game.units())) {
    overwatch_[id].assign(game.board().num_spots(), -1);
    Measure(game.unit(id));
    for (const Unit& form : game.unit(id).forms) Measure(form);
  }
}

void MapAnalysis::Measure(const Unit& unit) {
  std::vector<float>& inches = inches_[unit.type];
  if (walkers_[unit.type] != nullptr) return;
  walkers_[unit.type] = &unit;
  inches.resize(x_.size() * goals_);
  for (size_t goal = 0; goal < goals_; ++goal) {
    const std::vector<Length> distances = WalkingDistances(
        game_, unit, [&](int spot) { return IsAtGoal(game_, static_cast<int>(goal), spot); });
    for (size_t spot = 0; spot < distances.size(); ++spot)
      inches[goal * x_.size() + spot] = static_cast<float>(ToInches(distances[spot]));
  }
}

template <typename IsGoal>
std::span<const float> MapAnalysis::Remembered(UnitType type, int slot, IsGoal is_goal) const {
  std::atomic<const float*>& known = slots_[Index(type) * kSlots + slot];
  if (known.load(std::memory_order_acquire) == nullptr) {
    const std::scoped_lock lock(mutex_);
    if (known.load(std::memory_order_relaxed) == nullptr) {
      std::vector<float>& inches = remembered_.emplace_back();
      for (const Length length : WalkingDistances(game_, *walkers_[type], is_goal))
        inches.push_back(static_cast<float>(ToInches(length)));
      known.store(inches.data(), std::memory_order_release);
    }
  }
  return {known.load(std::memory_order_relaxed), static_cast<size_t>(game_.board().num_spots())};
}

std::span<const float> MapAnalysis::InchesTo(UnitType type, Side side, Region region) const {
  return Remembered(type, 2 * Index(region) + side,
                    [&](int spot) { return IsIn(game_.board(), side, region, spot); });
}

std::span<const float> MapAnalysis::RoughInchesTo(UnitType type, Point point, Length reach) const {
  const Point on_table = game_.map().Bounds().Nearest(point);
  const Point cell{on_table.x / kCell, on_table.y / kCell};
  const Box area{cell * kCell, (cell + Point{1, 1}) * kCell};
  return Remembered(type, kRegionSlots + cell.y * kCellsAcross + cell.x, [&](int spot) {
    return Within(area.Nearest(game_.board().At(spot)), game_.board().At(spot), reach);
  });
}

float MapAnalysis::CountOverwatch(UnitId unit, SpotId spot) const {
  const Board& board = game_.board();
  const Unit& watcher = game_.unit(unit);
  const std::vector<SpotId>& watched = watched_[SideOf(unit)];
  const Length range =
      watcher.is_spotter || watcher.is_observer ? kMaxWidth : watcher.longest_range;
  const bool lobs = !watcher.arms.empty() && !watcher.arms[0].weapon.direct;
  if (watched.empty() || (lobs && board.IsRoom(spot))) return 0;
  const Length least = lobs ? watcher.arms[0].weapon.indirect_from.value_or(1) - 1 : 0;
  int seen = 0;
  for (const SpotId ground : watched) {
    const int squared = SquaredDistance(board.At(spot), board.At(ground));
    if (squared > range * range || squared < least * least) continue;
    if (watcher.spotter != kNoUnit || watcher.ordnance != 0 ||
        board.Look(ground, spot, kUntouched).visible())
      ++seen;
  }
  return static_cast<float>(seen) / static_cast<float>(watched.size());
}

}  // namespace ortona
