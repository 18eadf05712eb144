#include "agents/rl/frame.h"

#include <algorithm>

#include "env/generate/generator.h"

namespace ortona {
namespace {

constexpr int kMostTries = 100;
constexpr int kGeneratedDoorsteps = 80;

// `scale` is 1 for the generators' bounds.
Frame FrameOfSize(int scale, const Extras& extras) {
  using enum Entity;
  Frame frame{.shape = {.units_per_side = 16 * scale,
                        .markers = 28 * scale,
                        .tokens = kMaxTokens,
                        .rooms = 96 * scale,
                        .openings = 512 * scale,
                        .terrain = 32 * scale,
                        .extras = extras}};
  const Shape& shape = frame.shape;
  frame.indoor_actions = kGeneratedDoorsteps * scale + shape.rooms + shape.openings;
  EntityCounts& rows = frame.entities;
  rows[kUnits] = 2 * shape.units_per_side;
  rows[kGroups] = kMostGroups;
  rows[kWeapons] = 40 * scale;
  rows[kAbilities] = (extras == Extras{} ? 16 : 48) * scale;
  rows[kTerrain] = shape.terrain;
  rows[kOutlines] = 160 * scale;
  rows[kBuildings] = shape.markers;
  rows[kRooms] = shape.rooms;
  rows[kOpenings] = shape.openings;
  rows[kObjectives] = kMaxObjectives;
  return frame;
}

// A scenario may replace the generator's map or armies by larger ones of its own.
Frame FrameOfGenerator(const GameSource& generator) {
  Frame first = Frame::Of(*generator(0));
  // Traits of its own may come to more in other armies.
  for (const Entity entity : {Entity::kWeapons, Entity::kAbilities})
    first.entities[entity] += first.entities[entity] / 2;
  // Which later columns a generated game has depends on its armies, its table and its mission. So
  // if the first has any, each is given them all.
  Frame frame =
      FrameOfSize(1, first.shape.extras == Extras{} ? Extras{} : Extras::All()).With(first);
  const Lattice largest = generator(SeedOfLargestTable())->board().lattice();
  frame.rows = largest.rows;
  frame.columns = largest.columns;
  frame.indoor_actions = std::max(frame.indoor_actions,
                                  kGeneratedDoorsteps + frame.shape.rooms + frame.shape.openings);
  return frame;
}

}  // namespace

Frame Frame::Of(const Game& game) {
  const Board& board = game.board();
  return {Shape::Of(game), EntityCounts::Of(game), board.rows(), board.columns(),
          NumActions(board) - kFirstSpotAction - board.first_doorstep()};
}

Frame Frame::With(const Frame& other) const {
  return {shape.With(other.shape), entities.With(other.entities), std::max(rows, other.rows),
          std::max(columns, other.columns), std::max(indoor_actions, other.indoor_actions)};
}

Frame Scenarios::Bounds() const {
  if (kind == Kind::kOne) return Frame::Of(*source(0));
  if (kind == Kind::kGenerator) return FrameOfGenerator(source);
  Frame frame = FrameOfSize(2, Extras::All());
  frame.rows = kStandardTable.y / 2;
  frame.columns = kStandardTable.x / 2;
  frame.entities[Entity::kTokens] = kMaxTokens;
  frame.entities[Entity::kTasks] = kMaxPending;
  return frame;
}

Scenarios Scenarios::Fitting() const {
  if (kind != Kind::kGenerator) return *this;
  const auto fitting = [generator = source, frame = Bounds()](uint64_t seed) {
    for (int attempt = 0; attempt < kMostTries; ++attempt, seed = SeedLike(seed, Mix(seed))) {
      if (std::shared_ptr<const Game> game = generator(seed); frame.Holds(*game)) return game;
    }
    throw InputError(
        "these generated scenarios are larger than the bounds that they are padded to");
  };
  return {fitting, kind};
}

}  // namespace ortona
