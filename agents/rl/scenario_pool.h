// The games on which episodes are played: always the same one, or generated ones
// from a pool that turns over as the batch plays.

#ifndef ORTONA_AGENTS_RL_SCENARIO_POOL_H_
#define ORTONA_AGENTS_RL_SCENARIO_POOL_H_

#include <deque>
#include <functional>
#include <memory>
#include <mutex>

#include "agents/rl/action_ids.h"
#include "env/observe/observation.h"

namespace ortona {

// Seeds from here up are kept for testing. Training never comes to one by itself.
inline constexpr uint64_t kFirstTestSeed = uint64_t{1} << 62;

// A test seed if `like` is one, and otherwise a training seed.
constexpr uint64_t SeedLike(uint64_t like, uint64_t bits) {
  return (like < kFirstTestSeed ? 0 : kFirstTestSeed) + bits % kFirstTestSeed;
}

struct PreparedGame {
  PreparedGame(std::shared_ptr<const Game> loaded, const Shape& padding, const Lattice& lattice)
      : game(std::move(loaded)), observer(*game, padding), ids(game->board().lattice(), lattice) {}

  std::shared_ptr<const Game> game;
  Observer observer;
  ActionIds ids;
};

struct PoolOptions {
  int size = 16;     // The boards on which an episode may begin, at any one time.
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
  using Source = std::function<std::shared_ptr<const Game>(uint64_t seed)>;

  explicit ScenarioPool(std::shared_ptr<const Game> game);
  // `generator` is one of those in env/generate/generator.h, with any changes to what it makes.
  ScenarioPool(Source generator, PoolOptions options);

  bool is_generated() const { return generator_ != nullptr; }
  // It has the shape of them all.
  const PreparedGame& sample() const { return *sample_; }
  // It covers every table.
  const Lattice& lattice() const { return lattice_; }
  int num_actions() const { return num_actions_; }

  // A test seed has a board of its own.
  std::shared_ptr<const PreparedGame> For(const Episode& episode);

 private:
  struct Pooled {
    uint64_t pool;
    uint64_t number;  // Boards join and leave a pool in this order.
    std::shared_ptr<const PreparedGame> prepared;
  };

  std::shared_ptr<const PreparedGame> Generate(uint64_t seed) const;

  Source generator_;
  PoolOptions options_;
  Lattice lattice_;
  std::shared_ptr<const PreparedGame> sample_;
  int num_actions_;
  std::mutex mutex_;
  std::deque<Pooled> pooled_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_RL_SCENARIO_POOL_H_
