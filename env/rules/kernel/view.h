// A game and a state together, for reading.

#ifndef ORTONA_ENV_RULES_KERNEL_VIEW_H_
#define ORTONA_ENV_RULES_KERNEL_VIEW_H_

#include <algorithm>
#include <cstdint>

#include "env/base/fixed_list.h"
#include "env/board/board.h"
#include "env/board/spot_set.h"
#include "env/model/game.h"
#include "env/model/state.h"

namespace ortona {

// A unit with its condition. `now` need not be part of a state: an agent asks
// "what if it stood there?" by passing a changed copy.
struct Piece {
  UnitId id;
  const Unit& unit;
  const UnitState& now;

  Side side() const { return SideOf(id); }
  int strength() const { return Count(now.figures); }
  bool IsDown() const {
    return unit.IsTroops() &&
           (now.order == Order::kDown || Has(unit.perks, Index(Perk::kAlwaysDown)));
  }
  // A vehicle whose gunner stands in the hatch is open-topped.
  bool IsEnclosed() const { return unit.IsEnclosed() && !now.Is(Status::kHatchOpen); }
  bool HasAdvanced() const { return now.order == Order::kAdvance; }
  bool IsLastOfTeam() const { return unit.is_team && now.figures == 1 && unit.figures != 1; }

  // The figures that can still use `arm`.
  FigureSet Carriers(const Arm& arm) const {
    return arm.carriers & now.figures & (arm.weapon.CanBeSpent() ? ~now.spent : ~FigureSet{0});
  }

  Piece As(const UnitState& other) const { return {id, unit, other}; }
};

// How far an order takes a unit over open ground (4).
inline Length MoveLength(const Unit& unit, Order order) {
  const Mobility& mobility = unit.mobility;
  const bool runs = order == Order::kRun;
  const Length length = runs ? mobility.run : mobility.advance;
  return std::min(length, runs ? unit.move_limit.run : unit.move_limit.advance);
}

// The figures of a unit that share one spot.
struct Group {
  SpotId spot;
  FigureSet figures;
};
using Groups = FixedList<Group, kMaxFiguresPerUnit>;

class View {
 public:
  View(const Game& game, const State& state) : game_(game), state_(state) {}

  const Game& game() const { return game_; }
  const State& state() const { return state_; }
  const Ruleset& rules() const { return game_.rules(); }
  const Board& board() const { return game_.board(); }

  Piece piece(int id) const {
    return {static_cast<UnitId>(id), game_.unit(id, state_.units[id]), state_.units[id]};
  }
  Point At(int id) const { return board().At(state_.units[id].spot); }
  Point At(const Piece& piece) const { return board().At(piece.now.spot); }
  bool IsInside(const Piece& piece) const { return board().IsRoom(piece.now.spot); }

  bool IsInPlay(int id) const { return Has(state_.in_play, id); }
  bool IsOnTable(int id) const { return Has(state_.on_table, id); }
  bool AwaitsOrder(int id) const { return Has(state_.waiting, id); }
  UnitSet OnTable(Side side) const { return state_.on_table & AllOf(side); }
  UnitSet Enemies(const Piece& piece) const { return OnTable(Other(piece.side())); }

  // The units on the table that are in a room, or in several places.
  UnitSet Indoors() const {
    UnitSet units = state_.split & state_.on_table;
    for (const int id : Members(state_.on_table))
      units |= static_cast<UnitSet>(board().IsRoom(state_.units[id].spot)) << id;
    return units;
  }

  // Whether the unit is in several places. A changed copy on another spot is in one.
  bool IsSplit(const Piece& piece) const {
    return Has(state_.split, piece.id) && piece.now.spot == state_.units[piece.id].spot;
  }
  SpotId PlaceOf(const Piece& piece, int figure) const {
    const SpotId away = IsSplit(piece) ? state_.places[game_.FirstFigure(piece.id) + figure] : 0;
    return away == 0 ? piece.now.spot : static_cast<SpotId>(away - 1);
  }
  // The one on the unit's own spot comes first.
  Groups GroupsOf(const Piece& piece) const {
    Groups groups;
    groups.push_back({piece.now.spot, piece.now.figures});
    if (IsSplit(piece)) SplitUp(piece, groups);
    return groups;
  }
  // Those of its figures whose place passes `test`.
  template <typename Test>
  FigureSet FiguresWhere(const Piece& piece, Test test) const {
    FigureSet figures = 0;
    for (const Group& group : GroupsOf(piece)) {
      if (test(group.spot)) figures |= group.figures;
    }
    return figures;
  }
  // The units on the table that have a figure whose place passes `test`.
  template <typename Test>
  UnitSet UnitsWhere(Test test) const {
    UnitSet units = 0;
    for (const int id : Members(state_.on_table)) {
      if (FiguresWhere(piece(id), test) != 0) Insert(units, id);
    }
    return units;
  }

  // From the nearest of its places.
  int SquaredDistanceTo(const Piece& piece, Point point) const {
    int least = INT32_MAX;
    for (const Group& group : GroupsOf(piece))
      least = std::min(least, SquaredDistance(board().At(group.spot), point));
    return least;
  }

  // Whether any figure of one is within `range` of any of the other.
  bool AreWithin(const Piece& one, const Piece& other, Length range) const {
    return FiguresWhere(one, [&](SpotId spot) {
             return SquaredDistanceTo(other, board().At(spot)) <= range * range;
           }) != 0;
  }

  bool IsAboard(int id) const { return state_.units[id].carrier != kNoUnit; }
  // The transport that it rides in, or else the unit itself.
  int BearerOf(int id) const { return IsAboard(id) ? state_.units[id].carrier : id; }
  UnitSet Passengers(int transport) const;
  // The weapons of a transport need passengers to fire them (4.2).
  ArmSet MannedArms(const Piece& transport) const;
  bool IsManned(const Piece& piece) const {
    return piece.unit.capacity == 0 || MannedArms(piece) != 0;
  }

  // With smoke taken into account.
  Sight Look(SpotId from, SpotId to) const {
    const Sight sight = board().Look(from, to, state_.terrain);
    if (state_.num_tokens == 0 || !sight.visible()) return sight;
    return ThroughSmoke(sight, {board().At(from), board().At(to)});
  }
  bool IsVisible(SpotId from, SpotId to) const {
    const bool is_clear = board().IsVisible(from, to, state_.terrain);
    return state_.num_tokens == 0 ? is_clear : is_clear && Look(from, to).visible();
  }
  // Keeps those of `spots` that are visible.
  void KeepVisible(SpotId from, SpotSet& spots) const;
  Sight ThroughSmoke(Sight sight, const Segment& ray) const;

 private:
  void SplitUp(const Piece& piece, Groups& groups) const;

  const Game& game_;
  const State& state_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_KERNEL_VIEW_H_
