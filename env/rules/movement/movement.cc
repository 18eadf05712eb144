#include "env/rules/movement/movement.h"

#include <algorithm>

#include "env/model/setting.h"
#include "env/rules/kernel/actions.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"
#include "env/rules/movement/crossing.h"
#include "env/rules/movement/steering.h"
#include "env/rules/movement/transports.h"

namespace ortona {
namespace {

const FlagSetting kFixedWeaponsMayTurn("to_hit.fixed_may_turn", /*if_absent=*/false);

void Turn(Referee& referee, int unit, Facing facing) {
  referee.edit(unit).facing = facing;
  referee.Report(EventKind::kFace, unit, kNoUnit, facing);
}

void Steer(Referee& referee, int unit, Order order, SpotId to) {
  const Facing heading = Heading(referee, referee.piece(unit), order, to);
  if (heading != referee.piece(unit).now.facing) Turn(referee, unit, heading);
}

void ReportGroups(Referee& referee, int unit) {
  if (!Has(referee.state().split, unit)) return;
  for (const Group& group : referee.GroupsOf(referee.piece(unit)))
    referee.Report(EventKind::kGroup, unit, kNoUnit, group.spot, Count(group.figures));
}

void SetOff(Referee& referee, int unit, SpotId from, const Route& route, const Placement& ends,
            Manner manner) {
  Move& move = referee.edit().move;
  const int16_t hole = move.hole;
  move = MoveAlong(referee.piece(unit), from, route, ends);
  move.hole = hole;
  SpoilRanging(referee, unit, Distance(referee.board().At(from), referee.board().At(ends.spot)));
  referee.Push(TaskKind::kMove, unit, kNoUnit, Index(manner));
}

// Leaves each figure where it has got to. Failing that, gathers them as near as can be.
void ComeToRest(Referee& referee, int unit) {
  const Piece piece = referee.piece(unit);
  const Occupancy occupancy(referee, piece);
  const Placement reached = PlacementOf(referee, piece);
  if (referee.IsSplit(piece) && occupancy.Fits(reached) &&
      IsInFormation(referee, piece.now.figures, reached))
    return Shift(referee, unit, reached, Manner::kHalt);
  if (const std::optional<Placement> here = occupancy.Lodge(piece.now.spot))
    return Shift(referee, unit, *here, Manner::kHalt);
  Displace(referee, unit, referee.At(piece), Manner::kHalt);
}

void Arrive(Referee& referee, int unit, Manner manner) {
  Move& move = referee.edit().move;
  const Piece piece = referee.piece(unit);
  Put(referee.game(), referee.edit(), unit, PlacementAtEnd(move));
  move.unit = kNoUnit;
  if (manner == Manner::kExit) return LeaveTable(referee, unit);
  if (manner == Manner::kBoard && Embark(referee, unit)) return;
  // An ambush may have wrecked the place, or driven someone else into it.
  if ((move.asked != 0 || manner == Manner::kBoard) &&
      !Occupancy(referee, piece).Fits(PlacementOf(referee, piece)))
    return ComeToRest(referee, unit);

  if (manner == Manner::kClose) return;
  ReportGroups(referee, unit);
  for (const OnMoved& hook : Rule::book().on_moved) hook.run(referee, unit, move.from);
}

}  // namespace

void BeginMove(Referee& referee, int unit, MoveMode mode, SpotId to, Manner manner) {
  const Piece piece = referee.piece(unit);
  SpotId from = referee.IsOnTable(unit) ? piece.now.spot : to;
  if (referee.IsAboard(unit)) from = referee.piece(piece.now.carrier).now.spot;
  const bool is_watched = Ambushers(referee, piece) != 0 || referee.game().map().has_hazards;
  const bool passes_rooms =
      referee.board().IsRoom(from) || referee.board().IsRoom(to) || referee.IsSplit(piece);
  std::optional<Journey> journey;
  if (is_watched || passes_rooms) journey = JourneyTo(referee, piece, mode, to, is_watched);
  if (!journey) {
    // It turns where it stands, or nobody cares how it gets there.
    const bool stays = referee.IsOnTable(unit) && to == piece.now.spot;
    journey = Journey{stays ? PlacementOf(referee, piece) : Placement::Together(to)};
    if (is_watched && !stays) journey->route.push_back({to, piece.now.figures});
    if (is_watched && stays) {
      for (const Group& group : referee.GroupsOf(piece)) {
        if (!journey->route.full()) journey->route.push_back(group);
      }
    }
  }

  if (piece.unit.IsTroops() && referee.IsOnTable(unit) && to == from &&
      kFixedWeaponsMayTurn(referee.rules()))
    referee.edit(unit).Set(Status::kTurnedInPlace);
  if (referee.IsAboard(unit)) Dismount(referee, unit);
  referee.Report(EventKind::kMove, unit, kNoUnit, from, to, manner);
  Steer(referee, unit, mode.order, to);
  ClearBarricades(referee, unit, *journey);
  CountMovement(referee, unit, from, to);
  referee.edit(unit).spot = from;
  Insert(referee.edit().on_table, unit);
  SetOff(referee, unit, from, journey->route, journey->placement, manner);
}

void BeginCharge(Referee& referee, int unit, const Journey& charge) {
  const Piece piece = referee.piece(unit);
  Route route = charge.route;
  if (!route.empty()) route.pop_back();
  Steer(referee, unit, piece.now.order, charge.placement.spot);
  SetOff(referee, unit, piece.now.spot, route, PlacementOf(referee, piece), Manner::kClose);
}

static void ContinueMove(Referee& referee, const Task& task) {
  if (referee.state().move.unit != task.unit) return;
  const Piece mover = referee.piece(task.unit);
  const auto manner = static_cast<Manner>(task.amount);
  // Damage stops a vehicle where it is.
  if (mover.now.immobilised || (mover.now.order == Order::kDown && manner != Manner::kReverse))
    return CutShort(referee, task.unit, Check::kStopped);
  for (const OnMove& hook : Rule::book().on_move) {
    if (hook.run(referee, task)) return;
  }
  Arrive(referee, task.unit, manner);
}

void CutShort(Referee& referee, int unit, Check check) {
  Move& move = referee.edit().move;
  if (move.unit != unit) return;
  move.unit = kNoUnit;
  move.check = check;
  if (move.asked != 0) ComeToRest(referee, unit);
}

bool HasGoneBeyondAdvance(const View& view, const Piece& mover) {
  const Move& move = view.state().move;
  if (mover.HasAdvanced()) return false;
  if (move.hole >= 0) return true;
  if (move.asked == 0) return false;  // It is shot at where it starts.
  const auto passers = std::span(move.passers).first(move.step);
  const auto first = std::ranges::find_if(
      passers, [&](FigureSet figures) { return (figures & move.passers[move.step]) != 0; });
  if (first == passers.end()) return false;
  UnitState start = mover.now;
  start.spot = move.route[first - passers.begin()];
  return !JourneyTo(view, mover.As(start), {Order::kAdvance}, move.route[move.step]);
}

void Shift(Referee& referee, int unit, const Placement& placement, Manner manner) {
  const SpotId from = referee.piece(unit).now.spot;
  Put(referee.game(), referee.edit(), unit, placement);
  referee.Report(EventKind::kMove, unit, kNoUnit, from, referee.piece(unit).now.spot, manner);
  ReportGroups(referee, unit);
  SpoilRanging(referee, unit, Distance(referee.board().At(from), referee.At(unit)));
  for (const OnMoved& hook : Rule::book().on_moved) hook.run(referee, unit, from);
}

void Dash(Referee& referee, int unit, MoveMode mode, SpotId to, Manner manner) {
  const std::optional<Journey> journey = JourneyTo(referee, referee.piece(unit), mode, to);
  if (!journey) return;
  const Facing heading = Heading(referee, referee.piece(unit), mode.order, to);
  Shift(referee, unit, journey->placement, manner);
  if (heading != referee.piece(unit).now.facing) Turn(referee, unit, heading);
  ClearBarricades(referee, unit, *journey);
}

void Displace(Referee& referee, int unit, Point from, Manner manner) {
  Move& move = referee.edit().move;
  if (move.unit == unit) {
    move.unit = kNoUnit;
    move.check = Check::kStopped;
  }
  const std::optional<SpotId> spot = Occupancy(referee, referee.piece(unit)).NearestFreeSpot(from);
  if (!spot) return Destroy(referee, unit, Fate::kWithdrawn);
  Shift(referee, unit, Placement::Together(*spot), manner);
}

void MakeWay(Referee& referee, int unit, FigureSet figures) {
  const Piece piece = referee.piece(unit);
  const std::optional<Placement> joined = Occupancy(referee, piece).Rejoined(figures);
  if (!joined || referee.state().move.unit == unit)
    return Displace(referee, unit, referee.At(piece), Manner::kEvade);
  Shift(referee, unit, *joined, Manner::kEvade);
}

static void ListFacings(const View& view, const Task& task, ActionList& options) {
  if (view.piece(task.unit).now.order == Order::kDown) return;
  for (const int facing : Members(task.amount)) options.push_back(Say(static_cast<Facing>(facing)));
}

static void Face(Referee& referee, const Task& task, Action facing) {
  Turn(referee, task.unit, ToFacing(facing));
}

UnitSet Ambushers(const View& view, const Piece& mover) {
  UnitSet ambushers = 0;
  for (const int id : Members(view.Enemies(mover))) {
    if (view.state().units[id].order == Order::kAmbush) Insert(ambushers, id);
  }
  return ambushers;
}

void SpreadOut(Referee& referee, int unit) {
  const Piece piece = referee.piece(unit);
  const Placement before = PlacementOf(referee, piece);
  const Placement after = Occupancy(referee, piece).Spread().value_or(before);
  referee.Report(EventKind::kSpread, unit, kNoUnit);
  ClearBarricadesBetween(referee, unit, before, after);
  Put(referee.game(), referee.edit(), unit, after);
  SpoilRanging(referee, unit);
  CountActions(referee, unit, 1);
  ReportGroups(referee, unit);
}

static std::string WhyNotFace(const View&, const Task&, Action action) {
  const bool is_facing = action >= Say(Word::kNorth) && action <= Say(Word::kNorthWest);
  return is_facing ? "It has no turn left for that." : "";
}

static bool HasTurningWeapons(const Game& game) { return kFixedWeaponsMayTurn(game.rules()); }

const Rule kMovementRule(
    StatusType{.kind = Status::kTurnedInPlace, .can_arise = HasTurningWeapons},
    Procedure{.kind = TaskKind::kMove, .run = ContinueMove},
    Choice{.kind = TaskKind::kFacing,
           .list = ListFacings,
           .apply = Face,
           .question = "Which way does {unit} face?",
           .why_not = WhyNotFace},
    EventType{.kind = EventKind::kMove,
              .fields = {{{"from", FieldType::kSpot},
                          {"to", FieldType::kSpot},
                          NamedField<Manner>("manner")}}},
    EventType{.kind = EventKind::kFace, .fields = {{NamedField<Facing>("facing")}}},
    EventType{.kind = EventKind::kGroup, .fields = {{{"spot", FieldType::kSpot}, {"figures"}}}},
    EventType{.kind = EventKind::kSpread, .sentence = "It spreads out through the rooms."});

}  // namespace ortona
