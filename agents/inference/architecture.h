// The network's architecture, as a list of steps. Native inference, libtorch and Python's
// `ortona.nn.Network` each follow that list.
//
// Units and objectives are encoded one by one and summed by side, so their number and
// order do not matter (Zaheer et al., "Deep Sets", 2017). The same layers judge each
// side's standing, and the value is the difference. Each candidate is scored from its own
// factors, its actor, its target and the mover's context.

#ifndef ORTONA_AGENTS_INFERENCE_ARCHITECTURE_H_
#define ORTONA_AGENTS_INFERENCE_ARCHITECTURE_H_

#include <cstdint>
#include <vector>

#include "env/base/names.h"

namespace ortona {

inline constexpr int kMaxNetworkWidth = 1024;
// Good candidates differ by little, so logits must be large for the weights that make them.
inline constexpr float kLogitScale = 2;
// A side's units are summed, and divided by this.
inline constexpr float kUnitsInASum = 8;

// The linear layers, as weights files name them. First weights are drawn in this order.
enum class Layer : uint8_t {
  kUnitIn,
  kUnitGlobalIn,
  kUnitOut,
  kGlobalIn,
  kPooledIn,
  kValueHidden,
  kValueOut,
  kCandidateIn,
  kCandidateDirect,
  kActorIn,
  kTargetIn,
  kContextIn,
  kCandidateHidden,
  kCandidateOut
};

// The matrices that flow through the network. Each has a row for every unit, side or candidate.
enum class Activation : uint8_t {
  kUnits,  // The three inputs.
  kGlobals,
  kCandidates,
  kUnitHidden,
  kCodes,
  kPooled,
  kContext,
  kValueHidden,
  kStandings,  // The mover's less the other's gives the value, through tanh, and the margin.
  kCandidateCodes,
  kCandidateHidden,
  kScores,  // Times `kLogitScale`, these are the logits.
};

// Which row of its input a layer reads, for each row that it adds to: a unit's side, the side to
// move, a candidate's actor or target (zeros if it has none), or the row of the same number.
// Those that more rows share come first.
enum class Gather : uint8_t { kSide, kMover, kActor, kSame, kTarget };

enum class Operation : uint8_t {
  kSum,   // Of its terms.
  kRelu,  // The same, but no less than zero.
  kPool,  // For each side, the sum over its own units and then that over the other's.
};

struct LayerShape {
  int inputs = 0;
  int outputs = 0;
};

struct Architecture {
  struct Term {
    Layer layer;
    Activation input;
    Gather gather = Gather::kSame;
  };
  struct Step {
    Activation output;
    int columns;
    Operation operation;
    std::vector<Term> terms;  // At least one gathers `kSame`.
    Activation pooled{};      // What `kPool` reads in their place.
  };

  explicit Architecture(int width);

  std::vector<Step> steps;
  // These follow from the steps.
  EnumArray<Activation, int> columns;
  EnumArray<Layer, LayerShape> layers;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_INFERENCE_ARCHITECTURE_H_
