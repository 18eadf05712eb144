// Shortest routes over open ground, at any angle (rule 1.2).
//
// A route is a chain of straight legs between outdoor spots. A `RouteBook`
// keeps the routes of an empty table. A `Reach` starts from those, and searches
// again only for the spots whose route passes an enemy or changed terrain.
//
//   const Reach reach(book, origin, enemies, state.terrain);
//   for (const Stop& stop : reach.stops()) if (stop.reached()) ...

#ifndef ORTONA_ENV_BOARD_ROUTES_H_
#define ORTONA_ENV_BOARD_ROUTES_H_

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <limits>
#include <mutex>
#include <span>
#include <vector>

#include "env/base/fixed_list.h"
#include "env/base/lazy_array.h"
#include "env/board/board.h"

namespace ortona {

// One way of moving: how far, and what it may not cross.
struct Gait {
  Length budget = 0;
  Ground forbidden = kImpassable;

  bool operator==(const Gait&) const = default;
};

// A spot, with the cheapest way to it.
struct Stop {
  static constexpr int16_t kUnreached = std::numeric_limits<int16_t>::max();
  static constexpr int16_t kStart = -1;

  SpotId spot;
  int16_t cost;
  int16_t previous;  // The index of the stop before, or kStart.

  bool reached() const { return cost != kUnreached; }
};
using Stops = FixedList<Stop, kMaxSpots>;

// Where a move starts: an outdoor spot, or a side's table edge.
using Origin = int;
inline Origin EdgeOrigin(const Board& board, int side) { return board.first_room() + side; }

// A spot at which a route may begin, and what it has cost to get there.
struct Start {
  SpotId spot;
  int16_t cost;
};
using Starts = FixedList<Start, kMaxOpenings>;

// Whether `spot` is in the row of the lattice along a table edge.
inline bool IsOnEdge(const Board& board, int spot, Facing edge) {
  return spot < board.first_doorstep() &&
         !board.map().Bounds().Contains(board.At(spot) + Direction(edge) * board.map().spacing);
}

// Points that routes must keep clear of.
struct Keepouts {
  FixedList<Point, 512> points;
  Length clearance = 0;

  // Those that matter to routes from `starts`.
  Keepouts Near(const Board& board, std::span<const Start> starts, Length budget) const;

  bool Covers(Point point) const {
    return std::ranges::any_of(points,
                               [&](Point enemy) { return Within(enemy, point, clearance); });
  }
  // A leg may start too close to a point, so long as it leads straight away.
  bool Blocks(const Segment& leg) const {
    return std::ranges::any_of(points, [&](Point enemy) {
      if (Dot(enemy - leg.from, leg.to - leg.from) <= 0) return Within(enemy, leg.to, clearance);
      return leg.PassesWithin(enemy, clearance);
    });
  }
};

// The routes for one gait, found when first asked for, without allocating.
// Threads may share a book.
class RouteBook {
 public:
  RouteBook(const Board& board, Gait gait);

  const Board& board() const { return board_; }
  Gait gait() const { return gait_; }

  // The spots in reach, in order of id.
  std::span<const Stop> From(Origin origin) const {
    const Page& page = pages_[origin];
    if (page.first.load(std::memory_order_acquire) == nullptr) [[unlikely]]
      Write(origin);
    return {page.first.load(std::memory_order_relaxed), page.size};
  }

 private:
  struct Page {
    std::atomic<const Stop*> first = nullptr;
    size_t size = 0;
  };

  void Write(Origin origin) const;

  const Board& board_;
  Gait gait_;
  mutable std::mutex mutex_;
  mutable std::vector<Page> pages_;
  mutable size_t used_ = 0;
  LazyArray<Stop> store_;
};

// Everywhere that one move can get to.
class Reach {
 public:
  Reach(const RouteBook& book, Origin origin, const Keepouts& enemies,
        const TerrainChanges& changes);
  // From whichever of `starts` is best, such as the doorsteps of a building.
  Reach(const RouteBook& book, std::span<const Start> starts, const Keepouts& enemies,
        const TerrainChanges& changes);
  Reach(const Reach&) = delete;
  Reach& operator=(const Reach&) = delete;

  // In order of id. Some may not be `reached()`.
  std::span<const Stop> stops() const { return stops_; }

  // A box that holds them all.
  const Box& extent() const { return extent_; }

  // Null if `spot` is out of reach.
  const Stop* Find(SpotId spot) const;

 private:
  // `origin` is negative unless the book has one page for all of `starts`.
  void FindStops(const RouteBook& book, Origin origin, std::span<const Start> starts,
                 const Keepouts& enemies, const TerrainChanges& changes);

  std::span<const Stop> stops_;
  Box extent_;
  Stops searched_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_ROUTES_H_
