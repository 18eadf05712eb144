#include "agents/scripted/planner.h"
#include "env/play/step.h"
#include "tests/support/table.h"

namespace ortona {
namespace {

std::vector<Point> Destinations(Table& table, Breadth breadth) {
  ActionList legal;
  ListLegalActions(table.game(), table.Activate(kBlue).state, legal);
  std::vector<Candidate> candidates;
  Planner(table.game(), TacticianWeights()).List(table.state, legal, candidates, breadth);
  std::vector<Point> points;
  for (const Candidate& candidate : candidates) {
    const Action destination = candidate.plan.destination.value_or(0);
    if (IsSpot(table.game().board(), destination))
      points.push_back(table.game().board().At(ToSpot(destination)));
  }
  return points;
}

TEST(Candidates, VariedOnesAddARunForTheFartherObjective) {
  Table table({.blue = {Squad(10).At(41, 11)},
               .red = {Squad(10).At(91, 71)},
               .map = "objectives = [{at = [31, 11]}, {at = [71, 11]}]",
               .mission = "victory = 'objectives'"});
  const auto is_east = testing::Field(&Point::x, testing::Gt(Inches(50)));
  const std::vector<Point> usual = Destinations(table, {});
  EXPECT_THAT(usual, Not(Contains(is_east)));
  EXPECT_THAT(Destinations(table, kVaried), AllOf(Contains(is_east), IsSupersetOf(usual)));
}

TEST(Candidates, BroadOnesGoToMorePlaces) {
  Table table({.blue = {Squad(10).At(41, 11)}, .red = {Squad(10).At(41, 41)}});
  EXPECT_GE(Destinations(table, kBroad).size(), Destinations(table, kVaried).size() + 6);
}

TEST(Candidates, AUnitInDangerMayFallBack) {
  Table table({.blue = {Squad(2).At(41, 21)}, .red = {Squad(10).At(41, 43)}});
  const auto is_back = testing::Field(&Point::y, testing::Lt(Inches(11)));
  EXPECT_THAT(Destinations(table, {}), Not(Contains(is_back)));
  EXPECT_THAT(Destinations(table, {.seeks_refuge = true}), Contains(is_back));
}

}  // namespace
}  // namespace ortona
