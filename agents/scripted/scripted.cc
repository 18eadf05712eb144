#include "agents/scripted/scripted.h"

#include <algorithm>

#include "agents/scripted/planner.h"
#include "env/base/random.h"

namespace ortona {
namespace {

enum class Edition : uint8_t { kLatest, kFast };
constexpr auto NamesOf(Edition) { return Names("latest", "fast"); }

constexpr Breadth kHasty{.spots = 4, .kept = 1, .units = 1};

// Scores this close are as good as equal, and the agent's seed decides.
constexpr float kJitter = 0.002F;

class Uniform final : public Agent {
 public:
  explicit Uniform(uint64_t seed) : seed_(seed) {}

  Action Act(const Game&, const State&, const ActionList& legal) override {
    seed_ = Combine(seed_, 1);
    return legal[ScaleBits(seed_, legal.size())];
  }
  Memory Save() const override { return {seed_}; }
  void Restore(const Memory& memory) override { seed_ = memory.at(0); }

 private:
  uint64_t seed_;
};

class Weigher final : public PlanningAgent {
 public:
  Weigher(const Factors& weights, Breadth breadth, uint64_t seed)
      : PlanningAgent(weights, seed), breadth_(breadth) {}

 private:
  Plan Choose(Planner& planner, const State& state, const ActionList& legal,
              Random random) override {
    thread_local std::vector<Candidate> candidates;
    planner.List(state, legal, candidates, breadth_);
    for (Candidate& candidate : candidates) candidate.score += kJitter * random.Fraction();
    return std::ranges::max_element(candidates, {}, &Candidate::score)->plan;
  }

  Breadth breadth_;
};

AgentMaker WeighingAgent(const Factors& weights, Breadth breadth = {}) {
  return {[=](uint64_t seed) { return std::make_unique<Weigher>(weights, breadth, seed); }};
}

}  // namespace

AgentMaker RandomAgent() {
  return {[](uint64_t seed) { return std::make_unique<Uniform>(seed); }};
}

AgentMaker GreedyAgent() {
  Factors weights;
  weights[Factor::kDamage] = 1;
  weights[Factor::kLosses] = -1;
  weights[Factor::kApproach] = 0.05F;
  weights[Factor::kOrderLost] = -1;
  weights[Factor::kPreference] = 1;
  return WeighingAgent(weights);
}

Factors TacticianWeights(Style style) {
  using enum Factor;
  Factors weights;
  // From experiments/tuning/tune_tactician.py, but for the first and the last four.
  weights[kDamage] = 1;
  weights[kMissionDamage] = 6.1F;
  weights[kPinning] = 5;
  weights[kLosses] = -2.2F;
  weights[kDangerNow] = -2.4F;
  weights[kDangerLater] = -0.73F;
  weights[kAssaultDanger] = -0.37F;
  weights[kOpportunity] = 1;
  weights[kOverwatch] = 0.087F;
  weights[kObjective] = 0.84F;
  weights[kApproach] = 0.05F;
  weights[kCover] = 0.043F;
  weights[kLeadership] = 1.9F;
  weights[kPinsShed] = 0.8F;
  weights[kUrgency] = 0.54F;
  weights[kOrderLost] = -3.5F;
  weights[kLyingInWait] = 0.013F;
  weights[kScreening] = 2;
  weights[kFortifying] = 0.1F;
  weights[kPreference] = 2;
  weights[kMouseHole] = -0.01F;
  const float caution = std::array{1.0F, 0.5F, 1.6F}[Index(style)];
  for (const Factor factor : {kDangerNow, kDangerLater, kAssaultDanger, kCover})
    weights[factor] *= caution;
  return weights;
}

AgentMaker TacticianAgent(Fields& options) {
  Factors weights = TacticianWeights(options.Choice("style", Style::kBalanced));
  for (int i = 0; i < kCount<Factor>; ++i) {
    weights.values[i] =
        static_cast<float>(options.Number(kNames<Factor>[i], -100, 100, weights.values[i]));
  }
  Breadth breadth =
      options.Choice("edition", Edition::kLatest) == Edition::kFast ? kHasty : Breadth{};
  breadth.units = options.Int("units", 1, kMaxUnitsPerSide, breadth.units);
  breadth.spots = options.Int("spots", 1, 256, breadth.spots);
  return WeighingAgent(weights, breadth);
}

}  // namespace ortona
