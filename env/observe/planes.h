// The table as a stack of images, one pixel to each spot of the lattice.

#ifndef ORTONA_ENV_OBSERVE_PLANES_H_
#define ORTONA_ENV_OBSERVE_PLANES_H_

#include <span>

#include "env/base/names.h"
#include "env/model/game.h"
#include "env/model/state.h"

namespace ortona {

enum class Plane : uint8_t {
  kImpassable,
  kRough,
  kRoad,
  kObstacle,
  kCover,
  kHigh,
  kBuilding,
  kObjective,
  kMyFigures,
  kTheirFigures,
  kVehicle,
  kPins,
  kWaiting,
  kActor,
  kSmoke,
  kGas,
  kMyTokens,
  kTheirTokens,
};

inline int PlanesSize(const Lattice& lattice) {
  return kCount<Plane> * lattice.rows * lattice.columns;
}

// `out` is [plane][row][column] of `padded`, with row 0 in the south. The table lies in the
// south-west corner, and any pixels beyond it are impassable.
void WritePlanes(const Game& game, const State& state, Side viewer, const Lattice& padded,
                 std::span<float> out);
inline void WritePlanes(const Game& game, const State& state, Side viewer, std::span<float> out) {
  WritePlanes(game, state, viewer, game.board().lattice(), out);
}

}  // namespace ortona

#endif  // ORTONA_ENV_OBSERVE_PLANES_H_
