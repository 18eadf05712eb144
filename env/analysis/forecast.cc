#include "env/analysis/forecast.h"

#include <algorithm>

#include "env/rules/buildings/buildings.h"
#include "env/rules/buildings/collapse.h"
#include "env/rules/morale/morale.h"
#include "env/rules/shooting/attack.h"
#include "env/rules/shooting/shooting.h"

namespace ortona {
namespace {

SpotId PlaceInReach(const View& view, const Piece& firer, const Piece& target, ArmSet arms) {
  for (const Group& group : view.GroupsOf(target)) {
    if ((BearingAt(view, firer, target, group.spot).Any() & arms) != 0) return group.spot;
  }
  return target.now.spot;
}

Forecast Foresee(const View& view, const Piece& firer, const Piece& target, SpotId aim,
                 const Firing& firing, bool may_go_down) {
  const Support help = SupportOf(view, target);
  const auto odds = [&](const Attack& attack, const Piece& victim) {
    const bool is_blast = std::ranges::any_of(attack, &Salvo::IsBlast);
    const Exposure exposure{FiguresExposed(view, target, aim, is_blast),
                            FiguresBuried(view, target, aim), IsBunker(view, aim)};
    return OddsOf(view.rules(), attack, victim, view.board().IsRoom(aim), help, exposure);
  };
  Forecast forecast{firer.id, target.id, Engage(view, firer, target, aim, firing)};
  forecast.odds = odds(forecast.engagement.attack, target);
  if (!may_go_down) return forecast;
  UnitState down = target.now;
  down.order = Order::kDown;
  forecast.if_down =
      odds(Engage(view, firer, target.As(down), aim, firing).attack, target.As(down));
  return forecast;
}

// For arms that have already named their target.
Firing Declared(const View& view, const Piece& firer, ArmSet arms) {
  return {arms, (arms & view.state().shooting.indirect) != 0, BusyElsewhere(view, firer, arms)};
}

std::optional<Forecast> AfterReaction(const View& view, const Task& task, bool goes_down) {
  const Piece firer = view.piece(task.target);
  UnitState now = view.state().units[task.unit];
  if (task.arms == 0) return std::nullopt;
  if (goes_down) now.order = Order::kDown;
  const SpotId aim = view.state().shooting.aimed_at;
  return Foresee(view, firer, view.piece(task.unit).As(now), aim == kNoSpot ? now.spot : aim,
                 Declared(view, firer, task.arms), false);
}

std::optional<Forecast> AnyForecast(const View& view, const Task& task, Action action) {
  const Piece unit = view.piece(task.unit);
  if (task.kind == TaskKind::kTarget && IsUnit(action)) {
    return ForecastOf(view, unit, view.piece(ToUnit(task.side, action)),
                      Manned(view, unit, unit.unit.weapon_groups[task.amount]));
  }
  if (task.target == kNoUnit) return std::nullopt;
  const Piece other = view.piece(task.target);
  const bool agrees = action == Say(Word::kYes);
  switch (task.kind) {
    case TaskKind::kTrajectory:
      return Foresee(view, unit, other, PlaceInReach(view, unit, other, task.arms),
                     {task.arms, action == Say(Word::kIndirect)}, CanGoDown(view, other));
    case TaskKind::kAimAt:
      return Foresee(view, unit, other, ToSpot(action), Declared(view, unit, task.arms),
                     CanGoDown(view, other));
    case TaskKind::kGoDown:
      return AfterReaction(view, task, agrees);
    case TaskKind::kAmbush:
    case TaskKind::kDefensiveFire:
      if (!agrees) return std::nullopt;
      return Foresee(view, unit, other, other.now.spot, {unit.unit.AllArms()}, false);
    default:
      return std::nullopt;
  }
}

}  // namespace

Forecast ForecastOf(const View& view, const Piece& firer, const Piece& target, ArmSet arms) {
  const SpotId aim = PlaceInReach(view, firer, target, arms);
  const bool indirect = (BearingAt(view, firer, target, aim).direct & arms) == 0;
  const bool is_shooting = view.state().choice().kind == TaskKind::kTarget &&
                           view.state().choice().unit == firer.id && arms != 0;
  return Foresee(view, firer, target, aim,
                 {arms, indirect, is_shooting ? BusyElsewhere(view, firer, arms) : 0},
                 CanGoDown(view, target));
}

std::optional<Forecast> ForecastOf(const View& view, Action action) {
  const Task& task = view.state().choice();
  if (task.unit == kNoUnit) return std::nullopt;
  std::optional<Forecast> forecast = AnyForecast(view, task, action);
  if (forecast && forecast->engagement.attack.empty()) return std::nullopt;
  return forecast;
}

std::optional<AssaultOdds> AssaultForecastOf(const View& view, Action action) {
  const Task& task = view.state().choice();
  if (task.kind != TaskKind::kDestination || !IsUnit(action)) return std::nullopt;
  const Piece attacker = view.piece(task.unit);
  const Piece defender = view.piece(ToUnit(task.side, action));
  const MoveMode mode = MoveModeOf(view, attacker);
  if (!Has(AssaultTargets(view, attacker, mode), defender.id)) return std::nullopt;
  const std::optional<Journey> charge = ChargeAt(view, attacker, mode, defender);
  if (attacker.unit.IsVehicle() && defender.unit.IsVehicle()) {
    // It takes any test where it has come to rest.
    UnitState beside = attacker.now;
    beside.spot = NearestInCharge(view, attacker, view.At(defender));
    return OddsOfAssault(view, attacker.As(beside), defender, Initiative::kBoth);
  }
  if (!charge || attacker.unit.IsVehicle() || defender.unit.IsVehicle())
    return OddsOfAssault(view, attacker, defender, Initiative::kAttackers);
  const Melee melee = PlanMelee(view, attacker, defender, mode, *charge);
  return OddsOfAssault(view, attacker.As(melee.attackers), defender.As(melee.defenders),
                       melee.initiative);
}

}  // namespace ortona
