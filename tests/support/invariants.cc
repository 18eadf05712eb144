#include "tests/support/invariants.h"

#include <algorithm>
#include <vector>

#include "env/io/scenario/notation.h"
#include "env/rules/kernel/footprints.h"
#include "env/rules/kernel/placement.h"
#include "env/rules/movement/transports.h"

namespace ortona {
namespace {

bool IsARealChoice(const State& state, const ActionList& legal) {
  return std::ranges::adjacent_find(legal, std::greater_equal()) == legal.end() &&
         (state.is_over() ? legal.empty() && state.depth == 0 : legal.size() > 1) &&
         state.depth <= kMaxPending / 2;
}

bool BagMatchesUnitsWithoutOrders(const Game& game, const State& state) {
  if (state.phase != Phase::kOrders) return true;
  std::array<int, 2> without{};
  for (const int id : Members(game.combatants())) {
    if (state.units[id].figures != 0 && state.units[id].order == Order::kNone)
      ++without[SideOf(id)];
  }
  const TaskKind kind = state.choice().kind;
  if (kind == TaskKind::kUnit || kind == TaskKind::kOrder || kind == TaskKind::kPlaceOrder)
    --without[state.to_move()];  // In hand.
  return state.DiceInBag(0) == without[0] && state.DiceInBag(1) == without[1];
}

// No die is drawn while an order waits, and nothing of an activation outlasts its turn.
bool PlacedOrdersAreCarriedOut(const State& state) {
  for (const int id : Members(state.in_play)) {
    const UnitState& now = state.units[id];
    if (now.Is(Status::kOrderPlaced) &&
        (now.order == Order::kNone || state.choice().kind == TaskKind::kUnit ||
         state.phase == Phase::kEndOfTurn))
      return false;
    if (now.order == Order::kNone && (now.Is(Status::kSnapped) || now.Is(Status::kCharging)))
      return false;
  }
  return true;
}

// Whether a unit may choose to go where its circle would overlap another, or a wreck.
bool OffersACrowdedSpot(const Game& game, const State& state, const ActionList& legal) {
  const Task& task = state.choice();
  const bool is_move = task.kind == TaskKind::kDestination || task.kind == TaskKind::kDeploySpot ||
                       task.kind == TaskKind::kRegroup || task.kind == TaskKind::kEscape ||
                       task.kind == TaskKind::kFallBack;
  if (!is_move || !game.rules().footprints) return false;
  const View view(game, state);
  const Board& board = game.board();
  const Piece mover = view.piece(task.unit);
  const Length own = RadiusOf(game.rules(), mover.unit, mover.strength());
  for (const int id : Members((state.on_table | state.wrecks) & ~Only<UnitSet>(mover.id))) {
    for (const Group& group : view.GroupsOf(view.piece(id))) {
      if (board.IsRoom(group.spot)) continue;
      const Length least = own + RadiusOf(view, view.piece(id), group);
      for (const Action action : legal) {
        if (!IsSpot(board, action) || board.IsRoom(ToSpot(action))) continue;
        const bool stays = view.IsOnTable(mover.id) && ToSpot(action) == mover.now.spot;
        if (!stays &&
            SquaredDistance(board.At(ToSpot(action)), board.At(group.spot)) < least * least)
          return true;
      }
    }
  }
  return false;
}

bool NothingReturns(const Game& game, const State& before, const State& after) {
  for (const int id : Members(game.units())) {
    const FigureSet figures = after.units[id].figures;
    if ((figures & ~before.units[id].figures) != 0 || Has(after.in_play, id) != (figures != 0))
      return false;
  }
  return (before.terrain.ruined & ~after.terrain.ruined) == 0;
}

// Counted afresh, rather than by the engine's own `Occupancy`.
UnitId Misplaced(const Game& game, const State& state) {
  const View view(game, state);
  const Board& board = game.board();
  std::vector<std::pair<int, Group>> all;
  for (const int id : Members(state.on_table)) {
    if (id == state.move.unit) continue;  // It may be anywhere on its route.
    uint8_t storeys = 0;
    for (const Group& group : view.GroupsOf(view.piece(id))) {
      int figures = Count(group.figures);
      bool is_legal = figures > 0 && CanStandOn(game.rules(), board, state.terrain,
                                                view.piece(id).unit, group.spot);
      for (const auto& [other, theirs] : all) {
        if (theirs.spot != group.spot) continue;
        figures += Count(theirs.figures);
        is_legal = is_legal && board.IsRoom(group.spot) && SideOf(other) == SideOf(id) &&
                   game.rules().buildings == Buildings::kRooms;
      }
      if (!is_legal ||
          (board.IsRoom(group.spot) && figures > Capacity(game.rules(), board.RoomAt(group.spot))))
        return id;
      all.emplace_back(id, group);
      Insert(storeys, board.spot(group.spot).storey);
    }
    if (Count(storeys) > game.rules().rooms.most_storeys ||
        (game.unit(id).capacity > 0 && SeatsLeft(view, id) < 0))
      return id;
  }
  for (const int id : Members(state.choice().kind == TaskKind::kUnit ? state.in_play : 0)) {
    if (view.IsAboard(id) && !view.IsInPlay(state.units[id].carrier)) return id;
  }
  return kNoUnit;
}

}  // namespace

std::string BrokenInvariant(const Game& game, const State& before, const State& after,
                            const ActionList& legal) {
  if (!IsARealChoice(after, legal)) return "the decision is no real choice";
  if (!BagMatchesUnitsWithoutOrders(game, after)) return "the bag has the wrong dice";
  if (!PlacedOrdersAreCarriedOut(after)) return "an order that was placed is left over";
  if (OffersACrowdedSpot(game, after, legal)) return "a move may end in a crowd";
  if (!NothingReturns(game, before, after)) return "a figure or a building has come back";
  const UnitId unit = Misplaced(game, after);
  return unit == kNoUnit ? "" : UnitName(game, unit) + " is where it may not be";
}

}  // namespace ortona
