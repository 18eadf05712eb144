#include "agents/training/self_play/samples.h"

#include <algorithm>

#include "agents/inference/weights.h"
#include "agents/training/self_play/lessons.h"
#include "agents/training/self_play/tap.h"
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
  Tap units(file, "units", InputKind::kUnit, path);
  Tap globals(file, "globals", InputKind::kGlobal, path);
  Tap candidates(file, "candidates", InputKind::kCandidate, path);
  Tap actors(file, "actors", path);
  Tap targets(file, "targets", path);
  Tap policy(file, "policy", path);
  Tap rows_per_side(file, "rows_per_side", path);
  Tap counts(file, "counts", path);
  Tap value(file, "value", path);
  Tap margin(file, "margin", path);
  while (!counts.empty()) {
    const int rows = rows_per_side.Whole(1, kMostRowsPerSide);
    const int count = counts.Whole(1, kMostCandidates);
    samples.push_back(
        {{rows, units.Rows(size_t{2} * rows, NumInputs(InputKind::kUnit)),
          globals.Rows(2, NumInputs(InputKind::kGlobal)),
          candidates.Rows(count, NumInputs(InputKind::kCandidate)),
          actors.Wholes(count, -1, 2 * rows - 1), targets.Wholes(count, -1, 2 * rows - 1)},
         policy.Rows(count, 1),
         value.One(),
         margin.One()});
  }
  if (file.metadata.contains("scenario")) TakeStates(file, path, samples);
  return samples;
}

}  // namespace ortona
