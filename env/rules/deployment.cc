#include "env/rules/deployment.h"

#include "env/rules/destinations.h"

namespace ortona {

State NewState(const Game& game) {
  State state;
  state.in_play = game.units();
  for (const int id : Members(game.units())) {
    const Unit& unit = game.unit(id);
    UnitState& now = state.units[id];
    now.figures = unit.figures;
    now.facing = unit.facing.value_or(Opposite(game.map().zones[SideOf(id)].edge));
    if (unit.place) {
      now.spot = *unit.place;
      Insert(state.on_table, id);
    } else if (unit.arrival == Arrival::kDeployed) {
      Insert(state.waiting, id);
    }
  }
  state.pending[state.depth++] = {.kind = TaskKind::kBegin};
  return state;
}

bool CanStandOn(const Ruleset& rules, const Board& board, const TerrainChanges& terrain,
                const Unit& unit, SpotId spot) {
  if (board.IsRoom(spot)) {
    return unit.type == UnitType::kInfantry &&
           !Has(terrain.ruined | terrain.burning, board.spot(spot).building);
  }
  return (board.GroundAt(spot, terrain) & GroundToKeepOff(rules, unit)) == 0;
}

void ChooseUnitToDeploy(Referee& referee, const Task& task, Action unit) {
  const UnitId id = ToUnit(task.side, unit);
  Erase(referee.edit().waiting, id);
  // A unit that finds its zone full stays off the table, and walks on instead.
  referee.Push(TaskKind::kDeploySpot, id);
}

void ListDeploymentSpots(const View& view, const Task& task, ActionList& options) {
  const Piece piece = view.piece(task.unit);
  FreeSpots(view, piece, view.game().map().zones[task.side].area).AppendTo(options);
}

void Deploy(Referee& referee, const Task& task, Action spot) {
  referee.edit(task.unit).spot = ToSpot(spot);
  Insert(referee.edit().on_table, task.unit);
  referee.Report(EventKind::kDeploy, task.unit, kNoUnit, ToSpot(spot));
  if (referee.game().unit(task.unit).has_facing) {
    referee.Push(TaskKind::kFacing, task.unit, kNoUnit, kAnyFacing);
  }
}

}  // namespace ortona
