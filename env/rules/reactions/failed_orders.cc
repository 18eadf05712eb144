#include "env/rules/reactions/failed_orders.h"

#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"
#include "env/rules/morale/morale.h"
#include "env/rules/movement/retreat.h"
#include "env/rules/shooting/shooting.h"

namespace ortona {
namespace {

const FlagSetting kFubar("fubar", /*if_absent=*/true);
const NumberSetting kFriendlyFireUpTo("blunder.friendly_fire_up_to", {0, 6}, /*if_absent=*/2);
const LengthSetting kEnemyNearFriend("blunder.enemy_near_friend", {0, 48 * kInch},
                                     /*if_absent=*/12 * kInch);

bool HasEnemyNear(const View& view, const Piece& piece) {
  for (const int enemy : Members(view.Enemies(piece))) {
    if (view.AreWithin(view.piece(enemy), piece, kEnemyNearFriend(view.rules()))) return true;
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

static void Fubar(Referee& referee, int unit) {
  const bool fires = referee.Die(Purpose::kFubar, unit) <= kFriendlyFireUpTo(referee.rules());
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

static void ListFriendsToShoot(const View& view, const Task& task, ActionList& options) {
  ListUnits(task.side, FriendsToShoot(view, task.unit), options);
}

static void ShootFriend(Referee& referee, const Task& task, Action target) {
  const UnitId victim = ToUnit(task.side, target);
  const ArmsBearing arms = Bearing(referee, referee.piece(task.unit), referee.piece(victim));
  ShootAt(referee, task.unit, victim, arms.direct, arms.indirect & ~arms.direct);
}

bool PassesOrderTest(Referee& referee, int unit, int modifier) {
  const auto [rolled, passed] = RollTest(referee, unit, Trigger::kOrderTest, modifier);
  if (passed && rolled != kDoubleSix) return true;
  if (rolled == kDoubleSix && kFubar(referee.rules()) && referee.IsOnTable(unit)) {
    Fubar(referee, unit);
  } else {
    SetOrder(referee, unit, Order::kDown, Reason::kFailedTest);
    if (referee.game().unit(unit).IsVehicle() && referee.IsOnTable(unit)) BackAway(referee, unit);
  }
  return false;
}

const Rule kFailedOrdersRule(
    Choice{
        .kind = TaskKind::kFriendlyFire,
        .takes = {.units = true},
        .list = ListFriendsToShoot,
        .apply = ShootFriend,
        .question = "FUBAR! Which of its friends does {unit} shoot at?",
        .refusal = "It must be a friend of theirs that they can shoot at, with an enemy near it."},
    EventType{.kind = EventKind::kFubar, .fields = {{NamedField<Blunder>("blunder")}}});

}  // namespace ortona
