// What the network reads: a row for each unit, a global vector, and a row for
// each candidate. All are from the side of the player to move, and mean the
// same on any map and for any army.

#ifndef ORTONA_AGENTS_NEURAL_INPUTS_H_
#define ORTONA_AGENTS_NEURAL_INPUTS_H_

#include <string>
#include <vector>

#include "agents/search/evaluator.h"
#include "env/play/observation.h"

namespace ortona {

enum class InputKind : uint8_t { kUnit, kGlobal, kCandidate };
constexpr auto NamesOf(InputKind) { return Names("unit", "global", "candidate"); }

// A weights file stores these, and its columns are matched to them by name.
const std::vector<std::string>& InputNames(InputKind kind);
inline int NumInputs(InputKind kind) { return static_cast<int>(InputNames(kind).size()); }

struct Inputs {
  int rows_per_side = 0;
  std::vector<float> units;       // [2, rows_per_side, unit inputs]; those in play, then zeros.
  std::vector<float> globals;     // [global inputs]
  std::vector<float> candidates;  // [candidates, candidate inputs]
  std::vector<int> actors;        // [candidates]: a row of `units`, or -1.
  std::vector<int> targets;       // Likewise.
};

void Encode(const Query& query, Inputs& inputs);

}  // namespace ortona

#endif  // ORTONA_AGENTS_NEURAL_INPUTS_H_
