#include "env/rules/shooting/splash.h"

#include <algorithm>

#include "env/rules/kernel/footprints.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

// Men in the open are caught before men under a roof.
SpotId PlaceCaught(const View& view, const Piece& victim, Point at) {
  return std::ranges::min(view.GroupsOf(victim), {},
                          [&](const Group& group) {
                            return std::pair(view.board().IsRoom(group.spot),
                                             SquaredDistance(view.board().At(group.spot), at));
                          })
      .spot;
}

Situation SituationOfNeighbour(const View& view, const Piece& firer, const Piece& victim) {
  const Sight sight = view.Look(firer.now.spot, victim.now.spot);
  return Screened(
      view, firer, victim,
      {.range = Distance(view.At(firer), view.At(victim)),
       .cover = sight.visible() ? CoverOfLevel(view.rules(), sight.cover) : Cover::kHard,
       .aspect =
           static_cast<Aspect>(QuartersOff(victim.now.facing, view.At(firer) - view.At(victim))),
       .target_inside = view.IsInside(victim)});
}

}  // namespace

UnitSet NeighboursCaught(const View& view, UnitSet among, const Weapon& weapon, const Piece& target,
                         SpotId aim) {
  const Board& board = view.board();
  const UnitSet others = among & ~Only<UnitSet>(target.id);
  if (weapon.area > 0)
    return others & view.UnitsWhere([&](SpotId spot) {
      return Within(board.At(spot), board.At(aim), weapon.area);
    });
  if (!view.rules().footprints || !weapon.shell || weapon.shell->figures < 2 || board.IsRoom(aim))
    return 0;

  const Length reach = Inches(weapon.shell->across) / 2 +
                       RadiusOf(view, target, {aim, FiguresExposed(view, target, aim, true)});
  UnitSet caught = 0;
  for (const int id : Members(others)) {
    const Piece piece = view.piece(id);
    if (piece.unit.IsArmoured()) continue;
    for (const Group& group : view.GroupsOf(piece)) {
      if (!board.IsRoom(group.spot) &&
          Within(board.At(group.spot), board.At(aim), reach + RadiusOf(view, piece, group)))
        Insert(caught, id);
    }
  }
  return caught;
}

// The task's one arm is that of the widest shell, and its `amount` is the shells that have hit.
void AwaitSplash(Referee& referee, const Piece& firer, const Piece& target, SpotId aim,
                 const Attack& attack, const Hits& hits) {
  const Salvo* widest = nullptr;
  int shells = 0;
  for (int i = 0; i < attack.size(); ++i) {
    const Salvo& salvo = attack[i];
    if (salvo.shell == nullptr || (hits[i] == 0 && salvo.weapon->area == 0)) continue;
    shells += hits[i];
    if (widest == nullptr || salvo.shell->across > widest->shell->across) widest = &salvo;
  }
  if (widest == nullptr) return;
  Shooting& shooting = referee.edit().shooting;
  shooting.splashed =
      NeighboursCaught(referee, referee.Enemies(firer), *widest->weapon, target, aim);
  if (shooting.splashed == 0) return;
  shooting.aimed_at = aim;
  referee.Push(TaskKind::kSplash, firer.id, kNoUnit, shells, Only<ArmSet>(widest->arm));
}

static void SplashNext(Referee& referee, const Task& task) {
  Shooting& shooting = referee.edit().shooting;
  shooting.splashed &= referee.state().on_table;
  if (shooting.splashed == 0 || shooting.aimed_at == kNoSpot) return;
  const Piece victim = referee.piece(Lowest(shooting.splashed));
  Erase(shooting.splashed, victim.id);
  referee.Push(task);

  const Piece firer = referee.piece(task.unit);
  const int arm = Lowest(task.arms);
  const Weapon& weapon = firer.unit.arms[arm].weapon;
  UnitState there = victim.now;
  there.spot = PlaceCaught(referee, victim, referee.board().At(shooting.aimed_at));
  const Situation situation = SituationOfNeighbour(referee, firer, victim.As(there));
  Attack attack;
  attack.push_back(
      PlanBlast(referee.rules(), firer, weapon, victim, situation, Has(shooting.indirect, arm)));
  Salvo& salvo = attack[0];
  salvo.arm = arm;
  referee.Report(EventKind::kSplash, victim.id, firer.id);

  if (weapon.area == 0) {
    Shell edge = *salvo.shell;
    edge.figures /= 2;
    salvo.shell = &edge;
    for (const OnShot& hook : Rule::book().on_shot) hook.run(referee, firer.id, victim.id, true);
    return Strike(referee, firer.id, victim, there.spot, attack, {task.amount});
  }
  salvo.dice = weapon.shots;
  const Hits hits = {RollToHit(referee, firer.id, victim.id, salvo)};
  if (hits[0] > 0 && situation.target_inside) {
    BurstOverhead(referee, firer, victim, there.spot, attack, situation, hits);
  } else if (hits[0] > 0) {
    Strike(referee, firer.id, victim, there.spot, attack, hits);
  }
}

static bool HasShell(const Unit& firer, const Task& task) {
  return task.arms != 0 && firer.arms[Lowest(task.arms)].weapon.shell.has_value();
}

const Rule kSplashRule(Procedure{.kind = TaskKind::kSplash,
                                 .run = SplashNext,
                                 .has_weapons = HasShell,
                                 .outlives_unit = true},
                       EventType{.kind = EventKind::kSplash,
                                 .sentence = "{unit} is close enough to be caught too."});

}  // namespace ortona
