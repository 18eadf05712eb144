// The network as a libtorch module. Only this folder includes this header, since libtorch's
// are slow to compile.

#ifndef ORTONA_AGENTS_TRAINING_LIBTORCH_MODEL_H_
#define ORTONA_AGENTS_TRAINING_LIBTORCH_MODEL_H_

#include <torch/nn/module.h>

#include <span>

#include "agents/inference/inputs.h"
#include "agents/inference/network.h"

namespace ortona {

// For B positions with C candidates in all.
struct Outputs {
  torch::Tensor values;   // [B], the return for the side to move.
  torch::Tensor margins;  // [B], its lead in victory points at the end.
  torch::Tensor logits;   // [C], position after position.
};

class Model : public torch::nn::Module {
 public:
  explicit Model(const Network& network);

  torch::Device device() const { return layers_.values[0].weight.device(); }
  Network ToNetwork() const;

  Outputs Forward(std::span<const Inputs* const> positions) const;

 private:
  // Making a `torch::nn::Linear` would draw from torch's generator and take its default dtype,
  // and both of those are the user's.
  struct Linear {
    torch::Tensor weight, bias;
  };

  int width_;
  Architecture architecture_;
  EnumArray<Layer, Linear> layers_;
};

Array ToArray(const torch::Tensor& tensor);
torch::Tensor ToTensor(const Array& array);

}  // namespace ortona

#endif  // ORTONA_AGENTS_TRAINING_LIBTORCH_MODEL_H_
