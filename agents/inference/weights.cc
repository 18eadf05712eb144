#include "agents/inference/weights.h"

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

// An optimiser's arrays have their parameter's name as a suffix.
bool ReadsInputs(const std::string& name, InputKind kind) {
  return name.ends_with(std::string(Name(kind)) + "_in.weight") ||
         (kind == InputKind::kCandidate && name.ends_with("candidate_direct.weight"));
}

void MatchColumns(ArrayFile& file, InputKind kind, const fs::path& path) {
  const std::vector<int> columns = ColumnsOf(file, kind, path);
  for (auto& [name, array] : file.arrays) {
    if (!ReadsInputs(name, kind)) continue;
    if (array.shape.size() != 2 || array.shape[1] != std::ssize(columns)) {
      throw InputError(absl::StrCat(path.string(), ": the array ", name,
                                    " does not fit the inputs that the file names"));
    }
    array = Rearranged(array, columns, kind);
  }
}

}  // namespace

void NameInputs(ArrayFile& file) {
  for (int index = 0; index < kCount<InputKind>; ++index) {
    const auto kind = static_cast<InputKind>(index);
    file.metadata[InputsKey(kind)] = absl::StrJoin(InputNames(kind), ",");
  }
}

std::vector<int> ColumnsOf(const ArrayFile& file, InputKind kind, const fs::path& path) {
  const std::vector<std::string> stored = absl::StrSplit(NoteIn(file, InputsKey(kind), path), ',');
  const std::vector<std::string>& known = InputNames(kind);
  std::vector<int> columns;
  for (const std::string& name : stored) {
    columns.push_back(static_cast<int>(std::ranges::find(known, name) - known.begin()));
    if (columns.back() == NumInputs(kind)) {
      throw InputError(absl::StrCat(path.string(), ": it reads the input \"", name,
                                    "\", which this Ortona lacks; upgrade it"));
    }
  }
  return columns;
}

Array Rearranged(const Array& array, const std::vector<int>& columns, InputKind kind) {
  const size_t rows = array.shape[0];
  const size_t width = NumInputs(kind);
  Array matched{{array.shape[0], NumInputs(kind)}, std::vector<float>(rows * width)};
  for (size_t row = 0; row < rows; ++row) {
    for (size_t column = 0; column < columns.size(); ++column)
      matched.values[row * width + columns[column]] = array.values[row * columns.size() + column];
  }
  return matched;
}

ArrayFile Under(const ArrayFile& from, std::string_view prefix) {
  ArrayFile part{.metadata = from.metadata};
  for (const auto& [name, array] : from.arrays) {
    if (name.starts_with(prefix)) part.arrays[name.substr(prefix.size())] = array;
  }
  return part;
}

void PutUnder(const ArrayFile& from, std::string_view prefix, ArrayFile& to) {
  for (const auto& [name, array] : from.arrays) to.arrays[std::string(prefix) + name] = array;
}

ArrayFile Describe(const Network& network, std::string_view kind) {
  ArrayFile file = network.Arrays();
  file.metadata = {{"kind", std::string(kind)},
                   {"version", absl::StrCat(kWeightsVersion)},
                   {"width", absl::StrCat(network.width())}};
  NameInputs(file);
  return file;
}

const std::string& NoteIn(const ArrayFile& file, const std::string& key, const fs::path& path) {
  const auto found = file.metadata.find(key);
  if (found == file.metadata.end()) {
    throw InputError(
        absl::StrCat(path.string(), ": not an Ortona weights file: its metadata has no ", key));
  }
  return found->second;
}

int NumberIn(const ArrayFile& file, const std::string& key, const fs::path& path) {
  int number = 0;
  if (!absl::SimpleAtoi(NoteIn(file, key, path), &number) || number < 0) {
    throw InputError(absl::StrCat(path.string(), ": its ", key, " is not a whole number"));
  }
  return number;
}

ArrayFile ReadWeights(const fs::path& path) { return AsWeights(ReadSafetensors(path), path); }

void CheckKindOfWeights(const ArrayFile& file, const fs::path& path) {
  const std::string& kind = NoteIn(file, "kind", path);
  if (kind != "weights" && kind != "checkpoint")
    throw InputError(absl::StrCat(path.string(), ": not an Ortona weights file"));
  if (NumberIn(file, "version", path) > kNewestWeightsVersion) {
    throw InputError(absl::StrCat(path.string(), ": this Ortona reads weights up to version ",
                                  kNewestWeightsVersion, "; upgrade it"));
  }
}

ArrayFile AsWeights(ArrayFile file, const fs::path& path) {
  CheckKindOfWeights(file, path);
  if (file.metadata.contains("model")) {
    throw InputError(absl::StrCat(path.string(), ": these are the weights of a ",
                                  file.metadata["model"], ", so give that as the model too"));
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
