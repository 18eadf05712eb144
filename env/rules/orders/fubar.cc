#include "env/rules/orders/fubar.h"

#include "env/rules/kernel/handlers.h"
#include "env/rules/movement/retreat.h"
#include "env/rules/orders/orders.h"
#include "env/rules/shooting/shooting.h"

namespace ortona {
namespace {

bool HasEnemyNear(const View& view, const Piece& piece) {
  for (const int enemy : Members(view.Enemies(piece))) {
    if (view.AreWithin(view.piece(enemy), piece, view.rules().blunder.enemy_near_friend))
      return true;
  }
  return false;
}

UnitSet FriendsToShoot(const View& view, int unit) {
  UnitState firing = view.piece(unit).now;
  firing.order = Order::kFire;
  const Piece firer = view.piece(unit).As(firing);
  UnitSet friends = 0;
  for (const int id : Members(view.OnTable(firer.side()) & ~Only<UnitSet>(unit))) {
    const Piece target = view.piece(id);
    if (HasEnemyNear(view, target) && Bearing(view, firer, target).Any() != 0) Insert(friends, id);
  }
  return friends;
}

}  // namespace

void Fubar(Referee& referee, int unit) {
  const bool fires =
      referee.Die(Purpose::kFubar, unit) <= referee.rules().blunder.friendly_fire_up_to;
  referee.Report(EventKind::kFubar, unit, kNoUnit,
                 fires ? Blunder::kFriendlyFire : Blunder::kPanic);
  if (fires && FriendsToShoot(referee, unit) != 0) {
    SetOrder(referee, unit, Order::kFire, Reason::kFubar);
    referee.Push({.kind = TaskKind::kFriendlyFire,
                  .side = static_cast<uint8_t>(Other(SideOf(unit))),
                  .unit = static_cast<UnitId>(unit)});
  } else if (fires || !Flee(referee, unit)) {
    SetOrder(referee, unit, Order::kDown, Reason::kFubar);
  }
}

void ListFriendsToShoot(const View& view, const Task& task, ActionList& options) {
  ListUnits(task.side, FriendsToShoot(view, task.unit), options);
}

void ShootFriend(Referee& referee, const Task& task, Action target) {
  const UnitId victim = ToUnit(task.side, target);
  const ArmsBearing arms = Bearing(referee, referee.piece(task.unit), referee.piece(victim));
  ShootAt(referee, task.unit, victim, arms.direct, arms.indirect & ~arms.direct);
}

}  // namespace ortona
