#include "agents/training/self_play/misgivings.h"

#include <algorithm>

#include "env/analysis/forecast.h"
#include "env/play/step.h"

namespace ortona {
namespace {

// A charge with less chance than this of destroying the defenders.
constexpr double kLongOdds = 0.08;
constexpr float kChargeAtLongOdds = 0.06F;
// About what a light mortar's shot is worth.
constexpr float kSmokeForAShot = 0.007F;
constexpr float kWastedShot = 0.02F;

bool HasReasonToHoldFire(const Piece& firer, int group) {
  for (const int arm : Members(firer.unit.weapon_groups[group])) {
    if (firer.unit.arms[arm].weapon.one_shot) return true;
  }
  return firer.now.Is(Status::kHidden) || (group == kMainGun && CoaxialArms(firer.unit) != 0);
}

bool WastesAShot(const View& view) {
  const Task& task = view.state().choice();
  if (task.kind != TaskKind::kTarget || HasReasonToHoldFire(view.piece(task.unit), task.amount))
    return false;
  ActionList legal;
  ListLegalActions(view.game(), view.state(), legal);
  return std::ranges::any_of(legal, [&](Action action) {
    const std::optional<Forecast> shot = ForecastOf(view, action);
    return shot && shot->odds.mean_kills + shot->odds.p_pin > 0;
  });
}

}  // namespace

float Misgiving(const View& view, Action action) {
  if (action == Say(Word::kSmoke)) return kSmokeForAShot;
  if (action == Say(Word::kHoldFire)) return WastesAShot(view) ? kWastedShot : 0;
  const std::optional<AssaultOdds> odds = AssaultForecastOf(view, action);
  return odds && odds->p_defenders_lost < kLongOdds ? kChargeAtLongOdds : 0;
}

}  // namespace ortona
