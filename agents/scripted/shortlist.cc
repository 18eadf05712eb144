#include "agents/scripted/shortlist.h"

#include <algorithm>

#include "agents/api/planning_agent.h"
#include "agents/scripted/scripted.h"
#include "env/observe/observation.h"

namespace ortona {
namespace {

constexpr Breadth kBreadth{.kept = 2};
// Most worths are a small share of a hundred points.
constexpr float kWorthScale = 4;
constexpr float kMostWorth = 8;

class Picker final : public PlanningAgent {
 public:
  Picker(int size, uint64_t seed) : PlanningAgent(seed), size_(size) {}

 private:
  Plan Choose(const Game& game, const State& state, const ActionList& legal,
              Random random) override {
    Planner planner(game, TacticianWeights());
    if (!IsActivationChoice(state)) return planner.Best(state, legal);
    Shortlist(planner, state, legal, size_, shortlist_);
    return shortlist_[random.Below(static_cast<int>(shortlist_.size()))].plan;
  }

  int size_;
  std::vector<Candidate> shortlist_;
};

// Where the plan leaves its unit, or else where that is now.
Point EndOf(const View& view, const Plan& plan) {
  const Action destination = plan.destination.value_or(0);
  if (IsSpot(view.board(), destination)) return view.board().At(ToSpot(destination));
  return view.At(IsUnit(destination) ? ToUnit(SideOf(plan.unit), destination) : plan.unit);
}

}  // namespace

void Shortlist(Planner& planner, const State& state, const ActionList& legal, int size,
               std::vector<Candidate>& shortlist) {
  planner.List(state, legal, shortlist, kBreadth);
  KeepBest(shortlist, 0, size);
  std::ranges::sort(shortlist, {}, [](const Candidate& candidate) {
    const Plan& plan = candidate.plan;
    return std::tuple(plan.unit, plan.order, plan.Pack());
  });
}

const std::vector<std::string>& ShortlistFeatureNames() {
  static const std::vector<std::string> kFeatureNames = [] {
    std::vector<std::string> names = {"is_used", "points", "figures", "pins", "x", "y"};
    names.insert(names.end(), kNames<Factor>.begin(), kNames<Factor>.end());
    return names;
  }();
  return kFeatureNames;
}

void WriteShortlist(const View& view, std::span<const Candidate> shortlist, std::span<float> out) {
  std::ranges::fill(out, 0.0F);
  auto next = out.begin();
  for (const auto& [plan, factors, score] : shortlist) {
    std::array<float, 6> facts = {1};
    if (plan.unit != kNoUnit) {
      const Piece piece = view.piece(plan.unit);
      const Point end = EndOf(view, plan);
      facts = {1,
               static_cast<float>(piece.unit.points) / 100,
               static_cast<float>(piece.strength()) / 10,
               static_cast<float>(piece.now.pins) / 10,
               Scaled(end.x),
               Scaled(end.y)};
    }
    next = std::ranges::copy(facts, next).out;
    for (int factor = 0; factor < kCount<Factor>; ++factor) {
      const bool is_worth = factor < Index(Factor::kObeys) && factor != Index(Factor::kApproach);
      *next++ = std::clamp(factors.values[factor] * (is_worth ? kWorthScale : 1), -kMostWorth,
                           kMostWorth);
    }
  }
}

AgentMaker ShortlistAgent(Fields& options) {
  const int size = options.Int("size", 2, kLongestShortlist, kUsualShortlist);
  return {[size](uint64_t seed) { return std::make_unique<Picker>(size, seed); }};
}

}  // namespace ortona
