#include "agents/search/lookahead.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <vector>

#include "agents/search/execute.h"
#include "agents/search/expectation.h"

namespace ortona {
namespace {

// One activation has little use for more simulations than these.
constexpr int kLeastForOne = 96;
constexpr int kMostForOne = 384;

constexpr int kMostFinalists = 8;
constexpr int kFinalistsOfAUnit = 2;  // One unit's plans tend to share their errors.
constexpr int kDeepest = 16;

struct Finalist {
  // One more playout, of no surprise, guards against the noise of the first few.
  float Worth() const { return finding->worth + surprise / static_cast<float>(playouts + 1); }

  const Finding* finding;
  float surprise = 0;  // In all.
  int playouts = 0;
};

std::vector<Finalist> PickFinalists(std::span<const Finding> findings, size_t count) {
  std::vector<Finalist> picked;
  std::vector<Finalist> spare;
  for (const Finding& finding : findings) {
    const auto alike = std::ranges::count(picked, finding.plan.unit,
                                          [](const Finalist& it) { return it.finding->plan.unit; });
    (alike < kFinalistsOfAUnit ? picked : spare).push_back({&finding});
  }
  picked.insert(picked.end(), spare.begin(), spare.end());
  picked.resize(std::min(count, picked.size()));
  return picked;
}

// For blue, over `depth` activations that follow `plan`.
float SurpriseAfter(Proposer& proposer, State state, ActionList legal, Plan plan,
                    Evaluator& evaluator, int depth, uint64_t seed) {
  Dice dice = Dice::Seeded(seed);
  std::vector<Candidate> candidates;
  float surprise = 0;
  for (int played = 0; played < depth; ++played) {
    Execute(proposer, plan, state, dice, legal);
    if (state.is_over()) break;
    proposer.List(state, legal, candidates, kVaried);
    Query query{.game = &proposer.game(), .state = &state, .candidates = candidates};
    evaluator.Evaluate(std::array{&query});
    plan = candidates[std::ranges::max_element(query.logits) - query.logits.begin()].plan;
    surprise +=
        ExpectedValue(proposer, state, legal, plan, evaluator, seed, Dice::kFaces) - query.value;
  }
  return surprise;
}

}  // namespace

int SimulationsAhead(int simulations) {
  return std::max(0, simulations - std::clamp(simulations / 4, kLeastForOne, kMostForOne));
}

Plan LookAhead(Proposer& proposer, const State& state, const ActionList& legal,
               std::span<const Finding> findings, Evaluator& evaluator, int simulations,
               uint64_t seed, const std::function<bool()>& is_late) {
  const int activations = simulations / Dice::kFaces;
  const int depth = std::clamp(static_cast<int>(std::sqrt(activations / 6)), 1, kDeepest);
  int playouts = activations / depth;
  std::vector<Finalist> alive =
      PickFinalists(findings, std::clamp(playouts / 3, 1, kMostFinalists));
  const float sign = state.to_move() == 0 ? 1 : -1;
  const auto play_each = [&](uint64_t dice_seed) {
    std::vector<Finalist> played = alive;
    for (Finalist& finalist : played) {
      if (is_late()) return false;
      finalist.surprise += sign * SurpriseAfter(proposer, state, legal, finalist.finding->plan,
                                                evaluator, depth, dice_seed);
      ++finalist.playouts;
    }
    alive = std::move(played);
    return true;
  };
  while (alive.size() > 1) {
    const int count = static_cast<int>(alive.size());
    const int each = playouts / static_cast<int>(std::bit_width(alive.size() - 1)) / count;
    for (int i = 0; i < std::max(1, each) && play_each(Combine(seed, alive[0].playouts)); ++i)
      playouts -= count;
    std::ranges::stable_sort(alive, std::greater(), &Finalist::Worth);
    alive.resize((count + 1) / 2);
  }
  return alive[0].finding->plan;
}

}  // namespace ortona
