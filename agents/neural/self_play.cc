#include "agents/neural/self_play.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <ranges>

#include "agents/scripted/scripted.h"
#include "agents/search/playout.h"
#include "env/play/step.h"
#include "env/rules/mission.h"

namespace ortona {
namespace {

// One game, which pauses whenever its search has a query.
class Episode {
 public:
  Episode(Planner& planner, const SelfPlayOptions& options, bool searches, uint64_t seed)
      : planner_(planner),
        options_(options),
        searches_(searches),
        random_(seed),
        dice_(Dice::Seeded(random_.Bits())),
        state_(NewState(planner.game())) {
    ListLegalActions(planner.game(), state_, legal_);
  }

  // Null once the game is over.
  Query* Next() {
    while (!state_.is_over()) {
      if (search_) {
        Search& search = *search_;
        if (Query* query = search.Next()) return query;
        Record(search.candidates(), search.ImprovedPolicy(), search.Value());
        Follow(search.Best().plan);
        search_.reset();
      } else if (const std::optional<Action> planned =
                     plan_.Next(planner_.game(), state_, legal_)) {
        Step(planner_.game(), state_, *planned, dice_, legal_);
      } else if (!IsActivationChoice(state_)) {
        Follow(planner_.Best(state_, legal_));
      } else if (searches_) {
        search_.emplace(planner_, state_, legal_, options_.search, random_.Bits());
      } else {
        Imitate();
      }
    }
    return nullptr;
  }

  // Gives each sample its targets, working back from the result.
  void Finish(std::vector<Sample>& samples) {
    const auto [blue, red] = VictoryPoints(View(planner_.game(), state_));
    const auto margin =
        static_cast<float>(blue - red) / static_cast<float>(WinningLead(planner_.game()));
    auto value = static_cast<float>(state_.Return(0));
    for (Moment& moment : std::views::reverse(moments_)) {
      value = options_.lambda * value + (1 - options_.lambda) * moment.estimate;
      if (!moment.sample) continue;
      const float sign = moment.side == 0 ? 1 : -1;
      moment.sample->value = sign * value;
      moment.sample->margin = sign * margin;
      samples.push_back(std::move(*moment.sample));
    }
  }

 private:
  struct Moment {
    Side side;
    float estimate;  // Of blue's return.
    std::optional<Sample> sample;
  };

  void Imitate() {
    planner_.List(state_, legal_, candidates_);
    std::vector<float> policy;
    policy.reserve(candidates_.size());
    for (const Candidate& candidate : candidates_)
      policy.push_back(candidate.score / kScoreTemperature);
    Softmax(policy);
    size_t pick = 0;
    for (float ticket = random_.Fraction(); pick + 1 < policy.size() && ticket > policy[pick];
         ++pick)
      ticket -= policy[pick];
    Record(candidates_, std::move(policy), StaticValue(planner_.Appraise(state_)));
    Follow(candidates_[pick].plan);
  }

  void Record(std::span<const Candidate> candidates, std::vector<float> policy, float estimate) {
    Moment& moment = moments_.emplace_back(Moment{state_.to_move(), estimate});
    if (random_.Fraction() > options_.keep) return;
    Sample& sample = moment.sample.emplace(Sample{.policy = std::move(policy)});
    Encode({.planner = &planner_, .state = &state_, .candidates = candidates}, sample.inputs);
  }

  void Follow(const Plan& plan) {
    if (IsActivationChoice(state_)) plan_ = plan;
    Step(planner_.game(), state_, plan.first, dice_, legal_);
  }

  Planner& planner_;
  const SelfPlayOptions& options_;
  bool searches_;
  Random random_;
  Dice dice_;
  State state_;
  ActionList legal_;
  Plan plan_;
  std::optional<Search> search_;
  std::vector<Candidate> candidates_;
  std::vector<Moment> moments_;
};

}  // namespace

std::vector<Sample> SelfPlay(const Game& game, const std::shared_ptr<const Inference>& network,
                             const SelfPlayOptions& options, uint64_t seed,
                             const std::atomic<bool>& stop) {
  Planner planner(game, TacticianWeights());
  NetworkEvaluator evaluator(network);
  std::vector<Sample> samples;
  for (int i = 0; i < options.games; ++i) {
    Episode episode(planner, options, network != nullptr, Combine(seed, i));
    while (Query* query = episode.Next()) evaluator.Evaluate({&query, 1});
    if (stop) return {};
    episode.Finish(samples);
  }
  return samples;
}

}  // namespace ortona
