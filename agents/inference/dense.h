// One fully connected layer, for one row at a time.

#ifndef ORTONA_AGENTS_INFERENCE_DENSE_H_
#define ORTONA_AGENTS_INFERENCE_DENSE_H_

#include <string>
#include <vector>

#include "agents/inference/safetensors.h"

namespace ortona {

// Sums are taken in a fixed order, so a result is the same on every machine.
class Dense {
 public:
  // Rows of outputs need room for a multiple of this.
  static constexpr int kBlock = 32;

  // From the arrays `name`.weight and `name`.bias, as PyTorch's `Linear` has them.
  Dense(const ArrayFile& file, const std::string& name);

  int outputs() const { return static_cast<int>(bias_.size()); }  // With the padding.

  void Add(const float* in, float* out) const;

 private:
  int inputs_;
  std::vector<float> weights_;  // [inputs, outputs]
  std::vector<float> bias_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_INFERENCE_DENSE_H_
