// The games on which episodes are played. Those of a generator come from a pool that turns over as
// the batch plays.

#ifndef ORTONA_AGENTS_RL_SCENARIO_POOL_H_
#define ORTONA_AGENTS_RL_SCENARIO_POOL_H_

#include <deque>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "agents/rl/encoder.h"

namespace ortona {

// An index into `weights`, which is as likely as its share of their sum.
int DrawByWeight(std::span<const double> weights, uint64_t bits);

struct PoolOptions {
  int size = 16;     // The boards of a generator on which an episode may begin, at any one time.
  int turnover = 4;  // After this many episodes of the whole batch, one of them is replaced.
};

// All that decides an episode's dice and its board.
struct Episode {
  uint64_t seed = 0;
  uint64_t pool = 0;          // The seed of the pool.
  uint64_t begun_before = 0;  // How many episodes the batch had begun.
};

// Threads may share it.
class ScenarioPool {
 public:
  // Each episode draws one of `scenarios` by its weight. Throws `InputError`.
  ScenarioPool(const std::vector<Scenarios>& scenarios, std::vector<double> weights,
               Encoder encoder, PoolOptions options);

  const Encoder& encoder() const { return encoder_; }
  bool has_generator() const { return generators_ > 0; }

  int IndexFor(const Episode& episode) const;
  // Whether `For` is sure to give the same game again.
  bool IsRepeatable(const Episode& episode) const {
    return scenarios_[IndexFor(episode)].kind != Scenarios::Kind::kFunction;
  }
  // A test seed has a board of its own.
  std::shared_ptr<const PreparedGame> For(const Episode& episode);

 private:
  struct Pooled {
    int index;
    uint64_t pool;
    uint64_t number;  // Boards join and leave a pool in this order.
    std::shared_ptr<const PreparedGame> prepared;
  };

  std::shared_ptr<const PreparedGame> FromPool(int index, const Episode& episode);

  std::vector<Scenarios> scenarios_;
  std::vector<double> weights_;
  Encoder encoder_;
  PoolOptions options_;
  std::vector<std::shared_ptr<const PreparedGame>> only_games_;  // Null but for `Kind::kOne`.
  int generators_ = 0;
  std::mutex mutex_;
  std::deque<Pooled> pooled_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_RL_SCENARIO_POOL_H_
