// Games that the trainer learns from.

#ifndef ORTONA_AGENTS_NEURAL_SELF_PLAY_H_
#define ORTONA_AGENTS_NEURAL_SELF_PLAY_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "agents/neural/inference.h"
#include "agents/search/search.h"

namespace ortona {

// One decision, with what the network should have said.
struct Sample {
  Inputs inputs;
  std::vector<float> policy;
  float value = 0;  // For the side to move, like the margin.
  float margin = 0;
};

struct SelfPlayOptions {
  int games = 16;
  SearchOptions search;
  float lambda = 0.95F;  // Of TD(λ), for each activation.
  float keep = 1;        // The share of decisions that become samples.
};

// With a network, activations are searched and the policy to learn is the
// search's. Without one, it is the tactician's.
std::vector<Sample> SelfPlay(const Game& game, const std::shared_ptr<const Inference>& network,
                             const SelfPlayOptions& options, uint64_t seed,
                             const std::atomic<bool>& stop);

}  // namespace ortona

#endif  // ORTONA_AGENTS_NEURAL_SELF_PLAY_H_
