// A model of a user's own, which takes named arrays and gives priors and values.

#ifndef ORTONA_AGENTS_INFERENCE_MODEL_H_
#define ORTONA_AGENTS_INFERENCE_MODEL_H_

#include <functional>
#include <span>
#include <vector>

#include "agents/entities/entity_layout.h"
#include "agents/inference/inputs.h"
#include "agents/inference/network_agent.h"

namespace ortona {

// What a model reads of some positions: their entities, turned to the mover's side, and then
// "candidates", "candidates_mask" and "candidates_links". Each is padded to the largest there is.
class ModelBatch {
 public:
  struct Position {
    const Game* game;
    const State* state;
    const Inputs* inputs;  // Null if only the value is wanted.
  };

  explicit ModelBatch(std::vector<Position> positions);

  int size() const { return static_cast<int>(positions_.size()); }
  int candidates() const { return candidates_; }
  int width() const { return width_; }
  const std::vector<Part>& parts() const { return parts_; }

  // `out` is zero, and has a row of `width()` for each position.
  void Write(float* out) const;

 private:
  void WriteCandidates(const Position& position, float* out) const;

  std::vector<Position> positions_;
  EntityLayout layout_;
  int candidates_ = 1;
  std::vector<Part> parts_;
  int width_ = 0;
};

// Sets `logits` [size, candidates], and `values` [size] for the side to move.
using ModelFunction =
    std::function<void(const ModelBatch&, std::span<float> logits, std::span<float> values)>;

Judge JudgeOf(ModelFunction model);

}  // namespace ortona

#endif  // ORTONA_AGENTS_INFERENCE_MODEL_H_
