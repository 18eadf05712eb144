#include "env/rules/reactions/failed_orders.h"

#include "env/rules/kernel/abilities.h"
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

const FlagSetting kVehiclesGoDown("blunder.vehicles_go_down", /*if_absent=*/false);
const NumberSetting kLeastForCommissar("tests.commissar_least_men", {2, kMaxFiguresPerUnit},
                                       /*if_absent=*/3);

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
  } else if (fires || (referee.game().unit(unit).IsVehicle() && kVehiclesGoDown(referee.rules())) ||
             !Flee(referee, unit)) {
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

bool FearsCommissar(const View& view, const Piece& piece) {
  return view.game().with(Perk::kShootsWaverers) != 0 && piece.unit.type == UnitType::kInfantry &&
         !piece.unit.is_team && piece.strength() >= kLeastForCommissar(view.rules()) &&
         WithPerkNear(view, piece, Perk::kShootsWaverers,
                      AllOf(piece.side()) & ~Only<UnitSet>(piece.id)) != 0;
}

TestResult TakeOrderTest(Referee& referee, int unit, int modifier) {
  TestResult test = RollTest(referee, unit, Trigger::kOrderTest, modifier);
  if (const Piece piece = referee.piece(unit); !test.passed && FearsCommissar(referee, piece)) {
    RemoveFigures(referee, unit, Fallen(piece.now.figures, 1));
    referee.Report(EventKind::kCommissar, unit, kNoUnit);
    referee.Report(EventKind::kCasualties, unit, kNoUnit, 1, piece.strength());
    test = RollTest(referee, unit, Trigger::kOrderTest, modifier);
  }
  const int rolled = test.rolled;
  if (test.passed && rolled != kDoubleSix) return test;
  if (rolled == kDoubleSix && kFubar(referee.rules()) && referee.IsOnTable(unit)) {
    Fubar(referee, unit);
  } else {
    SetOrder(referee, unit, Order::kDown, Reason::kFailedTest);
    if (referee.game().unit(unit).IsVehicle() && referee.IsOnTable(unit)) BackAway(referee, unit);
  }
  return {rolled, false};
}

const Rule kFailedOrdersRule(
    Choice{
        .kind = TaskKind::kFriendlyFire,
        .takes = {.units = true},
        .list = ListFriendsToShoot,
        .apply = ShootFriend,
        .question = "FUBAR! Which of its friends does {unit} shoot at?",
        .refusal = "It must be a friend of theirs that they can shoot at, with an enemy near it."},
    EventType{.kind = EventKind::kCommissar,
              .sentence = "The commissar shoots a man of {unit}, and they think again."},
    EventType{.kind = EventKind::kFubar, .fields = {{NamedField<Blunder>("blunder")}}});

}  // namespace ortona
