#include "env/analysis/order_odds.h"

#include <algorithm>
#include <array>

#include "env/rules/kernel/units.h"
#include "env/rules/morale/morale.h"
#include "env/rules/orders/orders.h"
#include "env/rules/reactions/failed_orders.h"

namespace ortona {

double ChanceToPass(int value, bool reroll) {
  constexpr std::array<int, 13> kWays = {0, 0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36};
  const double once = kWays[std::clamp(value, 0, 12)] / 36.0;
  return reroll ? once * (2 - once) : once;
}

OrderTestOdds OddsOfOrderTest(const View& view, const Piece& piece, int modifier) {
  const auto value_for = [&](const Piece& it) {
    return TestValue(view, it, Trigger::kOrderTest, modifier);
  };
  // A double six fails whatever the value, but is not rolled again unless it is above it.
  const auto chance_for = [&](const Piece& it, int value) {
    if (value >= kDoubleSix) return ChanceToPass(kDoubleSix - 1);
    return ChanceToPass(
        value, BonusToTest(view.rules(), it, Trigger::kOrderTest, view.IsInside(it)).reroll);
  };
  const int value = value_for(piece);
  OrderTestOdds odds{.unaided = chance_for(piece, value)};
  if (value >= kDoubleSix || !FearsCommissar(view, piece)) return odds;
  UnitState fewer = piece.now;
  fewer.figures = Survivors(fewer.figures, 1);
  odds.after_commissar =
      (1 - odds.unaided) * chance_for(piece.As(fewer), value_for(piece.As(fewer)));
  return odds;
}

double ChanceToObey(const View& view, const Piece& piece, Order order) {
  if (order == Order::kDown || ChargesBlindly(piece)) return 1;
  const Effect* steadying = MaySteadyItself(view, piece);
  const bool must_test = steadying != nullptr && HasPerk(piece, Perk::kTestsAfterShedding);
  const auto chance_with = [&](int pins) {
    UnitState now = piece.now;
    now.order = order;
    now.pins = static_cast<uint8_t>(pins);
    const std::optional<int> modifier = TestToObey(view, piece.As(now), order);
    if (!modifier && !must_test) return 1.0;
    return OddsOfOrderTest(view, piece.As(now), modifier.value_or(0)).Total();
  };
  if (steadying == nullptr) return chance_with(piece.now.pins);
  const double sheds = std::clamp(7 - steadying->amount, 0, 6) / 6.0;
  return sheds * chance_with(piece.now.pins - 1) + (1 - sheds) * chance_with(piece.now.pins);
}

}  // namespace ortona
