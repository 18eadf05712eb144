// The modifiers, thresholds and tables that several rules or agents share. A key that only one
// rule reads is a `Setting` in that rule's file.
//
// Members are named as in a ruleset file, where they are explained:
// `to_hit.down` is `down` under `[to_hit]` in
// configs/rulesets/first_edition.toml. A modifier is added to the roll, so a
// penalty is negative.

#ifndef ORTONA_ENV_MODEL_RULESET_H_
#define ORTONA_ENV_MODEL_RULESET_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "env/base/fixed_list.h"
#include "env/base/names.h"
#include "env/board/board.h"
#include "env/board/map.h"
#include "env/model/mission.h"
#include "env/model/mobility.h"
#include "env/model/types.h"
#include "env/model/weapon.h"

namespace ortona {

enum class ArmourPins : uint8_t { kAny, kCanDamage, kByQuality };

enum class Artillery : uint8_t { kRanging, kTokens };

enum class Drift : uint8_t { kD5, kD5Capped, kOrdnance };

enum class Buildings : uint8_t { kRooms, kStoreys };

enum class MoraleSystem : uint8_t { kPins, kSixths, kTenths };

enum class Casualties : uint8_t { kDamage, kVolley };

// The stages that a hit goes through, as indices into `StageTypes()`.
inline constexpr int kMaxStages = 6;
using StageList = FixedList<uint8_t, kMaxStages>;

struct AttackStages {
  StageList troops, volley, armour;
};

struct Ruleset {
  std::vector<DiceSum> settings;  // See env/model/setting.h.

  ArmourPins armour_pins = ArmourPins::kAny;
  Artillery artillery = Artillery::kRanging;
  Drift drift = Drift::kD5;
  Buildings buildings = Buildings::kRooms;
  MoraleSystem morale = MoraleSystem::kPins;
  Casualties casualties = Casualties::kDamage;
  bool footprints = false;
  bool wrecks = false;

  // All 0 without `footprints`.
  struct {
    std::array<Length, kMaxFiguresPerUnit + 1> by_figures;  // The radius of a unit's circle,
    Length machine;                                         // and of a gun's or a vehicle's.
    Length narrow_gap;
    Length widest;  // Of all those circles.
  } footprint{};

  // These two are explained in configs/core_rules.toml.
  AttackStages attack;
  std::vector<Victory> victories;

  struct {
    Length enemy_clearance, right_behind, vehicle_radius;
    int hard_cover_level;
    EnumArray<Terrain, int> cover;
    EnumArray<Material, int> building_cover;
  } table{};

  struct {
    EnumArray<Quality, int> base;
    EnumArray<Rank, int> officer;
    EnumArray<Rank, Length> officer_range;
    EnumArray<Rank, int> extra_orders;
    int per_pin, nco_lost, last_of_team, lowest, highest, losses_percent;
  } tests{};

  struct {
    int per_attack, shed_by_obeying;
    DiceSum shed_by_staying_down, shed_by_rally;
  } pins{};

  EnumArray<UnitType, Mobility> movement;

  struct {
    int score;
    Length point_blank_range;
    int point_blank, long_range, per_pin, moved, inexperienced, down, small_target,
        small_target_figures, shaped_charge, last_of_team;
    EnumArray<Cover, int> cover;
  } to_hit{};

  struct {
    EnumArray<Quality, int> score;
    int soft_vehicle, in_building, gun_shield, exceptional, blast_down_percent;
  } damage{};

  struct {
    int first, best;
  } ranging{};

  struct {
    DiceSum pins;
  } flame{};

  struct {
    EnumArray<Aspect, int> aspect;
    int long_range, superficial, massive_margin, knocked_out, on_fire, immobilised, damage_pins;
    int open_top;  // On the damage table, for an indirect hit.
    // By the roll, where superficial damage has a table of its own.
    std::optional<std::array<VehicleDamage, 6>> superficial_table;
  } armour{};

  struct {
    Length rough_reach, surprise_range;
    int dice, assault_weapon_dice, rounds;
    DiceSum regroup;
    int armour_test, hit_vehicle, hit_advancing_vehicle, tank_armour;
  } assault{};

  struct {
    int figures_per_opening, collapse_hits, upper_storey_pen;
  } building{};

  struct {
    Length pair_gap, storey_cost, plunge_per_storey, mouse_hole_cost;
    int floor_per_figure, most_storeys, doorway_cover, barricade_cover;
  } rooms{};

  struct {
    int cover;
  } smoke{};

  struct {
    int hit;
    DiceSum radius, pins;
    Weapon gun;  // Only its shell matters.
  } barrage{};

  // Only the shells of these matter.
  struct {
    std::array<Weapon, 3> kinds;  // From the lightest.
  } aircraft;
  struct {
    Weapon charge;
  } demolition;

  struct {
    Length least_range, unit_radius, adjust;
    int hit, direct, least_pins, gas_pins, most_drift, aim_for_fire, aim_for_ambush, most_aim,
        busy_actions, bombard;
    std::array<int, 3> bail_out;  // By level of cover, from light.
  } tokens{};

  struct {
    int least_figures, officer_lost, officer_saved, volley_group;
    Length volley_officer_range;
    EnumArray<Quality, int> tenths_class;
  } losses{};

  struct {
    int extra_turn, reserve_turn;
    Length objective_range;
  } mission{};

  struct {
    int rifleman, anti_tank_grenades;
    EnumArray<Rank, int> officer;
    EnumArray<Quality, int> men_percent, machine_percent, officer_quality;
  } points{};
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_RULESET_H_
