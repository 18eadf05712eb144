#include "env/board/routes.h"

#include <algorithm>
#include <array>

#include "env/board/leg_memo.h"

namespace ortona {
namespace {

// A box that holds every spot in reach.
Box Extent(const Board& board, std::span<const Start> starts, Length budget) {
  Box extent{board.At(starts[0].spot), board.At(starts[0].spot)};
  for (const Start& start : starts)
    extent = extent.With(Box::Around(board.At(start.spot), budget - start.cost));
  return extent;
}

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

// Whether a route may stop on ground of these kinds. One that starts in a narrow gap may go on
// along it, and the legs keep all others out.
bool MayStopOn(Gait gait, Ground ground) { return (ground & gait.forbidden & ~kNarrow) == 0; }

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
        legs_(book.board(), changes),
        stops_(stops) {}

  // Lists the spots that might be in reach. Those with a clear leg from their
  // nearest start are settled, since nothing beats a straight line.
  void Survey(std::span<const Start> starts) {
    const Box extent = Extent(board_, starts, gait_.budget);
    const auto consider = [&](int spot) {
      const auto is_origin = [&](const Start& start) {
        return start.spot == spot && start.cost == 0;
      };
      if (CanStand(spot) || std::ranges::any_of(starts, is_origin))
        stops_.push_back({static_cast<SpotId>(spot), Stop::kUnreached, Stop::kStart});
    };
    const Run rows = board_.lattice().Rows(extent.low.y, extent.high.y);
    for (int row = rows.first; row < rows.end; ++row) {
      const Run run = board_.lattice().Spots(row, extent.low.x, extent.high.x);
      for (int spot = run.first; spot < run.end; ++spot) consider(spot);
    }
    for (int spot = board_.first_doorstep(); spot < board_.first_room(); ++spot) {
      if (extent.Contains(board_.At(spot))) consider(spot);
    }
    FixedList<Stop, kMaxOpenings> open;
    for (const Start& start : starts) {
      Stop* stop = Begin(start);
      if (stop != nullptr)
        open.push_back({start.spot, start.cost, static_cast<int16_t>(stop - stops_.begin())});
    }
    for (int index = 0; index < stops_.size(); ++index) TryStraightLine(index, open);
  }

  // Lays the book's pages for all of `starts` over each other.
  void Merge(const RouteBook& book, std::span<const Start> starts) {
    std::array<Stop, kMaxSpots> best;  // With a spot for `previous`.
    std::fill_n(best.begin(), board_.first_room(), Stop{0, Stop::kUnreached, Stop::kStart});
    for (const Start& start : starts) {
      if (start.cost >= best[start.spot].cost || !CanBegin(start)) continue;
      const std::span<const Stop> page = book.From(start.spot);
      for (const Stop& stop : page) {
        const Length cost = start.cost + stop.cost;
        if (cost > gait_.budget || cost >= best[stop.spot].cost) continue;
        const int previous =
            stop.previous == Stop::kStart ? Stop::kStart : page[stop.previous].spot;
        best[stop.spot] = {stop.spot, static_cast<int16_t>(cost), static_cast<int16_t>(previous)};
      }
    }
    for (int spot = 0; spot < board_.first_room(); ++spot) {
      if (!best[spot].reached()) continue;
      stops_.push_back(best[spot]);
      best[spot].spot = static_cast<SpotId>(stops_.size() - 1);
    }
    for (Stop& stop : stops_) {
      if (stop.previous != Stop::kStart)
        stop.previous = static_cast<int16_t>(best[stop.previous].spot);
    }
  }

  // Puts in doubt each stop whose route passes an enemy.
  void DoubtBlockedRoutes(std::span<const Start> starts) {
    std::array<bool, kMaxSpots> blocked;
    for (int index = 0; index < stops_.size(); ++index) {
      const Stop& stop = stops_[index];
      const Point at = board_.At(stop.spot);
      blocked[index] = stop.previous == Stop::kStart
                           ? stop.cost > 0 && enemies_.Covers(at)
                           : enemies_.Blocks({board_.At(stops_[stop.previous].spot), at});
    }
    for (int index = 0; index < stops_.size(); ++index) {
      int link = index;
      while (link != Stop::kStart && !blocked[link]) link = stops_[link].previous;
      if (link != Stop::kStart) doubtful_.push_back(index);
    }
    for (const int index : doubtful_) stops_[index].cost = Stop::kUnreached;
    const auto hopeless = std::ranges::remove_if(
        doubtful_, [&](int index) { return enemies_.Covers(board_.At(stops_[index].spot)); });
    doubtful_.resize(doubtful_.size() - static_cast<int>(hopeless.size()));
    for (const Start& start : starts) Begin(start);
  }

  void Settle() {
    if (doubtful_.empty()) return;
    FixedList<Waypoint, kMaxSpots> settled;
    for (int index = 0; index < stops_.size(); ++index)
      settled.PushIf(stops_[index].reached(), WaypointAt(index));
    for (const int index : doubtful_) Relax(settled, index);
    while (!doubtful_.empty()) {
      int* nearest = std::ranges::min_element(doubtful_, {}, [&](int i) { return stops_[i].cost; });
      const int from = *nearest;
      if (!stops_[from].reached()) return;
      *nearest = doubtful_.back();
      doubtful_.resize(doubtful_.size() - 1);
      const std::array last = {WaypointAt(from)};
      for (const int index : doubtful_) Relax(last, index);
    }
  }

 private:
  struct Waypoint {
    Point at;
    Length cost;
    int index;
  };

  Waypoint WaypointAt(int index) const {
    return {board_.At(stops_[index].spot), stops_[index].cost, index};
  }

  bool CanStand(SpotId spot) const {
    return MayStopOn(gait_, board_.GroundAt(spot, changes_)) && !enemies_.Covers(board_.At(spot));
  }

  // A unit may always leave the spot that it stands on.
  bool CanBegin(const Start& start) const {
    return start.cost == 0 || (start.cost <= gait_.budget &&
                               (board_.GroundAt(start.spot, changes_) & gait_.forbidden) == 0 &&
                               !enemies_.Covers(board_.At(start.spot)));
  }

  // Gives a start's stop its cost, unless it has a better one.
  Stop* Begin(const Start& start) {
    Stop* stop = std::ranges::lower_bound(stops_, start.spot, {}, &Stop::spot);
    if (stop == stops_.end() || stop->spot != start.spot || start.cost >= stop->cost ||
        !CanBegin(start))
      return nullptr;
    *stop = {start.spot, start.cost, Stop::kStart};
    return stop;
  }

  bool CanCross(SpotId from, SpotId to) const {
    return (legs_.Leg(from, to) & gait_.forbidden) == 0 &&
           !enemies_.Blocks({board_.At(from), board_.At(to)});
  }

  // Each start's `previous` is its own index.
  void TryStraightLine(int index, std::span<const Stop> starts) {
    Stop& stop = stops_[index];
    const Stop* best = nullptr;
    Length least = std::min<Length>(gait_.budget + 1, stop.cost);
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

  void Relax(std::span<const Waypoint> ways, int index) {
    Stop& to = stops_[index];
    const Point end = board_.At(to.spot);
    Length most = std::min(gait_.budget, to.cost - 1);
    for (const Waypoint& from : ways) {
      const Length slack = most - from.cost;
      if (SquaredDistance(from.at, end) > slack * std::abs(slack) ||
          !CanCross(stops_[from.index].spot, to.spot))
        continue;
      to.cost = static_cast<int16_t>(from.cost + Distance(from.at, end));
      to.previous = static_cast<int16_t>(from.index);
      most = to.cost - 1;
    }
  }

  const Board& board_;
  Gait gait_;
  const Keepouts& enemies_;
  const TerrainChanges& changes_;
  LegMemo legs_;
  Stops& stops_;
  FixedList<int, kMaxSpots> doubtful_;
};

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

Keepouts Keepouts::Near(const Box& area) const {
  Keepouts near;
  near.clearance = clearance;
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
    : board_(board), gait_(gait), pages_(board.first_room() + 2), store_(Capacity(board, gait)) {}

void RouteBook::Write(Origin origin) const {
  Stops stops;
  const Keepouts nobody;
  Search search(*this, nobody, kUntouched, stops);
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
  const Board& board = book.board();
  const Starts starts = StartsOf(board, origin);
  extent_ = Extent(board, starts, book.gait().budget);
  const Keepouts near = enemies.Near(extent_);
  Search search(book, near, changes, searched_);
  if (changes.AffectsGround() && board.IsClearedWithin(extent_, changes)) {
    search.Survey(starts);
  } else {
    stops_ = book.From(origin);
    if (near.points.empty()) return;
    searched_.resize(static_cast<int>(stops_.size()));
    std::ranges::copy(stops_, searched_.begin());
    search.DoubtBlockedRoutes({});
  }
  search.Settle();
  stops_ = searched_;
}

Reach::Reach(const RouteBook& book, std::span<const Start> starts, const Keepouts& enemies,
             const TerrainChanges& changes) {
  if (starts.empty()) return;
  extent_ = Extent(book.board(), starts, book.gait().budget);
  const Keepouts near = enemies.Near(extent_);
  Search search(book, near, changes, searched_);
  if (book.board().IsClearedWithin(extent_, changes)) {
    search.Survey(starts);
  } else {
    search.Merge(book, starts);
    if (!near.points.empty()) search.DoubtBlockedRoutes(starts);
  }
  search.Settle();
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
