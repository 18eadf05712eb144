// A state as numbers, from the side of the player to move.
//
// One buffer holds a row for each unit (the mover's first, each side padded to
// the longer list), a row for each objective and building, each token that the
// game may need, each room, opening and piece of terrain, and a global vector.
// The arrays of later rules follow: see layout.h.
// Places are in inches from the south-west corner over `kObservedLength`.

#ifndef ORTONA_ENV_OBSERVE_OBSERVATION_H_
#define ORTONA_ENV_OBSERVE_OBSERVATION_H_

#include <array>
#include <span>
#include <string>
#include <vector>

#include "env/base/names.h"
#include "env/model/game.h"
#include "env/model/state.h"
#include "env/observe/layout.h"

namespace ortona {

// The objectives that each side holds.
using Holdings = std::array<ObjectiveSet, 2>;

// Observes the states of one game, which must outlive it. Threads may share it.
class Observer {
 public:
  // Rows of zeros make the observation up to `padding`.
  explicit Observer(const Game& game, const Shape& padding = {});

  const Game& game() const { return game_; }
  const Shape& shape() const { return shape_; }
  std::vector<Part> Parts() const { return LayoutOf(shape_); }

  int unit_rows() const { return 2 * shape_.units_per_side; }
  int markers_at() const { return unit_rows() * kCount<UnitFeature>; }
  int tokens_at() const { return markers_at() + shape_.markers * kCount<MarkerFeature>; }
  int rooms_at() const { return tokens_at() + shape_.tokens * kCount<TokenFeature>; }
  int openings_at() const { return rooms_at() + shape_.rooms * kCount<RoomFeature>; }
  int terrain_at() const { return openings_at() + shape_.openings * kCount<OpeningFeature>; }
  int globals_at() const { return terrain_at() + shape_.terrain * kCount<TerrainFeature>; }
  int extras_at() const { return globals_at() + num_globals_; }
  int size() const { return extras_at() + num_extras_; }

  int RowOf(Side viewer, int unit) const {
    return (SideOf(unit) == viewer ? 0 : shape_.units_per_side) + unit % kMaxUnitsPerSide;
  }

  // `out` has `size()` values. Does not allocate. In a loop, a `IncrementalObserver` is faster.
  void Write(const State& state, Side viewer, std::span<float> out) const;
  void Write(const State& state, std::span<float> out) const { Write(state, state.to_move(), out); }

 private:
  friend class IncrementalObserver;

  void WriteBlankUnits(Side viewer, float* out);
  void WriteBlankTable(float* out) const;

  // Each of these adds to a part that is blank.
  void WriteUnit(const State& state, Side viewer, int id, float* out) const;
  void WriteTokens(const State& state, Side viewer, float* out) const;
  void WriteOccupants(const State& state, Side viewer, float* out) const;
  void WriteWorks(const TerrainChanges& terrain, float* out) const;
  // Returns the units whose rows it has marked, from kIsActor to kWasAsked.
  UnitSet WriteActivation(const State& state, Side viewer, float* out) const;
  void WriteHolders(const State& state, const Holdings& held, Side viewer, float* out) const;
  void WriteScore(const State& state, const std::array<int, 2>& points, Side viewer,
                  float* out) const;

  void WriteExtras(const State& state, Side viewer, float* out) const;

  const Game& game_;
  Shape shape_;
  int num_globals_ = kCount<GlobalFeature>;
  int num_extras_ = 0;  // The values that follow the global vector.
  // In the global vector. 0 for a choice that the layout leaves out.
  EnumArray<TaskKind, int> choice_columns_;
  // For each viewer, what holds before anything has happened.
  std::array<std::vector<float>, 2> blank_;
  // For each spot, the features from kX to kCover of a unit on it.
  std::vector<std::array<float, 4>> places_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_OBSERVE_OBSERVATION_H_
