// What the trainer trains: one of the engine's own networks, or a user's model.

#ifndef ORTONA_AGENTS_TRAINING_STUDENT_H_
#define ORTONA_AGENTS_TRAINING_STUDENT_H_

#include <filesystem>
#include <span>

#include "agents/inference/network_agent.h"
#include "agents/inference/safetensors.h"
#include "agents/training/recipe.h"
#include "agents/training/self_play/samples.h"

namespace ortona {

struct Losses {
  double policy = 0;  // The divergence from the target policy, in nats.
  double value = 0;   // Squared errors.
  double margin = 0;
};

// Weights are passed as a weights file holds them. All of it throws `InputError`.
class Student {
 public:
  virtual ~Student() = default;

  // Whether its samples must hold their states.
  virtual bool ReadsStates() const = 0;
  // Whether they are lessons instead.
  virtual bool TakesLessons() const { return false; }

  // For a run that has no `start`.
  virtual ArrayFile FirstWeights(const Recipe& recipe) const = 0;
  // A weights file or a checkpoint.
  virtual ArrayFile Read(const std::filesystem::path& path) const = 0;
  // Only the weights, of a file that may hold more.
  virtual ArrayFile WeightsIn(const ArrayFile& file, const std::filesystem::path& path) const = 0;
  // Threads call it at once.
  virtual Judge JudgeWith(const ArrayFile& weights) const = 0;

  // Starts to learn from `weights`.
  virtual void Begin(const ArrayFile& weights, double weight_decay) = 0;
  // One step. `seed` decides any randomness of its own, such as dropout.
  virtual Losses Learn(std::span<const Sample* const> batch, double learning_rate,
                       double value_weight, uint64_t seed) = 0;
  virtual ArrayFile Learnt() const = 0;
  // The optimiser's state, as arrays beside the others.
  virtual void Store(ArrayFile& file) const = 0;
  virtual void Restore(const ArrayFile& file, int steps) = 0;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_TRAINING_STUDENT_H_
