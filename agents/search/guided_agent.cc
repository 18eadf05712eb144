#include "agents/search/guided_agent.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>
#include <utility>

#include "agents/api/stop_token.h"
#include "agents/search/lines.h"
#include "agents/search/search.h"

namespace ortona {
namespace {

// The logits that a gain of 1 in utility is worth, at a `value_scale` of 1.
constexpr float kLogitsPerUtility = 50;
// With more than this, the rest of a budget is spent on looking ahead.
constexpr int kSimulationsOnOneActivation = 192;
constexpr int kLookedAheadFrom = 4;

struct Contender {
  // For the side that chooses.
  float Utility() const {
    return expected / static_cast<float>(sixes) + surprises / static_cast<float>(playouts + 1);
  }

  Action action;
  float logit;
  float expected = 0;  // Summed over sixes of dice,
  int sixes = 0;
  float surprises = 0;  // and over playouts.
  int playouts = 0;
  int cost = 0;  // Of its last six.
};

// One choice, searched by sequential halving.
class Contest {
 public:
  Contest(Lines& lines, const State& state, const GuidedOptions& options, float outcome,
          uint64_t seed)
      : lines_(lines),
        state_(state),
        options_(options),
        sign_(state.to_move() == 0 ? 1 : -1),
        scale_(kLogitsPerUtility * options.value_scale * Stretch(outcome)),
        seed_(seed) {}

  // The likeliest come first.
  Action Winner(std::vector<Contender> contenders) {
    contenders_ = std::move(contenders);
    const int near = std::min(options_.simulations, kSimulationsOnOneActivation);
    const int ahead = options_.simulations - near;
    // An option that is far down the logits gets its chance only from a large budget.
    const float floor =
        contenders_[0].logit - std::max(1.0F, std::log2(static_cast<float>(near)) - 3);
    std::erase_if(contenders_, [&](const Contender& it) { return it.logit < floor; });
    Keep(options_.width);
    if (contenders_.size() == 1 || !Try(near, ahead > 0 ? kLookedAheadFrom : 2))
      return contenders_[0].action;
    if (ahead > 0) LookAhead(ahead / Dice::kFaces);
    return contenders_[0].action;
  }

 private:
  void Keep(int count) { contenders_.resize(std::min<size_t>(contenders_.size(), count)); }

  void Rank() {
    std::ranges::stable_sort(contenders_, std::greater(),
                             [&](const Contender& it) { return it.logit + scale_ * it.Utility(); });
  }

  bool IsLate() const {
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start_;
    return (options_.seconds > 0 && taken.count() > options_.seconds) || StopToken::StopRequested();
  }

  // Returns the simulations that it counts as. One that comes out in few ways is cheap.
  int TryOnce(Contender& it, int round) {
    it.expected += sign_ * lines_.Expect(state_, it.action, Combine(seed_, round)).Utility();
    ++it.sixes;
    return it.cost = lines_.outcomes() + 1;
  }

  // Spends up to `budget` simulations. Returns whether there is time for more.
  bool Try(int budget, int finalists) {
    // As many get a first try as about half of it pays for.
    int tried = 0;
    for (const int half = budget / 2;
         tried < std::ssize(contenders_) && (tried < 2 || budget > half); ++tried) {
      if (tried > 0 && IsLate()) break;
      budget -= TryOnce(contenders_[tried], 0);
    }
    Keep(tried);
    for (int round = 1;; ++round) {
      Rank();
      Keep(std::max(finalists, static_cast<int>(contenders_.size() + 1) / 2));
      // An option that is far behind would need more than luck to catch up.
      const float floor =
          contenders_[0].logit + scale_ * contenders_[0].Utility() - (finalists == 2 ? 1.5F : 4.0F);
      std::erase_if(contenders_,
                    [&](const Contender& it) { return it.logit + scale_ * it.Utility() < floor; });
      if (contenders_.size() == 1 || IsLate()) return false;
      int cost = 0;
      for (const Contender& it : contenders_) cost += it.cost;
      if (cost > budget) return true;
      for (Contender& it : contenders_) budget -= TryOnce(it, round);
    }
  }

  // Spends `budget` activations. A larger one goes deeper as well as wider.
  void LookAhead(int budget) {
    const int depth = std::clamp(static_cast<int>(std::sqrt(budget) / 2), 1, 64);
    const int halfway = budget / 2;
    for (int round = 0; budget >= depth * std::ssize(contenders_) && !IsLate(); ++round) {
      for (Contender& it : contenders_) {
        lines_.Survey(state_);
        it.surprises +=
            sign_ * lines_.Surprises(state_, it.action, depth, Combine(~seed_, round)).Utility();
        ++it.playouts;
        budget -= depth;
      }
      Rank();
      if (budget < halfway) Keep(2);
    }
  }

  Lines& lines_;
  const State& state_;
  const GuidedOptions& options_;
  float sign_;
  float scale_;
  uint64_t seed_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::vector<Contender> contenders_;
};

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
    std::vector<Contender> contenders;
    contenders.reserve(legal.size());
    for (int index = 0; index < legal.size(); ++index) {
      const float noise = options_.noise > 0 ? options_.noise * Gumbel(random) : 0;
      contenders.push_back({legal[index], logits_[index] + noise});
    }
    std::ranges::stable_sort(contenders, std::greater(), &Contender::logit);
    if (options_.simulations == 0) return contenders[0].action;
    // The choices of one activation share their dice, and so the values that are known.
    const uint64_t dice = Combine(Mix(seed_), state.activations);
    return Contest(lines, state, options_, outlook.outcome, dice).Winner(std::move(contenders));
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
