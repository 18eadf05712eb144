#include "agents/training/self_play/misgivings.h"

#include "tests/support/table.h"

namespace ortona {
namespace {

TEST(Misgivings, OnlyAChargeAtLongOddsIsMarkedDown) {
  Table table({.blue = {Rifles(3).At(11, 11)}, .red = {Tank(9).At(11, 19), Rifles(1).At(19, 11)}});
  table.Order(kBlue, {"run"});
  ActionList legal;
  ListLegalActions(table.game(), table.state, legal);
  const Action at_the_tank = UnitAction(0, kRed);
  ASSERT_THAT(legal, IsSupersetOf({at_the_tank, UnitAction(0, kRed + 1)}));
  for (const Action action : legal)
    EXPECT_EQ(Misgiving(table.view(), action) > 0, action == at_the_tank);
}

}  // namespace
}  // namespace ortona
