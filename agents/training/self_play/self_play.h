// Games that the trainer learns from.
//
// The dice move a value far more than a choice does. So at each decision a few candidates
// are each played with stratified dice, and the targets come from what they can expect,
// not from what then happens. The policy moves toward those that can expect most. The
// value's target is their mean, plus the surprises of the decisions that follow, each
// `lambda` times less than the last (Harutyunyan et al., "Q(λ) with off-policy
// corrections", 2016).

#ifndef ORTONA_AGENTS_TRAINING_SELF_PLAY_SELF_PLAY_H_
#define ORTONA_AGENTS_TRAINING_SELF_PLAY_SELF_PLAY_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "agents/api/agent.h"
#include "agents/inference/inference.h"
#include "agents/inference/network_agent.h"
#include "agents/training/self_play/samples.h"

namespace ortona {

struct SelfPlayOptions {
  int games = 16;
  float lambda = 0.95F;  // Of TD(λ), for each activation.
  float keep = 1;        // The share of decisions that become samples.

  // These need a network.
  bool is_broad = false;   // For an opponent's network too.
  int width = 4;           // The candidates that are tried,
  int dice = 6;            // and how often each is.
  float answers = 1;       // The share of the smaller choices at which that is done.
  float share = 1;         // For the second network: the share of the others,
  float explore = 0;       // and of the sides that have a whim.
  float play_on = 1;       // The share of games that make samples once they are decided.
  float noise = 1;         // The scale of Gumbel noise on the one that is played.
  float memory = 1;        // The policy's target is this much of its logits,
  float value_scale = 10;  // and this much of the values.

  bool keeps_states = false;   // In the samples.
  bool makes_lessons = false;  // In place of samples, for the second network.
  bool specialises = false;    // It learns to beat its opponent, and not to play well.

  Breadth breadth() const { return is_broad ? kBroad : kVaried; }
};

// Without a network, the policy to learn is the tactician's. An `opponent` takes each side
// in turn, and its decisions make no samples.
std::vector<Sample> SelfPlay(const Game& game, const std::optional<Judge>& network,
                             const std::optional<AgentMaker>& opponent,
                             const SelfPlayOptions& options, uint64_t seed,
                             const std::atomic<bool>& stop);

}  // namespace ortona

#endif  // ORTONA_AGENTS_TRAINING_SELF_PLAY_SELF_PLAY_H_
