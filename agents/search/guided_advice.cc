#include "agents/search/guided_advice.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "agents/search/advice.h"
#include "agents/search/search.h"
#include "env/play/step.h"

namespace ortona {
namespace {

constexpr int kActivationsDrawn = 48;
// On the choices after the unit and the order. With more, no two moves would be the same.
constexpr float kNoiseOnDetails = 0.4F;
constexpr Breadth kEveryPlace{.spots = kMaxSpots, .kept = kMaxSpots};

// An Advance is known by where it goes, since a proposer may leave its target until it is there.
bool IsSamePlan(const Plan& one, const Plan& other) {
  return one.unit == other.unit && one.order == other.order &&
         one.destination == other.destination && one.hole == other.hole &&
         one.special == other.special &&
         (one.target == other.target || one.order == Order::kAdvance);
}

class DrawingProposer final : public Proposer {
 public:
  DrawingProposer(const Game& game, std::unique_ptr<Guide> guide,
                  std::unique_ptr<Proposer> explainer)
      : Proposer(game), guide_(std::move(guide)), explainer_(std::move(explainer)) {}

  void List(const State& state, const ActionList& legal, std::vector<Candidate>& candidates,
            Breadth breadth) override {
    guide_->Survey(state);
    Random random(state.activations);
    if (!IsActivationChoice(state)) {
      candidates = {{.plan = {.first = Pick(state, legal, 0, random)}}};
      return;
    }
    candidates.clear();
    for (int index = 0; index < kActivationsDrawn; ++index) {
      const std::optional<Plan> plan = Draw(state, legal, random);
      if (!plan) continue;
      auto same = std::ranges::find_if(
          candidates, [&](const Candidate& it) { return IsSamePlan(it.plan, *plan); });
      if (same == candidates.end()) same = candidates.insert(same, {*plan});
      ++same->score;
    }
    for (Candidate& candidate : candidates) candidate.score = std::log(candidate.score);
    Explain(state, legal, candidates);
    AddOthers(state, legal, candidates, breadth);
  }

  Factors WeightsAt(const State& state) const override { return explainer_->WeightsAt(state); }

 private:
  Action Pick(const State& state, const ActionList& legal, float noise, Random& random) {
    guide_->Score(state, {legal.begin(), legal.end()}, logits_);
    for (float& logit : logits_) logit += noise * Gumbel(random);
    return legal[static_cast<int>(std::ranges::max_element(logits_) - logits_.begin())];
  }

  // Nothing if the dice keep the unit from showing what it meant to do.
  std::optional<Plan> Draw(State state, ActionList legal, Random& random) {
    Dice dice = Dice::Seeded(random.Bits());
    std::vector<Decision> decisions;
    for (const int activation = state.activations;
         !state.is_over() && state.activations == activation && state.phase == Phase::kOrders;) {
      const TaskKind kind = state.choice().kind;
      const bool is_broad = kind == TaskKind::kUnit || kind == TaskKind::kOrder;
      decisions.push_back({state, Pick(state, legal, is_broad ? 1 : kNoiseOnDetails, random)});
      Step(game(), state, decisions.back().action, dice, legal);
    }
    Plan plan = PlanBehind(game(), decisions);
    if (plan.order == Order::kNone) plan.order = state.units[plan.unit].order;
    if (plan.destination && IsUnit(*plan.destination)) {
      const UnitId met = ToUnit(SideOf(plan.unit), *plan.destination);
      if (SideOf(met) != SideOf(plan.unit)) plan.target = met;
    }
    const bool moves = plan.order == Order::kAdvance || plan.order == Order::kRun;
    const bool is_cut_short =
        moves ? !plan.destination
              : plan.order == Order::kFire && plan.target == kNoUnit && !plan.special;
    return plan.order == Order::kNone || is_cut_short ? std::nullopt : std::optional(plan);
  }

  void Explain(const State& state, const ActionList& legal, std::vector<Candidate>& candidates) {
    explainer_->List(state, legal, others_, kEveryPlace);
    for (Candidate& candidate : candidates) {
      for (const Candidate& other : others_) {
        if (IsSamePlan(candidate.plan, other.plan)) candidate.factors = other.factors;
      }
    }
  }

  void AddOthers(const State& state, const ActionList& legal, std::vector<Candidate>& candidates,
                 Breadth breadth) {
    explainer_->List(state, legal, others_, breadth);
    const float best = std::ranges::max(others_, {}, &Candidate::score).score;
    for (Candidate& other : others_) {
      other.score = (other.score - best) / kScoreTemperature - 1;
      if (std::ranges::none_of(
              candidates, [&](const Candidate& it) { return IsSamePlan(it.plan, other.plan); }))
        candidates.push_back(other);
    }
  }

  std::unique_ptr<Guide> guide_;
  std::unique_ptr<Proposer> explainer_;
  std::vector<float> logits_;
  std::vector<Candidate> others_;
};

class GuideAsEvaluator final : public Evaluator {
 public:
  explicit GuideAsEvaluator(GuideMaker make_guide) : make_guide_(std::move(make_guide)) {}

  void Evaluate(std::span<Query* const> queries) override {
    for (Query* const query : queries) {
      if (query->game != game_ || query->game->hash() != hash_) {
        game_ = query->game;
        hash_ = game_->hash();
        guide_ = make_guide_(*game_, std::nullopt);
      }
      query->value = guide_->Value(*query->state).outcome;
      query->logits.clear();
      for (const Candidate& candidate : query->candidates) query->logits.push_back(candidate.score);
    }
  }

 private:
  GuideMaker make_guide_;
  const Game* game_ = nullptr;
  uint64_t hash_ = 0;
  std::unique_ptr<Guide> guide_;
};

}  // namespace

ProposerMaker GuidedProposer(GuideMaker guide, ProposerMaker explainer) {
  return [guide = std::move(guide), explainer = std::move(explainer)](const Game& game) {
    return std::make_unique<DrawingProposer>(game, guide(game, std::nullopt), explainer(game));
  };
}

EvaluatorMaker GuidedEvaluator(GuideMaker guide) {
  return [guide = std::move(guide)] { return std::make_unique<GuideAsEvaluator>(guide); };
}

}  // namespace ortona
