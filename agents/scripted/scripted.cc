#include "agents/scripted/scripted.h"

#include <algorithm>

#include "agents/api/planning_agent.h"
#include "agents/scripted/planner.h"
#include "env/base/random.h"

namespace ortona {
namespace {

// A test holds `kV1` to its signature. A better tactician must leave it playing as it does.
enum class Edition : uint8_t { kLatest, kV1, kFast };

constexpr Breadth kThorough{.seeks_refuge = true};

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
  Weigher(const HeuristicWeights& heuristics, Breadth breadth, uint64_t seed)
      : PlanningAgent(seed), heuristics_(heuristics), breadth_(breadth) {}

 private:
  Plan Choose(const Game& game, const State& state, const ActionList& legal,
              Random random) override {
    thread_local std::vector<Candidate> candidates;
    Planner(game, heuristics_).List(state, legal, candidates, breadth_);
    for (Candidate& candidate : candidates) candidate.score += kJitter * random.Fraction();
    return std::ranges::max_element(candidates, {}, &Candidate::score)->plan;
  }

  HeuristicWeights heuristics_;
  Breadth breadth_;
};

AgentMaker WeighingAgent(const HeuristicWeights& heuristics, Breadth breadth = {}) {
  return {[=](uint64_t seed) { return std::make_unique<Weigher>(heuristics, breadth, seed); }};
}

}  // namespace

AgentMaker RandomAgent() {
  return {[](uint64_t seed) { return std::make_unique<Uniform>(seed); }};
}

AgentMaker GreedyAgent() { return WeighingAgent(GreedyWeights(), {.minds_neighbours = false}); }

AgentMaker TacticianAgent(Fields& options) {
  HeuristicWeights heuristics = TacticianWeights(options.Choice("style", Style::kBalanced));
  heuristics.Read(options);
  const Edition edition = options.Choice("edition", Edition::kLatest);
  Breadth breadth = edition == Edition::kFast ? kHasty : kThorough;
  breadth.minds_neighbours = edition == Edition::kLatest;
  breadth.units = options.Int("units", 1, kMaxUnitsPerSide, breadth.units);
  breadth.spots = options.Int("spots", 1, 256, breadth.spots);
  return WeighingAgent(heuristics, breadth);
}

}  // namespace ortona
