#include "agents/second/weights.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "agents/inference/weights.h"
#include "env/base/error.h"
#include "env/base/random.h"
#include "env/observe/features.h"

namespace ortona {
namespace {

namespace fs = std::filesystem;

// What a profile is squeezed into.
constexpr int kProfileWidth = 32;
constexpr int kScoringWidth = 32;

std::string ColumnsKey(Sheet sheet) { return absl::StrCat(Name(sheet), "_columns"); }

const std::string& JoinedNames(Sheet sheet) {
  static const auto kJoined = [] {
    EnumArray<Sheet, std::string> joined;
    for (int index = 0; index < kCount<Sheet>; ++index)
      joined.values[index] = absl::StrJoin(ColumnNames(static_cast<Sheet>(index)), ",");
    return joined;
  }();
  return kJoined[sheet];
}

Array Transposed(const Array& array) {
  const int64_t rows = array.shape[0];
  const int64_t columns = array.shape[1];
  Array turned{{columns, rows}, std::vector<float>(array.values.size())};
  for (int64_t place = 0; place < rows * columns; ++place)
    turned.values[place % columns * rows + place / columns] = array.values[place];
  return turned;
}

// How large a layer's first weights are, beside the usual. Sums of terms and outputs start small.
float FirstScaleOf(const std::string& name) {
  if (name == "outlook_out" || name == "option_out" || name == "option_direct" ||
      name == "fate_out")
    return 0.05F;
  return name.ends_with("_out") || name.ends_with("pools") || name == "setting_in" ? 0.4F : 1;
}

}  // namespace

std::vector<NamedLayer> LayersOf(SecondShape shape) {
  using enum SecondLayer;
  const int width = shape.width;
  const int hidden = width * 3 / 2;
  std::vector<NamedLayer> layers(kCount<SecondLayer>);
  const auto set = [&](SecondLayer layer, int inputs, int outputs) {
    layers[Index(layer)] = {std::string(Name(layer)), inputs, outputs};
  };
  const auto read = [&](SecondLayer layer, Sheet sheet, int outputs) {
    layers[Index(layer)] = {std::string(Name(layer)), WidthOf(sheet), outputs, sheet};
  };
  read(kKindIn, Sheet::kKinds, 2 * kProfileWidth);
  set(kKindOut, 2 * kProfileWidth, width);
  read(kSettingIn, Sheet::kSettings, kProfileWidth);
  set(kSettingOut, kProfileWidth, width);
  read(kSideIn, Sheet::kSides, width);
  set(kSideOut, width, width);
  read(kTokenIn, Sheet::kTokens, width);
  set(kSummaryOfSide, width, hidden);
  set(kSummaryOfPools, 2 * width, hidden);
  set(kOutlookMid, hidden, width);
  set(kOutlookOut, width, 3);
  set(kFateOut, width, 2);
  set(kSayToOptions, width, kHeard);
  read(kChoiceIn, Sheet::kChoices, hidden);
  set(kChoiceOfSummary, hidden, hidden);
  set(kChoiceOfActor, width, hidden);
  set(kChoiceOfOther, width, hidden);
  set(kOptionOfChoice, hidden, width);
  read(kOptionIn, Sheet::kOptions, width);
  set(kOptionOfHeard, kHeard, width);
  set(kOptionMid, width, kScoringWidth);
  set(kOptionOut, kScoringWidth, 1);
  set(kOptionDirect, hidden, kOptionColumns);
  for (int round = 0; round < shape.rounds; ++round) {
    const auto add = [&](RoundLayer layer, int inputs, int outputs) {
      layers.push_back({absl::StrCat("round", round, "_", Name(layer)), inputs, outputs});
    };
    add(RoundLayer::kSay, width, kHeard);
    add(RoundLayer::kOfPools, 2 * width, hidden);
    add(RoundLayer::kOfSelf, width, hidden);
    add(RoundLayer::kOfHeard, kHeard, hidden);
    add(RoundLayer::kOut, hidden, width);
  }
  return layers;
}

ArrayFile NewSecondWeights(SecondShape shape, uint64_t seed) {
  Random random(seed);
  ArrayFile file;
  for (const auto& [name, inputs, outputs, reads] : LayersOf(shape)) {
    const float bound = FirstScaleOf(name) * std::sqrt(3 / static_cast<float>(inputs));
    Array weight{{outputs, inputs}, std::vector<float>(static_cast<size_t>(outputs) * inputs)};
    for (float& value : weight.values) value = bound * (2 * random.Fraction() - 1);
    file.arrays[name + ".weight"] = std::move(weight);
    file.arrays[name + ".bias"] = {{outputs}, std::vector<float>(outputs)};
  }
  std::vector<float>& of_sides = file.arrays["side_in.weight"].values;
  for (int row = 0; row < shape.width; ++row)
    Row<SideColumn>(of_sides.data(), row)[SideColumn::kIsOwnSide] = 0;
  return SecondWeights(file, shape, {});
}

SecondShape ShapeOf(const ArrayFile& file, const fs::path& path) {
  const SecondShape shape{NumberIn(file, "width", path), NumberIn(file, "rounds_of_hearing", path)};
  if (shape.width < 2 || shape.width > kMaxNetworkWidth || shape.rounds > kMostRounds)
    throw InputError(absl::StrCat(path.string(), ": its width or its rounds are out of range"));
  return shape;
}

ArrayFile SecondWeights(const ArrayFile& file, SecondShape shape, const fs::path& path) {
  ArrayFile weights{.metadata = {{"kind", "weights"},
                                 {"version", absl::StrCat(kNewestWeightsVersion)},
                                 {"width", absl::StrCat(shape.width)},
                                 {"rounds_of_hearing", absl::StrCat(shape.rounds)}}};
  NameColumns(weights);
  const auto take = [&](const std::string& name, const std::vector<int64_t>& extents) {
    const auto found = file.arrays.find(name);
    if (found == file.arrays.end() || found->second.shape != extents) {
      throw InputError(absl::StrCat(path.string(), ": it has no array ", name, " of shape [",
                                    absl::StrJoin(extents, ", "), "]"));
    }
    weights.arrays.insert(*found);
  };
  for (const auto& [name, inputs, outputs, reads] : LayersOf(shape)) {
    take(name + ".weight", {outputs, inputs});
    take(name + ".bias", {outputs});
  }
  // A checkpoint's other arrays have one more part to their names.
  for (const auto& [name, array] : file.arrays) {
    if (std::ranges::count(name, '.') < 2 && !weights.arrays.contains(name))
      throw InputError(absl::StrCat(path.string(), ": ", name,
                                    " is of a layer that the engine's network lacks"));
  }
  return weights;
}

void NameColumns(ArrayFile& file) {
  for (int index = 0; index < kCount<Sheet>; ++index)
    file.metadata[ColumnsKey(static_cast<Sheet>(index))] = JoinedNames(static_cast<Sheet>(index));
}

Array WithTodaysColumns(Array array, const ArrayFile& file, Sheet sheet, const fs::path& path) {
  const std::string& note = NoteIn(file, ColumnsKey(sheet), path);
  const int64_t columns = std::ranges::count(note, ',') + 1;
  if (array.shape.size() != 2 || array.shape[1] != columns)
    throw InputError(absl::StrCat(path.string(), ": an array does not fit the ", Name(sheet),
                                  " that the file names"));
  if (note == JoinedNames(sheet)) return array;
  const std::vector<std::string>& known = ColumnNames(sheet);
  const int64_t rows = array.shape[0];
  const int64_t width = std::ssize(known);
  Array moved{{rows, width}, std::vector<float>(rows * width)};
  int64_t column = 0;
  for (const std::string_view name : absl::StrSplit(note, ',')) {
    const int64_t place = std::ranges::find(known, name) - known.begin();
    // A spare column was always zero, so a later rule that takes it starts afresh.
    if (place == width && name.find("spare_") == std::string_view::npos) {
      throw InputError(absl::StrCat(path.string(), ": it reads the input \"", name,
                                    "\", which this Ortona lacks; upgrade it"));
    }
    for (int64_t row = 0; place < width && row < rows; ++row)
      moved.values[row * width + place] = array.values[row * columns + column];
    ++column;
  }
  return moved;
}

ArrayFile WithTodaysInputs(ArrayFile file, const fs::path& path) {
  CheckKindOfWeights(file, path);
  const std::vector<NamedLayer> layers = LayersOf(ShapeOf(file, path));
  // An optimiser's arrays have their parameter's name as a suffix.
  for (auto& [name, array] : file.arrays) {
    for (const NamedLayer& layer : layers) {
      if (layer.reads && array.shape.size() == 2 && name.ends_with(layer.name + ".weight"))
        array = WithTodaysColumns(std::move(array), file, *layer.reads, path);
    }
    // Its outputs are weights on the columns of an option, but for the words.
    const bool is_bias = name.ends_with("option_direct.bias") && array.shape.size() == 1;
    if (!is_bias && !(name.ends_with("option_direct.weight") && array.shape.size() == 2)) continue;
    const int64_t inputs = is_bias ? 1 : array.shape[1];
    array.shape = {array.shape[0] + kFirstUnitAction, inputs};
    array.values.resize(array.shape[0] * inputs);
    array = Transposed(WithTodaysColumns(Transposed(array), file, Sheet::kOptions, path));
    array.values.resize(kOptionColumns * inputs);
    array.shape = {kOptionColumns, inputs};
    if (is_bias) array.shape.pop_back();
  }
  NameColumns(file);
  return file;
}

}  // namespace ortona
