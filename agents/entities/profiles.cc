#include "agents/entities/profiles.h"

#include <algorithm>

namespace ortona {
namespace {

constexpr int kUnitProfileColumns = 52;
constexpr int kWeaponProfileColumns = 60;
constexpr int kMissionColumns = 96;

// 0 for none.
void AddLimit(const MoveLimit& limit, Cells& cells) {
  cells.AddLength(limit.advance == kNoMoveLimit ? 0 : limit.advance + kInch, "advance_limit");
  cells.AddLength(limit.run == kNoMoveLimit ? 0 : limit.run + kInch, "run_limit");
}

void AddAbility(const Effect& effect, int aura, Cells& cells) {
  const Bonus& bonus = effect.bonus;
  cells.AddCount(bonus.modifier + effect.shown_modifier, "modifier");
  cells.AddCount(bonus.extra_dice, "extra_dice");
  cells.AddCount(bonus.ignore_pins, "ignore_pins");
  cells.AddCount(bonus.men_per_die, "men_per_die");
  cells.AddCount(bonus.table_modifier, "table_modifier");
  cells.Add(bonus.reroll, "reroll");
  cells.Add(bonus.ignore_cover, "ignore_cover");
  cells.Add(bonus.ignore_shield, "ignore_shield");
  cells.Add(bonus.ignore_building, "ignore_building");
  cells.Add(bonus.pick_casualties, "pick_casualties");
  cells.AddCount(effect.uses, "uses");
  cells.AddCount(effect.amount, "amount");
  cells.AddLength(effect.distance, "distance");
  cells.Add(aura, "aura");
  cells.Add(effect.OffersChoice() ? Index(effect.choice) * 0.01 : 0, "choice");
  AddLimit(effect.move_limit, cells);
  cells.AddSet<Order>(effect.forbidden, kCount<Order>, "forbids_");
  cells.AddSet<Trigger>(Only<uint64_t>(Index(effect.trigger)), 28, "on_");
  cells.AddSet<Modifier>(bonus.ignored, 22, "ignores_");
  cells.AddSet<Perk>(effect.trigger == Trigger::kPerk ? Only<PerkSet>(Index(effect.perk)) : 0, 56,
                     "perk_");
  const int end = static_cast<int>(cells.values().size()) + 28;
  for (int index = 0; index < kCount<Circumstance>; ++index) {
    cells.Add(static_cast<int>(Has(effect.required, index)) -
                  static_cast<int>(Has(effect.excluded, index)),
              "if_", kNames<Circumstance>[index]);
  }
  cells.PadTo(end);
}
static_assert(kCount<Trigger> <= 28 && kCount<Modifier> <= 22 && kCount<Perk> <= 56 &&
              kCount<Circumstance> <= 28);

void AddSide(const Mission& mission, Side side, std::string_view whose, Cells& cells) {
  const Scoring& scoring = mission.ScoringOf(side);
  const auto term = [&](std::optional<int> points, std::string_view name) {
    cells.Add(points.has_value(), whose, "goal_", name);
    cells.AddCount(points.value_or(0), whose, "points_", name);
  };
  term(scoring.objective, "objective");
  term(scoring.kill, "kill");
  term(scoring.zone, "zone");
  term(scoring.exit, "exit");
  term(scoring.neutral_quarter, "neutral_quarter");
  term(scoring.enemy_quarter, "enemy_quarter");
  term(scoring.marker, "marker");
  term(scoring.base, "base");
  term(scoring.capture, "capture");
  term(scoring.survival, "survival");
  const SetUp& set_up = mission.set_up[side];
  cells.Add(mission.IsAttacker(side), whose, "attack");
  cells.Add(set_up.is_first_wave, whose, "first_wave");
  cells.AddCount(set_up.deployed, whose, "deployed");
  cells.Add(set_up.least_reserves * 0.01, whose, "least_reserves");
  cells.Add(set_up.most_reserves * 0.01, whose, "most_reserves");
  cells.AddOneOf(set_up.entrance, whose, "entrance_");
  cells.Add(set_up.enters_within_zone, whose, "entry_within_zone");
  cells.Add(set_up.may_outflank, whose, "outflanking");
  cells.Add(set_up.deploys_forward, whose, "forward_deployment");
  cells.Add(set_up.is_hidden, whose, "hidden");
  cells.Add(set_up.bombards, whose, "bombardment");
}

}  // namespace

void AddShell(const Shell& shell, std::string_view name, Cells& cells) {
  cells.AddDice(shell.hits, name, "_hits");
  cells.AddDice(shell.pins, name, "_pins");
  cells.AddCount(shell.pen, name, "_pen");
  cells.AddCount(shell.across, name, "_across");
  cells.AddCount(shell.figures, name, "_figures");
}

void AddMobility(const Mobility& mobility, std::string_view prefix, Cells& cells) {
  cells.AddLength(mobility.advance, prefix, "advance");
  cells.AddLength(mobility.run, prefix, "run");
  cells.Add(Index(mobility.rough) * 0.5, prefix, "crosses_rough");
  cells.Add(Index(mobility.obstacles) * 0.5, prefix, "crosses_obstacles");
  cells.AddCount(mobility.road_factor, prefix, "road_factor");
  cells.AddCount(mobility.advance_turns, prefix, "advance_turns");
  cells.AddCount(mobility.run_turns, prefix, "run_turns");
  cells.Add(mobility.reverse_percent * 0.01, prefix, "reverse");
}

void AddProfile(const Unit& unit, Cells& cells) {
  const int end = static_cast<int>(cells.values().size()) + kUnitProfileColumns;
  cells.AddOneOf(unit.type, "is_");
  cells.AddOneOf(unit.quality, "is_");
  cells.Add(Index(unit.rank) * 0.25, "rank");
  cells.Add(unit.points * 0.01, "points");
  cells.AddCount(Count(unit.figures), "starting_figures");
  cells.AddCount(unit.most_men, "most_men");
  cells.AddLength(unit.longest_range, "range");
  AddMobility(unit.mobility, "", cells);
  AddLimit(unit.move_limit, cells);
  cells.AddCount(unit.command.morale, "command_morale");
  cells.AddCount(unit.command.orders, "command_orders");
  cells.AddLength(unit.command.range, "command_range");
  cells.Add(Index(unit.command.followers) * 0.5, "commands_vehicles");
  cells.Add(unit.is_team, "is_team");
  cells.Add(unit.has_facing, "has_facing");
  cells.Add(unit.can_move, "can_move");
  cells.Add(unit.has_shield, "has_shield");
  cells.Add(unit.has_anti_tank_grenades, "has_grenades");
  cells.AddCount(unit.armour, "armour");
  cells.AddCount(unit.soft_damage, "soft_damage");
  cells.Add(unit.open_topped, "open_topped");
  cells.AddCount(unit.capacity, "capacity");
  cells.Add(Index(unit.tow) * 0.5, "tow");
  cells.Add(unit.takes_riders, "takes_riders");
  cells.Add(unit.is_observer, "is_observer");
  cells.Add(unit.calls == Calling::kAir, "calls_aircraft");
  cells.Add(unit.has_radio, "has_radio");
  cells.Add(unit.is_spotter, "is_spotter");
  cells.Add(unit.arrival == Arrival::kFirstWave, "listed_first_wave");
  cells.Add(unit.arrival == Arrival::kReserve, "listed_reserve");
  cells.Add(unit.arrival == Arrival::kOutflanking, "listed_outflanking");
  cells.Add(unit.starts_hidden ? 2 * static_cast<int>(*unit.starts_hidden) - 1 : 0,
            "listed_hidden");
  cells.PadTo(end);
}

void AddProfile(const Arm& arm, const Weapon& weapon, Cells& cells) {
  const int end = static_cast<int>(cells.values().size()) + kWeaponProfileColumns;
  cells.AddLength(weapon.range, "range");
  cells.AddLength(weapon.least_range, "least_range");
  cells.AddCount(weapon.shots, "shots");
  cells.AddCount(weapon.pen, "pen");
  cells.Add(weapon.assault, "assault");
  cells.Add(weapon.team, "team");
  cells.Add(weapon.fixed, "fixed");
  cells.Add(weapon.shaped_charge, "shaped_charge");
  cells.Add(weapon.one_shot, "one_shot");
  cells.Add(weapon.any_target, "any_target");
  cells.Add(weapon.own_target, "own_target");
  cells.Add(weapon.anti_tank, "anti_tank");
  cells.Add(weapon.back_blast, "back_blast");
  cells.Add(weapon.shell.has_value(), "has_shell");
  AddShell(weapon.shell.value_or(Shell{}), "shell", cells);
  cells.Add(weapon.direct, "direct");
  cells.Add(weapon.indirect_from.has_value(), "indirect");
  cells.AddLength(weapon.indirect_from.value_or(0), "indirect_from");
  cells.AddLength(weapon.indirect_to, "indirect_to");
  cells.AddLength(weapon.area, "area");
  cells.AddCount(weapon.pins_firer, "pins_firer");
  cells.AddCount(weapon.smoke, "smoke");
  cells.AddCount(weapon.ordnance, "ordnance");
  cells.AddCount(weapon.bombard, "bombard");
  cells.AddCount(weapon.dial_in, "dial_in");
  cells.AddCount(weapon.battery_dial_in, "battery_dial_in");
  cells.Add(weapon.setting_up, "setting_up");
  cells.Add(weapon.gas, "gas");
  cells.AddDice(weapon.flame_hits.value_or(DiceSum{}), "flame_hits");
  cells.AddCount(weapon.runs_dry, "runs_dry");
  cells.AddSet<Quarter>(arm.arcs, kCount<Quarter>, "arc_");
  cells.Add(arm.in_turret, "in_turret");
  cells.Add(arm.pintle, "pintle");
  cells.Add(arm.flak, "flak");
  cells.Add(arm.coaxial, "coaxial");
  cells.Add(&weapon != &arm.weapon, "after_moving");
  cells.PadTo(end);
}

void AddProfile(const Effect& effect, Cells& cells) { AddAbility(effect, 0, cells); }

void AddProfile(const Aura& aura, bool is_on_enemies, Cells& cells) {
  AddAbility({.trigger = aura.roll, .bonus = {.modifier = aura.modifier}, .distance = aura.range},
             is_on_enemies ? -1 : 1, cells);
}

void AddProfile(const Mission& mission, Side viewer, Cells& cells) {
  const Victory& victory = mission.victory;
  AddSide(mission, viewer, "my_", cells);
  AddSide(mission, Other(viewer), "their_", cells);
  cells.AddCount(victory.lead, "lead");
  cells.Add(victory.defender_holds_the_rest, "defender_holds_the_rest");
  cells.Add(victory.defender_needs_shut_out, "defender_needs_shut_out");
  cells.Add(victory.sudden_death, "sudden_death");
  cells.Add(victory.stay_taken, "objectives_stay_taken");
  cells.AddDice(victory.count, "objectives");
  cells.AddLength(victory.reach, "reach");
  cells.AddCount(victory.destroys_on, "destroys_on");
  cells.AddCount(mission.turns, "turns");
  cells.AddCount(mission.MostTurns() - mission.turns, "extra_turns");
  cells.Add(mission.has_deployment, "has_deployment");
  cells.AddCount(mission.reserve_turn.value_or(0), "reserve_turn");
  cells.Add(mission.has_hidden_units, "has_hidden_units");
  cells.PadTo(kMissionColumns);
}

}  // namespace ortona
