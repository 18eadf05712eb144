// The weights of the policy and value network. To play with them, see inference.h.

#ifndef ORTONA_AGENTS_INFERENCE_NETWORK_H_
#define ORTONA_AGENTS_INFERENCE_NETWORK_H_

#include <cstdint>

#include "agents/inference/architecture.h"
#include "agents/inference/safetensors.h"

namespace ortona {

class Network {
 public:
  // With random weights.
  Network(int width, uint64_t seed);
  // Throws `InputError` unless `file` holds arrays of the right shapes: see weights.h.
  Network(int width, const ArrayFile& file);

  int width() const { return width_; }

  // Named as the layers of a PyTorch module would be.
  const ArrayFile& Arrays() const { return file_; }

 private:
  int width_;
  ArrayFile file_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_INFERENCE_NETWORK_H_
