// Which arrays a game's observations have, and the named features of each.
//
// Every game has the base layout, whose columns never change, so stored policies keep working.
// A later rule adds its columns only to the games that can use it: at the end of the global vector,
// or in an array that follows it.

#ifndef ORTONA_ENV_OBSERVE_LAYOUT_H_
#define ORTONA_ENV_OBSERVE_LAYOUT_H_

#include <bitset>
#include <string>
#include <vector>

#include "env/model/game.h"
#include "env/observe/features.h"

namespace ortona {

// What a game's observations have besides the base layout.
struct Extras {
  static Extras Of(const Game& game);
  // All that any game can have.
  static Extras All();

  Extras With(const Extras& other) const;
  bool operator==(const Extras&) const = default;

  std::bitset<kCount<TaskKind>> choices;
  StatusSet statuses = 0;
  bool token_kinds = false;
  bool hazards = false;
};

// How many rows each part of an observation has, and which parts and columns there are.
struct Shape {
  static Shape Of(const Game& game);

  // The least that holds both.
  Shape With(const Shape& other) const;
  bool operator==(const Shape&) const = default;

  int units_per_side = 0;
  int markers = 0;
  int tokens = 0;
  int rooms = 0;
  int openings = 0;
  int terrain = 0;
  Extras extras;
};

// One array of an observation, as it lies in the buffer.
struct Part {
  std::string name;
  int at;
  std::vector<int> dimensions;
  std::vector<std::string> features;  // The names of its columns.
};

// The choices that have a column in the one-hot of the global vector, in order.
std::vector<TaskKind> ObservedChoices(const Extras& extras);
inline std::vector<TaskKind> ObservedChoices(const Game& game) {
  return ObservedChoices(Extras::Of(game));
}

// The arrays of an observation of this shape, one after another.
std::vector<Part> LayoutOf(const Shape& shape);

template <typename Feature>
std::vector<std::string> FeatureNames() {
  return {kNames<Feature>.begin(), kNames<Feature>.end()};
}

}  // namespace ortona

#endif  // ORTONA_ENV_OBSERVE_LAYOUT_H_
