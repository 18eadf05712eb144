// A position and a choice, as the second network is shown them.

#ifndef ORTONA_AGENTS_SECOND_SCENE_H_
#define ORTONA_AGENTS_SECOND_SCENE_H_

#include <array>
#include <cstddef>
#include <vector>

#include "agents/second/columns.h"
#include "agents/second/profile.h"

namespace ortona {

// Rows of one width, each with the tokens that it hears from.
struct LinkedRows {
  struct Link {
    int token;
    float weight;
  };
  using Counts = std::array<uint8_t, kCount<Relation>>;

  int size() const { return static_cast<int>(counts.size()); }
  void clear() {
    values.clear();
    counts.clear();
    links.clear();
  }
  // Zeros, which stay where they are until the next row is added.
  float* Add(int width) {
    counts.emplace_back();
    values.resize(values.size() + width);
    return &values[values.size() - width];
  }
  // For the last row, in the order of `Relation`.
  void Hear(Relation relation, int token, float weight) {
    if (token < 0 || weight <= 0) return;
    ++counts.back()[Index(relation)];
    links.push_back({token, weight});
  }

  std::vector<float> values;
  std::vector<Counts> counts;
  std::vector<Link> links;
};

struct Scene {
  LinkedRows tokens;  // Blue's come first.
  int blue_tokens = 0;
  std::vector<SharedProfile> kinds;  // By token.
  std::array<std::array<float, kCount<SideColumn>>, 2> sides{};
  std::array<SharedProfile, 2> settings;
};

// It links to the tokens of a scene, which may be from earlier in the activation.
struct Question {
  Side side = 0;
  int actor = -1;  // Tokens.
  int other = -1;
  std::array<float, kChoiceWidth> choice{};
  LinkedRows options;
};

// The token of each thing in a scene, or -1.
struct Cast {
  std::array<int, kMaxUnits> units{};
  std::array<std::array<int, kMaxObjectives>, 2> objectives{};
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SECOND_SCENE_H_
