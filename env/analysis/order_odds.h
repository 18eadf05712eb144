// The exact odds of tests on 2D6, and of obeying an order (rules 3.1, 3.2 and 13).

#ifndef ORTONA_ENV_ANALYSIS_ORDER_ODDS_H_
#define ORTONA_ENV_ANALYSIS_ORDER_ODDS_H_

#include "env/rules/kernel/view.h"

namespace ortona {

// The chance of `value` or under on 2D6.
double ChanceToPass(int value, bool reroll = false);

// The chances of passing an order test in each way.
struct OrderTestOdds {
  double Total() const { return unaided + after_commissar; }

  double unaided = 0;
  double after_commissar = 0;  // And so with one man fewer.
};

// For `piece`, which has its order beside it.
OrderTestOdds OddsOfOrderTest(const View& view, const Piece& piece, int modifier);

// The chance that `piece` would carry out `order`. A charge, or fire at a tank that it fears,
// counts once it has been declared.
double ChanceToObey(const View& view, const Piece& piece, Order order);

}  // namespace ortona

#endif  // ORTONA_ENV_ANALYSIS_ORDER_ODDS_H_
