#include "agents/search/search_agent.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "agents/api/planning_agent.h"
#include "agents/api/stop_token.h"
#include "agents/search/lookahead.h"

namespace ortona {
namespace {

// An answer has few options, and gets a share of the budget.
constexpr int kAnswersToASearch = 4;
// With more, a steady search only meets outcomes that it knows, and never stops to see the clock.
constexpr int kMostSteadySimulations = 1024;
// A value beyond which a game is not worth the time that looking ahead takes.
constexpr float kSettled = 0.95F;

class Searcher final : public PlanningAgent {
 public:
  Searcher(ProposerMaker make_proposer, std::unique_ptr<Evaluator> evaluator, SearchOptions options,
           double seconds, uint64_t seed)
      : PlanningAgent(seed),
        make_proposer_(std::move(make_proposer)),
        evaluator_(std::move(evaluator)),
        options_(options),
        limit_(seconds) {}

 private:
  Plan Choose(const Game& game, const State& state, const ActionList& legal,
              Random random) override {
    const std::unique_ptr<Proposer> proposer = make_proposer_(game);
    SearchOptions options = options_;
    int ahead = 0;
    if (!IsActivationChoice(state)) {
      if (!options.is_steady || !IsWeightyAnswer(state)) return proposer->Best(state, legal);
      options.simulations /= kAnswersToASearch;
    } else if (options.is_steady && state.phase != Phase::kDeployment) {
      ahead = SimulationsAhead(options.simulations);
      options.simulations -= ahead;
    }
    if (options.is_steady)
      options.simulations = std::min(options.simulations, kMostSteadySimulations);
    const auto is_late = [this, start = std::chrono::steady_clock::now()] {
      return (limit_.count() > 0 && std::chrono::steady_clock::now() - start > limit_) ||
             StopToken::StopRequested();
    };
    Search search(*proposer, state, legal, options, random.Bits());
    Run(search, is_late);
    if (ahead == 0 || std::abs(search.value()) > kSettled || is_late()) return search.Best().plan;
    return LookAhead(*proposer, state, legal, search.Findings(), *evaluator_, ahead, random.Bits(),
                     is_late);
  }

  void Run(Search& search, const std::function<bool()>& is_late) {
    int asked = 0;
    if (options_.batches && limit_.count() == 0) {
      for (auto batch = search.NextBatch(); !batch.empty(); batch = search.NextBatch()) {
        if (asked++ > 0 && is_late()) return;
        evaluator_->Evaluate(batch);
      }
      return;
    }
    while (Query* query = search.Next()) {
      if (asked++ > 0 && is_late()) return;
      evaluator_->Evaluate({&query, 1});
    }
  }

  ProposerMaker make_proposer_;
  std::unique_ptr<Evaluator> evaluator_;
  SearchOptions options_;
  std::chrono::duration<double> limit_;
};

}  // namespace

AgentMaker SearchAgent(ProposerMaker proposer, EvaluatorMaker evaluator, SearchOptions defaults,
                       Fields& options) {
  SearchOptions search = defaults;
  search.noise = static_cast<float>(options.Number("noise", 0, 100, defaults.noise));
  double seconds = 0;
  if (defaults.simulations > 0) {
    search.simulations = options.Int("sims", 1, 100'000, defaults.simulations);
    search.width = options.Int("width", 1, 64, defaults.width);
    search.value_scale =
        static_cast<float>(options.Number("value_scale", 0, 100, defaults.value_scale));
    seconds = options.Number("seconds", 0, 3600, 0);
  }
  const auto make = [=](uint64_t seed) {
    return std::make_unique<Searcher>(proposer, evaluator(), search, seconds, seed);
  };
  return {make, std::move(proposer), std::move(evaluator), search.batches && search.is_steady};
}

}  // namespace ortona
