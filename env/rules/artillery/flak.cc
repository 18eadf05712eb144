#include "env/rules/artillery/flak.h"

#include <algorithm>

#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/morale.h"
#include "env/rules/shooting/shot.h"

namespace ortona {
namespace {

const NumberSetting kFlakHit("flak.hit", {2, 6}, /*if_absent=*/5);
const NumberSetting kFlakPins("flak.most_pins", {0, kMostPins}, /*if_absent=*/kMostPins);
const NumberSetting kHitsToStop("flak.hits_to_stop", {1, 99}, /*if_absent=*/3);
const NumberSetting kHitsToStopArmoured("flak.hits_to_stop_armoured", {1, 99}, /*if_absent=*/5);
// For the inexperienced. Each step of quality needs 1 less.
const NumberSetting kHoldsFire("flak.hold_fire", {1, 7}, /*if_absent=*/4);

int RollFlak(Referee& referee, const Piece& piece, int index) {
  const Arm& arm = piece.unit.arms[index];
  const int dice = FlakDice(piece, arm);
  const int needed = FlakScore(referee.rules(), piece);
  int hits = 0;
  for (int die = 0; die < dice; ++die) {
    if (referee.Die(Purpose::kFlak, piece.id) < std::min(needed, 6)) continue;
    if (needed > 6 && referee.Die(Purpose::kFlak, piece.id) < 6) continue;
    hits +=
        arm.weapon.shell ? referee.Sum(Purpose::kBlastHits, piece.id, arm.weapon.shell->hits) : 1;
  }
  referee.Report(EventKind::kFlak, piece.id, kNoUnit, index, dice, needed, hits);
  return hits;
}

}  // namespace

bool HasFlak(const Unit& unit) { return std::ranges::any_of(unit.arms, &Arm::flak); }

ArmSet FlakBearingOn(const View& view, const Piece& piece, Point at) {
  if (!HasFlak(piece.unit) || view.IsInside(piece)) return 0;
  ArmSet arms = piece.unit.AllArms();
  if (piece.unit.capacity > 0) arms &= view.MannedArms(piece);
  for (const int index : Members(arms)) {
    const Arm& arm = piece.unit.arms[index];
    if (!arm.flak || piece.Carriers(arm) == 0 || !Within(view.At(piece), at, arm.weapon.range) ||
        !IsInArc(view, piece, arm, at))
      Erase(arms, index);
  }
  return arms;
}

int FlakDice(const Piece& piece, const Arm& arm) {
  const int extra = BonusFor(arm.weapon.effects, Trigger::kHit, 0).extra_dice;
  return Count(piece.Carriers(arm)) * std::max(0, arm.weapon.shots + extra);
}

int FlakScore(const Ruleset& rules, const Piece& piece) {
  return kFlakHit(rules) + std::min<int>(piece.now.pins, kFlakPins(rules));
}

int ScoreToHoldFire(const Ruleset& rules, const Piece& piece) {
  return kHoldsFire(rules) - Index(piece.unit.quality);
}

int HitsToStop(const Ruleset& rules, bool is_armoured) {
  return is_armoured ? kHitsToStopArmoured(rules) : kHitsToStop(rules);
}

int FireFlak(Referee& referee, int observer, Point at) {
  int hits = 0;
  for (const int id : Members(referee.state().on_table)) {
    const Piece piece = referee.piece(id);
    const ArmSet arms = FlakBearingOn(referee, piece, at);
    if (arms == 0) continue;
    if (piece.side() == SideOf(observer)) {
      const bool holds =
          referee.Die(Purpose::kHoldFire, id) >= ScoreToHoldFire(referee.rules(), piece);
      referee.Report(EventKind::kHoldFire, id, kNoUnit, holds);
      if (holds) continue;
    }
    for (const int arm : Members(arms)) hits += RollFlak(referee, piece, arm);
  }
  return hits;
}

const Rule kFlakRule(
    EventType{.kind = EventKind::kHoldFire, .fields = {{{"holds", FieldType::kFlag}}}},
    EventType{.kind = EventKind::kFlak,
              .fields = {{{"weapon", FieldType::kWeapon}, {"dice"}, {"needed"}, {"hits"}}}});

}  // namespace ortona
