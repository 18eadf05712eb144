// The sizes that observations and actions are padded to, so that many games can share them.

#ifndef ORTONA_AGENTS_RL_FRAME_H_
#define ORTONA_AGENTS_RL_FRAME_H_

#include "agents/arena/match.h"
#include "agents/entities/entity_layout.h"
#include "env/model/action.h"
#include "env/observe/layout.h"

namespace ortona {

// Seeds from here up are kept for testing. Training never comes to one by itself.
inline constexpr uint64_t kFirstTestSeed = uint64_t{1} << 62;

// A test seed if `like` is one, and otherwise a training seed.
constexpr uint64_t SeedLike(uint64_t like, uint64_t bits) {
  return (like < kFirstTestSeed ? 0 : kFirstTestSeed) + bits % kFirstTestSeed;
}

struct Frame {
  static Frame Of(const Game& game);
  // The least that holds both.
  Frame With(const Frame& other) const;
  bool Holds(const Game& game) const { return With(Of(game)) == *this; }

  Lattice lattice() const { return {0, columns, rows}; }
  int num_actions() const { return kFirstSpotAction + rows * columns + indoor_actions; }
  bool operator==(const Frame&) const = default;

  Shape shape;
  EntityCounts entities;
  int rows = 0;
  int columns = 0;
  int indoor_actions = 0;  // Doorsteps, rooms and openings.
};

// Where games come from.
struct Scenarios {
  enum class Kind : uint8_t {
    kOne,
    kGenerator,  // One of env/generate/generator.h, with any changes to what it makes.
    kFunction,   // It may give any game at all.
  };

  // For a function, it holds every shipped scenario and nearly all that the generators make.
  Frame Bounds() const;
  // The same games, less a generator's rare tables that are beyond its bounds.
  Scenarios Fitting() const;

  GameSource source;
  Kind kind = Kind::kOne;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_RL_FRAME_H_
