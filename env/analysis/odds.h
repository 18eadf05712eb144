// Exact odds, worked out from the same `Attack` that `Step` rolls.

#ifndef ORTONA_ENV_ANALYSIS_ODDS_H_
#define ORTONA_ENV_ANALYSIS_ODDS_H_

#include <optional>
#include <vector>

#include "env/analysis/chances.h"
#include "env/analysis/order_odds.h"
#include "env/analysis/removal.h"
#include "env/rules/shooting/shot.h"

namespace ortona {

struct AttackOdds {
  double mean_hits = 0;  // Shots that hit. A shell counts once.
  double p_pin = 0;
  double mean_pins = 0;
  // The chance of each number of figures lost to damage rolls, from none up.
  // A vehicle is one figure.
  std::vector<double> kills;
  double mean_kills = 0;
  // The chance that the target is gone afterwards, by pins or a failed test too.
  double p_destroyed = 0;
};

// The figures of the target that an attack can reach. By default, all.
struct Exposure {
  FigureSet struck = ~FigureSet{0};
  FigureSet indoors = ~FigureSet{0};  // If the building falls.
  bool is_in_bunker = false;          // Which never does.
};

// Takes it that exceptional damage picks the NCO and then plain soldiers, and
// that an indirect shell bursts on the target's storey, that no other unit takes a casualty for it
// (11.3), and that it has yet to test in this turn under tenths.
AttackOdds OddsOf(const Ruleset& rules, const Attack& attack, const Piece& target,
                  bool target_inside, const Support& support, Exposure exposure = {});

// For a vehicle that one attack has pinned and, if there is a `margin`, pierced by that much.
double ChanceToWreck(const Ruleset& rules, const Piece& vehicle, std::optional<int> margin,
                     int officer_bonus);

}  // namespace ortona

#endif  // ORTONA_ENV_ANALYSIS_ODDS_H_
