// Many games stepped at once, on several threads, into the caller's buffers.

#ifndef ORTONA_AGENTS_RL_BATCH_H_
#define ORTONA_AGENTS_RL_BATCH_H_

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "agents/arena/thread_pool.h"
#include "agents/arena/work_shares.h"
#include "agents/rl/env_instance.h"

namespace ortona {

enum class Command : uint8_t { kWait, kAct, kRestart };

// Each has a row for every instance, which is written when that instance is not waiting.
// A batch is given the same ones every time, zeroed at first, and it alone writes to them.
struct Buffers {
  std::span<float> observations;
  std::span<bool> masks;
  std::span<float> rewards;  // Blue's. Red's is its negative.
  std::span<bool> over;
  std::span<bool> forfeited;
  std::span<int8_t> outcomes;
  std::span<int8_t> viewers;
  std::span<int8_t> learners;
  std::span<int32_t> draws;   // Its scenario, and then its opponent. It may be empty.
  std::span<int32_t> events;  // Blue's and then red's, if they are counted.
};

// What some instances that follow each other are to do.
struct BatchStep {
  std::span<const Command> commands;
  std::span<const int64_t> actions;
  int first = 0;
  // Unless they are empty, these have a row for each, and get a copy of every row that is written.
  std::span<float> observations;
  std::span<bool> masks;
};

// Its games are the same at any number of threads. An instance's depend only on its seeds and its
// actions, except that a pool of boards turns over with the episodes of the whole batch.
class Batch {
 public:
  Batch(std::unique_ptr<ScenarioPool> scenarios, EnvOptions options, int size, int threads);
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;

  int size() const { return static_cast<int>(instances_.size()); }
  EnvInstance& instance(int index) { return instances_[index]; }
  const Encoder& encoder() const { return scenarios_->encoder(); }

  // An instance that is over, or was never started, does not act. Meanwhile, another thread may
  // read the other instances and their rows.
  void Run(const BatchStep& step, const Buffers& out);
  void Write(int index, const Buffers& out);

 private:
  uint64_t EpisodesBegun() const;
  void RunOpponentsInLockstep(int count, const std::function<void(int job)>& play);
  // Returns whether the instance has changed.
  bool Play(const BatchStep& step, int job, uint64_t episodes, const Buffers& out);

  std::unique_ptr<ScenarioPool> scenarios_;
  EnvOptions options_;
  std::vector<EnvInstance> instances_;
  ThreadPool threads_;
  WorkShares shares_;
  bool is_batched_ = false;  // Some opponent is.
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_RL_BATCH_H_
