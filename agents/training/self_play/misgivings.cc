#include "agents/training/self_play/misgivings.h"

#include "env/analysis/forecast.h"

namespace ortona {

// A charge with less chance than this of destroying the defenders.
constexpr double kLongOdds = 0.08;
constexpr float kChargeAtLongOdds = 0.04F;
// About what a light mortar's shot is worth.
constexpr float kSmokeForAShot = 0.007F;

float Misgiving(const View& view, Action action) {
  if (action == Say(Word::kSmoke)) return kSmokeForAShot;
  const std::optional<AssaultOdds> odds = AssaultForecastOf(view, action);
  return odds && odds->p_defenders_lost < kLongOdds ? kChargeAtLongOdds : 0;
}

}  // namespace ortona
