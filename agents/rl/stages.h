// The games on which episodes are played: always the same one, or generated ones
// from a pool that slowly turns over.

#ifndef ORTONA_AGENTS_RL_STAGES_H_
#define ORTONA_AGENTS_RL_STAGES_H_

#include <deque>
#include <functional>
#include <memory>
#include <mutex>

#include "env/play/observation.h"

namespace ortona {

// Seeds from here up are kept for testing. Training never comes to one by itself.
inline constexpr uint64_t kFirstTestSeed = uint64_t{1} << 62;

struct Stage {
  Stage(std::shared_ptr<const Game> loaded, const Shape& padding)
      : game(std::move(loaded)), observer(*game, padding) {}

  std::shared_ptr<const Game> game;
  Observer observer;
};

struct PoolOptions {
  int size = 16;     // The boards in use at one time.
  int turnover = 4;  // After this many episodes in a slot, one of them is replaced.
};

// Threads may share it.
class Stages {
 public:
  using Generator = std::function<std::shared_ptr<const Game>(uint64_t seed)>;

  explicit Stages(std::shared_ptr<const Game> game);
  Stages(Generator generator, PoolOptions options);

  // It has the shape and the lattice of them all.
  const Stage& sample() const { return *sample_; }
  int num_actions() const { return num_actions_; }

  // For a slot's episode number `episode`, which has the dice of `seed`, from the
  // pool with the seed `pool`. A test seed has a board of its own. The same
  // whatever other slots have done.
  std::shared_ptr<const Stage> For(uint64_t pool, uint64_t seed, uint64_t episode);

 private:
  std::shared_ptr<const Stage> Generate(uint64_t seed) const;

  Generator generator_;
  PoolOptions options_;
  std::shared_ptr<const Stage> sample_;
  int num_actions_;
  std::mutex mutex_;
  std::deque<std::pair<uint64_t, std::shared_ptr<const Stage>>> recent_;  // By the board's seed.
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_RL_STAGES_H_
