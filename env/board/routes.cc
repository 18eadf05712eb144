#include "env/board/routes.h"

#include <algorithm>
#include <array>

#include "env/base/random.h"
#include "env/board/memo.h"
#include "env/board/route_search.h"

namespace ortona {
namespace {

Starts StartsOf(const Board& board, Origin origin) {
  Starts starts;
  if (origin < board.first_room()) {
    starts.push_back({static_cast<SpotId>(origin), 0});
    return starts;
  }
  const Facing edge = board.map().zones[origin - board.first_room()].edge;
  const Point way = Direction(edge);
  const int first = (way.x > 0 ? board.columns() - 1 : 0) +
                    (way.y > 0 ? board.first_doorstep() - board.columns() : 0);
  for (int step = 0; step < (way.x == 0 ? board.columns() : board.rows()); ++step) {
    starts.push_back({static_cast<SpotId>(first + step * (way.x == 0 ? 1 : board.columns())),
                      static_cast<int16_t>(board.map().spacing / 2)});
  }
  return starts;
}

// The most stops that all of a book's pages can need.
size_t Capacity(const Board& board, Gait gait) {
  size_t usable = 1;
  for (int spot = 0; spot < board.first_room(); ++spot) {
    if (MayStopOn(gait, board.GroundAt(spot, kUntouched))) ++usable;
  }
  const size_t across = 2 * gait.budget / board.map().spacing + 1;
  const size_t doorsteps = board.first_room() - board.first_doorstep();
  return board.first_room() * std::min(usable, across * across + doorsteps) + 2 * usable;
}

}  // namespace

Keepouts Keepouts::Near(const Board& board, std::span<const Start> starts, Length budget) const {
  Keepouts near;
  near.clearance = clearance;
  const Box area = ExtentOfReach(board, starts, budget).Grown(clearance);
  for (const Point point : points) near.points.PushIf(area.Contains(point), point);
  const auto far = std::ranges::remove_if(near.points, [&](Point point) {
    return std::ranges::none_of(starts, [&](const Start& start) {
      return Within(board.At(start.spot), point, std::max(0, budget - start.cost) + clearance);
    });
  });
  near.points.resize(near.points.size() - static_cast<int>(far.size()));
  return near;
}

RouteBook::RouteBook(const Board& board, Gait gait)
    : board_(board), gait_(gait), pages_(board.first_room() + 2), store_(Capacity(board, gait)) {}

void RouteBook::Write(Origin origin) const {
  Stops stops;
  const Keepouts nobody;
  RouteSearch search(*this, nobody, kUntouched, stops);
  search.Survey(StartsOf(board_, origin));
  search.Settle();

  std::array<int16_t, kMaxSpots> kept_as;
  int16_t kept = 0;
  for (int index = 0; index < stops.size(); ++index) {
    if (stops[index].reached()) kept_as[index] = kept++;
  }

  const std::scoped_lock lock(mutex_);
  Page& page = pages_[origin];
  if (page.first.load(std::memory_order_relaxed) != nullptr) return;
  const Stop* first = store_.data() + used_;
  for (Stop stop : stops) {
    if (!stop.reached()) continue;
    if (stop.previous != Stop::kStart) stop.previous = kept_as[stop.previous];
    store_[used_++] = stop;
  }
  page.size = kept;
  page.first.store(first, std::memory_order_release);
}

Reach::Reach(const RouteBook& book, Origin origin, const Keepouts& enemies,
             const TerrainChanges& changes) {
  FindStops(book, origin, StartsOf(book.board(), origin), enemies, changes);
}

Reach::Reach(const RouteBook& book, std::span<const Start> starts, const Keepouts& enemies,
             const TerrainChanges& changes) {
  if (!starts.empty()) FindStops(book, -1, starts, enemies, changes);
}

void Reach::FindStops(const RouteBook& book, Origin origin, std::span<const Start> starts,
                      const Keepouts& enemies, const TerrainChanges& changes) {
  const Board& board = book.board();
  const Gait gait = book.gait();
  extent_ = ExtentOfReach(board, starts, gait.budget);
  const Keepouts near = enemies.Near(board, starts, gait.budget);
  const uint64_t cleared = changes.AffectsGround() ? board.ClearedWithin(extent_, changes) : 0;
  if (origin >= 0 && cleared == 0 && near.points.empty()) {
    stops_ = book.From(origin);
    return;
  }

  uint64_t hash = Combine(board.serial(), cleared);
  const auto add = [&](int high, int low) {
    hash = Mix(hash + (static_cast<uint64_t>(high) << 32 | static_cast<uint32_t>(low)));
  };
  add(gait.budget, gait.forbidden);
  add(origin, near.points.empty() ? 0 : near.clearance);
  for (const Start& start : origin < 0 ? starts : starts.first(0)) add(start.spot, start.cost);
  for (const Point point : near.points) add(-point.x, point.y);
  const StopsKey key{hash, !near.points.empty()};
  if (!RecallStops(key, searched_)) {
    RouteSearch search(book, near, changes, searched_);
    if (cleared != 0) {
      search.Survey(starts);
    } else if (origin >= 0) {
      searched_.Assign(book.From(origin));
      search.DoubtBlockedRoutes({});
    } else {
      search.Merge(book, starts);
      if (!near.points.empty()) search.DoubtBlockedRoutes(starts);
    }
    search.Settle();
    KeepStops(key, searched_);
  }
  stops_ = searched_;
}

const Stop* Reach::Find(SpotId spot) const {
  if (stops_.empty()) return nullptr;
  // Unlike `std::lower_bound`, this has no branch to guess.
  const Stop* found = stops_.data();
  for (size_t size = stops_.size(); size > 1; size -= size / 2)
    found += found[size / 2].spot <= spot ? size / 2 : 0;
  return found->spot == spot && found->reached() ? found : nullptr;
}

}  // namespace ortona
