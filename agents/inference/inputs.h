// What the network reads: for each side a row for each of its units, a row for each
// objective and a global vector, all as that side sees them; and a row for each candidate.
// They mean the same on any map and for any army.

#ifndef ORTONA_AGENTS_INFERENCE_INPUTS_H_
#define ORTONA_AGENTS_INFERENCE_INPUTS_H_

#include <span>
#include <string>
#include <vector>

#include "agents/api/evaluator.h"

namespace ortona {

enum class InputKind : uint8_t { kUnit, kGlobal, kCandidate };

// A weights file stores these, and its columns are matched to them by name.
const std::vector<std::string>& InputNames(InputKind kind);
inline int NumInputs(InputKind kind) { return static_cast<int>(InputNames(kind).size()); }

inline constexpr int kMostRowsPerSide = kMaxUnitsPerSide + kMaxObjectives;

// The mover's side comes first.
struct Inputs {
  int rows_per_side = 0;
  // [2, rows_per_side, unit inputs]: units in play, objectives, then zeros. A row that is
  // used starts with 1.
  std::vector<float> units;
  std::vector<float> globals;     // [2, global inputs]
  std::vector<float> candidates;  // [candidates, candidate inputs]
  std::vector<int> actors;        // [candidates]: a row of `units`, or -1.
  std::vector<int> targets;       // Likewise.
};

void Encode(const Query& query, Inputs& inputs);

// With only the candidates that are `kept`, in that order.
Inputs Narrowed(const Inputs& inputs, std::span<const int> kept);

}  // namespace ortona

#endif  // ORTONA_AGENTS_INFERENCE_INPUTS_H_
