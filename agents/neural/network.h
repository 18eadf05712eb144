// The policy and value network. This header does not include libtorch.

#ifndef ORTONA_AGENTS_NEURAL_NETWORK_H_
#define ORTONA_AGENTS_NEURAL_NETWORK_H_

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

#include "agents/neural/inputs.h"
#include "agents/neural/safetensors.h"
#include "agents/search/evaluator.h"

namespace ortona {

inline constexpr int kMaxNetworkWidth = 1024;

struct Model;

// Any number of threads may evaluate a network while none trains it.
class Network {
 public:
  // With random weights.
  Network(int width, uint64_t seed);
  // `file` holds arrays of the right shapes: see weights.h.
  Network(int width, const ArrayFile& file);

  int width() const { return width_; }
  Model& model() const { return *model_; }

  // Its weights, named as the layers of a PyTorch module would be.
  ArrayFile Arrays() const;

  // Fills in each query's value and logits.
  void Evaluate(std::span<const Inputs* const> inputs, std::span<Query* const> queries) const;

 private:
  int width_;
  std::shared_ptr<Model> model_;
};

class NetworkEvaluator final : public Evaluator {
 public:
  explicit NetworkEvaluator(std::shared_ptr<const Network> network)
      : network_(std::move(network)) {}

  void Evaluate(std::span<Query* const> queries) override;

 private:
  std::shared_ptr<const Network> network_;
  Encoder encoder_;
  std::vector<Inputs> inputs_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_NEURAL_NETWORK_H_
