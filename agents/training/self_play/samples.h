// Decisions with what the network should have said, and the files that hold them.

#ifndef ORTONA_AGENTS_TRAINING_SELF_PLAY_SAMPLES_H_
#define ORTONA_AGENTS_TRAINING_SELF_PLAY_SAMPLES_H_

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "agents/inference/inputs.h"
#include "agents/inference/safetensors.h"

namespace ortona {

inline constexpr int kSamplesVersion = 1;

struct Lesson;

// The first network and a user's model learn from these. For the second, one holds only a lesson.
struct Sample {
  Inputs inputs;
  std::vector<float> policy;
  float value = 0;  // For the side to move, like the margin.
  float margin = 0;
  // Only for a user's model, which reads entities. The state is JSON.
  std::string state;
  std::shared_ptr<const Game> game;  // Set by `Unstacked`.
  std::shared_ptr<const Lesson> lesson;
};

// The rows of all samples are stacked. `rows_per_side` and `counts` say how many
// rows of units and of candidates are each one's.
// Any states are among the metadata, where `Unstacked` looks for their "scenario" too.
ArrayFile Stacked(std::span<const Sample> samples);
// Matches the inputs by name. Throws `InputError`, which names `path`.
std::vector<Sample> Unstacked(const ArrayFile& file, const std::filesystem::path& path);

}  // namespace ortona

#endif  // ORTONA_AGENTS_TRAINING_SELF_PLAY_SAMPLES_H_
