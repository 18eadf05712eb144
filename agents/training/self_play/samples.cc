#include "agents/training/self_play/samples.h"

#include <algorithm>

#include "agents/inference/weights.h"
#include "agents/training/self_play/lessons.h"
#include "env/base/error.h"
#include "env/io/load.h"

namespace ortona {
namespace {

std::string StateKey(size_t sample) { return "state." + std::to_string(sample); }

void TakeStates(const ArrayFile& file, const std::filesystem::path& path,
                std::span<Sample> samples) {
  const absl::StatusOr<std::shared_ptr<const Game>> game =
      RestoreGame(NoteIn(file, "scenario", path));
  if (!game.ok()) throw InputError(path.string() + ": " + std::string(game.status().message()));
  for (size_t index = 0; index < samples.size(); ++index) {
    samples[index].state = NoteIn(file, StateKey(index), path);
    samples[index].game = *game;
  }
}

// Reads one array from its start to its end.
class Column {
 public:
  Column(const ArrayFile& file, const std::string& name, const std::filesystem::path& path)
      : refusal_(path.string() + ": its array " + name + " is missing or damaged") {
    const auto found = file.arrays.find(name);
    if (found == file.arrays.end()) throw InputError(refusal_);
    array_ = found->second;
  }
  Column(const ArrayFile& file, const std::string& name, InputKind kind,
         const std::filesystem::path& path)
      : Column(file, name, path) {
    const std::vector<int> columns = ColumnsOf(file, kind, path);
    if (array_.shape.size() != 2 || array_.shape[1] != std::ssize(columns))
      throw InputError(refusal_);
    array_ = Rearranged(array_, columns, kind);
    width_ = NumInputs(kind);
  }

  bool empty() const { return next_ == std::ssize(array_.values); }

  std::vector<float> Take(ptrdiff_t rows) {
    if (rows * width_ > std::ssize(array_.values) - next_) throw InputError(refusal_);
    const auto first = array_.values.begin() + std::exchange(next_, next_ + rows * width_);
    return {first, first + rows * width_};
  }
  std::vector<int> TakeWhole(int rows, int least, int most) {
    std::vector<int> numbers;
    for (const float value : Take(rows)) {
      if (value < static_cast<float>(least) || value > static_cast<float>(most))
        throw InputError(refusal_);
      numbers.push_back(static_cast<int>(value));
    }
    return numbers;
  }

 private:
  std::string refusal_;
  Array array_;
  ptrdiff_t width_ = 1;
  ptrdiff_t next_ = 0;
};

}  // namespace

ArrayFile Stacked(std::span<const Sample> samples) {
  ArrayFile file{.metadata = {{"kind", "samples"}, {"version", std::to_string(kSamplesVersion)}}};
  NameInputs(file);
  const auto stack = [&](const char* name, int64_t width, auto rows_of) {
    Array& array = file.arrays[name];
    for (const Sample& sample : samples) {
      const auto& rows = rows_of(sample);
      array.values.insert(array.values.end(), rows.begin(), rows.end());
    }
    array.shape = {std::ssize(array.values) / width};
    if (width > 1) array.shape.push_back(width);
  };
  using One = const Sample&;
  stack("units", NumInputs(InputKind::kUnit), [](One one) -> auto& { return one.inputs.units; });
  stack("globals", NumInputs(InputKind::kGlobal),
        [](One one) -> auto& { return one.inputs.globals; });
  stack("candidates", NumInputs(InputKind::kCandidate),
        [](One one) -> auto& { return one.inputs.candidates; });
  stack("actors", 1, [](One one) -> auto& { return one.inputs.actors; });
  stack("targets", 1, [](One one) -> auto& { return one.inputs.targets; });
  stack("policy", 1, [](One one) -> auto& { return one.policy; });
  stack("rows_per_side", 1, [](One one) { return std::array{one.inputs.rows_per_side}; });
  stack("counts", 1, [](One one) { return std::array{one.inputs.actors.size()}; });
  stack("value", 1, [](One one) { return std::array{one.value}; });
  stack("margin", 1, [](One one) { return std::array{one.margin}; });
  for (size_t index = 0; index < samples.size() && !samples[index].state.empty(); ++index)
    file.metadata[StateKey(index)] = samples[index].state;
  return file;
}

std::vector<Sample> Unstacked(const ArrayFile& file, const std::filesystem::path& path) {
  constexpr int kMostCandidates = 100'000;
  if (NoteIn(file, "kind", path) != "samples")
    throw InputError(path.string() + ": not a file of Ortona's samples");
  const int version = NumberIn(file, "version", path);
  if (version > kLessonsVersion)
    throw InputError(path.string() + ": these samples are from a later Ortona; upgrade it");
  std::vector<Sample> samples;
  if (version == kLessonsVersion) {
    for (Lesson& lesson : UnstackedLessons(file, path))
      samples.push_back({.lesson = std::make_shared<const Lesson>(std::move(lesson))});
    return samples;
  }
  Column units(file, "units", InputKind::kUnit, path);
  Column globals(file, "globals", InputKind::kGlobal, path);
  Column candidates(file, "candidates", InputKind::kCandidate, path);
  Column actors(file, "actors", path);
  Column targets(file, "targets", path);
  Column policy(file, "policy", path);
  Column rows_per_side(file, "rows_per_side", path);
  Column counts(file, "counts", path);
  Column value(file, "value", path);
  Column margin(file, "margin", path);
  while (!counts.empty()) {
    const int rows = rows_per_side.TakeWhole(1, 1, kMostRowsPerSide)[0];
    const int count = counts.TakeWhole(1, 1, kMostCandidates)[0];
    samples.push_back(
        {{rows, units.Take(2 * rows), globals.Take(2), candidates.Take(count),
          actors.TakeWhole(count, -1, 2 * rows - 1), targets.TakeWhole(count, -1, 2 * rows - 1)},
         policy.Take(count),
         value.Take(1)[0],
         margin.Take(1)[0]});
  }
  if (file.metadata.contains("scenario")) TakeStates(file, path, samples);
  return samples;
}

}  // namespace ortona
