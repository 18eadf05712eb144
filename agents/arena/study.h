// A study file: a scenario, and the things to vary in it over a grid.

#ifndef ORTONA_AGENTS_ARENA_STUDY_H_
#define ORTONA_AGENTS_ARENA_STUDY_H_

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "agents/arena/match.h"

namespace ortona {

struct Study {
  struct Player {
    std::string spec;
    std::optional<std::string> file;  // The one that names it, if a file does.
  };
  struct Variable {
    std::string name;
    std::vector<std::string> labels;  // Of its values. The first is the baseline.
  };
  // One point of the grid.
  struct Cell {
    std::vector<int> levels;  // A value of each variable.
    GameSource source;
    bool is_generated = false;
    std::array<std::optional<Player>, 2> agents;  // In place of the study's, on one side.
    std::optional<int> seed;
  };

  std::string name;
  std::string description;
  int games = 0;
  int seed = 0;
  std::vector<Player> agents;
  std::vector<std::string> watched;  // Kinds of event.
  int adapt = 0;                     // Rounds of fine-tuning in each cell.
  std::vector<Variable> variables;
  std::vector<Cell> cells;
};

// Says what is wrong with an agent, or nothing.
using AgentCheck = std::function<std::string(const Study::Player&)>;

// Loads each cell's game, so that a mistake shows at once. Throws `InputError`.
Study ReadStudy(const Library& library, const Node& reference, const AgentCheck& fault_of);

}  // namespace ortona

#endif  // ORTONA_AGENTS_ARENA_STUDY_H_
