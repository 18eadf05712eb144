#include "env/rules/assault/assault.h"

#include <algorithm>

#include "env/model/setting.h"
#include "env/rules/artillery/ordnance.h"
#include "env/rules/kernel/actions.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/morale/green.h"
#include "env/rules/morale/losses.h"
#include "env/rules/morale/morale.h"
#include "env/rules/movement/crossing.h"
#include "env/rules/movement/movement.h"
#include "env/rules/movement/reasons.h"
#include "env/rules/reactions/failed_orders.h"
#include "env/rules/reactions/reaction_fire.h"
#include "env/rules/shooting/armour.h"
#include "env/rules/shooting/shooting.h"

namespace ortona {
namespace {

const FlagSetting kAtOnce("assault.at_once", /*if_absent=*/false);
const FlagSetting kRoughDefends("assault.rough_defends", /*if_absent=*/false);
const FlagSetting kDownForfeits("assault.down_forfeits", /*if_absent=*/false);
const FlagSetting kClearsPins("assault.clears_pins", /*if_absent=*/false);
const FlagSetting kToughFollowUp("assault.tough_follow_up", /*if_absent=*/false);
const FlagSetting kAssaultWeaponsAreTough("assault.weapons_make_tough", /*if_absent=*/false);
const FlagSetting kOnlyTankHunters("assault.only_tank_hunters", /*if_absent=*/false);
const FlagSetting kUnarmedFight("assault.unarmed_fight", /*if_absent=*/false);
const FlagSetting kFixedWeaponsCharge("assault.with_fixed_weapons", /*if_absent=*/true);

// In a room, those on its storey fight (9.5). In the open, only those who are in the open.
FigureSet FiguresAssaulted(const View& view, const Piece& defender, SpotId ground) {
  const Board& board = view.board();
  return view.FiguresWhere(defender, [&](SpotId spot) {
    return board.IsRoom(ground) ? board.spot(spot).storey == board.spot(ground).storey
                                : !board.IsRoom(spot);
  });
}

bool MayAssault(const Ruleset& rules, const Piece& attacker, const Piece& target) {
  if (target.unit.IsTroops())
    return attacker.unit.IsTroops() || target.unit.type != UnitType::kCavalry;
  return target.now.order != Order::kRun && (attacker.unit.IsTroops() || TanksMayRam(rules));
}

bool CanCharge(const Ruleset& rules, const Piece& piece) {
  const Unit& unit = piece.unit;
  if (HasPerk(piece, Perk::kCannotAssault) || HasPerk(piece, Perk::kNonCombatant)) return false;
  if (unit.IsVehicle())
    return unit.type == UnitType::kTracked && unit.armour >= rules.assault.tank_armour;
  const auto is_fixed = [&](const Arm& arm) {
    return arm.weapon.fixed && piece.Carriers(arm) != 0;
  };
  return unit.type != UnitType::kGun &&
         (kFixedWeaponsCharge(rules) || std::ranges::none_of(unit.arms, is_fixed));
}

// Outdoors, whether `ground` is a defensive position against a charge from `from`.
bool IsDefensible(const View& view, SpotId from, SpotId ground) {
  const Board& board = view.board();
  const TerrainChanges& terrain = view.state().terrain;
  return board.IsBehindObstacle(from, ground, terrain) ||
         (kRoughDefends(view.rules()) && (board.GroundAt(ground, terrain) & kRough) != 0);
}

bool DaresAssaultArmour(const Ruleset& rules, const Piece& piece) {
  if (piece.unit.IsVehicle() || piece.unit.has_anti_tank_grenades) return true;
  return !kOnlyTankHunters(rules) && std::ranges::any_of(piece.unit.arms, [&](const Arm& arm) {
    return arm.weapon.anti_tank && piece.Carriers(arm) != 0;
  });
}

int RollBlows(Referee& referee, int unit, const Blows& blows) {
  int successes = 0;
  for (int die = 0; die < blows.dice; ++die) {
    const auto kills = [&](Chance chance) {
      return chance.IsMetBy(referee.Attempt(Purpose::kAssault, unit, chance));
    };
    const bool is_tough = die < blows.tough;
    if (!kills(is_tough ? blows.ToughKill() : blows.kill)) continue;
    successes += is_tough && blows.follows_up && kills(blows.kill) ? 2 : 1;
  }
  return successes;
}

int Kills(Referee& referee, const Piece& striker, const Piece& target, bool is_charging) {
  return std::min(target.strength(),
                  RollBlows(referee, striker.id, PlanBlows(referee, striker, target, is_charging)));
}

void Lose(Referee& referee, int unit, UnitState& fighters, int figures) {
  const Piece piece = referee.piece(unit);
  const FigureSet dead = Fallen(fighters.figures, figures);
  FigureSet left = fighters.figures & ~dead;
  if (IsLostToExceptionalDamage(piece.unit)) left = Renumbered(left, piece.now.figures & ~dead);
  RemoveFigures(referee, unit, dead);
  fighters.figures = left;
}

// The losers that fought are removed. Any others stay where they are.
void Overwhelm(Referee& referee, int unit, FigureSet fighters, int by) {
  if ((referee.piece(unit).now.figures & ~fighters) == 0)
    return Destroy(referee, unit, Fate::kOverwhelmed, by);
  RemoveFigures(referee, unit, fighters);
}

// Those who lost the fight test as after any losses. Others only count theirs (11).
void CountCost(Referee& referee, int unit, int strength_before, bool has_lost, int by) {
  if (!referee.IsInPlay(unit)) return;
  if (has_lost) return FaceLosses(referee, unit, strength_before, by);
  if (referee.piece(unit).strength() < strength_before) Blood(referee, unit);
  if (Routs(referee, unit, by)) return;
  RollForOfficers(referee, unit, strength_before);
  LeavesAtHalfStrength(referee, unit, by);
}

// A second enemy in the room keeps the winners out of it. Outdoors they get as near as their circle
// allows.
void TakeGround(Referee& referee, const Piece& winner, const Journey& charge) {
  const Occupancy occupancy(referee, winner);
  if (!occupancy.Fits(charge.placement)) return;
  if (occupancy.IsCrowded(charge.placement))
    return EndBeside(referee, winner, referee.board().At(charge.placement.spot));
  Shift(referee, winner.id, charge.placement, Manner::kClose);
}

void Prevail(Referee& referee, int unit) {
  const Piece winner = referee.piece(unit);
  ShedPins(referee, unit, winner.now.pins);
  if (winner.unit.type == UnitType::kGun) return;
  int inches = 0;
  for (int times = winner.unit.RegroupFactor(); times > 0; --times)
    inches += referee.Sum(Purpose::kRegroup, unit, referee.rules().assault.regroup);
  referee.Push(TaskKind::kRegroup, unit, kNoUnit, inches);
}

void FightTroops(Referee& referee, const Piece& attacker, const Piece& defender,
                 const Journey& charge) {
  Melee melee = PlanMelee(referee, attacker, defender, MoveModeOf(referee, attacker), charge);
  const Piece attackers = attacker.As(melee.attackers);
  const Piece defenders = defender.As(melee.defenders);
  if (referee.board().IsRoom(charge.placement.spot) &&
      referee.rules().buildings == Buildings::kRooms)
    referee.Report(EventKind::kRoomAssault, attacker.id, defender.id, charge.placement.spot,
                   melee.initiative);
  ClearBarricades(referee, attacker.id, charge);
  if (kClearsPins(referee.rules())) {
    for (const int id : {attacker.id, defender.id}) ShedPins(referee, id, kMostPins);
  }
  const int attackers_before = attacker.strength();
  const int defenders_before = defender.strength();
  bool attacker_loses = false;
  bool defender_loses = false;
  for (int round = 0; round < referee.rules().assault.rounds && !attacker_loses && !defender_loses;
       ++round) {
    const Initiative first = round == 0 ? melee.initiative : Initiative::kBoth;
    int attackers_lost = 0;
    if (first == Initiative::kDefenders) {
      attackers_lost = Kills(referee, defenders, attackers, false);
      Lose(referee, attacker.id, melee.attackers, attackers_lost);
    }
    const int defenders_lost = Kills(referee, attackers, defenders, true);
    if (first != Initiative::kBoth) Lose(referee, defender.id, melee.defenders, defenders_lost);
    if (first != Initiative::kDefenders) {
      attackers_lost = Kills(referee, defenders, attackers, false);
      Lose(referee, attacker.id, melee.attackers, attackers_lost);
    }
    if (first == Initiative::kBoth) Lose(referee, defender.id, melee.defenders, defenders_lost);
    referee.Report(EventKind::kFight, attacker.id, defender.id, attackers_lost, defenders_lost);

    attacker_loses = melee.attackers.figures == 0;
    defender_loses = melee.defenders.figures == 0;
    if (attacker_loses || defender_loses) continue;
    attacker_loses = attackers_lost > defenders_lost && !FightsOn(attackers);
    defender_loses = defenders_lost > attackers_lost && !FightsOn(defenders);
  }

  if (defender_loses) Overwhelm(referee, defender.id, melee.defenders.figures, attacker.id);
  if (attacker_loses) Overwhelm(referee, attacker.id, melee.attackers.figures, defender.id);
  if (defender_loses && !attacker_loses) TakeGround(referee, attacker, charge);
  const int winner = attacker_loses ? defender.id : attacker.id;
  if (attacker_loses != defender_loses && referee.IsInPlay(winner)) Prevail(referee, winner);
  CountCost(referee, attacker.id, attackers_before, attacker_loses, defender.id);
  CountCost(referee, defender.id, defenders_before, defender_loses, attacker.id);
}

void FightVehicle(Referee& referee, const Piece& attacker, const Piece& vehicle,
                  const Journey& charge) {
  ClearBarricades(referee, attacker.id, charge);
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
  TakeGround(referee, attacker, charge);
  if (referee.IsInPlay(attacker.id)) Prevail(referee, attacker.id);
}

}  // namespace

UnitSet AssaultTargets(const View& view, const Piece& piece, MoveMode mode) {
  if (mode.order != Order::kRun && !view.IsInside(piece) && !view.IsSplit(piece)) return 0;
  if (!view.IsOnTable(piece.id) || !CanCharge(view.rules(), piece)) return 0;
  UnitSet targets = 0;
  for (const int id : Members(EnemiesNear(view, piece, mode))) {
    const Piece target = view.piece(id);
    if (MayAssault(view.rules(), piece, target) && ChargeAt(view, piece, mode, target))
      Insert(targets, id);
  }
  return targets;
}

Blows PlanBlows(const View& view, const Piece& striker, const Piece& target, bool is_charging) {
  const auto& assault = view.rules().assault;
  const Circumstances now = When(is_charging, Circumstance::kCharging) |
                            When(striker.now.pins > 0, Circumstance::kPinned) |
                            When(view.IsInside(striker), Circumstance::kInBuilding) |
                            When(target.IsDown(), Circumstance::kTargetDown) |
                            When(target.unit.IsVehicle(), Circumstance::kTargetIsVehicle);
  const Bonus bonus = BonusFor(striker.unit.effects, Trigger::kAssault, now) +
                      BonusFor(target.unit.effects, Trigger::kAssaultTaken, now);
  const int men = Count(striker.now.figures &
                        (kUnarmedFight(view.rules()) ? ~FigureSet{0} : ~striker.unit.unarmed));
  const int each = std::max(0, assault.dice + bonus.extra_dice);
  Blows blows{.dice = men * each + bonus.DiceFor(men), .follows_up = kToughFollowUp(view.rules())};
  int needed = target.HasAdvanced() ? assault.hit_advancing_vehicle : assault.hit_vehicle;
  if (target.unit.IsTroops()) {
    const int armed = Count(striker.now.figures & striker.unit.assault_armed);
    blows.dice += armed * (assault.assault_weapon_dice - assault.dice);
    if (kAssaultWeaponsAreTough(view.rules())) blows.tough = armed * each;
    if (HasPerk(striker, Perk::kToughFighters)) blows.tough = blows.dice;
    needed = view.rules().damage.score[target.unit.quality];
  }
  blows.kill = {needed - bonus.modifier, bonus.reroll};
  return blows;
}

Initiative InitiativeAgainst(const Ruleset& rules, bool is_defended) {
  if (kAtOnce(rules)) return is_defended ? Initiative::kDefenders : Initiative::kBoth;
  return is_defended ? Initiative::kBoth : Initiative::kAttackers;
}

Melee PlanMelee(const View& view, const Piece& attacker, const Piece& defender, MoveMode mode,
                const Journey& charge) {
  const Board& board = view.board();
  const SpotId ground = charge.placement.spot;

  Melee melee{attacker.now, defender.now, Initiative::kAttackers};
  melee.attackers.spot = melee.defenders.spot = ground;
  melee.defenders.figures = FiguresAssaulted(view, defender, ground);
  for (const int figure : Members(attacker.now.figures)) {
    if (board.spot(charge.placement.places[figure]).storey != board.spot(ground).storey)
      Erase(melee.attackers.figures, figure);
  }
  const bool is_ready = !defender.IsDown() || !kDownForfeits(view.rules());
  if (!board.IsRoom(ground)) {
    melee.initiative =
        InitiativeAgainst(view.rules(), is_ready && IsDefensible(view, attacker.now.spot, ground));
  } else if (mode.hole < 0 || charge.entry != mode.hole) {
    const bool is_blocked =
        charge.entry >= 0 &&
        view.state().terrain.Defends(board.map(), charge.entry, board.spot(ground).room);
    melee.initiative =
        is_blocked ? Initiative::kDefenders
                   : InitiativeAgainst(view.rules(),
                                       is_ready && !HasPerk(attacker, Perk::kStormsBuildings));
  }
  return melee;
}

bool MayFireDefensively(const View& view, const Piece& attacker, const Piece& defender) {
  return view.AwaitsOrder(defender.id) && !HasPerk(attacker, Perk::kNoReactionFire) &&
         !view.AreWithin(attacker, defender, view.rules().assault.surprise_range) &&
         (Bearing(view, defender, attacker).direct != 0 ||
          PlaceUnderGun(view, defender, attacker).has_value());
}

std::optional<int> ValueToAssault(const View& view, const Piece& attacker, const Piece& defender) {
  if (!defender.IsEnclosed() || DaresAssaultArmour(view.rules(), attacker)) return std::nullopt;
  return TestValue(view, attacker, Trigger::kOrderTest, view.rules().assault.armour_test);
}

void BeginAssault(Referee& referee, int unit, UnitId target) {
  const Piece attacker = referee.piece(unit);
  const Piece defender = referee.piece(target);
  const std::optional<Journey> charge =
      ChargeAt(referee, attacker, MoveModeOf(referee, attacker), defender, true);
  if (!charge) return;
  referee.Report(EventKind::kAssault, unit, target, charge->placement.spot);
  CountDifficultAction(referee, unit);
  if (ValueToAssault(referee, attacker, defender) &&
      !PassesOrderTest(referee, unit, referee.rules().assault.armour_test))
    return;
  referee.Push(TaskKind::kFight, unit, target);
  BeginCharge(referee, unit, *charge);
  if (MayFireDefensively(referee, attacker, defender))
    referee.Push(TaskKind::kDefensiveFire, target, unit);
  if (Has(referee.game().with(Trigger::kCharged), target) &&
      !referee.AreWithin(attacker, defender, referee.rules().assault.surprise_range))
    OfferChoices(referee, Trigger::kCharged, target, unit);
}

// It may have escaped instead.
static void ListDefensiveFire(const View& view, const Task& task, ActionList& options) {
  if (view.AwaitsOrder(task.unit)) ListNoOrYes(view, task, options);
}

static void FireDefensively(Referee& referee, const Task& task) {
  SetOrder(referee, task.unit, Order::kFire, Reason::kDefensiveFire);
  ShootDirectlyAt(referee, task.unit, task.target);
}

static void Fight(Referee& referee, const Task& task) {
  const Piece attacker = referee.piece(task.unit);
  const Piece defender = referee.piece(task.target);
  if (referee.state().move.check != Check::kNone) return;
  const std::optional<Journey> charge =
      ChargeAt(referee, attacker, MoveModeOf(referee, attacker), defender);
  if (!charge || !MayAssault(referee.rules(), attacker, defender)) {
    // The attackers go after a target that has escaped them.
    if (Has(referee.game().with(Trigger::kCharged), defender.id))
      EndBeside(referee, attacker, referee.At(defender));
    return;
  }
  if (attacker.unit.IsVehicle() && defender.unit.IsVehicle())
    return Ram(referee, attacker, defender);
  if (attacker.unit.IsVehicle())
    return Overrun(referee, attacker, defender,
                   FiguresAssaulted(referee, defender, charge->placement.spot), *charge);
  if (defender.unit.IsVehicle()) return FightVehicle(referee, attacker, defender, *charge);
  FightTroops(referee, attacker, defender, *charge);
}

static void ListRegroupSpots(const View& view, const Task& task, ActionList& options) {
  const Piece piece = view.piece(task.unit);
  if (task.amount == 0) return;
  SpotSet spots = Destinations(view, piece, {.regroup = Inches(task.amount)});
  spots.Insert(piece.now.spot);
  ListSpots(spots, options);
}

static void Regroup(Referee& referee, const Task& task, Action spot) {
  if (ToSpot(spot) != referee.piece(task.unit).now.spot)
    Dash(referee, task.unit, {.regroup = Inches(task.amount)}, ToSpot(spot), Manner::kRegroup);
}

const Rule kAssaultRule(
    Choice{.kind = TaskKind::kDefensiveFire,
           .operands = Operands::kUnitAndTarget,
           .list = ListDefensiveFire,
           .apply = IfYes<FireDefensively>,
           .question = "{other} charges {unit}. Fire first, and give up its order?",
           .labels = {{{Word::kYes, "Fire"}, {Word::kNo, "Hold fire"}}},
           .safe_answer = Word::kYes,
           .standing = {"Fire at a charge", Word::kYes, Word::kNo}},
    Procedure{.kind = TaskKind::kFight, .operands = Operands::kUnitAndTarget, .run = Fight},
    Choice{.kind = TaskKind::kRegroup,
           .takes = {.spots = true},
           .list = ListRegroupSpots,
           .apply = Regroup,
           .question = "{unit} may regroup up to {amount}\".",
           .why_not = WhyNotDash,
           .can_be_offered = true},
    EventType{.kind = EventKind::kAssault,
              .fields = {{{"spot", FieldType::kSpot}}},
              .sentence = "It assaults {target} {at}."},
    EventType{.kind = EventKind::kRoomAssault,
              .fields = {{{"spot", FieldType::kSpot}, NamedField<Initiative>("first")}}},
    EventType{.kind = EventKind::kFight, .fields = {{{"attackers_lost"}, {"defenders_lost"}}}});

}  // namespace ortona
