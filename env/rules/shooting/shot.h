// The numbers of an attack: which weapons bear, how many dice, what scores
// (rules 5.2 to 5.6, 6, 7.1, 9 and 10.6). Nothing here rolls a die.
//
// `Step`, the exact odds and the agents all read the same `Attack`:
//
//   if (const auto situation = Survey(view, firer, target)) {
//     const ArmSet arms = Bearing(firer, target, *situation).direct;
//     const Attack attack = PlanAttack(rules, firer, target,
//         Screened(view, firer, target, *situation), {.arms = arms});
//   }
//
// That is from one spot to another. For units in several, see engagement.h.

#ifndef ORTONA_ENV_RULES_SHOOTING_SHOT_H_
#define ORTONA_ENV_RULES_SHOOTING_SHOT_H_

#include <cstdint>
#include <optional>

#include "env/base/fixed_list.h"
#include "env/rules/buildings/buildings.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/footprints.h"
#include "env/rules/kernel/referee.h"
#include "env/rules/shooting/stages.h"

namespace ortona {

inline constexpr ArmSet kEveryArm = FirstN<ArmSet>(kMaxArmsPerUnit);

// All that the table contributes to an attack.
struct Situation {
  Length range = 0;
  Cover cover = Cover::kNone;
  Aspect aspect = Aspect::kFront;
  bool is_seen = true;  // By the firer, along a clear lane. If not, it can only fire indirectly.
  bool is_spotted = false;        // Another unit directs any indirect shot,
  bool restarts_ranging = false;  // and not the one that directed the last.
  ArmSet usable = kEveryArm;      // Those that are manned, and endanger no friend.
  Arcs arcs = kAllRound;  // The quarter of the firer's that the target is in. All if it may turn.
  int openings = 0;       // Through which the firer sees, if it is in a building.
  bool is_plunging = false;
  bool is_next_door = false;
  bool target_inside = false;
  bool is_bombproof = false;  // The target is in a bunker, where no indirect shot can hurt it.
  int aid = 0;                // What auras nearby, such as a medic's, add to the target's saves.
};

inline Cover CoverOfLevel(const Ruleset& rules, int level) {
  if (level >= rules.table.hard_cover_level) return Cover::kHard;
  return level == 0 ? Cover::kNone : Cover::kSoft;
}

// The one quarter that `bearing` is in, for a unit that has this facing.
inline Arcs ArcOf(Facing facing, Point bearing) {
  const int off = QuartersOff(facing, bearing);
  const bool is_left = off == 1 && Cross(Direction(facing), bearing) > 0;
  return Only<Arcs>(is_left ? Index(Quarter::kLeft) : off);
}

// The one quarter that its turret has jammed in, or none.
inline Arcs JammedArc(const Piece& vehicle) {
  return vehicle.now.statuses >> Index(Status::kJammedFront) & kAllRound;
}

// The quarters in which `arm` bears.
inline Arcs ArcsOf(const Piece& firer, const Arm& arm) {
  const Arcs jammed = JammedArc(firer);
  return jammed != 0 && arm.in_turret ? jammed : arm.arcs;
}

// For fire from an upper storey. Under storeys it always is (9.1); else only on
// what is near the building (9.9).
bool IsPlunging(const View& view, SpotId from, Point to);

// Whether anyone can direct an indirect shot. If so, it adds who, and what may be fired.
bool FindSpotter(const View& view, const Piece& firer, const Piece& target, bool sees_it,
                 Situation& situation);

// The friend whose circle lies between them, or kNoUnit (1.7).
inline UnitId FriendInTheLane(const View& view, const Piece& firer, const Piece& target) {
  return view.board().spot(target.now.spot).is_high
             ? kNoUnit
             : FriendInTheWay(view, firer, view.At(target), target.id);
}

// `is_seen` is whether the lane is clear as well.
[[gnu::always_inline]] inline std::optional<Situation> SituationWith(const View& view,
                                                                     const Piece& firer,
                                                                     const Piece& target,
                                                                     Sight sight, bool is_seen) {
  if (!is_seen && !firer.unit.lobs) return std::nullopt;
  const Point from = view.At(firer);
  const Point to = view.At(target);
  const Length range = Distance(from, to);
  Situation situation{
      .range = sight.is_next_door ? std::min(range, view.rules().to_hit.point_blank_range) : range,
      .cover = CoverOfLevel(view.rules(), sight.cover),
      .aspect = static_cast<Aspect>(QuartersOff(target.now.facing, from - to)),
      .is_seen = is_seen,
      .usable = firer.unit.capacity == 0 ? kEveryArm : view.MannedArms(firer),
      .arcs = ArcOf(firer.now.facing, to - from),
      .openings = view.IsInside(firer) ? std::max<int>(1, sight.views) : 0,
      .is_plunging = view.board().spot(firer.now.spot).storey > 0 && !sight.is_next_door &&
                     IsPlunging(view, firer.now.spot, to),
      .is_next_door = sight.is_next_door,
      .target_inside = view.IsInside(target),
      .is_bombproof = firer.unit.lobs && IsBunker(view, target.now.spot)};
  if (firer.unit.lobs && !FindSpotter(view, firer, target, sight.visible(), situation))
    return std::nullopt;
  return situation;
}

// For a pair that the state's `Ruling` concerns.
std::optional<Situation> SurveyAsRuled(const View& view, const Piece& firer, const Piece& target);

// Nothing if the firer can neither see nor lob at the target, or it is out of its longest range.
[[gnu::always_inline]] inline std::optional<Situation> Survey(const View& view, const Piece& firer,
                                                              const Piece& target) {
  if (view.state().ruling.Concerns(firer.id, target.id)) [[unlikely]]
    return SurveyAsRuled(view, firer, target);
  const bool may_be_next_door = view.IsInside(firer) && view.IsInside(target);
  if (!Within(view.At(firer), view.At(target), firer.unit.longest_range) && !may_be_next_door)
    return std::nullopt;
  if (!view.IsManned(firer)) return std::nullopt;
  const Sight sight = view.Look(firer.now.spot, target.now.spot);
  const bool is_seen =
      sight.visible() && (sight.is_next_door || FriendInTheLane(view, firer, target) == kNoUnit);
  return SituationWith(view, firer, target, sight, is_seen);
}

// Adds what other units contribute: the cover of those in the way (1.4 and 1.7), and aid.
Situation Screened(const View& view, const Piece& firer, const Piece& target, Situation situation);

// Whether `arm` has someone to fire it, and no move or special rule keeps it silent.
inline bool IsReady(const Piece& firer, const Arm& arm) {
  if (firer.Carriers(arm) == 0 || HasPerk(firer, Perk::kNonCombatant)) return false;
  if (!firer.HasAdvanced() || firer.now.Is(Status::kTurnedInPlace)) return true;
  return !(arm.weapon.fixed && firer.unit.IsTroops()) && !HasPerk(firer, Perk::kNoMovingFire);
}
// A one-shot weapon, or a gun that waits in Ambush with solid shot in the breech.
inline bool IsKeptForVehicles(const Piece& firer, const Weapon& weapon) {
  return (weapon.one_shot && !weapon.any_target) ||
         (weapon.HasBothRounds() && firer.now.Is(Status::kLoadedSolidShot));
}

inline bool IsInArc(const View& view, const Piece& firer, const Arm& arm, Point point) {
  return (ArcsOf(firer, arm) & ArcOf(firer.now.facing, point - view.At(firer))) != 0;
}

// A vehicle's first arm, and its first volley.
inline constexpr int kMainGun = 0;

// Those that fire only in place of the main gun (5.1).
inline ArmSet CoaxialArms(const Unit& unit) {
  ArmSet arms = 0;
  for (int index = kMainGun + 1; unit.IsVehicle() && index < std::ssize(unit.arms); ++index) {
    if (unit.arms[index].coaxial) Insert(arms, index);
  }
  return arms;
}

// The roll that damages a vehicle with no armour (5.3).
inline int SoftDamage(const Ruleset& rules, const Unit& vehicle) {
  return vehicle.soft_damage > 0 ? vehicle.soft_damage : rules.damage.soft_vehicle;
}

struct ArmsBearing {
  ArmSet direct = 0;
  ArmSet indirect = 0;

  ArmSet Any() const { return direct | indirect; }
};

// The arms that may shoot at `target`.
ArmsBearing Bearing(const Piece& firer, const Piece& target, const Situation& situation);

// Which arms shoot. All of them bear.
struct Firing {
  ArmSet arms = 0;
  bool indirect = false;
  FigureSet busy = 0;  // Figures that fire a one-shot weapon at someone else.
};

// One arm's shots at one target, while their numbers are being worked out.
struct Shot {
  const Ruleset& rules;
  const Piece& firer;
  const Piece& target;
  const Situation& situation;
  const Weapon& weapon;
  const Shell* shell;  // Null unless it fires HE.
  bool indirect;
  // What the abilities of both units do to each roll.
  Bonus hit;
  Bonus damage;
  Bonus save;
  Bonus cover_save;

  bool IsPointBlank() const { return situation.range <= rules.to_hit.point_blank_range; }
  bool IsLongRange() const { return !situation.is_next_door && 2 * situation.range > weapon.range; }
  bool IsBlast() const { return shell != nullptr || weapon.flame_hits.has_value(); }
  bool IsSmallArm() const { return !weapon.IsHeavy() && !IsBlast(); }
  // The face of the target that it strikes.
  Aspect AspectStruck() const;
};

// The shots of one arm.
struct Salvo {
  const Weapon* weapon;
  const Shell* shell;  // Null unless it fires HE.
  int arm;
  FigureSet shooters;
  int dice;
  Chance hit;          // Above 6, only a 6 followed by a 6 hits.
  HitStages stages;    // What each hit then goes through.
  DiceSum pins;        // What it gives if it hits. An attack gives the greatest, once.
  int pins_on;         // The roll without which it gives none (3.8), or 0.
  int table_modifier;  // On the damage table for armour (7.2).
  bool can_damage;
  bool has_circle = false;      // Its shells touch a set number of figures, and roll for none.
  ModifierBreakdown breakdown;  // Of `hit`.
  bool always_hits = false;

  // The mean of `pins`, times 12.
  int PinsExpected() const { return pins.TwiceMean() * std::min(6, 7 - pins_on); }

  bool IsBlast() const { return shell != nullptr || weapon->flame_hits.has_value(); }
};
// A figure fires only one weapon, so none has more salvos than this.
using Attack = FixedList<Salvo, kMaxFiguresPerUnit>;

// Given both a main gun and a coaxial one, it fires whichever should do more damage.
Attack PlanAttack(const Ruleset& rules, const Piece& firer, const Piece& target,
                  const Situation& situation, const Firing& firing);

// The shots of one arm at a wall (9.10).
Salvo PlanWallShot(const Ruleset& rules, const Piece& firer, int arm, Length range);

// One shell of `weapon` that has hit `target`. It need not be an arm of `firer`.
Salvo PlanBlast(const Ruleset& rules, const Piece& firer, const Weapon& weapon, const Piece& target,
                const Situation& situation, bool indirect);

// One shell that comes down near `target`, from a blast token (10.6). With `arm`
// kBarrageArm it is one of a barrage, which needs no roll to hit (6.4).
inline constexpr int kBarrageArm = -1;
Salvo PlanShell(const Ruleset& rules, const Piece& firer, int arm, const Piece& target,
                const Situation& situation, bool is_direct);

// Chances as whole numbers, out of this. A re-rolled double six needs it all.
inline constexpr int kCertain = 36 * 36;
int ChanceToHit(Chance hit);
int ChanceOf(Chance chance);
inline int ChanceToHit(const Salvo& salvo) {
  return salvo.always_hits ? kCertain : ChanceToHit(salvo.hit);
}

// Times 2 × kCertain.
int64_t ExpectedHits(const Salvo& salvo);
int64_t ExpectedHits(const Attack& attack);

// The mean number of damage rolls that succeed, before any save but cover's, times `kOneWound`.
inline constexpr int64_t kOneWound = int64_t{400} * kCertain * kCertain;
int64_t ExpectedWounds(const Ruleset& rules, const Piece& target, const Salvo& salvo);

// The hits that a shell makes of `rolled` (6.1).
int BlastHits(const Ruleset& rules, const Piece& target, int rolled);

// The figures that circles touch out of `figures`, if `touched` of them are already (6.6).
inline int Touched(const Shell& shell, int shells, int figures, int touched = 0) {
  return std::min(figures, touched + shells * shell.figures);
}

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_SHOT_H_
