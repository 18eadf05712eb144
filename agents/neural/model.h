// The network's layers. Only network.cc and learner.cc include this, since
// libtorch's headers are slow to compile.
//
// Units and objectives are encoded one by one and summed by side, so their number and
// order do not matter (Zaheer et al., "Deep Sets", 2017). The same layers judge each
// side's standing, and the value is the difference. Each candidate is scored from its own
// factors, its actor, its target and the mover's context.

#ifndef ORTONA_AGENTS_NEURAL_MODEL_H_
#define ORTONA_AGENTS_NEURAL_MODEL_H_

#include <torch/nn/module.h>

#include <span>

#include "agents/neural/inputs.h"
#include "agents/neural/safetensors.h"

namespace ortona {

// For B positions with C candidates in all.
struct Outputs {
  torch::Tensor values;   // [B], the return for the side to move.
  torch::Tensor margins;  // [B], its lead in victory points at the end.
  torch::Tensor logits;   // [C], position after position.
};

// A linear layer of float32 zeros. Making a `torch::nn::Linear` would draw from torch's
// generator and take its default dtype, and both of those are the user's.
struct Layer {
  Layer(torch::nn::Module& owner, const std::string& name, int64_t inputs, int64_t outputs);

  torch::Tensor operator()(const torch::Tensor& rows) const;

  torch::Tensor weight, bias;
};

struct Model : torch::nn::Module {
  explicit Model(int width);

  torch::Device device() const { return unit_in.weight.device(); }

  Outputs Forward(std::span<const Inputs* const> positions);

  Layer unit_in, unit_global_in, unit_out, global_in, pooled_in, value_hidden, value_out;
  Layer candidate_in, candidate_direct, actor_in, target_in, context_in, candidate_hidden,
      candidate_out;
};

Array ToArray(const torch::Tensor& tensor);
torch::Tensor ToTensor(const Array& array);

}  // namespace ortona

#endif  // ORTONA_AGENTS_NEURAL_MODEL_H_
