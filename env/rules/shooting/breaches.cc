#include "env/rules/shooting/breaches.h"

#include <algorithm>

#include "env/rules/buildings/buildings.h"
#include "env/rules/kernel/actions.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/shooting/attack.h"
#include "env/rules/shooting/shot.h"

namespace ortona {
namespace {

// It is not yet open, and has no concrete on either side.
bool CanBeHoled(const View& view, int wall) {
  const Opening& point = view.board().opening(wall);
  const auto is_concrete = [&](int room) {
    return room != kOutside && IsBunker(view, view.board().RoomSpot(room));
  };
  return !view.state().terrain.IsOpen(view.game().map(), wall) && !is_concrete(point.room) &&
         !is_concrete(point.beyond);
}

bool LeadsSomewhere(const View& view, int wall, SpotId from) {
  const SpotId beyond = view.board().Across(wall, from);
  return beyond != kNoSpot && (!view.board().IsRoom(beyond) ||
                               !view.state().terrain.IsShut(view.board().spot(beyond).building));
}

}  // namespace

ArmSet BreachingArm(const View& view, const Piece& firer, ArmSet arms) {
  if (view.rules().buildings != Buildings::kRooms) return 0;
  if (Has(view.state().laid, firer.id)) arms &= ~firer.unit.ordnance;
  for (const int index : Members(arms)) {
    const Arm& arm = firer.unit.arms[index];
    if (arm.weapon.shell && arm.weapon.direct && IsReady(firer, arm)) return Only<ArmSet>(index);
  }
  return 0;
}

bool CanShootAtWall(const View& view, const Piece& firer, const Arm& arm, int wall) {
  const Opening& point = view.board().opening(wall);
  const Segment ray{view.At(firer), point.at};
  return point.IsOuter() && CanBeHoled(view, wall) && Within(ray.from, ray.to, arm.weapon.range) &&
         IsInArc(view, firer, arm, ray.to) &&
         !Has(view.state().terrain.ruined, view.board().rooms()[point.room].building) &&
         view.board().Sees(firer.now.spot, wall, view.state().terrain) &&
         view.ThroughSmoke({.views = 1}, ray).visible() &&
         (view.board().spot(view.board().RoomSpot(point.room)).is_high ||
          FriendInTheWay(view, firer, point.at) == kNoUnit);
}

static bool HasWallToShoot(const View& view, const Piece& firer, const Arm& arm) {
  const Point from = view.At(firer);
  return std::ranges::any_of(view.board().outer_walls(), [&](int wall) {
    const Opening& point = view.board().opening(wall);
    // Half of them face away, which is quick to see.
    return (view.IsInside(firer) || Dot(Direction(point.outward), from - point.at) > 0) &&
           Within(from, point.at, arm.weapon.range) && CanShootAtWall(view, firer, arm, wall);
  });
}

static void ListWalls(const View& view, const Task& task, ActionList& options) {
  const Piece firer = view.piece(task.unit);
  for (const int wall : view.board().outer_walls()) {
    if (CanShootAtWall(view, firer, firer.unit.arms[Lowest(task.arms)], wall))
      options.push_back(OpeningAction(view.board(), wall));
  }
}

static void ShootAtWall(Referee& referee, const Task& task, Action wall) {
  const int index = ToOpening(referee.board(), wall);
  const Piece firer = referee.piece(task.unit);
  const Length range = Distance(referee.At(firer), referee.board().opening(index).at);
  const Salvo salvo = PlanWallShot(referee.rules(), firer, Lowest(task.arms), range);
  referee.Report(EventKind::kWallShot, task.unit, kNoUnit, index);
  CountActions(referee, task.unit, 1);
  if (RollToHit(referee, task.unit, kNoUnit, salvo) > 0) {
    referee.edit().terrain.Breach(referee.game().map(), index);
    referee.Report(EventKind::kBreach, task.unit, kNoUnit, index);
  }
  SpendAmmunition(referee, task.unit, salvo);
}

void ListMouseHoles(const View& view, const Piece& piece, ActionList& options) {
  if (!piece.unit.has_anti_tank_grenades || piece.unit.type != UnitType::kInfantry ||
      !view.IsOnTable(piece.id) || piece.unit.mobility.run < view.rules().rooms.mouse_hole_cost)
    return;
  const Board& board = view.board();
  const Point here = view.At(piece);
  const auto offer = [&](int wall) {
    if (CanBeHoled(view, wall) && LeadsSomewhere(view, wall, piece.now.spot))
      options.push_back(OpeningAction(board, wall));
  };
  if (view.IsInside(piece)) {
    for (const int wall : board.RoomAt(piece.now.spot).openings) offer(wall);
    return;
  }
  const Length reach = view.rules().table.right_behind;
  board.ForEachEntrance(Box::Around(here, reach), ~BuildingSet{0}, [&](int wall) {
    const Opening& point = board.opening(wall);
    if (point.kind == OpeningKind::kWall && Dot(Direction(point.outward), here - point.at) > 0 &&
        point.stretch.PassesWithin(here, reach))
      offer(wall);
  });
}

void MouseHole(Referee& referee, int unit, int wall) {
  referee.edit().terrain.Breach(referee.game().map(), wall);
  referee.edit().move.hole = static_cast<int16_t>(wall);
  referee.Report(EventKind::kMouseHole, unit, kNoUnit, wall);
  CountDifficultAction(referee, unit);
  referee.Push(TaskKind::kDestination, unit);
}

static WordSet OfferBreach(const View& view, const Piece& firer, int group) {
  const ArmSet arm = BreachingArm(view, firer, firer.unit.weapon_groups[group]);
  return OfferIf(
      arm != 0 && view.IsManned(firer) && HasWallToShoot(view, firer, firer.unit.arms[Lowest(arm)]),
      Word::kBreach);
}

static void BeginBreach(Referee& referee, const Piece& firer, int group, Word) {
  referee.Push(TaskKind::kWall, firer.id, kNoUnit, 0,
               BreachingArm(referee, firer, firer.unit.weapon_groups[group]));
}

const Rule kBreachesRule(
    SpecialShot{OfferBreach, BeginBreach},
    Choice{.kind = TaskKind::kWall,
           .takes = {.openings = true},
           .list = ListWalls,
           .apply = ShootAtWall,
           .question = "Which wall does {unit} shoot at?",
           .refusal =
               "It takes an outer wall that is whole, not concrete, and in sight, range and arc.",
           .has_weapons = HasArms},
    EventType{.kind = EventKind::kWallShot,
              .fields = {{{"opening", FieldType::kOpening}}},
              .sentence = "{unit} fires at {opening}."},
    EventType{.kind = EventKind::kBreach,
              .fields = {{{"opening", FieldType::kOpening}}},
              .sentence = "The shell breaches {opening}."},
    EventType{.kind = EventKind::kMouseHole,
              .fields = {{{"opening", FieldType::kOpening}}},
              .sentence = "It blows a mouse-hole in {opening}."});

}  // namespace ortona
