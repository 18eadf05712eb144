#include "env/rules/movement/destinations.h"

#include <algorithm>

#include "env/model/setting.h"
#include "env/rules/kernel/arrivals.h"
#include "env/rules/movement/steering.h"

namespace ortona {
namespace {

const NumberSetting kLeastCrewToPush("movement.least_crew", {1, kMaxFiguresPerUnit},
                                     /*if_absent=*/1);
const LengthSetting kHitchRange("transport.hitch_range", {0, 12 * kInch}, /*if_absent=*/4 * kInch);

using Strides = FixedList<Stride, 2>;

bool IsMobile(const View& view, const Piece& piece) {
  if (view.IsAboard(piece.id)) return view.IsOnTable(piece.now.carrier);
  return CanMoveItself(view.rules(), piece);
}

// The ways in which `mode` can take `piece` over the ground.
Strides StridesFor(const View& view, const Piece& piece, MoveMode mode, bool charges = false) {
  Strides strides;
  if (!IsMobile(view, piece)) return strides;
  const bool runs = mode.order == Order::kRun;
  const auto add = [&](Pace pace) {
    Length budget = view.game().routes(piece.unit, pace).gait().budget;
    if (mode.regroup > 0) budget = std::min(budget, mode.regroup);
    if (Has(view.game().with(Trigger::kMove), piece.id)) {
      const bool is_on_road = pace == Pace::kRoadAdvance || pace == Pace::kRoadRun;
      budget = std::min(budget, MoveLength(piece.unit, mode.order) *
                                    (is_on_road ? piece.unit.mobility.road_factor : 1));
    }
    if (mode.hole >= 0) {
      budget = std::min(budget, piece.unit.mobility.run - view.rules().rooms.mouse_hole_cost);
    }
    if (piece.unit.type == UnitType::kGun && !CanMoveItself(view.rules(), piece))
      budget = std::min(budget, kHitchRange(view.rules()));
    const bool counts_bends =
        view.rules().footprints && piece.unit.IsVehicle() && view.IsOnTable(piece.id);
    strides.push_back({.pace = pace,
                       .budget = budget,
                       .enters = runs,
                       .hole = mode.hole,
                       .turns = counts_bends ? QuarterTurns(piece, mode.order) : -1});
  };
  if (mode.regroup > 0) {
    add(Pace::kRegroup);
  } else if (charges && runs && piece.unit.IsTroops()) {
    add(Pace::kCharge);
    add(Pace::kRoughCharge);
  } else {
    add(runs ? Pace::kRun : Pace::kAdvance);
    if (piece.unit.mobility.road_factor > 1 &&
        (!view.IsOnTable(piece.id) ||
         (view.board().GroundAt(piece.now.spot, view.state().terrain) & kOffRoad) == 0)) {
      add(runs ? Pace::kRoadRun : Pace::kRoadAdvance);
    }
  }
  return strides;
}

bool CanTurnInPlace(const View& view, const Piece& piece, Order order) {
  return order == Order::kAdvance && piece.unit.has_facing && !piece.now.immobilised &&
         view.IsOnTable(piece.id);
}

// A box that holds every figure of the unit, wherever it is in its room.
Box Extent(const View& view, const Piece& piece) {
  const Point at = view.At(piece);
  Box extent{at, at};
  if (!view.IsInside(piece) && !view.IsSplit(piece)) return extent;
  for (const Group& group : view.GroupsOf(piece)) {
    const Point there = view.board().At(group.spot);
    const Box box =
        view.board().IsRoom(group.spot) ? view.board().RoomAt(group.spot).floor : Box{there, there};
    extent = extent.With(box);
  }
  return extent;
}

// An enemy only ever lengthens a route, so an empty table settles most cases.
bool IsPlainlyOutOfReach(const View& view, const Piece& piece, const Piece& enemy,
                         const Stride& stride) {
  if (!Extent(view, piece).Grown(stride.budget).Meets(Extent(view, enemy))) return true;
  const auto is_in_the_open = [&](const Piece& one) {
    return !view.IsInside(one) && !view.IsSplit(one);
  };
  if (!is_in_the_open(piece) || !is_in_the_open(enemy)) return false;
  const Reach reach(view.game().routes(piece.unit, stride.pace), piece.now.spot, {},
                    view.state().terrain);
  return reach.Find(enemy.now.spot) == nullptr;
}

bool MayChargeInto(const View& view, const Piece& piece, MoveMode mode, SpotId place) {
  const Board& board = view.board();
  if (!board.IsRoom(place))
    return mode.order == Order::kRun && mode.hole < 0 &&
           Helm(view, piece, mode.order).CanHeadFor(place);
  const bool holes_out =
      mode.hole >= 0 && board.opening(mode.hole).IsOuter() && view.IsInside(piece);
  return !holes_out && piece.unit.type == UnitType::kInfantry &&
         (mode.order == Order::kRun || view.rules().buildings == Buildings::kRooms);
}

// Whether nobody stands at the end of `leg`, and no enemy near it.
bool IsUnhindered(const View& view, const Piece& piece, const Segment& leg) {
  const Box near = leg.Bounds().Grown(view.rules().table.enemy_clearance);
  const Ruleset& rules = view.rules();
  const Circle own{leg.to, RadiusOf(rules, piece.unit, piece.strength())};
  bool is_hindered = false;
  const auto note = [&](const Piece& other, Point at) {
    is_hindered |=
        other.id != piece.id && own.Overlaps({at, RadiusOf(rules, other.unit, other.strength())});
    is_hindered |= other.side() != piece.side() && near.Contains(at);
  };
  const Box close = near.With(Box::Around(leg.to, own.radius + rules.footprint.widest));
  UnitSet about = 0;
  for (const int id :
       Members((view.state().on_table | view.state().wrecks) & ~Only<UnitSet>(piece.id)))
    about |= static_cast<UnitSet>(close.Contains(view.At(id))) << id;
  for (const int id : Members(about)) note(view.piece(id), view.At(id));
  for (const int id : Members(view.state().on_table & view.state().split)) {
    for (const Group& group : view.GroupsOf(view.piece(id)))
      note(view.piece(id), view.board().At(group.spot));
  }
  return !is_hindered;
}

}  // namespace

Length HitchRange(const Ruleset& rules) { return kHitchRange(rules); }

bool CanMoveItself(const Ruleset& rules, const Piece& piece) {
  return !piece.now.immobilised && piece.unit.can_move &&
         (piece.unit.type != UnitType::kGun || piece.strength() >= kLeastCrewToPush(rules));
}

SpotSet Destinations(const View& view, const Piece& piece, MoveMode mode) {
  const Occupancy occupancy(view, piece);
  const Helm helm(view, piece, mode.order);
  SpotSet spots(view.board());
  for (const Stride& stride : StridesFor(view, piece, mode)) {
    const Itinerary itinerary(view, piece, occupancy, stride);
    {
      SpotSet::Filler filler(spots);
      itinerary.ForEachOutdoors([&](const Stop& stop) { filler.Insert(stop.spot); });
    }
    if (piece.unit.IsVehicle()) {
      spots.ForEach([&](SpotId spot) {
        if (!helm.CanHeadFor(spot)) spots.Erase(spot);
      });
    }
    const bool is_plain = view.IsOnTable(piece.id) && !view.IsInside(piece) && !view.IsSplit(piece);
    occupancy.RemoveCrowded(
        is_plain ? Box::Around(view.At(piece), stride.budget) : view.game().map().Bounds(), spots);
    if (piece.unit.type == UnitType::kInfantry) itinerary.AddIndoors(spots);
  }
  if (view.IsOnTable(piece.id) && !view.IsSplit(piece)) spots.Erase(piece.now.spot);
  if (CanTurnInPlace(view, piece, mode.order)) spots.Insert(piece.now.spot);
  return spots;
}

// Looks for another room, or for a spot that is one straight leg away with no unit about.
bool HasPlainMove(const View& view, const Piece& piece, Order order) {
  if (CanTurnInPlace(view, piece, order)) return true;
  const Strides strides = StridesFor(view, piece, {order});
  const bool on_table = view.IsOnTable(piece.id);
  if (strides.empty() || view.IsAboard(piece.id)) return false;
  if (const std::optional<Starts> starts = on_table ? std::nullopt : EntryStarts(view, piece)) {
    const Ground forbidden = view.game().routes(piece.unit, strides[0].pace).gait().forbidden;
    return std::ranges::any_of(*starts, [&](const Start& start) {
      const Point at = view.board().At(start.spot);
      return start.cost <= strides[0].budget &&
             (view.board().GroundAt(start.spot, view.state().terrain) & forbidden) == 0 &&
             IsUnhindered(view, piece, {at, at});
    });
  }
  if (on_table && (view.IsInside(piece) || view.IsSplit(piece))) {
    Stride stride = strides[0];
    stride.stays_in = true;
    return Itinerary(view, piece, Occupancy(view, piece), stride).ReachesAnotherRoom();
  }
  const Board& board = view.board();
  const Helm helm(view, piece, order);
  const RouteBook& book = view.game().routes(piece.unit, strides[0].pace);
  // This needs no page of routes, which in a large batch is seldom in the cache.
  if (on_table && piece.now.spot < board.first_doorstep() &&
      strides[0].budget >= board.lattice().spacing) {
    for (const int eighths : {0, 2, 4, 6}) {
      const Facing side = Turned(piece.now.facing, eighths - Index(piece.now.facing) % 2);
      if ((board.StepFrom(piece.now.spot, side) & book.gait().forbidden) != 0) continue;
      const Point step = Direction(side);
      const auto next = static_cast<SpotId>(piece.now.spot + step.x + step.y * board.columns());
      if (helm.CanHeadFor(next) && IsUnhindered(view, piece, {view.At(piece), board.At(next)}))
        return true;
    }
  }
  const auto stops = book.From(on_table ? piece.now.spot : EdgeOrigin(board, piece.side()));
  // Stops run from south to north, so a vehicle starts from the end that it faces,
  // and troops from the end at their backs, where enemies are fewest.
  const bool from_north = Direction(piece.now.facing).y > 0;
  for (size_t i = 0; i < stops.size(); ++i) {
    const Stop& stop = stops[from_north == piece.unit.IsVehicle() ? stops.size() - 1 - i : i];
    if (stop.cost > strides[0].budget || stop.previous == Stop::kStart ||
        stops[stop.previous].previous != Stop::kStart)
      continue;
    const Segment leg{board.At(stops[stop.previous].spot), board.At(stop.spot)};
    if (helm.CanHeadFor(stop.spot) && IsUnhindered(view, piece, leg)) return true;
  }
  return false;
}

std::optional<Journey> JourneyTo(const View& view, const Piece& piece, MoveMode mode, SpotId to,
                                 bool traces) {
  const Occupancy occupancy(view, piece);
  for (const Stride& stride : StridesFor(view, piece, mode)) {
    if (auto journey = Itinerary(view, piece, occupancy, stride).To(to, traces)) return journey;
  }
  return std::nullopt;
}

Facings FacingsAt(const View& view, const Piece& piece, MoveMode mode, SpotId to) {
  const bool may_bend = view.rules().footprints && piece.unit.IsVehicle() &&
                        view.IsOnTable(piece.id) && !Within(view.At(piece), view.board().At(to), 0);
  const std::optional<Journey> journey = may_bend ? JourneyTo(view, piece, mode, to) : std::nullopt;
  if (!journey || !journey->course) return FinalFacings(view, piece, mode.order, to);
  return FacingsAround(journey->course->facing,
                       QuarterTurns(piece, mode.order) - journey->course->turns);
}

UnitSet EnemiesNear(const View& view, const Piece& piece, MoveMode mode) {
  Length farthest = 0;
  for (const Stride& stride : StridesFor(view, piece, mode, true))
    farthest = std::max(farthest, stride.budget);
  const Box area = Extent(view, piece).Grown(farthest);
  UnitSet near = 0;
  for (const int id : Members(view.Enemies(piece)))
    near |= static_cast<UnitSet>(area.Meets(Extent(view, view.piece(id)))) << id;
  return near;
}

std::optional<Journey> ChargeAt(const View& view, const Piece& piece, MoveMode mode,
                                const Piece& enemy, bool traces) {
  for (const Stride& stride : StridesFor(view, piece, mode, true)) {
    if (IsPlainlyOutOfReach(view, piece, enemy, stride)) continue;
    Groups places = view.GroupsOf(enemy);
    const auto barred = std::ranges::remove_if(
        places, [&](const Group& place) { return !MayChargeInto(view, piece, mode, place.spot); });
    places.resize(places.size() - static_cast<int>(barred.size()));
    if (places.empty()) break;
    std::ranges::sort(places, {}, [&](const Group& place) {
      return std::pair(SquaredDistance(view.At(piece), view.board().At(place.spot)), place.spot);
    });
    for (const Group& place : places) {
      // Its men on a doorstep still bar the way to those inside.
      const bool is_room = view.board().IsRoom(place.spot);
      Occupancy occupancy(view, piece, is_room ? kNoUnit : enemy.id);
      if (!is_room) occupancy.MakeWayTo(place.spot);
      if (auto journey = Itinerary(view, piece, occupancy, stride).To(place.spot, traces))
        return journey;
    }
  }
  return std::nullopt;
}

SpotId NearestInCharge(const View& view, const Piece& piece, Point point) {
  const Board& board = view.board();
  const Occupancy occupancy(view, piece);
  SpotId nearest = piece.now.spot;
  for (const Stride& stride : StridesFor(view, piece, {Order::kRun}, true)) {
    Itinerary(view, piece, occupancy, stride).ForEachOutdoors([&](const Stop& stop) {
      if (!occupancy.IsTaken(stop.spot) &&
          SquaredDistance(board.At(stop.spot), point) < SquaredDistance(board.At(nearest), point) &&
          !occupancy.IsCrowded(stop.spot))
        nearest = stop.spot;
    });
  }
  return nearest;
}

std::optional<SpotId> WayOff(const View& view, const Piece& piece, Order order) {
  const std::optional<Facing> way_out =
      view.IsOnTable(piece.id) ? ExitEdge(view, piece) : std::nullopt;
  if (!way_out) return std::nullopt;
  const Map& map = view.game().map();
  const Facing edge = *way_out;
  for (const Stride& stride : StridesFor(view, piece, {order})) {
    if (map.Bounds().Contains(view.At(piece) + Direction(edge) * (stride.budget + Inches(12))))
      continue;
    const Occupancy occupancy(view, piece);
    std::optional<SpotId> best;
    Length least = stride.budget - map.spacing / 2 + 1;
    Itinerary(view, piece, occupancy, stride).ForEachOutdoors([&](const Stop& stop) {
      if (stop.cost >= least || !IsOnEdge(view.board(), stop.spot, edge) ||
          !Helm(view, piece, order).CanHeadFor(stop.spot))
        return;
      least = stop.cost;
      best = stop.spot;
    });
    if (best) return best;
  }
  return std::nullopt;
}

}  // namespace ortona
