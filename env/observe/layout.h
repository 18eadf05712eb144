// Which arrays a game's observations have, and the named features of each.
//
// Every game has the base layout, whose columns never change, so stored policies keep working.
// A later rule adds its columns only to the games that can use it.

#ifndef ORTONA_ENV_OBSERVE_LAYOUT_H_
#define ORTONA_ENV_OBSERVE_LAYOUT_H_

#include <string>
#include <vector>

#include "env/model/game.h"
#include "env/observe/features.h"

namespace ortona {

// How many rows each part of an observation has.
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
};

// One array of an observation, as it lies in the buffer.
struct Part {
  std::string name;
  int at;
  std::vector<int> dimensions;
  std::vector<std::string> features;  // The names of its columns.
};

// The choices that have a column in the one-hot of a game's global vector, in order.
std::vector<TaskKind> ObservedChoices(const Game& game);

// The arrays of an observation with these rows and choices, one after another.
std::vector<Part> LayoutOf(const Shape& shape, const std::vector<TaskKind>& choices);

template <typename Feature>
std::vector<std::string> FeatureNames() {
  return {kNames<Feature>.begin(), kNames<Feature>.end()};
}

}  // namespace ortona

#endif  // ORTONA_ENV_OBSERVE_LAYOUT_H_
