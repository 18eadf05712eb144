#include "env/rules/kernel/placement.h"

#include <algorithm>

namespace ortona {
namespace {

// As far as figures that overflow a room are sent.
constexpr Length kOverflow = Inches(24);

bool AreJoined(const View& view, SpotId room, SpotId other) {
  const Board& board = view.board();
  return board.IsRoom(room) && std::ranges::any_of(board.RoomAt(room).openings, [&](int opening) {
           return board.Across(opening, room) == other &&
                  view.state().terrain.IsOpen(board.map(), opening);
         });
}

}  // namespace

void RemoveWithin(const Board& board, std::span<const Circle> circles, SpotSet& spots) {
  if (circles.empty()) return;
  for (const auto& [centre, radius] : circles) spots.RemoveWithin(board.lattice(), centre, radius);
  spots.ForEachIn({board.first_doorstep(), board.first_room()}, [&](SpotId spot) {
    int within = 0;
    for (const auto& [centre, radius] : circles)
      within |= static_cast<int>(Within(centre, board.At(spot), radius));
    if (within != 0) spots.Erase(spot);
  });
}

Placement PlacementOf(const View& view, const Piece& piece) {
  Placement placement = Placement::Together(piece.now.spot);
  if (!view.IsSplit(piece)) return placement;
  for (const int figure : Members(piece.now.figures))
    placement.places[figure] = view.PlaceOf(piece, figure);
  return placement;
}

void Put(const Game& game, State& state, int unit, const Placement& placement) {
  UnitState& now = state.units[unit];
  FigureSet away = 0;
  const auto stand_on = [&](SpotId spot) {
    now.spot = spot;
    away = 0;
    for (const int figure : Members(now.figures)) {
      if (placement.places[figure] != spot) Insert(away, figure);
    }
  };
  stand_on(placement.spot);
  if (away != 0 && away == now.figures) stand_on(placement.places[Lowest(away)]);
  if (away == 0 && !Has(state.split, unit)) return;
  for (const int figure : Members(game.unit(unit).figures)) {
    state.places[game.FirstFigure(unit) + figure] =
        Has(away, figure) ? static_cast<SpotId>(placement.places[figure] + 1) : 0;
  }
  away != 0 ? Insert(state.split, unit) : Erase(state.split, unit);
}

bool CanStandOn(const Ruleset& rules, const Board& board, const TerrainChanges& terrain,
                const Unit& unit, SpotId spot) {
  if (board.IsRoom(spot))
    return unit.type == UnitType::kInfantry && !terrain.IsShut(board.spot(spot).building);
  // No vehicle stops where it has no room, but one that is found there can drive out.
  return (board.GroundAt(spot, terrain) & GroundToKeepOff(rules, unit) & ~kNarrow) == 0;
}

int Capacity(const Ruleset& rules, const Room& room) {
  if (rules.buildings == Buildings::kStoreys) return kMaxFiguresPerUnit;
  const Point size = room.floor.Size();
  return size.x * size.y / (rules.rooms.floor_per_figure * kInch * kInch);
}

bool IsInFormation(const View& view, FigureSet figures, const Placement& placement) {
  const Board& board = view.board();
  FixedList<SpotId, kMaxFiguresPerUnit> spots;
  uint8_t storeys = 0;
  bool is_inside = true;
  for (const int figure : Members(figures)) {
    const SpotId spot = placement.places[figure];
    if (std::ranges::find(spots, spot) != spots.end()) continue;
    spots.push_back(spot);
    Insert(storeys, board.spot(spot).storey);
    is_inside = is_inside && board.IsRoom(spot);
  }
  if (Count(storeys) > view.rules().rooms.most_storeys) return false;
  if (is_inside) return true;
  // The first `linked` spots are one chain.
  int linked = 1;
  for (int from = 0; from < linked; ++from) {
    for (int to = linked; to < spots.size(); ++to) {
      if (AreJoined(view, spots[from], spots[to]) || AreJoined(view, spots[to], spots[from]))
        std::swap(spots[to], spots[linked++]);
    }
  }
  return linked == spots.size();
}

Occupancy::Occupancy(const View& view, const Piece& piece, UnitId ignored)
    : view_(view),
      piece_(piece),
      keep_off_(GroundToKeepOff(view.rules(), piece.unit)),
      taken_(view.board()) {
  const Board& board = view.board();
  const Ruleset& rules = view.rules();
  enemies_.clearance = rules.table.enemy_clearance;
  const UnitSet others = view.state().on_table & ~Only<UnitSet>(piece.id);
  const UnitSet enemies = AllOf(Other(piece.side()));
  const UnitSet shunned = ignored == kNoUnit ? enemies : enemies & ~Only<UnitSet>(ignored);
  UnitSet indoors = others & view.state().split;
  // Through pointers, since the lists' sizes would be read and written for each unit.
  Point* enemy = enemies_.points.begin();
  Circle* circle = circles_.begin();
  const UnitSet machines = view.game().machines();
  const int first_room = board.first_room();
  for (const int id : Members(others & ~indoors)) {
    const UnitState& now = view.state().units[id];
    if (now.spot >= first_room) {
      Insert(indoors, id);
      continue;
    }
    const Point at = board.At(now.spot);
    taken_.Insert(now.spot);
    *enemy = at;
    enemy += static_cast<int>(Has(shunned, id));
    *circle++ = {at, Has(machines, id) ? rules.footprint.machine
                                       : rules.footprint.by_figures[Count(now.figures)]};
  }
  enemies_.points.resize(static_cast<int>(enemy - enemies_.points.begin()));
  circles_.resize(rules.footprints ? static_cast<int>(circle - circles_.begin()) : 0);
  for (const int id : Members(view.state().wrecks))
    circles_.push_back({view.At(id), rules.footprint.machine});
  for (const int id : Members(indoors)) {
    for (const auto& [spot, figures] : view.GroupsOf(view.piece(id))) {
      if (!board.IsRoom(spot)) {
        taken_.Insert(spot);
        if (Has(shunned, id)) enemies_.points.push_back(board.At(spot));
        if (rules.footprints)
          circles_.push_back(
              {board.At(spot), RadiusOf(rules, view.game().unit(id), Count(figures))});
      } else if (Has(enemies, id)) {
        held_.set(board.spot(spot).room);
      } else {
        uint8_t& friends = friends_[board.spot(spot).room];
        friends = static_cast<uint8_t>(std::min(UINT8_MAX, friends + Count(figures)));
      }
    }
  }
}

void Occupancy::MakeWayTo(SpotId spot) {
  const auto beside = std::ranges::remove_if(enemies_.points, [&](Point enemy) {
    return Within(enemy, view_.board().At(spot), enemies_.clearance);
  });
  enemies_.points.resize(enemies_.points.size() - static_cast<int>(beside.size()));
}

bool Occupancy::IsCrowded(SpotId outdoors, int figures) const {
  const Circle own{view_.board().At(outdoors), RadiusOf(view_.rules(), piece_.unit, figures)};
  int overlaps = 0;
  for (const Circle& other : circles_) overlaps |= static_cast<int>(own.Overlaps(other));
  return overlaps != 0;
}

bool Occupancy::IsCrowded(const Placement& placement) const {
  for (FigureSet left = circles_.empty() ? 0 : piece_.now.figures; left != 0;) {
    const SpotId spot = placement.places[Lowest(left)];
    const int before = Count(left);
    for (const int figure : Members(left)) {
      if (placement.places[figure] == spot) Erase(left, figure);
    }
    if (!view_.board().IsRoom(spot) && IsCrowded(spot, before - Count(left))) return true;
  }
  return false;
}

void Occupancy::RemoveCrowded(const Box& area, SpotSet& spots) const {
  spots.Remove(taken_);
  const Board& board = view_.board();
  const Length own = RadiusOf(view_.rules(), piece_.unit, piece_.strength());
  const Box wider = area.Grown(own + view_.rules().footprint.widest);
  FixedList<Circle, kMaxFigures + kMaxUnits> barred;
  for (const auto& [centre, radius] : circles_) {
    barred.PushIf(wider.Contains(centre), {centre, std::max(0, own + radius - 1)});
  }
  RemoveWithin(board, barred, spots);
}

int Occupancy::Space(SpotId room) const {
  const int friends = friends_[view_.board().spot(room).room];
  if (friends > 0 && view_.rules().buildings == Buildings::kStoreys) return 0;
  return Capacity(view_.rules(), view_.board().RoomAt(room)) - friends;
}

bool Occupancy::IsOpenTo(SpotId room) const {
  return !IsHeld(room) &&
         CanStandOn(view_.rules(), view_.board(), view_.state().terrain, piece_.unit, room);
}

bool Occupancy::IsFree(SpotId outdoors) const {
  return !IsTaken(outdoors) &&
         (view_.board().GroundAt(outdoors, view_.state().terrain) & keep_off_) == 0 &&
         !enemies_.Covers(view_.board().At(outdoors)) && !IsCrowded(outdoors);
}

std::optional<Placement> Occupancy::Lodge(SpotId spot) const {
  const Board& board = view_.board();
  if (board.IsRoom(spot) ? !IsOpenTo(spot) || Space(spot) <= 0 : !IsFree(spot)) return std::nullopt;
  Placement placement = Placement::Together(spot);
  if (!board.IsRoom(spot) || Space(spot) >= piece_.strength()) return placement;

  FigureSet left = piece_.now.figures;
  uint8_t storeys = 0;
  const auto fill = [&](SpotId room) {
    const uint8_t with_it = storeys | Only<uint8_t>(board.spot(room).storey);
    if (Count(with_it) > view_.rules().rooms.most_storeys) return;
    for (int space = Space(room); space > 0 && left != 0; --space) {
      placement.places[Lowest(left)] = room;
      Erase(left, Lowest(left));
      storeys = with_it;
    }
  };
  fill(spot);
  Passages ways;
  ways.SetOut(Terms(kOverflow), spot);
  ways.Search(Terms(kOverflow));
  for (const Crossing& way : ways.crossings()) {
    if (board.IsRoom(way.into) && way.into != spot && ways.Into(way.into) == &way &&
        IsOpenTo(way.into))
      fill(way.into);
  }
  return left == 0 ? std::optional(placement) : std::nullopt;
}

std::optional<Placement> Occupancy::Rejoined(FigureSet figures) const {
  const FigureSet rest = piece_.now.figures & ~figures;
  if (rest == 0) return std::nullopt;
  Placement placement = PlacementOf(view_, piece_);
  for (const Group& group : view_.GroupsOf(piece_)) {
    if ((group.figures & rest) == 0) continue;
    int space = view_.board().IsRoom(group.spot) ? Space(group.spot) - Count(group.figures)
                                                 : kMaxFiguresPerUnit;
    for (; space > 0 && figures != 0; --space) {
      placement.places[Lowest(figures)] = group.spot;
      Erase(figures, Lowest(figures));
    }
  }
  return figures == 0 ? placement : Lodge(placement.places[Lowest(rest)]);
}

bool Occupancy::Fits(const Placement& placement) const {
  const Board& board = view_.board();
  std::array<uint8_t, kMaxRooms> own{};
  for (const int figure : Members(piece_.now.figures)) {
    const SpotId spot = placement.places[figure];
    const bool fits = board.IsRoom(spot)
                          ? IsOpenTo(spot) && ++own[board.spot(spot).room] <= Space(spot)
                          : !IsTaken(spot) && (board.GroundAt(spot, view_.state().terrain) &
                                               keep_off_ & ~kNarrow) == 0;
    if (!fits) return false;
  }
  return true;
}

SpotSet Occupancy::FreeSpots(const Box& area) const {
  const Board& board = view_.board();
  SpotSet spots(board);
  const Run rows = board.lattice().Rows(area.low.y, area.high.y);
  for (int row = rows.first; row < rows.end; ++row)
    spots.Insert(board.lattice().Spots(row, area.low.x, area.high.x));
  for (int spot = board.first_doorstep(); spot < board.first_room(); ++spot) {
    if (area.Contains(board.At(spot))) spots.Insert(spot);
  }
  RemoveCrowded(area, spots);
  FixedList<Circle, kMaxFigures> shunned;
  for (const Point enemy : enemies_.points)
    shunned.PushIf(area.Grown(enemies_.clearance).Contains(enemy), {enemy, enemies_.clearance});
  RemoveWithin(board, shunned, spots);
  const TerrainChanges& terrain = view_.state().terrain;
  if (!terrain.AffectsGround() || board.ClearedWithin(area, terrain) == 0) {
    spots.Remove(board.SpotsWith(keep_off_));
  } else {
    spots.ForEach([&](SpotId spot) {
      if ((board.GroundAt(spot, terrain) & keep_off_) != 0) spots.Erase(spot);
    });
  }
  for (int room = board.first_room(); room < board.num_spots(); ++room) {
    if (area.Contains(board.At(room)) && Lodge(room)) spots.Insert(room);
  }
  return spots;
}

std::optional<SpotId> Occupancy::NearestFreeSpot(Point point) const {
  std::optional<SpotId> nearest;
  int least = INT32_MAX;
  for (int spot = 0; spot < view_.board().first_room(); ++spot) {
    const int squared = SquaredDistance(view_.board().At(spot), point);
    if (squared >= least || !IsFree(spot)) continue;
    least = squared;
    nearest = spot;
  }
  return nearest;
}

std::optional<Placement> Occupancy::Spread() const {
  const Board& board = view_.board();
  const SpotId middle = piece_.now.spot;
  if (!board.IsRoom(middle) || view_.rules().buildings != Buildings::kRooms) return std::nullopt;
  struct Share {
    SpotId room;
    int figures;
  };
  FixedList<Share, kMaxFiguresPerUnit> shares;
  shares.push_back({middle, 0});
  const auto share_in = [&](SpotId room) { return std::ranges::find(shares, room, &Share::room); };
  for (const int opening : board.RoomAt(middle).openings) {
    const Opening& way = board.opening(opening);
    if (way.IsOuter() || way.Climbs() || !view_.state().terrain.IsOpen(board.map(), opening))
      continue;
    const SpotId room = board.Across(opening, middle);
    if (IsOpenTo(room) && share_in(room) == shares.end() && !shares.full())
      shares.push_back({room, 0});
  }

  const Placement before = PlacementOf(view_, piece_);
  Placement after = before;
  for (const int figure : Members(piece_.now.figures)) {
    // Nobody may have farther to go than across these rooms.
    if (share_in(before.places[figure]) == shares.end()) return std::nullopt;
    Share& emptiest = *std::ranges::min_element(shares, {}, [&](const Share& share) {
      return share.figures < Space(share.room) ? share.figures : kMaxFiguresPerUnit;
    });
    ++emptiest.figures;
    after.places[figure] = emptiest.room;
  }
  return after.places != before.places ? std::optional(after) : std::nullopt;
}

}  // namespace ortona
