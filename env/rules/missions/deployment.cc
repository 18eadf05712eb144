#include "env/rules/missions/deployment.h"

#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/movement/reasons.h"
#include "env/rules/movement/steering.h"

namespace ortona {

State Mustered(const Game& game) {
  State state;
  state.in_play = game.units();
  for (const int id : Members(game.units())) {
    const Unit& unit = game.unit(id);
    UnitState& now = state.units[id];
    now.figures = unit.figures;
    now.facing = unit.facing.value_or(Opposite(game.map().zones[SideOf(id)].edge));
    now.carrier = unit.carrier;
    if (unit.place) {
      now.spot = *unit.place;
      Insert(state.on_table, id);
    } else if (unit.arrival == Arrival::kDeployed && unit.carrier == kNoUnit) {
      Insert(state.waiting, id);
    }
  }
  const View view(game, state);
  for (const int id : Members(state.on_table)) {
    const Piece piece = view.piece(id);
    if (!view.IsInside(piece)) continue;
    if (const auto lodged = Occupancy(view, piece).Lodge(piece.now.spot))
      Put(game, state, id, *lodged);
  }
  state.pending[state.depth++] = {.kind = TaskKind::kBegin};
  return state;
}

void BeginSetUp(Referee&) {}

// Where `piece` may deploy.
static Box DeploymentArea(const View& view, const Piece& piece) {
  Length beyond = 0;
  for (const Effect& effect : piece.unit.effects) {
    if (effect.trigger == Trigger::kDeploy) beyond = std::max(beyond, effect.distance);
  }
  return view.game().map().zones[piece.side()].area.Grown(beyond);
}

static void ChooseUnitToDeploy(Referee& referee, const Task& task, Action unit) {
  const UnitId id = ToUnit(task.side, unit);
  Erase(referee.edit().waiting, id);
  // A unit that finds its zone full stays off the table, and walks on instead.
  referee.Push(TaskKind::kDeploySpot, id);
}

static void ListDeploymentSpots(const View& view, const Task& task, ActionList& options) {
  const Piece piece = view.piece(task.unit);
  ListSpots(Occupancy(view, piece).FreeSpots(DeploymentArea(view, piece)), options);
}

static void Deploy(Referee& referee, const Task& task, Action spot) {
  const auto lodged = Occupancy(referee, referee.piece(task.unit)).Lodge(ToSpot(spot));
  Put(referee.game(), referee.edit(), task.unit,
      lodged.value_or(Placement::Together(ToSpot(spot))));
  Insert(referee.edit().on_table, task.unit);
  referee.Report(EventKind::kDeploy, task.unit, kNoUnit, ToSpot(spot));
  if (referee.game().unit(task.unit).has_facing) {
    referee.Push(TaskKind::kFacing, task.unit, kNoUnit, kAnyFacing);
  }
}

static void ListWaitingUnits(const View& view, const Task& task, ActionList& options) {
  ListUnits(task.side, view.state().waiting & AllOf(task.side), options);
}

static std::string WhyNotDeployUnit(const View& view, const Task& task, Action action) {
  if (IsWord(action)) return "";
  const UnitId id = ToUnit(task.side, action);
  if (SideOf(id) != task.side) return "It is the enemy's.";
  return view.IsOnTable(id) ? "It is already deployed." : "It comes on later.";
}

static std::string WhyNotDeploy(const View& view, const Task& task, Action action) {
  if (IsWord(action)) return "";
  if (!DeploymentArea(view, view.piece(task.unit)).Contains(view.board().At(ToSpot(action))))
    return "It is outside your deployment zone.";
  const std::string why = WhyNotStand(view, view.piece(task.unit), ToSpot(action));
  return why.empty() ? "The unit does not fit there." : why;
}

const Rule kDeploymentRule(Choice{.kind = TaskKind::kDeployUnit,
                                  .operands = Operands::kNone,
                                  .takes = {.units = true},
                                  .list = ListWaitingUnits,
                                  .apply = ChooseUnitToDeploy,
                                  .question = "Choose a unit to deploy.",
                                  .why_not = WhyNotDeployUnit},
                           Choice{.kind = TaskKind::kDeploySpot,
                                  .takes = {.spots = true},
                                  .list = ListDeploymentSpots,
                                  .apply = Deploy,
                                  .question = "Where does {unit} deploy?",
                                  .why_not = WhyNotDeploy},
                           EventType{.kind = EventKind::kDeploy,
                                     .fields = {{{"spot", FieldType::kSpot}}},
                                     .sentence = "{unit} deploys {at}."});

}  // namespace ortona
