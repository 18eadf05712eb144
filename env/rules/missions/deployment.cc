#include "env/rules/missions/deployment.h"

#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/missions/feats.h"
#include "env/rules/missions/objectives.h"
#include "env/rules/missions/reserves.h"
#include "env/rules/movement/reasons.h"
#include "env/rules/movement/steering.h"

namespace ortona {

namespace {

const LengthSetting kForwardGap("mission.forward_gap", {0, 48 * kInch}, /*if_absent=*/12 * kInch);
const FlagSetting kForwardInOwnHalf("mission.forward_in_own_half", /*if_absent=*/true);

// Where one unit may deploy.
class DeploymentArea {
 public:
  DeploymentArea(const View& view, const Piece& piece)
      : view_(view),
        piece_(piece),
        zone_(view.game().map().zones[piece.side()]),
        goes_forward_(DeploysForward(view, piece)) {
    for (const Effect& effect : piece.unit.effects) {
      if (effect.trigger == Trigger::kDeploy) beyond_ = std::max(beyond_, effect.distance);
    }
  }

  Box Bounds() const {
    return goes_forward_ ? view_.game().map().Bounds() : zone_.area.Grown(beyond_);
  }
  // Takes out of `spots`, which are within its bounds, those that it does not contain.
  void Trim(SpotSet& spots) const {
    if (!goes_forward_ && zone_.outline.empty()) return;
    const Board& board = view_.board();
    SpotSet clear = spots;
    if (goes_forward_) {
      for (const int id : Members(view_.Enemies(piece_))) {
        for (const Group& group : view_.GroupsOf(view_.piece(id)))
          clear.RemoveWithin(board.lattice(), board.At(group.spot), kForwardGap(view_.rules()));
      }
    }
    spots.ForEach([&](SpotId spot) {
      const Point at = board.At(spot);
      const bool stays =
          spot >= board.first_doorstep()
              ? Contains(at)
              : IsByZone(at) || (goes_forward_ && clear.Has(spot) && WhyOutOfBounds(at).empty());
      if (!stays) spots.Erase(spot);
    });
  }
  bool Contains(Point at) const {
    return IsByZone(at) || (goes_forward_ && WhyNotForward(at).empty());
  }

  std::string_view WhyNot(Point at) const {
    return goes_forward_ ? WhyNotForward(at) : "It is outside your deployment zone.";
  }

 private:
  bool IsByZone(Point at) const {
    if (zone_.outline.empty()) return zone_.area.Grown(beyond_).Contains(at);
    Point previous = zone_.outline.back();
    return zone_.Contains(at) ||
           (beyond_ > 0 && std::ranges::any_of(zone_.outline, [&](Point corner) {
              return Segment{std::exchange(previous, corner), corner}.PassesWithin(at, beyond_);
            }));
  }

  std::string_view WhyOutOfBounds(Point at) const {
    const Map& map = view_.game().map();
    if (map.zones[Other(piece_.side())].Contains(at)) return "It is in the enemy's zone.";
    if (kForwardInOwnHalf(view_.rules()) &&
        Dot(at - map.Bounds().Centre(), Direction(zone_.edge)) < 0)
      return "It is outside your half of the table.";
    return "";
  }

  std::string_view WhyNotForward(Point at) const {
    if (const std::string_view why = WhyOutOfBounds(at); !why.empty()) return why;
    const Length gap = kForwardGap(view_.rules());
    for (const int id : Members(view_.Enemies(piece_))) {
      if (view_.SquaredDistanceTo(view_.piece(id), at) <= gap * gap)
        return "It is too near the enemy.";
    }
    return "";
  }

  const View& view_;
  const Piece& piece_;
  const Zone& zone_;
  bool goes_forward_;
  Length beyond_ = 0;
};

}  // namespace

State Mustered(const Game& game) {
  State state;
  state.in_play = game.units();
  for (const int id : Members(game.units())) {
    const Unit& unit = game.unit(id);
    UnitState& now = state.units[id];
    now.figures = unit.figures;
    now.facing = unit.facing.value_or(Opposite(game.map().zones[SideOf(id)].edge));
    now.carrier = unit.carrier;
    now.Set(Status::kOutflanking, unit.arrival == Arrival::kOutflanking &&
                                      game.mission().set_up[SideOf(id)].may_outflank);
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
  LayOutFeats(game, state);
  state.pending[state.depth++] = {.kind = TaskKind::kBegin};
  return state;
}

void BeginSetUp(Referee& referee) {
  if (referee.state().phase != Phase::kDeployment) return;
  RollForObjectives(referee);
  referee.Push({.kind = TaskKind::kSetUp});
  AskForBases(referee);
}

static void ChooseUnitToDeploy(Referee& referee, const Task& task, Action unit) {
  const UnitId id = ToUnit(task.side, unit);
  Erase(referee.edit().waiting, id);
  // A unit that finds its zone full stays off the table, and walks on instead.
  referee.Push(TaskKind::kDeploySpot, id);
}

static void ListDeploymentSpots(const View& view, const Task& task, ActionList& options) {
  const Piece piece = view.piece(task.unit);
  const DeploymentArea area(view, piece);
  SpotSet spots = Occupancy(view, piece).FreeSpots(area.Bounds());
  area.Trim(spots);
  ListSpots(spots, options);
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
  const Piece piece = view.piece(task.unit);
  const DeploymentArea area(view, piece);
  const Point at = view.board().At(ToSpot(action));
  if (!area.Contains(at)) return std::string(area.WhyNot(at));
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
