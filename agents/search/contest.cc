#include "agents/search/contest.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "agents/search/courses.h"

namespace ortona {
namespace {

constexpr float kUnbounded = std::numeric_limits<float>::infinity();
// The mean of six stratified dice varies about as little as that of so many free ones.
constexpr float kWorthOfSix = 15;
constexpr int kLookedAheadFrom = 4;
// At the close: the most finalists, the budget that each needs, and that of a search in a playout.
constexpr int kMostAtTheClose = 16;
constexpr int kForAFinalist = 300;
constexpr int kWithinAPlayout = 96;

struct Entry {
  // For the side that chooses.
  float Utility() const {
    return expected / static_cast<float>(sixes) + surprises / static_cast<float>(playouts + 1);
  }
  float Variance() const { return spread / kWorthOfSix / static_cast<float>(sixes * sixes); }

  const Course* course;
  float expected = 0;  // Summed over sixes of dice,
  float spread = 0;
  int sixes = 0;
  float surprises = 0;  // and over playouts.
  int playouts = 0;
  int cost = 0;  // Of its last six.
};

class Contest {
 public:
  Contest(Lines& lines, const State& state, const ActionList& legal, std::span<const float> logits,
          const Effort& effort, uint64_t seed)
      : lines_(lines),
        state_(state),
        effort_(effort),
        is_thorough_(effort.is_closing || effort.ahead > 0),
        sign_(state.to_move() == 0 ? 1 : -1),
        seed_(seed),
        courses_(lines, state, legal, logits, ReachOfSearch()) {}

  const Course& Winner() {
    entries_.push_back({&courses_.Next()});
    if (!courses_.empty() && effort_.width > 1) Try();
    if (effort_.ahead > 0) LookAhead();
    return *entries_[0].course;
  }

 private:
  Courses::Reach ReachOfSearch() const {
    if (effort_.is_closing) return {.is_whole = true, .floor = -kUnbounded, .variety = 6};
    // An option that is far down the logits gets its chance only from a large budget.
    return {.is_whole = is_thorough_,
            .floor = std::min(-1.0F, 3 - std::log2(static_cast<float>(effort_.near))),
            .variety = is_thorough_ ? 1.0F : 0.0F};
  }

  int Finalists() const {
    if (effort_.ahead == 0) return 2;
    return effort_.is_closing ? std::clamp(effort_.ahead / kForAFinalist, 2, kMostAtTheClose)
                              : kLookedAheadFrom;
  }

  float Worth(const Entry& it) const { return it.course->logit + effort_.scale * it.Utility(); }
  void Rank() {
    std::ranges::stable_sort(entries_, std::greater(), [&](const Entry& it) { return Worth(it); });
  }
  void Keep(int count) { entries_.resize(std::min<size_t>(entries_.size(), count)); }

  // Drops those that would need more than luck to catch up.
  void DropStragglers() {
    if (effort_.is_closing && effort_.ahead > 0) return;
    const Entry leader = entries_[0];
    std::erase_if(entries_, [&](const Entry& it) {
      const float luck = is_thorough_ ? 2 * std::sqrt(leader.Variance() + it.Variance()) : 0;
      return Worth(leader) - Worth(it) > (effort_.ahead > 0 ? 4.0F : 1.5F) + effort_.scale * luck;
    });
  }

  // Only the first action of a course is being chosen, so each needs only its best course.
  void DropAlike() {
    std::unordered_set<Action> met;
    std::vector<Entry> unlike;
    std::ranges::copy_if(entries_, std::back_inserter(unlike),
                         [&](const Entry& it) { return met.insert(it.course->First()).second; });
    entries_ = std::move(unlike);
  }

  bool IsSettled() const {
    return effort_.is_late() || std::ranges::all_of(entries_, [&](const Entry& it) {
             return it.course->First() == entries_[0].course->First();
           });
  }

  // Returns the simulations that it counts as. One that comes out in few ways is cheap.
  int TryOnce(Lines& lines, Entry& it, const Chooser& chooser = {}) const {
    const Expectation result =
        lines.Expect(*it.course->state, it.course->action, Combine(seed_, it.sixes++), chooser);
    it.expected += sign_ * result.mean.Utility();
    it.spread += result.spread;
    return it.cost = result.outcomes + 1;
  }

  void Try() {
    // As many get a first try as about half of the budget pays for.
    int budget = effort_.near - TryOnce(lines_, entries_[0]);
    while (!courses_.empty() && std::ssize(entries_) < effort_.width && !effort_.is_late() &&
           (entries_.size() < 2 || budget > effort_.near / 2))
      budget -= TryOnce(lines_, entries_.emplace_back(Entry{&courses_.Next()}));
    while (true) {
      Rank();
      if (effort_.ahead > 0 && !effort_.is_closing) DropAlike();
      Keep(std::max(Finalists(), static_cast<int>(entries_.size() + 1) / 2));
      DropStragglers();
      int cost = 0;
      for (const Entry& it : entries_) cost += it.cost;
      if (entries_.size() == 1 || cost > budget || effort_.is_late()) return;
      for (Entry& it : entries_) budget -= TryOnce(lines_, it);
    }
  }

  // What a small search of its own would play. Playouts meet the same states again and again.
  Action Searched(Lines& lines, const State& state, const ActionList& legal) {
    if (const auto known = searched_.find(KeyOf(state)); known != searched_.end())
      return known->second;
    std::vector<float> logits;
    lines.Score(state, legal, logits);
    Effort small = effort_;
    small.near = kWithinAPlayout;
    small.ahead = 0;
    Contest contest(lines, state, legal, logits, small, Mix(seed_));
    const Course& winner = contest.Winner();
    for (const Course* step = &winner; step != nullptr; step = step->before)
      searched_[KeyOf(*step->state)] = step->action;
    return winner.First();
  }

  // A larger budget goes deeper as well as wider. At the close the guide's favourites err by more
  // than its values do, so playouts search, and go on to the end of the turn.
  void LookAhead() {
    Keep(Finalists());
    if (IsSettled()) return;
    // It starts with nothing remembered, so that its work does not depend on earlier choices.
    Lines lines(lines_.game(), lines_.guide());
    Chooser chooser;
    int depth = std::clamp(static_cast<int>(std::sqrt(effort_.ahead / 24)), 1, 64);
    if (effort_.is_closing) {
      chooser = [&](const State& state, const ActionList& legal) {
        return Searched(lines, state, legal);
      };
      depth = Count(state_.waiting) + 1;
    }
    const int finalists = static_cast<int>(entries_.size());
    const int halvings = static_cast<int>(std::bit_width(entries_.size() - 1));
    for (int round = 0; !IsSettled(); ++round) {
      std::vector<Entry> played = entries_;
      for (Entry& it : played) {
        if (lines.work() >= effort_.ahead || effort_.is_late()) return;
        lines.Survey(state_);
        if (chooser && round == 0) it = {it.course};
        if (chooser) TryOnce(lines, it, chooser);
        const Outlook surprises = lines.Surprises(*it.course->state, it.course->action, depth,
                                                  Combine(~seed_, round), chooser);
        it.surprises += sign_ * surprises.Utility();
        ++it.playouts;
      }
      entries_ = std::move(played);
      Rank();
      const auto stage = std::min<int64_t>(halvings - 1, halvings * lines.work() / effort_.ahead);
      Keep(std::max(2, finalists >> stage));
    }
  }

  Lines& lines_;
  const State& state_;
  const Effort& effort_;
  bool is_thorough_;
  float sign_;
  uint64_t seed_;
  Courses courses_;
  std::vector<Entry> entries_;
  std::unordered_map<uint64_t, Action> searched_;
};

}  // namespace

Action SearchChoice(Lines& lines, const State& state, const ActionList& legal,
                    std::span<const float> logits, const Effort& effort, uint64_t seed) {
  return Contest(lines, state, legal, logits, effort, seed).Winner().First();
}

}  // namespace ortona
