// The exact odds of an assault, once the charge has arrived (rules 8.2 to 8.6).

#ifndef ORTONA_ENV_ANALYSIS_ASSAULT_ODDS_H_
#define ORTONA_ENV_ANALYSIS_ASSAULT_ODDS_H_

#include "env/rules/assault/assault.h"

namespace ortona {

// A winner who then leaves at half strength, under tenths, still counts as one.
struct AssaultOdds {
  double p_charge = 1;  // The attackers pass any test to take on armour. The rest assume it.
  double p_defenders_lost = 0;  // Those who fight; likewise the attackers.
  double p_attackers_lost = 0;
  double mean_cost = 0;  // The attackers' dead, in those fights that they survive.
};

// Both have only the figures that fight.
AssaultOdds OddsOfAssault(const View& view, const Piece& attacker, const Piece& defender,
                          Initiative first);

}  // namespace ortona

#endif  // ORTONA_ENV_ANALYSIS_ASSAULT_ODDS_H_
