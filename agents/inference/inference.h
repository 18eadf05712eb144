// A network's answers, as architecture.h defines them, worked out without libtorch.
//
// At this size libtorch spends longer on each call than on its sums. Here an
// answer also never depends on the machine, or on what else is in a batch.

#ifndef ORTONA_AGENTS_INFERENCE_INFERENCE_H_
#define ORTONA_AGENTS_INFERENCE_INFERENCE_H_

#include <memory>
#include <span>
#include <vector>

#include "agents/api/evaluator.h"
#include "agents/inference/dense.h"
#include "agents/inference/inputs.h"
#include "agents/inference/network.h"

namespace ortona {

// A copy of the weights. Threads may share it.
class Inference {
 public:
  explicit Inference(const Network& network);

  // Returns the value for the side to move.
  float Answer(const Inputs& inputs, std::vector<float>& logits) const;

 private:
  class Pass;

  Architecture architecture_;  // With the terms of each step in the order of their `Gather`.
  std::vector<Dense> layers_;
};

class NetworkEvaluator final : public Evaluator {
 public:
  explicit NetworkEvaluator(std::shared_ptr<const Inference> network)
      : network_(std::move(network)) {}

  void Evaluate(std::span<Query* const> queries) override;

 private:
  std::shared_ptr<const Inference> network_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_INFERENCE_INFERENCE_H_
