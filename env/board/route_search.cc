#include "env/board/route_search.h"

#include <algorithm>
#include <utility>

#include "env/base/simd.h"

namespace ortona {

Box ExtentOfReach(const Board& board, std::span<const Start> starts, Length budget) {
  Box extent{board.At(starts[0].spot), board.At(starts[0].spot)};
  for (const Start& start : starts)
    extent = extent.With(Box::Around(board.At(start.spot), budget - start.cost));
  return extent;
}

inline bool RouteSearch::CanStand(SpotId spot) const {
  return MayStopOn(gait_, board_.GroundAt(spot, changes_)) && !enemies_.Covers(board_.At(spot));
}

// A unit may always leave the spot that it stands on.
bool RouteSearch::CanBegin(const Start& start) const {
  return start.cost == 0 || (start.cost <= gait_.budget &&
                             (board_.GroundAt(start.spot, changes_) & gait_.forbidden) == 0 &&
                             !enemies_.Covers(board_.At(start.spot)));
}

Stop* RouteSearch::Begin(const Start& start) {
  Stop* stop = std::ranges::lower_bound(stops_, start.spot, {}, &Stop::spot);
  if (stop == stops_.end() || stop->spot != start.spot || start.cost >= stop->cost ||
      !CanBegin(start))
    return nullptr;
  *stop = {start.spot, start.cost, Stop::kStart};
  return stop;
}

inline bool RouteSearch::CanCross(SpotId from, SpotId to) const {
  return board_.IsLegClear(from, to, gait_.forbidden, changes_) &&
         !enemies_.Blocks({board_.At(from), board_.At(to)});
}

void RouteSearch::TryStraightLine(int index, std::span<const Stop> starts) {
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

void RouteSearch::Survey(std::span<const Start> starts) {
  const Box extent = ExtentOfReach(board_, starts, gait_.budget);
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

void RouteSearch::Merge(const RouteBook& book, std::span<const Start> starts) {
  std::array<Stop, kMaxSpots> best;  // With a spot for `previous`.
  std::fill_n(best.begin(), board_.first_room(), Stop{0, Stop::kUnreached, Stop::kStart});
  for (const Start& start : starts) {
    if (start.cost >= best[start.spot].cost || !CanBegin(start)) continue;
    const std::span<const Stop> page = book.From(start.spot);
    for (const Stop& stop : page) {
      const Length cost = start.cost + stop.cost;
      if (cost > gait_.budget || cost >= best[stop.spot].cost) continue;
      const int previous = stop.previous == Stop::kStart ? Stop::kStart : page[stop.previous].spot;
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

ORTONA_WIDE void RouteSearch::FindBlockedLegs(std::span<bool> blocked) const {
  for (int first = 0; first < stops_.size(); first += kPackSize) {
    const auto leg = [&](int lane) {
      const Stop& stop = stops_[std::min(first + lane, stops_.size() - 1)];
      const Point to = board_.At(stop.spot);
      return Segment{stop.previous == Stop::kStart ? to : board_.At(stops_[stop.previous].spot),
                     to};
    };
    IntPack from_x, from_y, to_x, to_y;
#pragma GCC unroll 8
    for (int lane = 0; lane < kPackSize; ++lane) {
      const auto [from, to] = leg(lane);
      from_x[lane] = from.x, from_y[lane] = from.y, to_x[lane] = to.x, to_y[lane] = to.y;
    }
    // Only these few need the exact test.
    const Length gap = enemies_.clearance;
    const IntPack along_x = to_x - from_x;
    const IntPack along_y = to_y - from_y;
    const IntPack width = (Abs(along_x) + Abs(along_y)) * gap;
    IntPack is_close{};
    for (const auto [x, y] : enemies_.points) {
      is_close |= (Min(from_x, to_x) <= x + gap) & (Max(from_x, to_x) >= x - gap) &
                  (Min(from_y, to_y) <= y + gap) & (Max(from_y, to_y) >= y - gap) &
                  (Abs(along_x * (y - from_y) - along_y * (x - from_x)) <= width);
    }
    std::fill_n(&blocked[first], kPackSize, false);
    for (const int lane : Members(BitsOf(is_close) & FirstN<uint32_t>(stops_.size() - first))) {
      const Stop& stop = stops_[first + lane];
      blocked[first + lane] = stop.previous == Stop::kStart
                                  ? stop.cost > 0 && enemies_.Covers(leg(lane).to)
                                  : enemies_.Blocks(leg(lane));
    }
  }
}

void RouteSearch::DoubtBlockedRoutes(std::span<const Start> starts) {
  std::array<bool, kMaxSpots + kPackSize> blocked;
  FindBlockedLegs(blocked);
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

ORTONA_INLINE void RouteSearch::Relax(Stop from) {
  const Point at = board_.At(from.spot);
  for (int first = 0; first < doubtful_.size(); first += kPackSize) {
    const IntPack east = Load(&x_[first]) - at.x;
    const IntPack north = Load(&y_[first]) - at.y;
    const IntPack slack = Min(Load(&cost_[first]) - 1, gait_.budget) - from.cost;
    for (const int lane : Members(BitsOf(east * east + north * north <= slack * Abs(slack)))) {
      Stop& to = stops_[doubtful_[first + lane]];
      if (!CanCross(from.spot, to.spot)) continue;
      to.cost = static_cast<int16_t>(from.cost + Distance(at, board_.At(to.spot)));
      to.previous = from.previous;
      cost_[first + lane] = to.cost;
    }
  }
}

ORTONA_WIDE void RouteSearch::Settle() {
  if (doubtful_.empty()) return;
  // Beyond the end is a cost that no way can better.
  for (int place = 0; place < InWholePacks(doubtful_.size()); ++place) {
    const Stop& stop = stops_[doubtful_[std::min(place, doubtful_.size() - 1)]];
    x_[place] = board_.At(stop.spot).x;
    y_[place] = board_.At(stop.spot).y;
    cost_[place] = place < doubtful_.size() ? stop.cost : 0;
  }
  const auto waypoint = [&](int index) {
    return Stop{stops_[index].spot, stops_[index].cost, static_cast<int16_t>(index)};
  };
  Stops settled;
  for (int index = 0; index < stops_.size(); ++index)
    settled.PushIf(stops_[index].reached(), waypoint(index));
  for (const Stop& from : settled) Relax(from);
  while (!doubtful_.empty()) {
    int least = INT32_MAX;  // With its place in the low bits, so that the first of equals wins.
    for (int place = 0; place < doubtful_.size(); ++place)
      least = std::min(least, cost_[place] << 16 | place);
    if (least >> 16 == Stop::kUnreached) return;
    const int nearest = least & UINT16_MAX;
    const int last = doubtful_.size() - 1;
    const int from = std::exchange(doubtful_[nearest], doubtful_[last]);
    x_[nearest] = x_[last];
    y_[nearest] = y_[last];
    cost_[nearest] = cost_[last];
    cost_[last] = 0;
    doubtful_.pop_back();
    Relax(waypoint(from));
  }
}

}  // namespace ortona
