// The layers of the second network, and its files. docs/training.md says how they are joined.

#ifndef ORTONA_AGENTS_SECOND_WEIGHTS_H_
#define ORTONA_AGENTS_SECOND_WEIGHTS_H_

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "agents/inference/safetensors.h"
#include "agents/second/columns.h"

namespace ortona {

// The numbers that a token says to those that hear it, in each relation.
inline constexpr int kVoice = 16;
inline constexpr int kHeard = kVoice * kCount<Relation>;
inline constexpr int kMostRounds = 8;

enum class SecondLayer : uint8_t {
  kKindIn,
  kKindOut,
  kSettingIn,
  kSettingOut,
  kSideIn,
  kSideOut,
  kTokenIn,
  kSummaryOfSide,
  kSummaryOfPools,
  kOutlookMid,
  kOutlookOut,
  kFateOut,  // Only for training.
  kSayToOptions,
  kChoiceIn,
  kChoiceOfSummary,
  kChoiceOfActor,
  kChoiceOfOther,
  kOptionOfChoice,
  kOptionIn,
  kOptionOfHeard,
  kOptionMid,
  kOptionOut,
  kOptionDirect,
};
// In each round, every token hears from others.
enum class RoundLayer : uint8_t { kSay, kOfPools, kOfSelf, kOfHeard, kOut };

struct SecondShape {
  int width = 64;
  int rounds = 2;
};

struct NamedLayer {
  std::string name;
  int inputs, outputs;
  std::optional<Sheet> reads;  // The sheet whose columns its inputs are.
};
// In the order of `SecondLayer`, and then of `RoundLayer` for each round.
std::vector<NamedLayer> LayersOf(SecondShape shape);

inline bool IsSecond(const ArrayFile& file) { return file.metadata.contains("rounds_of_hearing"); }

// With random weights.
ArrayFile NewSecondWeights(SecondShape shape, uint64_t seed);

// All of these throw `InputError`, which names `path`.

SecondShape ShapeOf(const ArrayFile& file, const std::filesystem::path& path);
// A weights file, from the layers among the arrays of `file`.
ArrayFile SecondWeights(const ArrayFile& file, SecondShape shape,
                        const std::filesystem::path& path);
// Weights or a checkpoint, with its inputs moved to today's columns. Any that it predates are zero.
ArrayFile WithTodaysInputs(ArrayFile file, const std::filesystem::path& path);

// Notes the names of the columns in the metadata.
void NameColumns(ArrayFile& file);
// A matrix of `file` whose columns are those of `sheet`, with them where they are today.
Array WithTodaysColumns(Array array, const ArrayFile& file, Sheet sheet,
                        const std::filesystem::path& path);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SECOND_WEIGHTS_H_
