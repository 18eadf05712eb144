// Search with a proposer and an evaluator that owe nothing to the tactician.

#include "agents/search/search_agent.h"
#include "tests/support/table.h"

namespace ortona {
namespace {

// Proposes each legal action by itself, and has no opinion.
class EveryAction final : public Proposer {
 public:
  using Proposer::Proposer;

  void List(const State&, const ActionList& legal, std::vector<Candidate>& candidates,
            Breadth) override {
    candidates.clear();
    for (const Action action : legal) candidates.push_back({.plan = {.first = action}});
  }
};

// Likes a side for each figure that it has more than the other.
class HeadCount final : public Evaluator {
 public:
  void Evaluate(std::span<Query* const> queries) override {
    for (Query* query : queries) {
      const auto& units = query->state->units;
      query->value =
          static_cast<float>(Count(units[kBlue].figures) - Count(units[kRed].figures)) / 20;
      query->logits.assign(query->candidates.size(), 0);
    }
  }
};

Table FaceToFace() {
  return Table({.blue = {Rifles(10).At(11, 11)}, .red = {Rifles(10).At(11, 21)}});
}

TEST(UnscriptedSearch, FindsThatFiringPaysForEitherSide) {
  for (const UnitId unit : {kBlue, kRed}) {
    Table table = FaceToFace();
    ActionList legal;
    ListLegalActions(table.game(), table.Ready(unit).Activate(unit).state, legal);
    EveryAction proposer(table.game());
    HeadCount evaluator;
    // Reversed, so that a search which only takes the first candidate fails.
    std::ranges::reverse(legal);
    Search search(proposer, table.state, legal, {.simulations = 72, .is_steady = true}, 1);
    while (Query* query = search.Next()) evaluator.Evaluate({&query, 1});
    EXPECT_EQ(search.Best().plan.first, Say(Order::kFire));
  }
}

TEST(UnscriptedSearch, MakesAnAgentThatPlaysAWholeGame) {
  const Node none = Node::Table();
  Fields options(none);
  const std::unique_ptr<Agent> agent =
      SearchAgent([](const Game& game) { return std::make_unique<EveryAction>(game); },
                  [] { return std::make_unique<HeadCount>(); }, {.simulations = 8}, options)
          .make(1);
  Table table = FaceToFace();
  Dice dice = Dice::Seeded(1);
  ActionList legal;
  for (ListLegalActions(table.game(), table.state, legal); !table.state.is_over();) {
    const Action action = agent->Act(table.game(), table.state, legal);
    ASSERT_TRUE(Contains(legal, action));
    Step(table.game(), table.state, action, dice, legal);
  }
}

}  // namespace
}  // namespace ortona
