// Gradient descent on a network. This header does not include libtorch.

#ifndef ORTONA_AGENTS_TRAINING_LIBTORCH_LEARNER_H_
#define ORTONA_AGENTS_TRAINING_LIBTORCH_LEARNER_H_

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "agents/inference/network.h"
#include "agents/training/self_play/samples.h"
#include "agents/training/student.h"

namespace ortona {

// Small networks run best with one torch thread to each of ours. While this lives, torch has one
// in the thread that made it. Afterwards it has as many as it had.
class OneTorchThread {
 public:
  OneTorchThread();
  OneTorchThread(const OneTorchThread&) = delete;
  OneTorchThread& operator=(const OneTorchThread&) = delete;
  ~OneTorchThread();
};

class Model;

class Learner {
 public:
  // Learns on a copy of the network, on `device`, as PyTorch names it.
  Learner(const Network& network, double weight_decay, const std::string& device = "cpu");
  ~Learner();

  // As it has become.
  Network network() const;
  // The values and logits that training sees.
  std::pair<std::vector<float>, std::vector<float>> Forward(
      std::span<const Inputs* const> positions) const;

  // One step: of Muon (Jordan et al., 2024) for the hidden layers' matrices, and of AdamW for
  // the rest. libtorch has Muon only in Python.
  Losses Learn(std::span<const Sample* const> batch, double learning_rate, double value_weight = 1);

  // The optimiser's moments, as arrays beside the network's own.
  void Store(ArrayFile& file) const;
  void Restore(const ArrayFile& file, int steps);

 private:
  struct Optimiser;

  std::unique_ptr<Model> model_;
  std::unique_ptr<Optimiser> optimiser_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_TRAINING_LIBTORCH_LEARNER_H_
