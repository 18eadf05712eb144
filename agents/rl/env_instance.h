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
#include "agents/rl/scenario_pool.h"
#include "agents/scripted/planner.h"
#include "env/model/dice.h"
#include "env/observe/incremental_observer.h"

namespace ortona {

struct EnvOptions {
  std::optional<AgentMaker> opponent;  // Without one, the caller moves for both sides.
  int shortlist = 0;                   // If set, actions are places in a shortlist this long.
  bool planes = false;
  bool shaped = false;
};

// The learner's side may also be drawn for each episode, or be both.
inline constexpr int kEitherSide = 2;
inline constexpr int kBothSides = 3;

class EnvInstance {
 public:
  // These two outlive it.
  EnvInstance(ScenarioPool& scenarios, const EnvOptions& options)
      : scenarios_(scenarios), options_(options) {}

  // The arrays of an observation, one after another.
  std::vector<Part> Parts() const;
  int num_actions() const {
    return options_.shortlist > 0 ? options_.shortlist : scenarios_.num_actions();
  }

  // The next episode has the dice of `seed` itself. Later ones follow from both seeds, so two
  // runs part after their first episodes even where their instances' seeds overlap. They are test
  // seeds if `seed` is one. Neither this nor `set_sides` touches the episode in play.
  void Seed(uint64_t seed, uint64_t run_seed);
  void set_sides(int sides) { sides_ = sides; }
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
    __builtin_prefetch(&incremental_);
    __builtin_prefetch(reinterpret_cast<const char*>(&incremental_ + 1) - 1);
  }
  void Prefetch() const {
    __builtin_prefetch(offered_.data());
    if (incremental_) incremental_->Prefetch(state_);
  }

  bool has_started() const { return prepared_ != nullptr; }
  const std::shared_ptr<const Game>& game() const { return prepared_->game; }
  const ActionIds& ids() const { return prepared_->ids; }
  const State& state() const { return state_; }
  bool is_over() const { return has_forfeited_ || state_.is_over(); }
  bool has_forfeited() const { return has_forfeited_; }
  int outcome() const { return has_forfeited_ ? 2 * mover_ - 1 : state_.outcome; }
  Side learner() const { return learner_; }
  // The side to move. At the end it is the learner, or in self-play whoever moved last.
  Side viewer() const;

  void Observe(Side viewer, std::span<float> out) const;
  // Brings the viewer's observation and mask up to date. They are the same buffers
  // every time, and nobody else writes to them. Once the game is over the mask
  // allows action 0 alone, so that a masked softmax stays finite.
  void Show(std::span<float> observation, std::span<bool> mask);
  // Any legal action, picked by `bits`. 0 once the game is over.
  int Sample(uint64_t bits) const;

  struct Snapshot {
    uint64_t seed, run_seed, episodes;
    std::array<uint64_t, 3> episode;
    int sides, learner, mover;
    bool has_forfeited;
    std::string state;  // As JSON. Empty before the first episode.
    Plan::Packed plan;
    Agent::Memory opponent;
  };
  Snapshot Save() const;
  void Restore(const Snapshot& snapshot);

 private:
  void SetUp(const Episode& episode);
  void Advance(ActionList& legal);
  void Offer(const ActionList& legal);
  void ObserveExtras(Side viewer, std::span<float> out) const;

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
  std::unique_ptr<Planner> planner_;
  Plan plan_;
  std::vector<Candidate> shortlist_;
  Dice dice_ = Dice::Seeded(0);
  std::vector<Action> offered_;  // To the caller, by the batch's ids, in rising order.
  Run masked_{0, 0};             // Where the mask may have a bit set.
  State state_;
  std::optional<IncrementalObserver> incremental_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_RL_ENV_INSTANCE_H_
