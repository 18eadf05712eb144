// The order of the settings among the columns of the rules.
//
// A setting that is not listed here comes after these, less its `if_absent` value. So it takes a
// spare column, which stays zero in the games that do not use it.

#ifndef ORTONA_AGENTS_ENTITIES_SETTING_COLUMNS_H_
#define ORTONA_AGENTS_ENTITIES_SETTING_COLUMNS_H_

#include <string_view>

namespace ortona {

inline constexpr std::string_view kSettingColumns =
    "aircraft.approach aircraft.astray_up_to aircraft.fighter_bomber_up_to aircraft.late_up_to "
    "aircraft.pin_radius aircraft.pins aircraft.pins_less aircraft.strafer_up_to ambush.late_fire "
    "armour.catches_fire_pins armour.pins_regulars armour.pintle_opens_hatch armour.point_blank "
    "armour.turret_jams assault.at_once assault.clears_pins assault.down_forfeits "
    "assault.guns_are_crushed assault.obstacles_slow assault.only_tank_hunters assault.rams "
    "assault.rough_defends assault.tough_follow_up assault.unarmed_fight "
    "assault.weapons_make_tough assault.with_fixed_weapons barrage.astray_up_to barrage.late_up_to "
    "barrage.move_when_late barrage.scatter barrage.smoke_radius barrage.stray "
    "blunder.enemy_near_friend blunder.friendly_fire_up_to blunder.vehicles_go_down "
    "bombardment.comes bombardment.hit bombardment.one_pin bombardment.pen bombardment.two_pins "
    "building.burst building.collapse_across building.ground_floor_bursts building.loopholes "
    "building.section cover_save.down cover_save.down_in_cover cover_save.hard cover_save.hidden "
    "cover_save.soft damage.aid_needs_small_arms damage.blast_down_rounds_up "
    "damage.picks_only_leaders damage.protection_adds demolition_charge.least_run "
    "demolition_charge.reach engineers.reach escape.must_gain_most escape.must_gain_safety "
    "escape.shows_its_move flak.hit flak.hits_to_stop flak.hits_to_stop_armoured flak.hold_fire "
    "flak.most_pins flame.dry_team_is_lost flame.enters_open_tops flame.fuel_risk flame.ignites "
    "flame.rolls_to_hit flame.strikes_top fubar hidden.found_by_vehicles hidden.found_within "
    "mines.clear mines.go_off mines.hits mines.pen mines.pins mines.under_engineers "
    "mines.under_veterans mines.vehicle_pen mission.base_margin mission.forward_gap "
    "mission.forward_in_own_half mission.highest_storey mission.passengers_hold "
    "mission.reserve_test movement.least_crew outflanking.depth outflanking.each_turn "
    "outflanking.turn pins.green pins.shed_by_double_one ranging.blind_after_hit "
    "ranging.inexperienced_use_spotters ranging.needs_fire_orders ranging.observers_spot "
    "ranging.restarts ranging.target_may_shift smoke.clears_up_to smoke.drift smoke.drifts_up_to "
    "smoke.stray tests.commissar_least_men tests.full_strength tests.rally_ignores_pins "
    "to_hit.chooses_round to_hit.fixed_may_turn to_hit.hidden_hard to_hit.hidden_soft "
    "to_hit.most_pins transport.crew_weapons transport.hitch_range transport.hits "
    "transport.lost_when_cut_off veterans_vent wire.cut wire.section";

}  // namespace ortona

#endif  // ORTONA_AGENTS_ENTITIES_SETTING_COLUMNS_H_
