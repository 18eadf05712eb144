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
#include "env/rules/kernel/referee.h"
#include "env/rules/shooting/stages.h"

namespace ortona {

// All that the table contributes to an attack.
struct Situation {
  Length range = 0;
  Cover cover = Cover::kNone;
  Aspect aspect = Aspect::kFront;
  bool is_seen = true;    // By the firer; if not, by its spotter.
  Arcs arcs = kAllRound;  // The quarter of the firer's that the target is in. All if it may turn.
  int openings = 0;       // Through which the firer sees, if it is in a building.
  bool is_plunging = false;
  bool is_next_door = false;
  bool target_inside = false;
  int aid = 0;  // What auras nearby, such as a medic's, add to the target's saves.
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

// The quarters in which `arm` bears. A turret that has jammed keeps only one.
inline Arcs ArcsOf(const Piece& firer, const Arm& arm) {
  const Arcs jammed = firer.now.statuses >> Index(Status::kJammedFront) & kAllRound;
  return jammed != 0 && arm.in_turret ? jammed : arm.arcs;
}

// For fire from an upper storey. Under storeys it always is (9.1); else only on
// what is near the building (9.9).
bool IsPlunging(const View& view, SpotId from, Point to);

// Nothing if the target is out of sight, or out of the firer's longest range.
[[gnu::always_inline]] inline std::optional<Situation> Survey(const View& view, const Piece& firer,
                                                              const Piece& target) {
  const Point from = view.At(firer);
  const Point to = view.At(target);
  const bool may_be_next_door = view.IsInside(firer) && view.IsInside(target);
  if (!Within(from, to, firer.unit.longest_range) && !may_be_next_door) return std::nullopt;
  if (!view.IsManned(firer)) return std::nullopt;
  const Sight sight = view.Look(firer.now.spot, target.now.spot);
  if (!sight.visible()) {
    const UnitId spotter = firer.unit.spotter;
    if (spotter == kNoUnit || !view.IsOnTable(spotter) ||
        !view.IsVisible(view.piece(spotter).now.spot, target.now.spot)) {
      return std::nullopt;
    }
  }
  const Length range = Distance(from, to);
  return Situation{
      .range = sight.is_next_door ? std::min(range, view.rules().to_hit.point_blank_range) : range,
      .cover = CoverOfLevel(view.rules(), sight.cover),
      .aspect = static_cast<Aspect>(QuartersOff(target.now.facing, from - to)),
      .is_seen = sight.visible(),
      .arcs = ArcOf(firer.now.facing, to - from),
      .openings = view.IsInside(firer) ? std::max<int>(1, sight.views) : 0,
      .is_plunging = view.board().spot(firer.now.spot).storey > 0 && !sight.is_next_door &&
                     IsPlunging(view, firer.now.spot, to),
      .is_next_door = sight.is_next_door,
      .target_inside = view.IsInside(target)};
}

// Adds what other units contribute: the cover of a vehicle in the way (1.4), and aid.
Situation Screened(const View& view, const Piece& firer, const Piece& target, Situation situation);

// Whether `arm` has someone to fire it, and is not a fixed weapon that has moved.
inline bool IsReady(const Piece& firer, const Arm& arm) {
  return firer.Carriers(arm) != 0 &&
         !(arm.weapon.fixed && firer.HasAdvanced() && firer.unit.IsTroops());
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

  bool IsPointBlank() const { return situation.range <= rules.to_hit.point_blank_range; }
  bool IsLongRange() const { return !situation.is_next_door && 2 * situation.range > weapon.range; }
  bool IsBlast() const { return shell != nullptr || weapon.flame_hits.has_value(); }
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
  int table_modifier;  // On the damage table for armour (7.2).
  bool can_damage;
  ModifierBreakdown breakdown;  // Of `hit`.

  bool IsBlast() const { return shell != nullptr || weapon->flame_hits.has_value(); }
};
// A figure fires only one weapon, so none has more salvos than this.
using Attack = FixedList<Salvo, kMaxFiguresPerUnit>;

// Given both a main gun and a coaxial one, it fires whichever should do more damage.
Attack PlanAttack(const Ruleset& rules, const Piece& firer, const Piece& target,
                  const Situation& situation, const Firing& firing);

// The shots of one arm at a wall (9.10).
Salvo PlanWallShot(const Ruleset& rules, const Piece& firer, int arm, Length range);

// One shell that comes down near `target`, from a blast token (10.6). With `arm`
// kBarrageArm it is one of a barrage, which needs no roll to hit (6.4).
inline constexpr int kBarrageArm = -1;
Salvo PlanShell(const Ruleset& rules, const Piece& firer, int arm, const Piece& target,
                const Situation& situation, bool is_direct);

// Chances as whole numbers, out of this. A re-rolled double six needs it all.
inline constexpr int kCertain = 36 * 36;
int ChanceToHit(Chance hit);
int ChanceOf(Chance chance);

// Times 2 × kCertain.
int64_t ExpectedHits(const Salvo& salvo);
int64_t ExpectedHits(const Attack& attack);

// The mean number of damage rolls that succeed, before any save, times `kOneWound`.
inline constexpr int64_t kOneWound = int64_t{400} * kCertain * kCertain;
int64_t ExpectedWounds(const Ruleset& rules, const Piece& target, const Salvo& salvo);

// The hits that a shell makes of `rolled` (6.1).
inline int BlastHits(const Ruleset& rules, const Piece& target, int rolled) {
  return target.IsDown() ? rolled * rules.damage.blast_down_percent / 100 : rolled;
}

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_SHOT_H_
