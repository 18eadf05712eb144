#include "agents/training/self_play/self_play.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>
#include <ranges>

#include "agents/api/lockstep.h"
#include "agents/features/static_value.h"
#include "agents/scripted/planner.h"
#include "agents/search/expectation.h"
#include "agents/search/search.h"
#include "env/io/records/state_json.h"
#include "env/play/step.h"
#include "env/rules/missions/mission.h"

namespace ortona {
namespace {

// The tactician's scores over this are the logits to clone. It is shown this many candidates.
constexpr float kCloningTemperature = 0.5F;
constexpr float kCloningNoise = 0.3F;
constexpr int kCloningWidth = 12;

// A value beyond which a game has little more to teach.
constexpr float kDecided = 0.9F;

class Episode {
 public:
  Episode(const Game& game, const std::optional<Judge>& network, const SelfPlayOptions& options,
          uint64_t seed)
      : planner_(game, TacticianWeights()),
        network_(network ? network->evaluator() : nullptr),
        options_(options),
        random_(seed),
        dice_(Dice::Seeded(random_.Bits())),
        state_(NewState(game)) {
    ListLegalActions(game, state_, legal_);
  }

  void Play(Agent* opponent, Side its_side, const std::atomic<bool>& stop) {
    const Game& game = planner_.game();
    // At 1 nothing is drawn. A draw would change the weights that a recipe makes.
    const bool plays_on = options_.play_on == 1 || random_.Fraction() < options_.play_on;
    while (!state_.is_over() && !stop) {
      if (!plays_on && !moments_.empty() && std::abs(moments_.back().value) > kDecided)
        return Hurry();
      const std::optional<Action> action = opponent != nullptr && state_.to_move() == its_side
                                               ? Ask(*opponent, game, state_, legal_)
                                               : plan_.Next(game, state_, legal_);
      Step(game, state_, action ? *action : Decide(), dice_, legal_);
    }
  }

  // Gives each sample its targets, working back from the result.
  void Finish(std::vector<Sample>& samples) {
    const auto [blue, red] = VictoryPoints(View(planner_.game(), state_));
    const auto margin =
        static_cast<float>(blue - red) / static_cast<float>(WinningLead(planner_.game()));
    auto next_value = static_cast<float>(state_.Return(0));
    float surprise = 0;  // The next activation's target, less its value.
    for (Moment& moment : std::views::reverse(moments_)) {
      const float target = moment.expected.value_or(next_value) + options_.lambda * surprise;
      if (!moment.is_within_activation) {
        next_value = moment.value;
        surprise = target - moment.value;
      }
      if (!moment.sample) continue;
      moment.sample->value = moment.sign * std::clamp(target, -1.0F, 1.0F);
      moment.sample->margin = moment.sign * margin;
      samples.push_back(std::move(*moment.sample));
    }
  }

 private:
  // Values are for blue.
  struct Moment {
    float sign;  // Of the side to move.
    bool is_within_activation;
    float value = 0;
    std::optional<float> expected;  // At the next activation. Without it, what happened counts.
    std::optional<Sample> sample;
  };

  // Only the margin comes of this.
  void Hurry() {
    while (!state_.is_over())
      Step(planner_.game(), state_, planner_.Best(state_, legal_, kHasty).first, dice_, legal_);
  }

  Action Decide() {
    if (state_.choice().kind == TaskKind::kFlank) return legal_[random_.Below(legal_.size())];
    const bool is_activation = IsActivationChoice(state_);
    if (!is_activation && !IsWeightyAnswer(state_)) return planner_.Best(state_, legal_).first;
    planner_.List(state_, legal_, candidates_, options_.breadth());
    if (!is_activation && network_ != nullptr && random_.Fraction() > options_.answers) {
      Consult();
      return candidates_[Draw(options_.noise, {})].plan.first;
    }
    Moment& moment =
        moments_.emplace_back(Moment{state_.to_move() == 0 ? 1.0F : -1.0F,
                                     state_.phase != Phase::kDeployment && !is_activation});
    if (random_.Fraction() <= options_.keep) moment.sample.emplace();
    const Plan plan = candidates_[network_ != nullptr ? Improve(moment) : Imitate(moment)].plan;
    if (is_activation) plan_ = plan;
    return plan.first;
  }

  Query QueryHere() const {
    return {.game = &planner_.game(), .state = &state_, .candidates = candidates_};
  }

  Sample SampleOf(const std::vector<int>& kept, std::vector<float> policy) {
    Encode(QueryHere(), inputs_);
    return {.inputs = Narrowed(inputs_, kept),
            .policy = std::move(policy),
            .state = options_.keeps_states ? StateToJson(planner_.game(), state_) : ""};
  }

  // Sets `logits_`, and returns the value for blue.
  float Consult() {
    Query query = QueryHere();
    network_->Evaluate(std::array{&query});
    logits_ = std::move(query.logits);
    return query.value;
  }

  // A draw from the softmax of `logits_` over `noise`, among those not `taken`.
  int Draw(float noise, const std::vector<int>& taken) {
    std::pair<float, int> best{std::numeric_limits<float>::lowest(), 0};
    for (int index = 0; index < std::ssize(logits_); ++index) {
      if (std::ranges::find(taken, index) == taken.end())
        best = std::max(best, {logits_[index] + noise * Gumbel(random_), index});
    }
    return best.second;
  }

  // The first is the one to play. The others stray further from the policy.
  std::vector<int> DrawSome(float noise, float wider_noise, int count) {
    std::vector<int> drawn;
    while (std::ssize(drawn) < std::min<ptrdiff_t>(count, std::ssize(logits_)))
      drawn.push_back(Draw(drawn.empty() ? noise : wider_noise, drawn));
    return drawn;
  }

  std::vector<float> LogitsOf(const std::vector<int>& some, float scale) const {
    std::vector<float> logits(some.size());
    std::ranges::transform(some, logits.begin(), [&](int index) { return scale * logits_[index]; });
    return logits;
  }

  int Improve(Moment& moment) {
    moment.value = Consult();
    const std::vector<int> tried = DrawSome(options_.noise, 1, options_.width);
    const uint64_t seed = random_.Bits();
    const State seen = AsSeenBy(state_, state_.to_move());
    std::vector<Plan> plans(tried.size());
    std::ranges::transform(tried, plans.begin(),
                           [&](int index) { return candidates_[index].plan; });
    const std::vector<float> values =
        ExpectedValues(planner_, seen, legal_, plans, *network_, seed, options_.dice);
    std::vector<float> chances = LogitsOf(tried, 1 / options_.noise);
    Softmax(chances);
    moment.expected = std::inner_product(chances.begin(), chances.end(), values.begin(), 0.0F);
    if (moment.sample) {
      std::vector<float> policy = LogitsOf(tried, options_.memory);
      for (size_t i = 0; i < tried.size(); ++i)
        policy[i] += options_.value_scale * Stretch(moment.value) * moment.sign * values[i];
      Softmax(policy);
      moment.sample = SampleOf(tried, std::move(policy));
    }
    return tried.front();
  }

  int Imitate(Moment& moment) {
    logits_.clear();
    for (const Candidate& candidate : candidates_)
      logits_.push_back(candidate.score / kCloningTemperature);
    moment.value = StaticValue(planner_.Appraise(state_));
    const std::vector<int> shown = DrawSome(kCloningNoise, 3, moment.sample ? kCloningWidth : 1);
    if (moment.sample) {
      std::vector<float> policy = LogitsOf(shown, 1);
      Softmax(policy);
      moment.sample = SampleOf(shown, std::move(policy));
    }
    return shown.front();
  }

  Planner planner_;
  std::unique_ptr<Evaluator> network_;
  const SelfPlayOptions& options_;
  Random random_;
  Dice dice_;
  State state_;
  ActionList legal_;
  Plan plan_;
  std::vector<Candidate> candidates_;
  Inputs inputs_;
  std::vector<float> logits_;
  std::vector<Moment> moments_;
};

}  // namespace

std::vector<Sample> SelfPlay(const Game& game, const std::optional<Judge>& network,
                             const std::optional<AgentMaker>& opponent,
                             const SelfPlayOptions& options, uint64_t seed,
                             const std::atomic<bool>& stop) {
  std::vector<std::vector<Sample>> of_games(options.games);
  const auto play = [&](int i, const std::atomic<bool>&) {
    Episode episode(game, network, options, Combine(seed, i));
    episode.Play(opponent ? opponent->make(Combine(~seed, i)).get() : nullptr, i % 2, stop);
    if (!stop) episode.Finish(of_games[i]);
  };
  if (network && network->is_batched) {
    RunInLockstep(options.games, 1, play);
  } else {
    for (int i = 0; i < options.games; ++i) play(i, stop);
  }
  std::vector<Sample> samples;
  if (stop) return samples;
  for (std::vector<Sample>& some : of_games) std::ranges::move(some, std::back_inserter(samples));
  return samples;
}

}  // namespace ortona
