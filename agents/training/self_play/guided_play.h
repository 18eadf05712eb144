// The games that the second network learns from. self_play.h gives the method. Here it is applied
// to every kind of choice, one at a time, and the candidates are drawn from all the legal actions.

#ifndef ORTONA_AGENTS_TRAINING_SELF_PLAY_GUIDED_PLAY_H_
#define ORTONA_AGENTS_TRAINING_SELF_PLAY_GUIDED_PLAY_H_

#include <atomic>
#include <optional>
#include <vector>

#include "agents/training/self_play/lessons.h"
#include "agents/training/self_play/self_play.h"

namespace ortona {

// The policy to learn is the teacher's. So are the values, if it has an evaluator.
std::vector<Lesson> TaughtPlay(const Game& game, const AgentMaker& teacher,
                               const SelfPlayOptions& options, uint64_t seed,
                               const std::atomic<bool>& stop);

// An `opponent` takes each side in turn, and its decisions make no lessons.
std::vector<Lesson> GuidedPlay(const Game& game, const GuideMaker& guide,
                               const std::optional<AgentMaker>& opponent,
                               const SelfPlayOptions& options, uint64_t seed,
                               const std::atomic<bool>& stop);

}  // namespace ortona

#endif  // ORTONA_AGENTS_TRAINING_SELF_PLAY_GUIDED_PLAY_H_
