// Games that the trainer learns from.
//
// Most of what moves a value from one activation to the next is the dice. So each
// activation is played again with other dice, and its luck (the value that it reached,
// less the mean over all those dice) is taken out of the targets of every sample before
// it. Luck averages zero whatever the network knows, so this leaves their mean as it is.

#ifndef ORTONA_AGENTS_NEURAL_SELF_PLAY_H_
#define ORTONA_AGENTS_NEURAL_SELF_PLAY_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "agents/neural/inference.h"
#include "agents/neural/samples.h"
#include "agents/search/search.h"

namespace ortona {

struct SelfPlayOptions {
  int games = 16;
  SearchOptions search;
  float lambda = 0.95F;  // Of TD(λ), for each activation.
  float keep = 1;        // The share of decisions that become samples.
  int other_dice = 0;    // How often each searched activation is played again.
  float reinforce = 0;   // How far the policy's target moves toward a choice that turned out well.
};

// With a network, activations are searched and the policy to learn is the
// search's. Without one, it is the tactician's. An `opponent` takes each side in
// turn, and its decisions make no samples.
std::vector<Sample> SelfPlay(const Game& game, const std::shared_ptr<const Inference>& network,
                             const std::optional<AgentMaker>& opponent,
                             const SelfPlayOptions& options, uint64_t seed,
                             const std::atomic<bool>& stop);

}  // namespace ortona

#endif  // ORTONA_AGENTS_NEURAL_SELF_PLAY_H_
