// The table as a stack of images, one pixel to each spot of the lattice.

#ifndef ORTONA_ENV_OBSERVE_PLANES_H_
#define ORTONA_ENV_OBSERVE_PLANES_H_

#include <optional>
#include <span>
#include <vector>

#include "env/base/names.h"
#include "env/rules/kernel/view.h"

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

// Keeps the planes of one game up to date, in a buffer that nobody else writes to. The ground is
// drawn again only when it changes. What stands on it is rubbed out and drawn at each `Show`.
class PlaneWriter {
 public:
  // `out` is [plane][row][column] of `padded`, with row 0 in the south. The table lies in the
  // south-west corner, and any pixels beyond it are impassable.
  PlaneWriter(const Game& game, const Lattice& padded, std::span<float> out);

  void Show(const State& state, Side viewer);

 private:
  struct Stroke {
    int pixel;
    float before;
  };

  int PixelOf(int spot) const;
  int PixelAt(Point point) const;
  float& Value(Plane plane, int pixel) const { return out_[Index(plane) * pixels_ + pixel]; }
  // The same, for a change that the next `Show` takes back.
  float& Draw(Plane plane, int pixel);
  void DrawGround(const TerrainChanges& terrain);
  void DrawTokens(const State& state, Side viewer);
  void DrawUnits(const View& view, Side viewer);

  const Game* game_;
  std::span<float> out_;
  int columns_;
  int pixels_;
  std::optional<uint64_t> ground_;  // A hash of that which is drawn.
  std::vector<Stroke> strokes_;
};

inline void WritePlanes(const Game& game, const State& state, Side viewer, std::span<float> out) {
  PlaneWriter(game, game.board().lattice(), out).Show(state, viewer);
}

}  // namespace ortona

#endif  // ORTONA_ENV_OBSERVE_PLANES_H_
