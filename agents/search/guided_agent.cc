#include "agents/search/guided_agent.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>
#include <utility>

#include "agents/api/stop_token.h"
#include "agents/search/contest.h"
#include "agents/search/search.h"

namespace ortona {
namespace {

// The logits that a gain of 1 in utility is worth, at a `value_scale` of 1.
constexpr float kLogitsPerUtility = 50;
// With more than this, the rest of a budget is spent on looking ahead.
constexpr int kSimulationsOnOneActivation = 192;
// The close is a last turn with so few dice left. Each choice in it gets so many times the budget.
constexpr int kDiceAtTheClose = 4;
constexpr int kTimesAtTheClose = 4;
// Search changes little once the outcome is beyond this, or by judging one unit's deployment.
constexpr float kAllButDecided = 0.9F;
constexpr int kTimesLessThen = 4;

// `outcome` is the guide's, for the state.
Effort EffortFor(const Game& game, const State& state, const GuidedOptions& options,
                 float outcome) {
  const auto is_late = [start = std::chrono::steady_clock::now(), seconds = options.seconds] {
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    return (seconds > 0 && taken.count() > seconds) || StopToken::StopRequested();
  };
  const int near = std::min(options.simulations, kSimulationsOnOneActivation);
  Effort effort{
      .near = near,
      .ahead = options.simulations - near,
      .width = options.width,
      .scale = kLogitsPerUtility * options.value_scale * Stretch(outcome),
      .is_closing = state.turn >= game.mission().turns && Count(state.waiting) <= kDiceAtTheClose,
      .is_late = is_late};
  if (effort.is_closing) {
    effort.near *= kTimesAtTheClose;
    effort.ahead *= kTimesAtTheClose;
    return effort;
  }
  const bool is_decided = std::abs(outcome) > kAllButDecided;
  if (is_decided) effort.ahead /= kTimesLessThen;
  if (is_decided || state.phase == Phase::kDeployment) effort.near = 1 + near / kTimesLessThen;
  return effort;
}

class Guided final : public Agent {
 public:
  Guided(GuideMaker make_guide, GuidedOptions options, uint64_t seed)
      : make_guide_(std::move(make_guide)), options_(options), seed_(seed) {}

  Action Act(const Game& game, const State& state, const ActionList& legal) override {
    Random random(Combine(seed_, choices_++));
    // Any rule for picking a flank would give it away.
    if (legal.size() == 1 || state.choice().kind == TaskKind::kFlank)
      return legal[random.Below(legal.size())];
    if (&game != game_ || game.hash() != hash_) {
      seats_ = {};
      game_ = &game;
      hash_ = game.hash();
    }
    Seat& seat = seats_[state.to_move()];
    if (!seat.guide) {
      seat.guide = make_guide_(game, state.to_move());
      seat.lines = std::make_unique<Lines>(game, *seat.guide);
    }
    return Choose(*seat.lines, Noticed(AsSeenBy(state, state.to_move()), legal), legal, random);
  }

  Memory Save() const override { return {seed_, choices_}; }
  void Restore(const Memory& memory) override {
    seed_ = memory.at(0);
    choices_ = memory.at(1);
  }

 private:
  struct Seat {
    std::unique_ptr<Guide> guide;
    std::unique_ptr<Lines> lines;
  };

  // Those that it overlooks seem to be still to come on. It cannot miss one that the choice is
  // about.
  State Noticed(State state, const ActionList& legal) const {
    const Side side = state.to_move();
    for (const int id : Members(options_.overlooks > 0 ? state.on_table & AllOf(Other(side)) : 0)) {
      const bool is_named = id == state.choice().unit || id == state.choice().target ||
                            Contains(legal, UnitAction(side, id));
      if (!is_named &&
          Random(Combine(Combine(~seed_, state.turn), id)).Fraction() < options_.overlooks)
        Erase(state.on_table, id);
    }
    return state;
  }

  Action Choose(Lines& lines, const State& state, const ActionList& legal, Random& random) {
    const Outlook outlook = lines.Survey(state);
    lines.Score(state, legal, logits_);
    for (float& logit : logits_) logit += options_.noise > 0 ? options_.noise * Gumbel(random) : 0;
    if (options_.simulations == 0)
      return legal[static_cast<int>(std::ranges::max_element(logits_) - logits_.begin())];
    // The choices of one activation share their dice, and so the values that are known.
    const uint64_t dice = Combine(Mix(seed_), state.activations);
    return SearchChoice(lines, state, legal, logits_,
                        EffortFor(*game_, state, options_, outlook.outcome), dice);
  }

  GuideMaker make_guide_;
  GuidedOptions options_;
  uint64_t seed_;
  uint64_t choices_ = 0;
  const Game* game_ = nullptr;
  uint64_t hash_ = 0;
  std::array<Seat, 2> seats_;
  std::vector<float> logits_;
};

}  // namespace

AgentMaker GuidedAgent(GuideMaker guide, GuidedOptions defaults, Fields& options) {
  GuidedOptions chosen = defaults;
  chosen.noise = static_cast<float>(options.Number("noise", 0, 100, defaults.noise));
  if (defaults.simulations == 0) {
    chosen.overlooks = static_cast<float>(options.Number("overlooks", 0, 1, defaults.overlooks));
  } else {
    chosen.simulations = options.Int("sims", 1, 100'000, defaults.simulations);
    chosen.width = options.Int("width", 1, 64, defaults.width);
    chosen.value_scale =
        static_cast<float>(options.Number("value_scale", 0, 100, defaults.value_scale));
    chosen.seconds = options.Number("seconds", 0, 3600, 0);
  }
  return {[guide = std::move(guide), chosen](uint64_t seed) {
    return std::make_unique<Guided>(guide, chosen, seed);
  }};
}

}  // namespace ortona
