// One game of a batch, from the learner's side: episode after episode, with the
// choices that are not the learner's made on the way.

#ifndef ORTONA_AGENTS_RL_ENV_INSTANCE_H_
#define ORTONA_AGENTS_RL_ENV_INSTANCE_H_

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "agents/api/agent.h"
#include "agents/rl/event_counts.h"
#include "agents/rl/scenario_pool.h"
#include "agents/rl/shortlister.h"
#include "agents/scripted/planner.h"
#include "env/model/dice.h"

namespace ortona {

struct EnvOptions {
  // Each episode draws one by its weight. For one that is empty, and with none at all, the caller
  // moves for both sides.
  std::vector<std::optional<AgentMaker>> opponents;
  std::vector<double> weights;
  bool shaped = false;
  bool counts_events = false;
};

// The learner's side may also be drawn for each episode, or be both.
inline constexpr int kEitherSide = 2;
inline constexpr int kBothSides = 3;

class EnvInstance {
 public:
  // These two outlive it.
  EnvInstance(ScenarioPool& scenarios, const EnvOptions& options)
      : scenarios_(scenarios),
        options_(options),
        events_(options.counts_events ? std::make_unique<EventCounts>() : nullptr) {}

  // The next episode has the dice of `seed` itself. Later ones follow from both seeds, so two
  // runs part after their first episodes even where their instances' seeds overlap. They are test
  // seeds if `seed` is one. Neither this nor `set_sides` touches the episode in play.
  void Seed(uint64_t seed, uint64_t run_seed);
  void set_sides(int sides) { sides_ = sides; }
  struct Start {
    std::shared_ptr<const PreparedGame> prepared;
    State state;
  };
  // For the next episode alone, in place of a new game. Null takes it back.
  void set_start(std::unique_ptr<const Start> start) { start_ = std::move(start); }

  // How many it has begun since it was seeded.
  uint64_t episodes() const { return episodes_; }
  // `batch_episodes` is the sum of that over the batch, by which a pool turns over.
  void Restart(uint64_t batch_episodes);
  // An illegal action forfeits the game. Returns blue's reward.
  float Act(int action);

  // A large batch does not fit in the cache, so each instance is fetched while the last one plays.
  // The fields that say what to fetch are fetched a turn before that.
  void PrefetchFields() const {
    for (const char* line = reinterpret_cast<const char*>(this);
         line < static_cast<const void*>(&state_); line += 64)
      __builtin_prefetch(line);
    __builtin_prefetch(&shown_.base);
    __builtin_prefetch(reinterpret_cast<const char*>(&shown_.base + 1) - 1);
  }
  void Prefetch() const {
    __builtin_prefetch(offered_.data());
    if (shown_.base && is_shown_) shown_.base->Prefetch(state_);
  }

  bool has_started() const { return prepared_ != nullptr; }
  const std::shared_ptr<const Game>& game() const { return prepared_->game; }
  const ActionIds& ids() const { return prepared_->ids; }
  const State& state() const { return state_; }
  bool is_over() const { return has_forfeited_ || state_.is_over(); }
  bool has_forfeited() const { return has_forfeited_; }
  int outcome() const { return has_forfeited_ ? 2 * mover_ - 1 : state_.outcome; }
  Side learner() const { return learner_; }
  // Which of the batch's it has drawn. The scenario is -1 for an episode that was given its start.
  int scenario() const { return scenario_; }
  int opponent() const { return opponent_index_; }
  // Of the last `Act`. Null unless they are counted.
  const EventCounts* events() const { return events_.get(); }
  // The side to move. At the end it is the learner, or in self-play whoever moved last.
  Side viewer() const;

  // `out` is zero.
  void Observe(Side viewer, std::span<float> out) const;
  // Brings the viewer's observation and mask up to date. They are the same buffers
  // every time, and nobody else writes to them. Once the game is over the mask
  // allows action 0 alone, so that a masked softmax stays finite.
  void Show(std::span<float> observation, std::span<bool> mask);
  // From now on it is shown in other buffers, which are zero.
  void ChangeBuffers() {
    is_shown_ = false;
    masked_ = {0, 0};
  }
  // Any legal action, picked by `bits`. 0 once the game is over.
  int Sample(uint64_t bits) const;

  struct Snapshot {
    uint64_t seed, run_seed, episodes;
    std::array<uint64_t, 3> episode;
    int sides, learner, mover, scenario;
    bool has_forfeited;
    std::string state;  // As JSON. Empty before the first episode.
    std::string game;   // Its `Scenario::expanded`, unless the episode decides that.
    Plan::Packed plan;
    Agent::Memory opponent;
  };
  Snapshot Save() const;
  void Restore(const Snapshot& snapshot);

 private:
  void SetUp(const Episode& episode, std::shared_ptr<const PreparedGame> prepared);
  void Advance(ActionList& legal);
  void Offer(const ActionList& legal);
  Decision ShownTo(Side viewer) const;

  ScenarioPool& scenarios_;
  const EnvOptions& options_;
  uint64_t seed_ = 0;
  uint64_t run_seed_ = 0;
  uint64_t episodes_ = 0;
  Episode episode_;  // The one in play.
  int sides_ = kBothSides;
  Side learner_ = 0;
  Side mover_ = 0;
  bool has_forfeited_ = false;
  float potential_ = 0;
  std::shared_ptr<const PreparedGame> prepared_;
  std::unique_ptr<Agent> opponent_;
  std::unique_ptr<Shortlister> shortlister_;
  std::unique_ptr<EventCounts> events_;
  std::unique_ptr<const Start> start_;
  int scenario_ = 0;
  int opponent_index_ = 0;
  bool is_shown_ = false;  // Whether `shown_` is of this game.
  Dice dice_ = Dice::Seeded(0);
  std::vector<Action> offered_;  // To the caller, by the batch's ids, in rising order.
  Run masked_{0, 0};             // Where the mask may have a bit set.
  State state_;
  Encoder::Shown shown_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_RL_ENV_INSTANCE_H_
