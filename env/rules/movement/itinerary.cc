#include "env/rules/movement/itinerary.h"

#include <algorithm>

#include "env/rules/kernel/arrivals.h"

namespace ortona {
namespace {

// Stragglers head for a place this much farther off than they can get.
constexpr Length kStraggle = Inches(12);

// The most, about, that a way is cut into. The rest of a route is kept for rooms.
constexpr int kStepsOverGround = 19;

// Leaves room for the move's end.
void Pass(SpotId spot, Way& way) {
  if ((way.empty() || way.back() != spot) && way.size() < kMaxRouteSteps - 1) way.push_back(spot);
}

void PassRooms(const Passages& ways, const Crossing* last, Way& way) {
  if (last == nullptr) return;
  PassRooms(ways, ways.Before(*last), way);
  Pass(last->into, way);
}

Crossing FirstCrossing(const Passages& ways, const Crossing& last) {
  const Crossing* before = ways.Before(last);
  return before == nullptr ? last : FirstCrossing(ways, *before);
}

// Passes the lattice spots along a route, about evenly.
void PassGround(const View& view, const Reach& reach, const Stop& last, Length stride, Way& way) {
  const Board& board = view.board();
  if (last.previous != Stop::kStart) {
    const Stop& corner = reach.stops()[last.previous];
    PassGround(view, reach, corner, stride, way);
    const Segment leg{board.At(corner.spot), board.At(last.spot)};
    const int steps = (last.cost - corner.cost) / stride;
    for (int step = 1; step < steps; ++step) {
      const SpotId spot = board.NearestLatticeSpot(leg.At(step, steps));
      if ((board.GroundAt(spot, view.state().terrain) & kImpassable) == 0) Pass(spot, way);
    }
  }
  Pass(last.spot, way);
}

}  // namespace

static Course CourseAlong(const Board& board, const Reach& reach, const Stop& last, Facing facing) {
  if (last.previous == Stop::kStart) return {.heading = facing, .facing = facing};
  const Stop& corner = reach.stops()[last.previous];
  return CourseAlong(board, reach, corner, facing)
      .Then(board.At(last.spot) - board.At(corner.spot));
}

Itinerary::Itinerary(const View& view, const Piece& piece, const Occupancy& occupancy,
                     Stride stride)
    : view_(view),
      board_(view.board()),
      piece_(piece),
      occupancy_(occupancy),
      stride_(stride),
      by_rooms_(view.rules().buildings == Buildings::kRooms),
      is_indoors_(view.IsOnTable(piece.id) && (view.IsInside(piece) || view.IsSplit(piece))) {
  if (is_indoors_) {
    by_rooms_ ? LeaveRooms() : LeaveStorey();
  } else {
    Origin origin = piece.now.spot;
    if (!view.IsOnTable(piece.id)) {
      origin = view.IsAboard(piece.id) ? view.piece(piece.now.carrier).now.spot
                                       : EdgeOrigin(board_, piece.side());
    }
    const RouteBook& book = view.game().routes(piece.unit, stride.pace);
    const bool comes_on = !view.IsOnTable(piece.id) && !view.IsAboard(piece.id);
    if (const std::optional<Starts> starts = comes_on ? EntryStarts(view, piece) : std::nullopt) {
      reach_.emplace(book, *starts, occupancy.enemies(), view.state().terrain);
    } else {
      reach_.emplace(book, origin, occupancy.enemies(), view.state().terrain);
    }
    may_stay_out_ = stride.hole < 0;
  }
  if (stride.enters && piece.unit.type == UnitType::kInfantry) FindEntries();
}

PassageTerms Itinerary::Terms(Length limit, bool by_hole) const {
  PassageTerms terms = occupancy_.Terms(limit);
  if (!by_rooms_) terms.storey_cost = limit + 1;
  if (by_hole && stride_.hole >= 0) {
    terms.hole = stride_.hole;
    terms.beyond_hole = board_.Across(stride_.hole, piece_.now.spot);
  }
  return terms;
}

// What the last pair of `figures` needs beyond the first.
Length Itinerary::Lag(FigureSet figures) const {
  return by_rooms_ ? std::max(0, Count(figures) - 1) / 2 * view_.rules().rooms.pair_gap : 0;
}

std::optional<Course> Itinerary::CourseTo(const Stop& last) const {
  if (stride_.turns < 0 || !reach_ || last.previous == Stop::kStart ||
      reach_->stops()[last.previous].previous == Stop::kStart)
    return std::nullopt;
  return CourseAlong(board_, *reach_, last, piece_.now.facing);
}

bool Itinerary::CanFollow(const Stop& last) const {
  const std::optional<Course> course = CourseTo(last);
  return !course || course->turns <= stride_.turns;
}

void Itinerary::LeaveRooms() {
  groups_ = view_.GroupsOf(piece_);
  const PassageTerms terms = Terms(stride_.budget + (groups_.size() > 1 ? kStraggle : 0), true);
  for (int index = 0; index < groups_.size(); ++index) {
    ways_[index].SetOut(terms, groups_[index].spot);
    ways_[index].Search(terms);
  }
  if (stride_.stays_in) return;
  Starts starts;
  const auto gather_on = [&](SpotId doorstep) {
    Length cost = 0;
    for (int index = 0; index < groups_.size(); ++index) {
      if (groups_[index].spot == doorstep) continue;
      const Crossing* last = ways_[index].Into(doorstep);
      if (last == nullptr) return;
      cost = std::max(cost, last->cost + Lag(groups_[index].figures));
    }
    if (cost <= stride_.budget) starts.push_back({doorstep, static_cast<int16_t>(cost)});
  };
  if (!board_.IsRoom(piece_.now.spot) && stride_.hole < 0) gather_on(piece_.now.spot);
  for (const Crossing& way : ways_[0].crossings()) {
    if (!board_.IsRoom(way.into) && way.counts) gather_on(way.into);
  }
  reach_.emplace(view_.game().routes(piece_.unit, stride_.pace), starts, occupancy_.enemies(),
                 view_.state().terrain);
}

void Itinerary::LeaveStorey() {
  Starts starts;
  for (const int opening : board_.RoomAt(piece_.now.spot).openings) {
    if (board_.Doorstep(opening) != kNoSpot)
      starts.push_back({board_.Doorstep(opening), kDoorstepDepth});
  }
  reach_.emplace(view_.game().routes(piece_.unit, stride_.pace), starts, occupancy_.enemies(),
                 view_.state().terrain);
}

void Itinerary::FindEntries() {
  if (!reach_ || reach_->stops().empty()) return;
  const PassageTerms terms = Terms(stride_.budget, !is_indoors_);
  const TerrainChanges& terrain = view_.state().terrain;
  board_.ForEachEntrance(reach_->extent(), terrain.breached, [&](int entrance) {
    const SpotId doorstep = board_.Doorstep(entrance);
    if (!reach_->extent().Contains(board_.At(doorstep)) || !terrain.IsOpen(board_.map(), entrance))
      return;
    const Stop* stop = reach_->Find(doorstep);
    if (stop == nullptr) return;
    // Nobody may be left on a doorstep that a friend stands on.
    const Length all_in = stop->cost + kDoorstepDepth + Lag(piece_.now.figures);
    if (!occupancy_.IsTaken(doorstep) || all_in <= stride_.budget)
      entries_.Enter(terms, entrance, stop->cost);
  });
  entries_.Search(terms);
}

// Under storeys, an Advance or a charge takes the whole unit up or down one.
bool Itinerary::IsNextStorey(SpotId room) const {
  const SpotId here = piece_.now.spot;
  return is_indoors_ && (stride_.pace == Pace::kAdvance || stride_.pace == Pace::kCharge) &&
         std::abs(room - here) == 1 && room < board_.num_spots() && board_.IsRoom(room) &&
         board_.spot(room).building == board_.spot(here).building;
}

void Itinerary::AddIndoors(SpotSet& spots) const {
  const auto consider = [&](SpotId spot) {
    if (!spots.Has(spot) && !occupancy_.IsHeld(spot) && To(spot, false)) spots.Insert(spot);
  };
  if (!by_rooms_) {
    for (const int step : {-1, 1}) {
      const auto room = static_cast<SpotId>(piece_.now.spot + step);
      if (IsNextStorey(room)) consider(room);
    }
  }
  for (int index = 0; index < groups_.size(); ++index) {
    const SpotId own = groups_[index].spot;
    if (groups_.size() > 1 && stride_.hole < 0 &&
        (board_.IsRoom(own) || !occupancy_.IsCrowded(own)))
      consider(own);
    for (const Crossing& way : ways_[index].crossings()) {
      const bool is_open = board_.IsRoom(way.into) || occupancy_.IsFree(way.into);
      if (way.cost <= stride_.budget && way.counts && is_open) consider(way.into);
    }
  }
  for (const Crossing& way : entries_.crossings()) {
    if (board_.IsRoom(way.into) && way.counts) consider(way.into);
  }
}

bool Itinerary::ReachesAnotherRoom() const {
  return !groups_.empty() && std::ranges::any_of(ways_[0].crossings(), [&](const Crossing& way) {
    return way.cost <= stride_.budget && way.counts && board_.IsRoom(way.into) &&
           way.into != piece_.now.spot && !occupancy_.IsHeld(way.into) && WithinWalls(way.into);
  });
}

std::optional<Journey> Itinerary::To(SpotId to, bool traces) const {
  const Stop* last = nullptr;
  const Crossing* entry = nullptr;
  std::optional<Journey> journey;
  if (!board_.IsRoom(to) && reach_ && may_stay_out_) last = reach_->Find(to);
  if (last != nullptr && last->cost <= stride_.budget && CanFollow(*last)) {
    journey.emplace().placement = Placement::Together(to);
    journey->course = CourseTo(*last);
  } else {
    last = nullptr;
    journey = WithinWalls(to);
    const bool must_enter = !journey && board_.IsRoom(to) && reach_;
    if (must_enter) journey = FromOutside(to);
    if (must_enter && journey) {
      entry = entries_.BestInto(to, stride_.budget);
      last = reach_->Find(FirstCrossing(entries_, *entry).from);
    }
  }
  if (!journey) return journey;
  for (int index = 0; last != nullptr && index < groups_.size(); ++index) {
    const SpotId doorstep = FirstOutdoors(*last);
    if (groups_[index].spot != doorstep)
      NoteBarricades(ways_[index], ways_[index].Into(doorstep), *journey);
  }
  if (traces) Trace(last, entry, *journey);
  return journey;
}

std::optional<Journey> Itinerary::WithinWalls(SpotId to) const {
  if (!by_rooms_) {
    if (!IsNextStorey(to) || occupancy_.Space(to) == 0) return std::nullopt;
    return Journey{Placement::Together(to)};
  }
  if (groups_.empty() || (!board_.IsRoom(to) && !occupancy_.IsFree(to))) return std::nullopt;
  // Those nearest go first, and so make room for the rest.
  FixedList<Party, kMaxFiguresPerUnit> parties;
  const auto distance = [&](const Party& party) {
    const Crossing* last = party.ways->BestInto(to, stride_.budget);
    return party.group.spot == to || last == nullptr ? 0 : last->cost;
  };
  for (int index = 0; index < groups_.size(); ++index) {
    parties.push_back({groups_[index], &ways_[index]});
    for (int place = index; place > 0 && distance(parties[place]) < distance(parties[place - 1]);
         --place)
      std::swap(parties[place], parties[place - 1]);
  }
  return Arrange(parties, to, false);
}

std::optional<Journey> Itinerary::FromOutside(SpotId room) const {
  const Crossing* last = entries_.BestInto(room, stride_.budget);
  if (last == nullptr || (is_indoors_ && room == piece_.now.spot)) return std::nullopt;
  const Party all{{FirstCrossing(entries_, *last).from, piece_.now.figures}, &entries_};
  return Arrange({&all, 1}, room, true);
}

// Each pair goes as far along its way as it can, to a room that has space.
std::optional<Journey> Itinerary::Arrange(std::span<const Party> parties, SpotId to,
                                          bool from_outside) const {
  Journey journey{Placement::Together(to)};
  std::array<uint8_t, kMaxRooms> own{};
  const auto count = [&](SpotId spot, int figures) {
    if (board_.IsRoom(spot)) own[board_.spot(spot).room] += figures;
  };
  const auto has_space = [&](SpotId spot) {
    return !board_.IsRoom(spot) || own[board_.spot(spot).room] < occupancy_.Space(spot);
  };
  for (const Party& party : parties) count(party.group.spot, Count(party.group.figures));

  bool arrives = false;
  bool moves = from_outside;
  for (const auto& [group, ways] : parties) {
    const Crossing* last = group.spot == to ? nullptr : ways->BestInto(to, stride_.budget);
    FigureSet gone = 0;
    for (const int figure : Members(group.figures)) {
      Insert(gone, figure);
      const Crossing* reached = last;
      while (reached != nullptr &&
             (reached->cost + Lag(gone) > stride_.budget || !has_space(reached->into)))
        reached = ways->Before(*reached);
      const SpotId place = reached != nullptr ? reached->into : group.spot;
      if (from_outside && reached == nullptr && occupancy_.IsTaken(place)) return std::nullopt;
      journey.placement.places[figure] = place;
      count(group.spot, -1);
      count(place, 1);
      NoteBarricades(*ways, reached, journey);
      if (reached != nullptr && place == to && journey.entry < 0) journey.entry = reached->opening;
      arrives = arrives || place == to;
      moves = moves || place != group.spot;
    }
  }
  if (!arrives || !moves || !IsInFormation(view_, piece_.now.figures, journey.placement) ||
      occupancy_.IsCrowded(journey.placement))
    return std::nullopt;
  return journey;
}

void Itinerary::NoteBarricades(const Passages& ways, const Crossing* last, Journey& journey) const {
  auto& crossed = journey.barricades;
  for (; last != nullptr; last = ways.Before(*last)) {
    if (view_.state().terrain.IsBarricaded(last->opening) && !crossed.full() &&
        std::ranges::find(crossed, last->opening) == crossed.end())
      crossed.push_back(last->opening);
  }
}

// Where the way over the ground to `last` begins.
SpotId Itinerary::FirstOutdoors(const Stop& last) const {
  const Stop* first = &last;
  while (reach_ && first->previous != Stop::kStart) first = &reach_->stops()[first->previous];
  return first->spot;
}

// Each group goes out of its rooms, over the ground to `last` and in by `entry`. Without
// `last`, it keeps within walls.
void Itinerary::Trace(const Stop* last, const Crossing* entry, Journey& journey) const {
  const SpotId to = journey.placement.spot;
  const SpotId goal = last != nullptr ? FirstOutdoors(*last) : to;
  const Groups groups = view_.GroupsOf(piece_);
  for (int index = 0; index < groups.size(); ++index) {
    Way way;
    if (view_.IsOnTable(piece_.id)) Pass(groups[index].spot, way);
    if (!groups_.empty() && groups[index].spot != goal) {
      const Passages& ways = ways_[index];
      PassRooms(ways, last != nullptr ? ways.Into(goal) : ways.BestInto(goal, stride_.budget), way);
    }
    if (last != nullptr && reach_) {
      const Length stride = std::max(board_.map().spacing, last->cost / kStepsOverGround);
      PassGround(view_, *reach_, *last, stride, way);
    }
    PassRooms(entries_, entry, way);
    if (way.empty() || way.back() != to) way.push_back(to);
    AddWay(way, groups[index].figures, journey.placement, journey.route);
  }
}

}  // namespace ortona
