#include "agents/training/self_play/guided_play.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <numeric>

#include "agents/features/static_value.h"
#include "agents/scripted/planner.h"
#include "agents/search/lines.h"
#include "agents/search/search.h"
#include "agents/training/self_play/misgivings.h"
#include "agents/training/self_play/notebook.h"
#include "agents/training/self_play/whims.h"
#include "env/play/step.h"

namespace ortona {
namespace {

// At play the network surveys the table anew for each choice, and in a search it does not. It
// learns both ways, and this share of the choices within an activation in the first.
constexpr float kSurveysAnew = 0.3F;
// How often the last option to be tried is any at all, however poor it seems.
constexpr float kTriesAnything = 0.15F;
// An outcome beyond which a game has only its margin left to teach.
constexpr float kAllButWon = 0.95F;
// Activations are kept in stretches, since the value learns from the changes between them.
constexpr int kKeptTogether = 8;
// In cloning: how many options are shown with the teacher's, and how often another is played.
constexpr int kOptionsShown = 10;
constexpr float kSlips = 0.015F;

class Tutorial {
 public:
  Tutorial(const Game& game, const SelfPlayOptions& options, uint64_t seed, std::optional<Side> own)
      : game_(game),
        options_(options),
        random_(seed),
        dice_(Dice::Seeded(random_.Bits())),
        state_(NewState(game)),
        notebook_(game, own, random_.Bits()) {
    ListLegalActions(game, state_, legal_);
  }

  std::vector<Lesson> FromTeacher(const AgentMaker& teacher, const std::atomic<bool>& stop) {
    const std::unique_ptr<Agent> agent = teacher.make(random_.Bits());
    const std::unique_ptr<Evaluator> evaluator = teacher.evaluator ? teacher.evaluator() : nullptr;
    Planner planner(game_, TacticianWeights());
    while (!state_.is_over() && !stop) {
      if (BeginsActivation()) {
        Query query{.game = &game_, .state = &state_};
        if (evaluator) evaluator->Evaluate(std::array{&query});
        Outlook now = Standing(View(game_, state_));
        now.outcome = evaluator ? query.value : StaticValue(planner.Appraise(state_));
        notebook_.NoteActivation(state_, now, std::nullopt, IsKept());
      } else if (notebook_.is_keeping() && Happens(kSurveysAnew / 4)) {
        notebook_.NoteScene(state_, true);
      }
      const Action action = Ask(*agent, game_, state_, legal_);
      if (notebook_.is_keeping() && !IsLeftToChance()) Imitate(action);
      Step(game_, state_, Happens(kSlips) ? AnyAction() : action, dice_, legal_);
    }
    return notebook_.Close(state_, Standing(View(game_, state_)), options_.lambda);
  }

  std::vector<Lesson> FromSearch(Guide& guide, Agent* opponent, Side its_side,
                                 const std::atomic<bool>& stop) {
    Lines lines(game_, guide);
    const Whims whims(game_, options_.explore, random_);
    const bool plays_on = Happens(options_.play_on);
    while (!state_.is_over() && !stop) {
      const bool is_opponents = opponent != nullptr && state_.to_move() == its_side;
      // Only a specialist's values are to follow what its opponent does. Others pass over that.
      if (is_opponents && !options_.specialises) {
        Step(game_, state_, Ask(*opponent, game_, state_, legal_), dice_, legal_);
        continue;
      }
      const State seen = AsSeenBy(state_, state_.to_move());
      const bool begins = BeginsActivation();
      if (begins) {
        now_ = lines.Survey(seen);
        if (!plays_on && std::abs(now_.outcome) > kAllButWon && state_.turn > 1)
          return notebook_.Close(state_, now_, options_.lambda);
        luck_ = random_.Bits();
      }
      if (is_opponents && begins) notebook_.NoteActivation(seen, now_, std::nullopt, IsKept());
      const Action action =
          is_opponents ? Ask(*opponent, game_, state_, legal_) : Decide(lines, seen, begins, whims);
      Step(game_, state_, action, dice_, legal_);
    }
    return notebook_.Close(state_, Standing(View(game_, state_)), options_.lambda);
  }

 private:
  bool Happens(float chance) { return random_.Fraction() < chance; }
  bool IsKept() {
    if (noted_++ % kKeptTogether == 0) is_kept_ = Happens(options_.keep);
    return is_kept_;
  }
  bool BeginsActivation() { return std::exchange(beat_, BeatOf(state_)) != BeatOf(state_); }
  bool IsLeftToChance() const {
    return legal_.size() == 1 || state_.choice().kind == TaskKind::kFlank;
  }
  Action AnyAction() { return legal_[random_.Below(legal_.size())]; }

  void Imitate(Action chosen) {
    std::vector<Action> shown = {chosen};
    while (std::ssize(shown) < std::min(kOptionsShown, legal_.size())) {
      if (const Action other = AnyAction(); std::ranges::find(shown, other) == shown.end())
        shown.push_back(other);
    }
    std::ranges::sort(shown);
    std::vector<float> policy(shown.size());
    for (size_t index = 0; index < shown.size(); ++index)
      policy[index] =
          (shown[index] == chosen ? 0.95F : 0) + 0.05F / static_cast<float>(shown.size());
    notebook_.NoteQuestion(state_, shown, std::move(policy));
  }

  Action Decide(Lines& lines, const State& seen, bool begins, const Whims& whims) {
    const bool is_searched =
        !IsLeftToChance() && (begins || notebook_.is_keeping()) &&
        Happens(IsActivationChoice(state_) ? options_.share : options_.answers);
    if (!begins && is_searched && Happens(kSurveysAnew)) {
      lines.Survey(seen);
      notebook_.NoteScene(seen, true);
    }
    lines.Score(seen, legal_, logits_);
    if (begins) {
      // A specialist cannot tell what its opponent would have done with the die.
      const Outlook expected = options_.specialises ? lines.ExpectOfFavourite(state_, luck_)
                                                    : lines.ExpectOfAnyDraw(state_, luck_);
      notebook_.NoteActivation(seen, now_, expected, IsKept());
    }
    if (IsLeftToChance()) return AnyAction();
    const Action action = is_searched && notebook_.is_keeping()
                              ? Improve(lines, seen)
                              : legal_[Draw(logits_, options_.noise, {})];
    return whims.Fancied(state_, legal_, logits_, random_).value_or(action);
  }

  // From the softmax of `logits` over `noise`, among those not `taken`.
  int Draw(const std::vector<float>& logits, float noise, const std::vector<int>& taken) {
    std::pair<float, int> best{std::numeric_limits<float>::lowest(), 0};
    for (int index = 0; index < std::ssize(logits); ++index) {
      if (std::ranges::find(taken, index) == taken.end())
        best = std::max(best, {logits[index] + (noise > 0 ? noise * Gumbel(random_) : 0), index});
    }
    return best.second;
  }

  Action Improve(Lines& lines, const State& seen) {
    std::vector<int> tried = {Draw(logits_, 0, {})};
    while (std::ssize(tried) < std::min(options_.width, legal_.size())) {
      const bool is_wild = std::ssize(tried) + 1 == options_.width && Happens(kTriesAnything);
      tried.push_back(Draw(logits_, is_wild ? 100 : 1, tried));
    }
    std::ranges::sort(tried);
    const int sixes = std::max(1, options_.dice / Dice::kFaces);
    const float scale = options_.value_scale * Stretch(now_.outcome) *
                        (seen.to_move() == 0 ? 1.0F : -1.0F) / static_cast<float>(sixes);
    std::vector<Action> actions;
    std::vector<float> policy;
    for (const int index : tried) {
      actions.push_back(legal_[index]);
      policy.push_back(options_.memory * logits_[index] -
                       options_.value_scale * Misgiving(View(game_, seen), legal_[index]));
      for (int six = 0; six < sixes; ++six)
        policy.back() += scale * lines.Expect(seen, legal_[index], luck_ + six).mean.Utility();
    }
    const Action played = actions[Draw(policy, options_.noise, {})];
    Softmax(policy);
    notebook_.NoteQuestion(seen, actions, std::move(policy));
    return played;
  }

  const Game& game_;
  const SelfPlayOptions& options_;
  Random random_;
  Dice dice_;
  State state_;
  ActionList legal_;
  Notebook notebook_;
  int beat_ = -1;
  int noted_ = 0;  // Activations.
  bool is_kept_ = false;
  Outlook now_;        // As the activation began.
  uint64_t luck_ = 0;  // The seed of all the lines that are tried in it.
  std::vector<float> logits_;
};

}  // namespace

std::vector<Lesson> TaughtPlay(const Game& game, const AgentMaker& teacher,
                               const SelfPlayOptions& options, uint64_t seed,
                               const std::atomic<bool>& stop) {
  std::vector<Lesson> lessons;
  for (int index = 0; index < options.games && !stop; ++index) {
    std::ranges::move(
        Tutorial(game, options, Combine(seed, index), std::nullopt).FromTeacher(teacher, stop),
        std::back_inserter(lessons));
  }
  return lessons;
}

std::vector<Lesson> GuidedPlay(const Game& game, const GuideMaker& guide,
                               const std::optional<AgentMaker>& opponent,
                               const SelfPlayOptions& options, uint64_t seed,
                               const std::atomic<bool>& stop) {
  std::vector<Lesson> lessons;
  for (int index = 0; index < options.games && !stop; ++index) {
    const std::unique_ptr<Agent> other = opponent ? opponent->make(Combine(~seed, index)) : nullptr;
    const auto its_side = static_cast<Side>((seed + index) % 2);
    const std::optional<Side> own =
        options.specialises ? std::optional(Other(its_side)) : std::nullopt;
    Tutorial tutorial(game, options, Combine(seed, index), own);
    std::ranges::move(tutorial.FromSearch(*guide(game, own), other.get(), its_side, stop),
                      std::back_inserter(lessons));
  }
  return lessons;
}

}  // namespace ortona
