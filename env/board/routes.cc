#include "env/board/routes.h"

#include <algorithm>
#include <array>

namespace ortona {
namespace {

bool IsOnEdge(const Board& board, int spot, Facing edge) {
  return spot < board.first_doorstep() &&
         !board.map().Bounds().Contains(board.At(spot) + Direction(edge) * board.map().spacing);
}

// A box that holds every spot in reach.
Box Extent(const Board& board, Origin origin, Length budget) {
  if (origin >= board.num_spots()) return board.map().Bounds();
  if (board.IsRoom(origin)) return board.rooms()[board.spot(origin).room].floor.Grown(budget);
  return Box{board.At(origin), board.At(origin)}.Grown(budget);
}

// What it costs to begin a route at `spot`, or kUnreached.
Length StartingCost(const Board& board, Origin origin, int spot) {
  if (origin >= board.num_spots()) {
    const Facing edge = board.map().zones[origin - board.num_spots()].edge;
    return IsOnEdge(board, spot, edge) ? board.map().spacing / 2 : Stop::kUnreached;
  }
  if (!board.IsRoom(origin)) return spot == origin ? 0 : Stop::kUnreached;
  return board.spot(spot).room == board.spot(origin).room ? kDoorstepDepth : Stop::kUnreached;
}

// Dijkstra's algorithm over legs between any two stops. It settles only the
// stops that are in doubt, which on most tables are few.
class Search {
 public:
  Search(const RouteBook& book, const Keepouts& enemies, const TerrainChanges& changes,
         Stops& stops)
      : board_(book.board()),
        gait_(book.gait()),
        enemies_(enemies),
        changes_(changes),
        stops_(stops) {}

  // Lists the spots that might be in reach. Those with a clear leg from their
  // nearest start are settled, since nothing beats a straight line.
  void Survey(Origin origin) {
    FixedList<Stop, kMaxOpenings> starts;
    const Box extent = Extent(board_, origin, gait_.budget);
    for (int spot = 0; spot < board_.first_room(); ++spot) {
      if (!extent.Contains(board_.At(spot))) continue;
      const Length cost = StartingCost(board_, origin, spot);
      if (spot != origin && !CanStand(spot)) continue;
      Stop stop{static_cast<SpotId>(spot), Stop::kUnreached, Stop::kStart};
      if (cost <= gait_.budget) {
        stop.cost = static_cast<int16_t>(cost);
        starts.push_back({stop.spot, stop.cost, static_cast<int16_t>(stops_.size())});
      }
      stops_.push_back(stop);
    }
    for (int index = 0; index < stops_.size(); ++index) {
      if (!stops_[index].reached()) TryStraightLine(index, starts);
    }
  }

  // Puts in doubt each stop whose route passes an enemy.
  void DoubtBlockedRoutes(Origin origin) {
    std::array<bool, kMaxSpots> blocked;
    for (int index = 0; index < stops_.size(); ++index) {
      const Stop& stop = stops_[index];
      const Point at = board_.At(stop.spot);
      blocked[index] = stop.previous == Stop::kStart
                           ? stop.spot != origin && enemies_.Covers(at)
                           : enemies_.Blocks({board_.At(stops_[stop.previous].spot), at});
    }
    for (int index = 0; index < stops_.size(); ++index) {
      int link = index;
      while (link != Stop::kStart && !blocked[link]) link = stops_[link].previous;
      if (link == Stop::kStart) continue;
      stops_[index].cost = Stop::kUnreached;
      if (!enemies_.Covers(board_.At(stops_[index].spot))) doubtful_.push_back(index);
    }
  }

  void Settle() {
    if (doubtful_.empty()) return;
    FixedList<int16_t, kMaxSpots> settled;
    for (int index = 0; index < stops_.size(); ++index) {
      if (stops_[index].reached()) settled.push_back(static_cast<int16_t>(index));
    }
    for (const int index : doubtful_) {
      for (const int from : settled) Relax(from, index);
    }
    while (!doubtful_.empty()) {
      int* nearest = std::ranges::min_element(doubtful_, {}, [&](int i) { return stops_[i].cost; });
      const int from = *nearest;
      if (!stops_[from].reached()) return;
      *nearest = doubtful_.back();
      doubtful_.resize(doubtful_.size() - 1);
      for (const int index : doubtful_) Relax(from, index);
    }
  }

 private:
  bool CanStand(SpotId spot) const {
    return (board_.GroundAt(spot, changes_) & gait_.forbidden) == 0 &&
           !enemies_.Covers(board_.At(spot));
  }

  bool CanCross(SpotId from, SpotId to) const {
    return !enemies_.Blocks({board_.At(from), board_.At(to)}) &&
           (board_.Leg(from, to, changes_) & gait_.forbidden) == 0;
  }

  // Each start's `previous` is its own index.
  void TryStraightLine(int index, std::span<const Stop> starts) {
    Stop& stop = stops_[index];
    const Stop* best = nullptr;
    Length least = gait_.budget + 1;
    for (const Stop& start : starts) {
      const Length cost = start.cost + Distance(board_.At(start.spot), board_.At(stop.spot));
      if (cost >= least) continue;
      least = cost;
      best = &start;
    }
    if (best == nullptr) return;
    if (CanCross(best->spot, stop.spot)) {
      stop = {stop.spot, static_cast<int16_t>(least), best->previous};
    } else {
      doubtful_.push_back(index);
    }
  }

  void Relax(int from_index, int to_index) {
    const Stop& from = stops_[from_index];
    Stop& to = stops_[to_index];
    const Length slack = std::min(gait_.budget, to.cost - 1) - from.cost;
    const Point start = board_.At(from.spot);
    const Point end = board_.At(to.spot);
    if (slack < 0 || !Within(start, end, slack) || !CanCross(from.spot, to.spot)) return;
    to.cost = static_cast<int16_t>(from.cost + Distance(start, end));
    to.previous = static_cast<int16_t>(from_index);
  }

  const Board& board_;
  Gait gait_;
  const Keepouts& enemies_;
  const TerrainChanges& changes_;
  Stops& stops_;
  FixedList<int, kMaxSpots> doubtful_;
};

// The most stops that all of a book's pages can need.
size_t Capacity(const Board& board, Gait gait) {
  size_t usable = 1;
  for (int spot = 0; spot < board.first_room(); ++spot) {
    if ((board.GroundAt(spot, {}) & gait.forbidden) == 0) ++usable;
  }
  const size_t across = 2 * gait.budget / board.map().spacing + 1;
  const size_t doorsteps = board.first_room() - board.first_doorstep();
  return board.first_room() * std::min(usable, across * across + doorsteps) +
         (board.rooms().size() + 2) * usable;
}

}  // namespace

Keepouts Keepouts::Near(const Box& area) const {
  Keepouts near{.clearance = clearance};
  const Box reach = area.Grown(clearance);
  for (const Point point : points) {
    if (reach.Contains(point)) near.points.push_back(point);
  }
  return near;
}

bool Keepouts::Covers(Point point) const {
  return std::ranges::any_of(points, [&](Point enemy) { return Within(enemy, point, clearance); });
}

bool Keepouts::Blocks(const Segment& leg) const {
  return std::ranges::any_of(points, [&](Point enemy) {
    if (Dot(enemy - leg.from, leg.to - leg.from) <= 0) return Within(enemy, leg.to, clearance);
    return leg.PassesWithin(enemy, clearance);
  });
}

RouteBook::RouteBook(const Board& board, Gait gait)
    : board_(board),
      gait_(gait),
      pages_(board.num_spots() + 2),
      store_(new Stop[Capacity(board, gait)]) {}

void RouteBook::Write(Origin origin) const {
  Stops stops;
  const Keepouts nobody;
  const TerrainChanges untouched;
  Search search(*this, nobody, untouched, stops);
  search.Survey(origin);
  search.Settle();

  std::array<int16_t, kMaxSpots> kept_as;
  int16_t kept = 0;
  for (int index = 0; index < stops.size(); ++index) {
    if (stops[index].reached()) kept_as[index] = kept++;
  }

  const std::scoped_lock lock(mutex_);
  Page& page = pages_[origin];
  if (page.first.load(std::memory_order_relaxed) != nullptr) return;
  const Stop* first = store_.get() + used_;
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
  const Board& board = book.board();
  const Box extent = Extent(board, origin, book.gait().budget);
  const Keepouts near = enemies.Near(extent);
  bool ruins_near = false;
  for (const int building : Members(changes.ruined)) {
    ruins_near = ruins_near || extent.Meets(board.map().buildings[building].footprint);
  }

  Search search(book, near, changes, searched_);
  if (ruins_near) {
    search.Survey(origin);
  } else {
    stops_ = book.From(origin);
    if (near.points.empty()) return;
    searched_.resize(static_cast<int>(stops_.size()));
    std::ranges::copy(stops_, searched_.begin());
    search.DoubtBlockedRoutes(origin);
  }
  search.Settle();
  stops_ = searched_;
}

const Stop* Reach::Find(SpotId spot) const {
  const auto found = std::ranges::lower_bound(stops_, spot, {}, &Stop::spot);
  return found != stops_.end() && found->spot == spot && found->reached() ? &*found : nullptr;
}

}  // namespace ortona
