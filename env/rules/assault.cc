#include "env/rules/assault.h"

#include <algorithm>

#include "env/rules/armour.h"
#include "env/rules/casualties.h"
#include "env/rules/destinations.h"
#include "env/rules/morale.h"
#include "env/rules/movement.h"
#include "env/rules/orders.h"
#include "env/rules/shooting.h"

namespace ortona {
namespace {

bool MayAssault(const View& view, const Piece& attacker, const Piece& target) {
  if (attacker.unit.IsVehicle()) {
    return target.unit.IsTroops() && target.unit.type != UnitType::kCavalry &&
           !view.IsInside(target);
  }
  return target.unit.IsTroops() || target.now.order != Order::kRun;
}

bool HasAntiTankWeapon(const Piece& piece) {
  return piece.unit.has_anti_tank_grenades ||
         std::ranges::any_of(piece.unit.arms, [&](const Arm& arm) {
           return arm.weapon.anti_tank && piece.Carriers(arm) != 0;
         });
}

int RollBlows(Referee& referee, int unit, const Blows& blows) {
  int successes = 0;
  for (int die = 0; die < blows.dice; ++die) {
    if (blows.kill.IsMetBy(referee.Attempt(Purpose::kAssault, unit, blows.kill))) ++successes;
  }
  return successes;
}

int Kills(Referee& referee, const Piece& striker, const Piece& target, bool is_charging) {
  return std::min(target.strength(),
                  RollBlows(referee, striker.id, PlanBlows(referee, striker, target, is_charging)));
}

void Lose(Referee& referee, int unit, int figures) {
  referee.edit(unit).figures = Survivors(referee.piece(unit).now.figures, figures);
}

void Prevail(Referee& referee, int unit) {
  const Piece winner = referee.piece(unit);
  ShedPins(referee, unit, winner.now.pins);
  if (winner.unit.type == UnitType::kGun) return;
  referee.Push(TaskKind::kRegroup, unit, kNoUnit,
               referee.Sum(Purpose::kRegroup, unit, referee.rules().assault.regroup));
}

void FightTroops(Referee& referee, const Piece& attacker, const Piece& defender) {
  const SpotId ground = defender.now.spot;
  const bool defended = IsDefended(referee, attacker, defender);
  for (int round = 0; round < referee.rules().assault.rounds; ++round) {
    const bool at_once = defended || round > 0;
    const int defenders_lost = Kills(referee, attacker, defender, true);
    if (!at_once) Lose(referee, defender.id, defenders_lost);
    const int attackers_lost = Kills(referee, defender, attacker, false);
    if (at_once) Lose(referee, defender.id, defenders_lost);
    Lose(referee, attacker.id, attackers_lost);
    referee.Report(EventKind::kFight, attacker.id, defender.id, attackers_lost, defenders_lost);

    bool attacker_loses = attacker.now.figures == 0;
    bool defender_loses = defender.now.figures == 0;
    if (!attacker_loses && !defender_loses) {
      if (attackers_lost == defenders_lost) continue;
      attacker_loses = attackers_lost > defenders_lost;
      defender_loses = !attacker_loses;
    }
    if (defender_loses) Destroy(referee, defender.id, Fate::kOverwhelmed, attacker.id);
    if (attacker_loses) Destroy(referee, attacker.id, Fate::kOverwhelmed, defender.id);
    if (!attacker_loses) Shift(referee, attacker.id, ground, Manner::kClose);
    if (attacker_loses != defender_loses)
      Prevail(referee, attacker_loses ? defender.id : attacker.id);
    return;
  }
}

// Troops that fail to destroy a vehicle end as near to it as they may.
void EndBeside(Referee& referee, const Piece& attacker, Point vehicle) {
  SpotId nearest = attacker.now.spot;
  const Board& board = referee.board();
  for (const Pace pace : {Pace::kCharge, Pace::kRoughCharge}) {
    SpotsInReach(referee, attacker, pace, kMaxWidth).ForEach([&](SpotId spot) {
      if (SquaredDistance(board.At(spot), vehicle) < SquaredDistance(board.At(nearest), vehicle))
        nearest = spot;
    });
  }
  if (nearest != attacker.now.spot) Shift(referee, attacker.id, nearest, Manner::kClose);
}

void DamageInAssault(Referee& referee, const Piece& attacker, const Piece& vehicle, int hits) {
  const int armour = AssaultArmour(referee.rules(), vehicle.unit);
  const int roll = referee.Die(Purpose::kPenetration, attacker.id);
  const bool pierces = roll > 1 && roll + hits >= armour;
  referee.Report(EventKind::kPenetration, attacker.id, vehicle.id, roll + hits, armour, pierces);
  if (!pierces) return;
  if (!vehicle.unit.IsEnclosed())
    return Destroy(referee, vehicle.id, Fate::kKnockedOut, attacker.id);
  const int margin = attacker.unit.has_anti_tank_grenades ? roll + hits - armour : 0;
  RollOnDamageTable(referee, attacker.id, vehicle.id, PenetrationAt(referee.rules(), margin));
}

void FightVehicle(Referee& referee, const Piece& attacker, const Piece& vehicle) {
  const SpotId ground = vehicle.now.spot;
  const Blows blows = PlanBlows(referee, attacker, vehicle, true);
  const int hits = RollBlows(referee, attacker.id, blows);
  referee.Report(EventKind::kSalvo, attacker.id, vehicle.id, -1, blows.dice,
                 std::max(2, blows.kill.needed), hits);
  if (hits > 0) {
    AddPins(referee, vehicle.id, referee.rules().pins.per_attack);
    DamageInAssault(referee, attacker, vehicle, hits);
  }
  if (referee.IsInPlay(vehicle.id) && !Routs(referee, vehicle.id, attacker.id)) {
    return EndBeside(referee, attacker, referee.At(vehicle));
  }
  Shift(referee, attacker.id, ground, Manner::kClose);
  Prevail(referee, attacker.id);
}

void Overrun(Referee& referee, const Piece& tank, const Piece& troops) {
  const SpotId ground = troops.now.spot;
  const bool stands = PassesMoraleTest(referee, troops.id);
  Shift(referee, tank.id, ground, Manner::kClose);
  if (!stands) return Destroy(referee, troops.id, Fate::kBroken, tank.id);
  if (!troops.unit.can_move) return Destroy(referee, troops.id, Fate::kCrushed, tank.id);
  Displace(referee, troops.id, referee.At(troops), Manner::kEvade);
}

}  // namespace

UnitSet AssaultTargets(const View& view, const Piece& piece) {
  const Unit& unit = piece.unit;
  const bool is_tank =
      unit.type == UnitType::kTracked && unit.armour >= view.rules().assault.tank_armour;
  if (!view.IsOnTable(piece.id) || unit.type == UnitType::kGun || (unit.IsVehicle() && !is_tank))
    return 0;
  UnitSet targets = 0;
  for (const int id : Members(view.Enemies(piece))) {
    const Piece target = view.piece(id);
    if (MayAssault(view, piece, target) && CanCharge(view, piece, target)) Insert(targets, id);
  }
  return targets;
}

Blows PlanBlows(const View& view, const Piece& striker, const Piece& target, bool is_charging) {
  const auto& assault = view.rules().assault;
  const Bonus bonus = BonusFor(striker.unit.effects, TraitRoll::kAssault,
                               When(is_charging, Circumstance::kCharging) |
                                   When(striker.now.pins > 0, Circumstance::kPinned) |
                                   When(view.IsInside(striker), Circumstance::kInBuilding) |
                                   When(target.IsDown(), Circumstance::kTargetDown) |
                                   When(target.unit.IsVehicle(), Circumstance::kTargetIsVehicle));
  int dice = striker.strength() * std::max(0, assault.dice + bonus.extra_dice);
  int needed = target.HasAdvanced() ? assault.hit_advancing_vehicle : assault.hit_vehicle;
  if (target.unit.IsTroops()) {
    dice += Count(striker.now.figures & striker.unit.assault_armed) *
            (assault.assault_weapon_dice - assault.dice);
    needed = view.rules().damage.score[target.unit.quality];
  }
  return {.dice = dice, .kill = {needed - bonus.modifier, bonus.reroll}};
}

bool IsDefended(const View& view, const Piece& attacker, const Piece& defender) {
  return view.IsInside(defender) ||
         view.board().IsBehindObstacle(attacker.now.spot, defender.now.spot);
}

bool MayFireDefensively(const View& view, const Piece& attacker, const Piece& defender) {
  return view.AwaitsOrder(defender.id) &&
         !Within(view.At(attacker), view.At(defender), view.rules().assault.surprise_range) &&
         Bearing(view, defender, attacker).direct != 0;
}

std::optional<int> ValueToAssault(const View& view, const Piece& attacker, const Piece& defender) {
  if (!defender.unit.IsEnclosed() || HasAntiTankWeapon(attacker)) return std::nullopt;
  return TestValue(view, attacker, TraitRoll::kOrderTest, view.rules().assault.armour_test);
}

void BeginAssault(Referee& referee, int unit, UnitId target) {
  const Piece attacker = referee.piece(unit);
  const Piece defender = referee.piece(target);
  referee.Report(EventKind::kAssault, unit, target, defender.now.spot);
  const std::optional<int> nerve = ValueToAssault(referee, attacker, defender);
  if (nerve && !PassesOrderTest(referee, unit, *nerve)) return;
  referee.Push(TaskKind::kFight, unit, target);
  BeginMove(referee, unit, Order::kRun, defender.now.spot, Manner::kClose, target);
  if (MayFireDefensively(referee, attacker, defender))
    referee.Push(TaskKind::kDefensiveFire, target, unit);
}

void FireDefensively(Referee& referee, const Task& task) {
  SetOrder(referee, task.unit, Order::kFire, Reason::kDefensiveFire);
  ShootDirectlyAt(referee, task.unit, task.target);
}

void Fight(Referee& referee, const Task& task) {
  const Piece attacker = referee.piece(task.unit);
  const Piece defender = referee.piece(task.target);
  if (attacker.now.order != Order::kRun) return;  // Stopped on the way.
  if (attacker.unit.IsVehicle()) return Overrun(referee, attacker, defender);
  if (defender.unit.IsVehicle()) return FightVehicle(referee, attacker, defender);
  FightTroops(referee, attacker, defender);
}

void ListRegroupSpots(const View& view, const Task& task, ActionList& options) {
  const Piece piece = view.piece(task.unit);
  SpotSet spots = SpotsInReach(view, piece, Pace::kRegroup, Inches(task.amount));
  spots.Insert(piece.now.spot);
  spots.AppendTo(options);
}

void Regroup(Referee& referee, const Task& task, Action spot) {
  if (ToSpot(spot) != referee.piece(task.unit).now.spot)
    Shift(referee, task.unit, ToSpot(spot), Manner::kRegroup);
}

}  // namespace ortona
