// Weights files: safetensors, with the network's width and inputs as metadata.

#ifndef ORTONA_AGENTS_INFERENCE_WEIGHTS_H_
#define ORTONA_AGENTS_INFERENCE_WEIGHTS_H_

#include <filesystem>
#include <memory>
#include <string_view>

#include "agents/inference/inputs.h"
#include "agents/inference/network.h"

namespace ortona {

// Of weights, and of the checkpoints that contain them. Only the second network's have the newest.
inline constexpr int kWeightsVersion = 1;
inline constexpr int kNewestWeightsVersion = 2;

// `kind` is "weights" or "checkpoint".
ArrayFile Describe(const Network& network, std::string_view kind);

// Throws `InputError` unless `file` is of either kind, and of a version that can be read.
void CheckKindOfWeights(const ArrayFile& file, const std::filesystem::path& path);

// Reads a file of either kind. The columns of its input layers are matched to
// today's inputs by name, with zeros for any that it predates. Throws `InputError`.
ArrayFile ReadWeights(const std::filesystem::path& path);
ArrayFile AsWeights(ArrayFile file, const std::filesystem::path& path);
std::shared_ptr<Network> NetworkFrom(const ArrayFile& file, const std::filesystem::path& path);

// Notes the names of the inputs in the metadata; and where each that it names is among today's.
void NameInputs(ArrayFile& file);
std::vector<int> ColumnsOf(const ArrayFile& file, InputKind kind,
                           const std::filesystem::path& path);
// A matrix with those columns, moved to today's places. The rest are zero.
Array Rearranged(const Array& array, const std::vector<int>& columns, InputKind kind);

// The arrays of `from` that start with `prefix`, without it; and the reverse.
ArrayFile Under(const ArrayFile& from, std::string_view prefix);
void PutUnder(const ArrayFile& from, std::string_view prefix, ArrayFile& to);

const std::string& NoteIn(const ArrayFile& file, const std::string& key,
                          const std::filesystem::path& path);
// A whole number from the metadata.
int NumberIn(const ArrayFile& file, const std::string& key, const std::filesystem::path& path);

}  // namespace ortona

#endif  // ORTONA_AGENTS_INFERENCE_WEIGHTS_H_
