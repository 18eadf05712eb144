#include "agents/search/search.h"

#include "agents/arena/roster.h"
#include "agents/scripted/planner.h"
#include "agents/search/execute.h"
#include "tests/support/games.h"
#include "tests/support/table.h"

namespace ortona {
namespace {

// In the game's last activation, only a Run to the objective wins.
Table LastChance(Side side) {
  const Entry runner = Squad(5).At(11, 11);
  const Entry bystander = Squad(5).At(11, 69);
  Table table({.blue = {side == 0 ? runner : bystander},
               .red = {side == 0 ? bystander : runner},
               .map = "objectives = [{at = [11, 25]}]",
               .mission = "victory = 'objectives'",
               .spares = false});
  table.state.turn = 7;
  table.Ready(UnitOf(side, 0)).state.waiting = 0;
  return table.Activate(UnitOf(side, 0));
}

// Knows nothing, and counts what it is asked.
class Blank final : public Evaluator {
 public:
  void Evaluate(std::span<Query* const> queries) override {
    for (Query* query : queries) {
      query->value = 0;
      query->logits.assign(query->candidates.size(), 0);
      ++(query->candidates.empty() ? values : priors);
    }
  }

  int values = 0;
  int priors = 0;
};

class Searching : public testing::Test {
 protected:
  const Search& Run(const Table& table, SearchOptions options) {
    ListLegalActions(table.game(), table.state, legal_);
    planner_ = std::make_unique<Planner>(table.game(), TacticianWeights());
    search_ = std::make_unique<Search>(*planner_, table.state, legal_, options, 1);
    while (Query* query = search_->Next()) evaluator_.Evaluate({&query, 1});
    return *search_;
  }

  ActionList legal_;
  Blank evaluator_;
  std::unique_ptr<Planner> planner_;
  std::unique_ptr<Search> search_;
};

TEST_F(Searching, FindsTheWinForEitherSideWithNoPriorToHelp) {
  for (const Side side : {0, 1}) {
    Table table = LastChance(side);
    const Search& search = Run(table, {.simulations = 32, .width = 16});
    EXPECT_EQ(search.Best().plan.order, Order::kRun);
    Dice dice = Dice::Seeded(1);
    Execute(*planner_, search.Best().plan, table.state, dice, legal_);
    EXPECT_EQ(table.state.Return(side), 1);
  }
}

TEST_F(Searching, KeepsToItsBudgetAndGoesDeeperAsThatGrows) {
  const Table table(
      {.blue = {Squad(10).At(11, 11), Squad(10).At(15, 11)}, .red = {Squad(10).At(11, 31)}});
  Run(table, {.simulations = 24});
  EXPECT_EQ(evaluator_.values, 24);
  EXPECT_EQ(evaluator_.priors, 1);
  Run(table, {.simulations = 600});
  EXPECT_LE(evaluator_.values, 24 + 600);
  EXPECT_GT(evaluator_.priors, 20);
}

TEST_F(Searching, ValuesAnOutcomeOnceIfTheEvaluatorIsSteady) {
  const Table table({.blue = {Squad(10).At(11, 11)}, .red = {Squad(10).At(91, 71)}});
  Run(table, {.simulations = 48, .is_steady = true});
  EXPECT_GE(evaluator_.values, 4);
  EXPECT_LE(evaluator_.values, 8);  // Four quiet plans, and either side's die next.
}

TEST_F(Searching, RollsMoreDiceAndGoesNoDeeperIfTheEvaluatorIsSteady) {
  const Table table(
      {.blue = {Squad(10).At(11, 11), Squad(10).At(15, 11)}, .red = {Squad(10).At(11, 31)}});
  Run(table, {.simulations = 600, .width = 2, .is_steady = true});
  EXPECT_EQ(evaluator_.priors, 1);
}

class LookingAhead : public Searching {
 protected:
  // The win is now one activation beyond the runner's.
  std::vector<Finding> Misjudge(Side side) {
    table_ = std::make_unique<Table>(LastChance(side));
    const Plan run = Run(*table_, {.simulations = 32, .width = 16}).Best().plan;
    table_->Ready(UnitOf(Other(side), 0));
    std::vector<Finding> findings =
        Run(*table_, {.simulations = 192, .width = 16, .is_steady = true}).Findings();
    EXPECT_EQ(findings.front().worth, findings.back().worth);
    std::erase_if(findings, [](const Finding& it) { return it.plan.order == Order::kRun; });
    return {{findings.at(0).plan, 0.2F}, {run, 0}};
  }

  Order Choose(std::span<const Finding> findings, int simulations, bool is_late = false) {
    evaluator_.priors = 0;
    return LookAhead(*planner_, table_->state, legal_, findings, evaluator_, simulations, 1,
                     [=] { return is_late; })
        .order;
  }

  std::unique_ptr<Table> table_;
};

TEST_F(LookingAhead, FindsAWinThatTheValueMissesForEitherSide) {
  for (const Side side : {0, 1}) EXPECT_EQ(Choose(Misjudge(side), 96), Order::kRun);
}

TEST_F(LookingAhead, KeepsTheFirstFindingWithNoTimeOrBudget) {
  const std::vector<Finding> findings = Misjudge(0);
  EXPECT_EQ(Choose(findings, 96, true), findings[0].plan.order);
  EXPECT_EQ(Choose(findings, 5), findings[0].plan.order);
  EXPECT_EQ(evaluator_.priors, 0);
}

TEST_F(LookingAhead, SpendsMostOfItsBudgetAndNoMore) {
  table_ = std::make_unique<Table>(
      Layout{.blue = {Squad(10).At(11, 11), Squad(10).At(15, 11)}, .red = {Squad(10).At(91, 71)}});
  const std::vector<Finding> findings = Run(*table_, {.simulations = 16, .width = 16}).Findings();
  for (const int simulations : {36, 100, 576, 2000}) {
    Choose(findings, simulations);
    EXPECT_LE(evaluator_.priors * Dice::kFaces, simulations);
    EXPECT_GE(evaluator_.priors * Dice::kFaces, simulations / 2);
  }
}

// Its answer depends on nothing but the query.
void AnswerByHash(Query& query) {
  query.value = Random(query.seed + query.state->activations).Fraction() - 0.5F;
  query.logits.assign(query.candidates.size(), 0);
}

TEST_F(Searching, GivesTheSameResultInBatches) {
  const Table table(
      {.blue = {Squad(10).At(11, 11), Squad(10).At(15, 11)}, .red = {Squad(10).At(11, 31)}});
  ListLegalActions(table.game(), table.state, legal_);
  Planner planner(table.game(), TacticianWeights());
  for (const SearchOptions options :
       {SearchOptions{.simulations = 16}, SearchOptions{.simulations = 600},
        SearchOptions{.simulations = 96, .is_steady = true}}) {
    Search singly(planner, table.state, legal_, options, 1);
    while (Query* query = singly.Next()) AnswerByHash(*query);

    Search batched(planner, table.state, legal_, options, 1);
    size_t largest = 0;
    for (auto batch = batched.NextBatch(); !batch.empty(); batch = batched.NextBatch()) {
      largest = std::max(largest, batch.size());
      for (Query* query : batch) AnswerByHash(*query);
    }
    EXPECT_GE(largest, 4);
    EXPECT_EQ(batched.Best().plan.Pack(), singly.Best().plan.Pack());
    EXPECT_TRUE(std::ranges::equal(batched.Findings(), singly.Findings(), {}, &Finding::worth,
                                   &Finding::worth));
  }
}

Script Choices(const std::string& spec, Table& table) {
  const std::unique_ptr<Agent> agent = FindAgent(spec).value().make(1);
  const uint16_t activation = table.state.activations;
  Dice dice = Dice::Seeded(1);
  ActionList legal;
  Script choices;
  for (ListLegalActions(table.game(), table.state, legal);
       !table.state.is_over() && table.state.activations == activation;) {
    const Action action = agent->Act(table.game(), table.state, legal);
    choices.push_back(table.Options().at(std::ranges::find(legal, action) - legal.begin()));
    Step(table.game(), table.state, action, dice, legal);
  }
  return choices;
}

TEST(Roster, FindsNetworksGivenWeightsAndOtherwiseSaysWhatIsMissing) {
  const std::filesystem::path weights = SourceFile("configs/weights/default.safetensors");
  EXPECT_TRUE(FindAgent("best", weights).ok());
  EXPECT_THAT(std::string(FindAgent("best").status().message()),
              testing::HasSubstr("weights=FILE"));
  Table table = LastChance(0);
  Choices("zero:weights=\"" + weights.string() + "\"", table);
  EXPECT_EQ(table.state.Return(0), 1);
}

TEST(Scripted, AllButRandomTakeTheWinningObjective) {
  for (const char* spec : {"greedy", "tactician", "tactician:style=cautious", "mcts"}) {
    Table table = LastChance(1);
    Choices(spec, table);
    EXPECT_EQ(table.state.Return(1), 1) << spec;
  }
}

TEST(Scripted, GreedyShootsAtWhatItCanHurtMost) {
  Table table({.blue = {Team("mmg").At(11, 11).Facing("north")},
               .red = {Squad(10).At(5, 27), Squad(10).At(17, 27)},
               .map = "terrain = [{type = 'ruins', rect = [2, 24, 6, 6]}]"});
  EXPECT_THAT(Choices("greedy", table.Activate(kBlue)), IsSupersetOf({"fire", "red:B"}));
}

TEST(Scripted, TheTacticianRalliesOutOfSightAndTakesCoverInIt) {
  Table pinned({.blue = {Squad(10).At(11, 11)}, .red = {Squad(10).At(91, 71)}});
  pinned.now(kBlue).pins = 4;
  EXPECT_THAT(Choices("tactician", pinned.Activate(kBlue)), ElementsAre("rally"));

  Table exposed({.blue = {From("second_lieutenant").At(11, 11)},
                 .red = {From("mmg_team").At(11, 41)},
                 .map = "buildings = [{name = 'House', rect = [14, 10, 6, 4]}]"});
  Choices("tactician", exposed.Ready(kRed).Activate(kBlue));
  const Sight sight = exposed.view().Look(exposed.now(kRed).spot, exposed.now(kBlue).spot);
  EXPECT_TRUE(!sight.visible() || sight.cover > 0);
}

}  // namespace
}  // namespace ortona
