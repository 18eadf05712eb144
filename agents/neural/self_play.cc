#include "agents/neural/self_play.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <ranges>

#include "agents/scripted/scripted.h"
#include "agents/search/playout.h"
#include "env/play/step.h"
#include "env/rules/mission.h"

namespace ortona {
namespace {

// Cross-entropy with the result is the policy gradient, plus a pull back to `policy`.
void Reinforce(std::vector<float>& policy, size_t chosen, float advantage) {
  for (float& chance : policy) chance *= 1 - advantage;
  policy[chosen] += advantage;
}

class Episode {
 public:
  Episode(const Game& game, Evaluator* evaluator, const SelfPlayOptions& options, uint64_t seed)
      : planner_(game, TacticianDoctrine()),
        evaluator_(evaluator),
        options_(options),
        random_(seed),
        dice_(Dice::Seeded(random_.Bits())),
        state_(NewState(game)) {
    ListLegalActions(game, state_, legal_);
  }

  void Play(Agent* opponent, Side its_side, const std::atomic<bool>& stop) {
    const Game& game = planner_.game();
    while (!state_.is_over() && !stop) {
      std::optional<Action> action = opponent != nullptr && state_.to_move() == its_side
                                         ? opponent->Act(game, state_, legal_)
                                         : plan_.Next(game, state_, legal_);
      if (!action) action = Decide();
      Step(game, state_, *action, dice_, legal_);
      if (expected_ &&
          (state_.is_over() || (IsActivationChoice(state_) && !plan_.Next(game, state_, legal_))))
        SettleLuck();
    }
  }

  // Gives each sample its targets, working back from the result.
  void Finish(std::vector<Sample>& samples) {
    const auto [blue, red] = VictoryPoints(View(planner_.game(), state_));
    const auto margin =
        static_cast<float>(blue - red) / static_cast<float>(WinningLead(planner_.game()));
    auto value = static_cast<float>(state_.Return(0));
    for (Moment& moment : std::views::reverse(moments_)) {
      const float target =
          options_.lambda * (value - moment.luck) + (1 - options_.lambda) * moment.estimate;
      if (!moment.is_within_activation) value = target;
      if (!moment.sample) continue;
      const float sign = moment.side == 0 ? 1 : -1;
      moment.sample->value = sign * target;
      moment.sample->margin = sign * margin;
      Reinforce(moment.sample->policy, moment.chosen,
                options_.reinforce * sign * (target - moment.estimate));
      samples.push_back(std::move(*moment.sample));
    }
  }

 private:
  struct Moment {
    Side side;
    float estimate;  // Of blue's return.
    bool is_within_activation;
    size_t chosen = 0;
    float luck = 0;  // For blue, in the activation that began here.
    std::optional<Sample> sample;
  };

  Action Decide() {
    const bool is_activation = IsActivationChoice(state_);
    if (!is_activation && !IsWeightyAnswer(state_)) return planner_.Best(state_, legal_).first;
    const Plan plan = evaluator_ != nullptr ? Searched(is_activation) : Imitated();
    if (is_activation) plan_ = plan;
    return plan.first;
  }

  Plan Searched(bool is_activation) {
    SearchOptions options = options_.search;
    if (!is_activation) options.simulations = 0;
    Search search(planner_, state_, legal_, options, random_.Bits());
    while (Query* query = search.Next()) evaluator_->Evaluate({&query, 1});
    Record(search.candidates(), search.ImprovedPolicy(), search.Value());
    moments_.back().chosen = &search.Best() - search.candidates().data();
    if (is_activation && options_.other_dice > 0) {
      expected_ = MeanValueAfter(search.Best().plan);
      planned_at_ = moments_.size() - 1;
    }
    return search.Best().plan;
  }

  float ValueOf(const State& state) {
    if (state.is_over()) return static_cast<float>(state.Return(0));
    Query query{.planner = &planner_, .state = &state};
    evaluator_->Evaluate(std::array{&query});
    return query.value;
  }

  // The search's own dice would not do, since it picked the plan for doing well with them.
  float MeanValueAfter(const Plan& plan) {
    float total = 0;
    for (int i = 0; i < options_.other_dice; ++i) {
      State state = state_;
      ActionList legal = legal_;
      Dice dice = Dice::Seeded(random_.Bits());
      Execute(planner_, plan, state, dice, legal);
      total += ValueOf(state);
    }
    return total / static_cast<float>(options_.other_dice);
  }

  void SettleLuck() {
    const auto others = static_cast<float>(options_.other_dice);
    moments_[planned_at_].luck = (ValueOf(state_) - expected_.value_or(0)) * others / (others + 1);
    expected_.reset();
  }

  Plan Imitated() {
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
    return candidates_[pick].plan;
  }

  void Record(std::span<const Candidate> candidates, std::vector<float> policy, float estimate) {
    Moment& moment = moments_.emplace_back(
        Moment{state_.to_move(), estimate,
               state_.phase != Phase::kDeployment && !IsActivationChoice(state_)});
    if (random_.Fraction() > options_.keep) return;
    Sample& sample = moment.sample.emplace(Sample{.policy = std::move(policy)});
    Encode({.planner = &planner_, .state = &state_, .candidates = candidates}, sample.inputs);
  }

  Planner planner_;
  Evaluator* evaluator_;
  const SelfPlayOptions& options_;
  Random random_;
  Dice dice_;
  State state_;
  ActionList legal_;
  Plan plan_;
  std::optional<float> expected_;  // Of that plan, until it has been played.
  size_t planned_at_ = 0;          // Among the moments.
  std::vector<Candidate> candidates_;
  std::vector<Moment> moments_;
};

}  // namespace

std::vector<Sample> SelfPlay(const Game& game, const std::shared_ptr<const Inference>& network,
                             const std::optional<AgentMaker>& opponent,
                             const SelfPlayOptions& options, uint64_t seed,
                             const std::atomic<bool>& stop) {
  NetworkEvaluator evaluator(network);
  std::vector<Sample> samples;
  for (int i = 0; i < options.games; ++i) {
    Episode episode(game, network ? &evaluator : nullptr, options, Combine(seed, i));
    episode.Play(opponent ? opponent->make(Combine(~seed, i)).get() : nullptr, i % 2, stop);
    if (stop) return {};
    episode.Finish(samples);
  }
  return samples;
}

}  // namespace ortona
