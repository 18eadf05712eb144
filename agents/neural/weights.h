// Weights files: safetensors, with the network's width and inputs as metadata.

#ifndef ORTONA_AGENTS_NEURAL_WEIGHTS_H_
#define ORTONA_AGENTS_NEURAL_WEIGHTS_H_

#include <filesystem>
#include <memory>
#include <string_view>

#include "agents/neural/network.h"

namespace ortona {

// Of weights, and of the checkpoints that contain them.
inline constexpr int kWeightsVersion = 1;

// `kind` is "weights" or "checkpoint".
ArrayFile Describe(const Network& network, std::string_view kind);

// Reads a file of either kind. The columns of its input layers are matched to
// today's inputs by name, with zeros for any that it predates. Throws `InputError`.
ArrayFile ReadWeights(const std::filesystem::path& path);
std::shared_ptr<Network> NetworkFrom(const ArrayFile& file, const std::filesystem::path& path);

// A whole number from the metadata.
int NumberIn(const ArrayFile& file, const std::string& key, const std::filesystem::path& path);

}  // namespace ortona

#endif  // ORTONA_AGENTS_NEURAL_WEIGHTS_H_
