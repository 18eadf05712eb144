#include "env/rules/destinations.h"

#include <algorithm>
#include <cstdlib>

#include "env/rules/deployment.h"

namespace ortona {
namespace {

using Paces = FixedList<Pace, 2>;

Origin OriginOf(const View& view, const Piece& piece) {
  return view.IsOnTable(piece.id) ? piece.now.spot : EdgeOrigin(view.board(), piece.side());
}

bool IsUpstairs(const View& view, const Piece& piece) {
  return view.IsOnTable(piece.id) && view.board().spot(piece.now.spot).storey > 0;
}

// The ways in which `order` can take `piece` over the ground.
Paces PacesFor(const View& view, const Piece& piece, Order order, bool charges = false) {
  Paces paces;
  if (piece.now.immobilised || !piece.unit.can_move || IsUpstairs(view, piece)) return paces;
  if (charges && piece.unit.IsTroops()) {
    paces.push_back(Pace::kCharge);
    paces.push_back(Pace::kRoughCharge);
    return paces;
  }
  const bool runs = order == Order::kRun;
  paces.push_back(runs ? Pace::kRun : Pace::kAdvance);
  if (view.rules().movement[piece.unit.type].road_factor > 1 &&
      (!view.IsOnTable(piece.id) ||
       (view.board().GroundAt(piece.now.spot, view.state().terrain) & kOffRoad) == 0)) {
    paces.push_back(runs ? Pace::kRoadRun : Pace::kRoadAdvance);
  }
  return paces;
}

Reach ReachOf(const View& view, const Piece& piece, Pace pace, const Keepouts& enemies) {
  return {view.game().routes(piece.unit.type, pace), OriginOf(view, piece), enemies,
          view.state().terrain};
}

// The ground floor that a move ending at `stop` can go on into, if any.
std::optional<SpotId> RoomBeyond(const View& view, const Piece& piece, Pace pace,
                                 const Stop& stop) {
  if (stop.spot < view.board().first_doorstep()) return std::nullopt;
  const Length budget = view.game().routes(piece.unit.type, pace).gait().budget;
  if (stop.cost + kDoorstepDepth > budget) return std::nullopt;
  return view.board().RoomSpot(view.board().spot(stop.spot).room);
}

// The last outdoor stop of the cheapest route to `to`, or null.
const Stop* Approach(const View& view, const Piece& piece, Pace pace, const Reach& reach,
                     SpotId to) {
  if (!view.board().IsRoom(to)) return reach.Find(to);
  const Stop* best = nullptr;
  for (const Stop& stop : reach.stops()) {
    if (RoomBeyond(view, piece, pace, stop) == to && (best == nullptr || stop.cost < best->cost))
      best = &stop;
  }
  return best;
}

bool AreStoreysApart(const Board& board, int a, int b) {
  return board.IsRoom(a) && board.IsRoom(b) && b < board.num_spots() && std::abs(a - b) == 1 &&
         board.spot(a).building == board.spot(b).building;
}

bool CanEnter(const View& view, const Piece& piece, SpotId room) {
  return CanStandOn(view.rules(), view.board(), view.state().terrain, piece.unit, room);
}

void RemoveOccupied(const View& view, SpotSet& spots) {
  for (const int id : Members(view.state().on_table)) spots.Erase(view.state().units[id].spot);
}

int QuarterTurns(const View& view, const Piece& piece, Order order) {
  const Mobility& mobility = view.rules().movement[piece.unit.type];
  return order == Order::kRun ? mobility.run_turns : mobility.advance_turns;
}

// From a table edge, a vehicle drives on as if it came straight in.
Point BearingTo(const View& view, const Piece& piece, SpotId to) {
  return view.IsOnTable(piece.id) ? view.board().At(to) - view.At(piece)
                                  : Direction(piece.now.facing);
}

bool CanHeadFor(const View& view, const Piece& piece, Order order, SpotId to) {
  return QuartersOff(piece.now.facing, BearingTo(view, piece, to)) <=
             QuarterTurns(view, piece, order) ||
         (order == Order::kAdvance && CanReverseTo(view, piece, to));
}

Facings FacingsAround(Facing facing, int quarter_turns) {
  Facings facings = 0;
  for (int eighths = -2 * quarter_turns; eighths <= 2 * quarter_turns; ++eighths) {
    Insert(facings, Index(Turned(facing, eighths)));
  }
  return facings;
}

bool CanTurnInPlace(const View& view, const Piece& piece, Order order) {
  return order == Order::kAdvance && piece.unit.has_facing && !piece.now.immobilised &&
         view.IsOnTable(piece.id);
}

// Whether some spot is one straight leg away with no unit about. That nearly
// always holds, and spares a search.
bool HasPlainMove(const View& view, const Piece& piece, Order order) {
  const Paces paces = PacesFor(view, piece, order);
  if (paces.empty() || view.state().terrain.ruined != 0) return false;
  const Board& board = view.board();
  const auto stops = view.game().routes(piece.unit.type, paces[0]).From(OriginOf(view, piece));
  // Stops run from south to north, so a vehicle starts from the end that it faces,
  // and troops from the end at their backs, where enemies are fewest.
  const bool from_north = Direction(piece.now.facing).y > 0;
  for (size_t i = 0; i < stops.size(); ++i) {
    const Stop& stop = stops[from_north == piece.unit.IsVehicle() ? stops.size() - 1 - i : i];
    if (stop.previous == Stop::kStart || stops[stop.previous].previous != Stop::kStart) continue;
    if (piece.unit.IsVehicle() && !CanHeadFor(view, piece, order, stop.spot)) continue;
    const Segment leg{board.At(stops[stop.previous].spot), board.At(stop.spot)};
    const Box around = leg.Bounds().Grown(view.rules().table.enemy_clearance);
    bool is_clear = true;
    for (const int id : Members(view.Enemies(piece))) is_clear &= !around.Contains(view.At(id));
    if (!is_clear) continue;
    for (const int id : Members(view.OnTable(piece.side())))
      is_clear &= view.state().units[id].spot != stop.spot;
    if (is_clear) return true;
  }
  return false;
}

// Appends the lattice spots along a route, about evenly, with room for one more.
void Trace(const View& view, const Reach& reach, const Stop& last, Route& route) {
  const Board& board = view.board();
  FixedList<const Stop*, kMaxSpots> corners;
  corners.push_back(&last);
  while (corners.back()->previous != Stop::kStart)
    corners.push_back(&reach.stops()[corners.back()->previous]);
  const auto add = [&](SpotId spot) {
    const bool is_new = route.empty() || route.back() != spot;
    const bool is_open = (board.GroundAt(spot, view.state().terrain) & kImpassable) == 0;
    if (is_new && is_open && route.size() < kMaxRouteSteps - 1) route.push_back(spot);
  };
  const Length stride = std::max(board.map().spacing, last.cost / (kMaxRouteSteps / 2 + 6));
  add(corners.back()->spot);
  for (int i = corners.size() - 1; i > 0; --i) {
    const Segment leg{board.At(corners[i]->spot), board.At(corners[i - 1]->spot)};
    const int steps = std::max(1, (corners[i - 1]->cost - corners[i]->cost) / stride);
    for (int step = 1; step < steps; ++step) add(board.NearestLatticeSpot(leg.At(step, steps)));
    add(corners[i - 1]->spot);
  }
}

}  // namespace

SpotSet FreeSpots(const View& view, const Piece& piece, const Box& area) {
  const Board& board = view.board();
  const TerrainChanges& terrain = view.state().terrain;
  const Keepouts enemies = EnemiesInTheWay(view, piece).Near(area);
  const Ground forbidden = GroundToKeepOff(view.rules(), piece.unit);
  SpotSet spots(board);
  const auto try_outdoors = [&](int first, int end) {
    for (int spot = first; spot < end; ++spot) {
      const Point at = board.At(spot);
      if (!area.Contains(at) || (board.GroundAt(spot, terrain) & forbidden) != 0) continue;
      if (enemies.points.empty() || !enemies.Covers(at)) spots.Insert(spot);
    }
  };
  try_outdoors(board.NearestLatticeSpot(area.low), board.NearestLatticeSpot(area.high) + 1);
  try_outdoors(board.first_doorstep(), board.first_room());
  for (int room = board.first_room(); room < board.num_spots(); ++room) {
    if (area.Contains(board.At(room)) && CanEnter(view, piece, room)) spots.Insert(room);
  }
  for (const int id : Members(view.state().on_table)) {
    if (id != piece.id) spots.Erase(view.state().units[id].spot);
  }
  return spots;
}

std::optional<SpotId> NearestFreeSpot(const View& view, const Piece& piece, Point point) {
  const Board& board = view.board();
  std::optional<SpotId> nearest;
  FreeSpots(view, piece, board.map().Bounds()).ForEach([&](SpotId spot) {
    if (board.IsRoom(spot)) return;
    if (!nearest ||
        SquaredDistance(board.At(spot), point) < SquaredDistance(board.At(*nearest), point))
      nearest = spot;
  });
  return nearest;
}

Keepouts EnemiesInTheWay(const View& view, const Piece& piece, UnitId ignored) {
  Keepouts enemies{.clearance = view.rules().table.enemy_clearance};
  for (const int id : Members(view.Enemies(piece))) {
    if (id != ignored && !view.IsInside(view.piece(id))) enemies.points.push_back(view.At(id));
  }
  return enemies;
}

SpotSet Destinations(const View& view, const Piece& piece, Order order) {
  const Board& board = view.board();
  const Keepouts enemies = EnemiesInTheWay(view, piece);
  const bool steers = piece.unit.IsVehicle();
  SpotSet spots(board);
  for (const Pace pace : PacesFor(view, piece, order)) {
    const Reach reach = ReachOf(view, piece, pace, enemies);
    for (const Stop& stop : reach.stops()) {
      if (!stop.reached() || (steers && !CanHeadFor(view, piece, order, stop.spot))) continue;
      spots.Insert(stop.spot);
      if (order != Order::kRun) continue;
      const std::optional<SpotId> room = RoomBeyond(view, piece, pace, stop);
      if (room && CanEnter(view, piece, *room)) spots.Insert(*room);
    }
  }
  if (order == Order::kAdvance && view.IsOnTable(piece.id)) {
    for (const int storey : {piece.now.spot - 1, piece.now.spot + 1}) {
      if (storey < board.num_spots() && AreStoreysApart(board, piece.now.spot, storey))
        spots.Insert(storey);
    }
  }
  RemoveOccupied(view, spots);
  if (CanTurnInPlace(view, piece, order)) spots.Insert(piece.now.spot);
  return spots;
}

bool CanMove(const View& view, const Piece& piece, Order order) {
  if (CanTurnInPlace(view, piece, order)) return true;
  if (HasPlainMove(view, piece, order)) return true;
  bool any = false;
  Destinations(view, piece, order).ForEach([&](SpotId) { any = true; });
  return any;
}

SpotSet SpotsInReach(const View& view, const Piece& piece, Pace pace, Length limit) {
  SpotSet spots(view.board());
  if (IsUpstairs(view, piece)) return spots;
  const Reach reach = ReachOf(view, piece, pace, EnemiesInTheWay(view, piece));
  for (const Stop& stop : reach.stops()) {
    if (stop.cost <= limit) spots.Insert(stop.spot);
  }
  RemoveOccupied(view, spots);
  return spots;
}

bool CanReverseTo(const View& view, const Piece& piece, SpotId to) {
  const Gait gait = view.game().routes(piece.unit.type, Pace::kAdvance).gait();
  return view.IsOnTable(piece.id) &&
         QuartersOff(Opposite(piece.now.facing), BearingTo(view, piece, to)) == 0 &&
         Within(view.At(piece), view.board().At(to),
                gait.budget * view.rules().reverse_percent / 100) &&
         (view.board().Leg(piece.now.spot, to, view.state().terrain) & gait.forbidden) == 0;
}

Facings FinalFacings(const View& view, const Piece& piece, Order order, SpotId to) {
  if (piece.unit.IsTroops()) return kAnyFacing;
  const int turns = QuarterTurns(view, piece, order);
  const bool stays = view.IsOnTable(piece.id) && to == piece.now.spot;
  Facings facings = 0;
  if (order == Order::kAdvance && (stays || CanReverseTo(view, piece, to))) {
    facings = FacingsAround(piece.now.facing, turns);
  }
  if (stays) return facings;
  const Point bearing = BearingTo(view, piece, to);
  return facings |
         FacingsAround(NearestFacing(bearing), turns - QuartersOff(piece.now.facing, bearing));
}

bool CanCharge(const View& view, const Piece& piece, const Piece& enemy) {
  const Board& board = view.board();
  if (AreStoreysApart(board, piece.now.spot, enemy.now.spot)) return true;
  if (view.IsInside(enemy) && (IsUpstairs(view, enemy) || !CanEnter(view, piece, enemy.now.spot)))
    return false;
  if (piece.unit.IsVehicle() && !CanHeadFor(view, piece, Order::kRun, enemy.now.spot)) return false;
  const auto extent = [&](const Piece& one) {
    return view.IsInside(one) ? board.rooms()[board.spot(one.now.spot).room].floor
                              : Box{view.At(one), view.At(one)};
  };
  for (const Pace pace : PacesFor(view, piece, Order::kRun, true)) {
    const Length budget = view.game().routes(piece.unit.type, pace).gait().budget;
    if (!extent(piece).Grown(budget).Meets(extent(enemy))) continue;
    // An enemy only ever lengthens a route, so an empty table settles most cases.
    if (Approach(view, piece, pace, ReachOf(view, piece, pace, {}), enemy.now.spot) == nullptr)
      continue;
    const Reach reach = ReachOf(view, piece, pace, EnemiesInTheWay(view, piece, enemy.id));
    if (Approach(view, piece, pace, reach, enemy.now.spot) != nullptr) return true;
  }
  return false;
}

Route RouteTo(const View& view, const Piece& piece, Order order, SpotId to, UnitId enemy) {
  Route route;
  if (view.IsOnTable(piece.id)) route.push_back(piece.now.spot);
  const bool stays_in = view.IsOnTable(piece.id) &&
                        (to == piece.now.spot || AreStoreysApart(view.board(), piece.now.spot, to));
  if (!stays_in) {
    const Keepouts enemies = EnemiesInTheWay(view, piece, enemy);
    for (const Pace pace : PacesFor(view, piece, order, enemy != kNoUnit)) {
      const Reach reach = ReachOf(view, piece, pace, enemies);
      const Stop* last = Approach(view, piece, pace, reach, to);
      if (last == nullptr) continue;
      Trace(view, reach, *last, route);
      break;
    }
  }
  const bool has_end = !route.empty() && route.back() == to;
  if (enemy == kNoUnit && !has_end) route.push_back(to);
  if (enemy != kNoUnit && has_end) route.resize(route.size() - 1);
  return route;
}

}  // namespace ortona
