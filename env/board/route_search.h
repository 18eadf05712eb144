// Dijkstra's algorithm over legs between any two stops. It settles only the stops that are in
// doubt, which on most tables are few.
//
// Stored replays depend on which of two equal routes it takes, and so on the order of its loops.

#ifndef ORTONA_ENV_BOARD_ROUTE_SEARCH_H_
#define ORTONA_ENV_BOARD_ROUTE_SEARCH_H_

#include <array>
#include <span>

#include "env/base/wide.h"
#include "env/board/routes.h"

namespace ortona {

// A box that holds every spot in reach.
Box ExtentOfReach(const Board& board, std::span<const Start> starts, Length budget);

// Whether a route may stop on ground of these kinds. One that starts in a narrow gap may go on
// along it, and the legs keep all others out.
inline bool MayStopOn(Gait gait, Ground ground) {
  return (ground & gait.forbidden & ~kNarrow) == 0;
}

class RouteSearch {
 public:
  RouteSearch(const RouteBook& book, const Keepouts& enemies, const TerrainChanges& changes,
              Stops& stops)
      : board_(book.board()),
        gait_(book.gait()),
        enemies_(enemies),
        changes_(changes),
        stops_(stops) {}

  // Lists the spots that might be in reach. Those with a clear leg from their
  // nearest start are settled, since nothing beats a straight line.
  void Survey(std::span<const Start> starts);
  // Lays the book's pages for all of `starts` over each other.
  void Merge(const RouteBook& book, std::span<const Start> starts);
  // Puts in doubt each stop whose route passes an enemy.
  void DoubtBlockedRoutes(std::span<const Start> starts);
  void Settle();

 private:
  using Numbers = std::array<int, kMaxSpots + kPackSize>;

  bool CanStand(SpotId spot) const;
  bool CanBegin(const Start& start) const;
  // Gives a start's stop its cost, unless it has a better one.
  Stop* Begin(const Start& start);
  bool CanCross(SpotId from, SpotId to) const;
  // Each start's `previous` is its own index.
  void TryStraightLine(int index, std::span<const Stop> starts);
  void FindBlockedLegs(std::span<bool> blocked) const;
  // Tries the way to each stop in doubt from one whose `previous` is its own index.
  void Relax(Stop from);

  const Board& board_;
  Gait gait_;
  const Keepouts& enemies_;
  const TerrainChanges& changes_;
  Stops& stops_;
  FixedList<int, kMaxSpots> doubtful_;
  Numbers x_, y_, cost_;  // Of those, while they are being settled.
};

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_ROUTE_SEARCH_H_
