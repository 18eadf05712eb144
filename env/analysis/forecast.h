// The attack that a choice would lead to, with its exact odds.

#ifndef ORTONA_ENV_ANALYSIS_FORECAST_H_
#define ORTONA_ENV_ANALYSIS_FORECAST_H_

#include <optional>

#include "env/analysis/assault_odds.h"
#include "env/analysis/odds.h"
#include "env/model/action.h"
#include "env/rules/shooting/engagement.h"

namespace ortona {

struct Forecast {
  UnitId firer;
  UnitId target;
  Engagement engagement;
  AttackOdds odds;
  std::optional<AttackOdds> if_down;  // Where the target may yet choose that.
};

// For those of `arms` that bear: directly if any can, and at a place of the target that they reach.
Forecast ForecastOf(const View& view, const Piece& firer, const Piece& target, ArmSet arms);

// Nothing unless `action` names a target, or decides something about a shot.
std::optional<Forecast> ForecastOf(const View& view, Action action);

// Nothing unless `action` starts an assault. It leaves out any fire on the way in.
std::optional<AssaultOdds> AssaultForecastOf(const View& view, Action action);

}  // namespace ortona

#endif  // ORTONA_ENV_ANALYSIS_FORECAST_H_
