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

TEST(Misgivings, HoldingFireIsMarkedDownUnlessThereIsAReason) {
  const auto misgiving = [](const Entry& firer, const Entry& target, bool is_hidden = false) {
    Table table({.blue = {firer.At(11, 11)}, .red = {target.At(11, 19)}});
    table.Order(kBlue, {"advance", "11,13"});
    if (table.Choice() == "facing") table.Play({"north"});
    if (is_hidden) table.now(kBlue).Set(Status::kHidden);
    EXPECT_THAT(table.Options(), IsSupersetOf({"hold_fire", "red:A"}));
    return Misgiving(table.view(), Say(Word::kHoldFire));
  };
  const Entry with_faust{"figures = [{count = 3, weapon = 'rifle', one_shot = 'panzerfaust'}]"};
  EXPECT_GT(misgiving(Rifles(3), Rifles(3)), 0);
  EXPECT_EQ(misgiving(Rifles(3), Rifles(3), true), 0);
  EXPECT_EQ(misgiving(with_faust, Tank(9)), 0);
  EXPECT_EQ(misgiving(From("sherman"), Rifles(3)), 0);
}

}  // namespace
}  // namespace ortona
