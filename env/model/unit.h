// A unit as its army list describes it. What changes in play is in `UnitState`.

#ifndef ORTONA_ENV_MODEL_UNIT_H_
#define ORTONA_ENV_MODEL_UNIT_H_

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "env/board/board.h"
#include "env/board/geometry.h"
#include "env/model/ability.h"
#include "env/model/mobility.h"
#include "env/model/types.h"
#include "env/model/weapon.h"

namespace ortona {

// A weapon as a unit carries it: all the rifles of a squad are one arm, and so
// is each one-shot weapon and each mount of a vehicle.
struct Arm {
  Weapon weapon;
  std::optional<Weapon> after_moving;  // What a sniper's rifle becomes (5.6).
  FigureSet carriers = 0;
  Arcs arcs = kAllRound;
  bool in_turret = false;  // It can jam.
  bool pintle = false;     // Its gunner stands in an open hatch.
  bool flak = false;
  bool coaxial = false;  // Fires instead of the main gun, which is the vehicle's first weapon.
};

enum class Arrival : uint8_t { kDeployed, kFirstWave, kReserve, kOutflanking };

enum class Calling : uint8_t { kNone, kArtillery, kAir };  // What an observer calls.
enum class Tow : uint8_t {
  kNone,
  kLight,
  kHeavy
};  // The light kind pulls a gun that men can push.

// One for each set of the statuses kPromoted and kOnFoot.
inline constexpr int kNumForms = 4;

struct Unit {
  std::string name;
  UnitType type = UnitType::kInfantry;
  Quality quality = Quality::kRegular;
  Rank rank = Rank::kNone;
  int points = 0;
  // What it has that nobody has put a price on. With any, it costs at least `points`.
  std::vector<std::string> unpriced;

  // Figures are numbered by role, so casualties come off the end. A vehicle is
  // one figure.
  FigureSet figures = 0;
  EnumArray<Role, FigureSet> roles;
  FigureSet assault_armed = 0;
  FigureSet unarmed = 0;
  int most_men = 0;  // The largest that it can be bought.

  // One-shot weapons come first, then the others from the most dangerous down.
  std::vector<Arm> arms;
  // The groups of arms that each choose a target of their own (5.1).
  std::vector<ArmSet> weapon_groups;
  Length longest_range = 0;
  bool lobs = false;          // Some arm can fire indirectly,
  bool has_launcher = false;  // and some has an `area`.
  Mobility mobility;
  int gaits = 0;  // Which routes of its game are its own.
  Leadership command;
  // What it becomes once it is promoted, on foot, or both. Empty if it never changes.
  std::vector<Unit> forms;

  Effects effects;
  PerkSet perks = 0;        // Those of `effects`, whatever their conditions.
  std::vector<Aura> auras;  // On friends.
  std::vector<Aura> auras_on_enemies;
  MoveLimit move_limit;  // The tightest among its effects. A road multiplies it.
  ArmSet ordnance = 0;   // Arms that fire at blast tokens.

  bool is_team = false;     // One weapon and its crew.
  bool has_facing = false;  // Vehicles and fixed weapons (4.1).
  bool can_move = true;     // False for heavy guns, which only turn.
  bool has_shield = false;
  bool has_anti_tank_grenades = false;
  int armour = 0;       // 0 for troops and soft vehicles.
  int soft_damage = 0;  // The roll that damages a soft vehicle; 0 for the ruleset's.
  bool open_topped = false;
  int capacity = 0;  // The men that a transport carries.
  Tow tow = Tow::kNone;
  bool takes_riders = false;  // A tank, in an army that has a squad to ride on it.
  bool is_observer = false;
  Calling calls = Calling::kNone;
  bool has_radio = false;

  UnitId spotter = kNoUnit;
  bool is_spotter = false;

  Arrival arrival = Arrival::kDeployed;
  std::optional<bool> starts_hidden;  // Unless the mission or its owner decides.
  std::optional<SpotId> place;        // Where the scenario puts it.
  std::optional<Facing> facing;
  UnitId carrier = kNoUnit;  // The transport that it starts in.

  bool IsVehicle() const { return type >= UnitType::kTracked; }
  bool IsTroops() const { return !IsVehicle(); }
  bool IsArmoured() const { return armour > 0; }
  bool IsEnclosed() const { return IsArmoured() && !open_topped; }
  bool CanCarry() const { return capacity > 0 || tow != Tow::kNone || takes_riders; }
  // Whether it takes that sort of passenger at all (4.2, 4.4 and 4.5).
  bool Takes(const Unit& other) const {
    if (other.type == UnitType::kGun)
      return tow == Tow::kHeavy || (tow == Tow::kLight && other.can_move);
    return other.type == UnitType::kInfantry &&
           (capacity > 0 || (takes_riders && other.Find(Perk::kRidesTanks) != nullptr));
  }
  // Under any circumstances. Null if it never has that perk.
  const Effect* Find(Perk perk) const {
    if (!Has(perks, Index(perk))) return nullptr;
    return &*std::ranges::find_if(
        effects, [&](const Effect& it) { return it.trigger == Trigger::kPerk && it.perk == perk; });
  }
  int RegroupFactor() const {
    const Effect* further = Find(Perk::kRegroupsFurther);
    return further != nullptr ? std::clamp(further->amount, 1, 3) : 1;
  }
  // The weapon that decides how its ordnance is laid. It has some.
  const Arm& MainGun() const { return arms[Lowest(ordnance)]; }
  ArmSet AllArms() const { return FirstN<ArmSet>(static_cast<int>(arms.size())); }
};

struct Army {
  std::string name;
  std::vector<Unit> units;

  int Points() const {
    int total = 0;
    for (const Unit& unit : units) total += unit.points;
    return total;
  }
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_UNIT_H_
