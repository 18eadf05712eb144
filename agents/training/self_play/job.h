// A set of self-play games, as bytes that any process can play.
//
// A job holds its scenario and weights, so its samples depend on nothing else:
// not on the machine, nor on how often it had to be started.

#ifndef ORTONA_AGENTS_TRAINING_SELF_PLAY_JOB_H_
#define ORTONA_AGENTS_TRAINING_SELF_PLAY_JOB_H_

#include <atomic>
#include <string>
#include <string_view>

#include "agents/training/self_play/self_play.h"

namespace ortona {

struct Job {
  const Game& game;
  SelfPlayOptions options;
  uint64_t seed;
  const ArrayFile* network =
      nullptr;           // Without one, it clones the tactician, or for lessons `opponent`.
  std::string opponent;  // An agent's name, if it does not play both sides.
  const ArrayFile* past = nullptr;  // For that agent. Otherwise it has `network`.
};

std::string Packed(const Job& job);
using JudgeMaker = std::function<Judge(const ArrayFile& weights)>;
// For either of the engine's own networks.
Judge JudgeWithWeights(const ArrayFile& weights);

// Returns a file of samples. A `rival` plays in place of the job's opponent.
std::string PlayJob(std::string_view packed, const JudgeMaker& judge_with,
                    const std::atomic<bool>& stop, const std::optional<AgentMaker>& rival = {});

}  // namespace ortona

#endif  // ORTONA_AGENTS_TRAINING_SELF_PLAY_JOB_H_
