#include "env/rules/shooting/ranging.h"

#include <algorithm>

#include "env/model/setting.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"

namespace ortona {
namespace {

const FlagSetting kBlindAfterHit("ranging.blind_after_hit", /*if_absent=*/false);
const FlagSetting kInexperiencedUseSpotters("ranging.inexperienced_use_spotters",
                                            /*if_absent=*/true);
const FlagSetting kObserversSpot("ranging.observers_spot", /*if_absent=*/false);
// After direct fire, or a change of spotter.
const FlagSetting kRangingRestarts("ranging.restarts", /*if_absent=*/false);

bool IsSeenByAny(const View& view, UnitSet eyes, const Piece& target) {
  for (const int id : Members(eyes)) {
    if (view.IsVisible(view.piece(id).now.spot, target.now.spot)) return true;
  }
  return false;
}

// The arms whose blast would reach a friend, or the firer itself.
ArmSet ArmsThatEndangerFriends(const View& view, const Piece& firer, const Piece& target) {
  ArmSet arms = 0;
  for (const int index : Members(firer.unit.AllArms())) {
    const Length area = firer.unit.arms[index].weapon.area;
    for (const int id :
         Members(area > 0 ? view.OnTable(firer.side()) & ~Only<UnitSet>(target.id) : 0)) {
      if (view.SquaredDistanceTo(id == firer.id ? firer : view.piece(id), view.At(target)) <=
          area * area)
        Insert(arms, index);
    }
  }
  return arms;
}

// Of the mortars in a squad, only the first that is left keeps a record.
bool KeepsRecord(const Piece& firer, ArmSet arms) {
  for (const int index : Members(firer.unit.AllArms())) {
    const Arm& arm = firer.unit.arms[index];
    if (Has(arms, index)) return arm.weapon.area == 0;
    if (arm.weapon.own_target && arm.weapon.indirect_from && firer.Carriers(arm) != 0) break;
  }
  return false;
}

}  // namespace

UnitSet SpottersOf(const View& view, const Piece& firer) {
  if (firer.unit.quality == Quality::kInexperienced && !kInexperiencedUseSpotters(view.rules()))
    return 0;
  UnitSet spotters = firer.unit.spotter != kNoUnit ? Only<UnitSet>(firer.unit.spotter) : 0;
  for (const int id : Members(kObserversSpot(view.rules()) ? view.OnTable(firer.side()) : 0)) {
    if (id != firer.id && view.game().unit(id).is_observer) Insert(spotters, id);
  }
  return spotters & view.state().on_table;
}

bool FindSpotter(const View& view, const Piece& firer, const Piece& target, bool sees_it,
                 Situation& situation) {
  const bool goes_on = firer.now.ranged_on == target.id;
  const bool was_spotted = goes_on && firer.now.Is(Status::kSpotterDirects);
  if (goes_on && firer.now.Is(Status::kOnTarget)) {
    situation.is_spotted = was_spotted;
  } else {
    situation.is_spotted =
        (!sees_it || was_spotted) && IsSeenByAny(view, SpottersOf(view, firer), target);
    if (!sees_it && !situation.is_spotted) return false;
    situation.restarts_ranging =
        goes_on && situation.is_spotted != was_spotted && kRangingRestarts(view.rules());
  }
  if (firer.unit.has_launcher) situation.usable &= ~ArmsThatEndangerFriends(view, firer, target);
  return true;
}

void RangeIn(Referee& referee, int firer, UnitId target, const Situation& situation,
             const Firing& firing, bool has_hit) {
  const Ruleset& rules = referee.rules();
  const Piece piece = referee.piece(firer);
  UnitState& now = referee.edit(firer);
  if (!firing.indirect) {
    const auto lobs = [&](int index) {
      return piece.unit.arms[index].weapon.indirect_from.has_value();
    };
    for (const int index :
         Members(now.ranged_on != kNoUnit && kRangingRestarts(rules) ? firing.arms : ArmSet{0})) {
      if (lobs(index)) ForgetRanging(now);
    }
    return;
  }
  if (!KeepsRecord(piece, firing.arms)) return;
  if (situation.restarts_ranging || now.ranged_on != target) ForgetRanging(now);
  const int needed = ScoreToRangeIn(rules, piece, target);
  now.ranged_on = target;
  now.ranging =
      static_cast<uint8_t>(has_hit ? rules.ranging.best : std::max(rules.ranging.best, needed - 1));
  if (has_hit && kBlindAfterHit(rules)) now.Set(Status::kOnTarget);
  now.Set(Status::kSpotterDirects, situation.is_spotted && kRangingRestarts(rules));
}

static bool HasBlindFire(const Game& game) { return kBlindAfterHit(game.rules()); }

static bool HasChangesOfSpotter(const Game& game) { return kRangingRestarts(game.rules()); }

const Rule kRangingRule(
    StatusType{.kind = Status::kOnTarget, .label = "On target", .can_arise = HasBlindFire},
    StatusType{.kind = Status::kSpotterDirects, .can_arise = HasChangesOfSpotter});

}  // namespace ortona
