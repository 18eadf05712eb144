// A game and a state together, for reading.

#ifndef ORTONA_ENV_RULES_VIEW_H_
#define ORTONA_ENV_RULES_VIEW_H_

#include "env/board/board.h"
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
  bool IsDown() const { return unit.IsTroops() && now.order == Order::kDown; }
  bool HasAdvanced() const { return now.order == Order::kAdvance; }
  bool IsLastOfTeam() const { return unit.is_team && now.figures == 1 && unit.figures != 1; }

  // The figures that can still use `arm`.
  FigureSet Carriers(const Arm& arm) const {
    return arm.carriers & now.figures & (arm.weapon.CanBeSpent() ? ~now.spent : ~FigureSet{0});
  }

  Piece As(const UnitState& other) const { return {id, unit, other}; }
};

class View {
 public:
  View(const Game& game, const State& state) : game_(game), state_(state) {}

  const Game& game() const { return game_; }
  const State& state() const { return state_; }
  const Ruleset& rules() const { return game_.rules(); }
  const Board& board() const { return game_.board(); }

  Piece piece(int id) const { return {static_cast<UnitId>(id), game_.unit(id), state_.units[id]}; }
  Point At(int id) const { return board().At(state_.units[id].spot); }
  Point At(const Piece& piece) const { return board().At(piece.now.spot); }
  bool IsInside(const Piece& piece) const { return board().IsRoom(piece.now.spot); }

  bool IsInPlay(int id) const { return Has(state_.in_play, id); }
  bool IsOnTable(int id) const { return Has(state_.on_table, id); }
  bool AwaitsOrder(int id) const { return Has(state_.waiting, id); }
  UnitSet OnTable(Side side) const { return state_.on_table & AllOf(side); }
  UnitSet Enemies(const Piece& piece) const { return OnTable(Other(piece.side())); }

  Sight Look(SpotId from, SpotId to) const { return board().Look(from, to, state_.terrain); }

  // The unit on `spot`, or kNoUnit.
  UnitId Occupant(SpotId spot) const {
    for (const int id : Members(state_.on_table)) {
      if (state_.units[id].spot == spot) return static_cast<UnitId>(id);
    }
    return kNoUnit;
  }

 private:
  const Game& game_;
  const State& state_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_VIEW_H_
