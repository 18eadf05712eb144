#include "agents/neural/weights.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "env/base/error.h"

namespace ortona {
namespace {

namespace fs = std::filesystem;

std::string InputsKey(InputKind kind) { return std::string(Name(kind)) + "_inputs"; }

const std::string& Note(const ArrayFile& file, const std::string& key, const fs::path& path) {
  const auto found = file.metadata.find(key);
  if (found == file.metadata.end()) {
    throw InputError(
        absl::StrCat(path.string(), ": not an Ortona weights file: its metadata has no ", key));
  }
  return found->second;
}

// An optimiser's arrays have their parameter's name as a suffix.
bool ReadsInputs(const std::string& name, InputKind kind) {
  return name.ends_with(std::string(Name(kind)) + "_in.weight") ||
         (kind == InputKind::kCandidate && name.ends_with("candidate_direct.weight"));
}

void MatchColumns(ArrayFile& file, InputKind kind, const fs::path& path) {
  const std::vector<std::string> stored = absl::StrSplit(Note(file, InputsKey(kind), path), ',');
  const std::vector<std::string>& known = InputNames(kind);
  for (auto& [name, array] : file.arrays) {
    if (!ReadsInputs(name, kind)) continue;
    if (array.shape.size() != 2 || array.shape[1] != std::ssize(stored)) {
      throw InputError(absl::StrCat(path.string(), ": the array ", name,
                                    " does not fit the inputs that the file names"));
    }
    Array matched{{array.shape[0], std::ssize(known)},
                  std::vector<float>(array.shape[0] * known.size())};
    for (size_t column = 0; column < stored.size(); ++column) {
      const size_t place = std::ranges::find(known, stored[column]) - known.begin();
      if (place == known.size()) {
        throw InputError(absl::StrCat(path.string(), ": it reads the input \"", stored[column],
                                      "\", which this Ortona lacks; upgrade it"));
      }
      for (int64_t row = 0; row < array.shape[0]; ++row) {
        matched.values[row * known.size() + place] = array.values[row * stored.size() + column];
      }
    }
    array = std::move(matched);
  }
}

}  // namespace

ArrayFile Describe(const Network& network, std::string_view kind) {
  ArrayFile file = network.Arrays();
  file.metadata = {{"kind", std::string(kind)},
                   {"version", absl::StrCat(kWeightsVersion)},
                   {"width", absl::StrCat(network.width())}};
  for (int index = 0; index < kCount<InputKind>; ++index) {
    const auto inputs = static_cast<InputKind>(index);
    file.metadata[InputsKey(inputs)] = absl::StrJoin(InputNames(inputs), ",");
  }
  return file;
}

int NumberIn(const ArrayFile& file, const std::string& key, const fs::path& path) {
  int number = 0;
  if (!absl::SimpleAtoi(Note(file, key, path), &number) || number < 0) {
    throw InputError(absl::StrCat(path.string(), ": its ", key, " is not a whole number"));
  }
  return number;
}

ArrayFile ReadWeights(const fs::path& path) {
  ArrayFile file = ReadSafetensors(path);
  const std::string& kind = Note(file, "kind", path);
  if (kind != "weights" && kind != "checkpoint")
    throw InputError(absl::StrCat(path.string(), ": not an Ortona weights file"));
  if (NumberIn(file, "version", path) > kWeightsVersion) {
    throw InputError(absl::StrCat(path.string(), ": this Ortona reads weights up to version ",
                                  kWeightsVersion, "; upgrade it"));
  }
  for (int index = 0; index < kCount<InputKind>; ++index)
    MatchColumns(file, static_cast<InputKind>(index), path);
  return file;
}

std::shared_ptr<Network> NetworkFrom(const ArrayFile& file, const fs::path& path) {
  const int width = NumberIn(file, "width", path);
  try {
    if (width < 2 || width > kMaxNetworkWidth)
      throw InputError(absl::StrCat("its width, ", width, ", is out of range"));
    return std::make_shared<Network>(width, file);
  } catch (const InputError& error) {
    throw InputError(absl::StrCat(path.string(), ": ", error.what()));
  }
}

}  // namespace ortona
