// A training recipe, as configs/recipes/standard.toml explains it.

#ifndef ORTONA_AGENTS_NEURAL_RECIPE_H_
#define ORTONA_AGENTS_NEURAL_RECIPE_H_

#include <memory>
#include <string>
#include <vector>

#include "agents/arena/match.h"
#include "agents/neural/self_play.h"
#include "env/io/library.h"

namespace ortona {

struct Recipe {
  std::vector<std::shared_ptr<const Game>> games;
  int seed = 0;
  double minutes = 0;
  int width = 0;

  // A round plays `batches` sets of games.
  struct Stage {
    int batches = 0;
    SelfPlayOptions play;
    double learning_rate = 0;
    int steps = 0;
  };
  int cloning_rounds = 0;
  Stage cloning;
  Stage search;

  int batch_size = 0;
  int buffer_size = 0;
  double weight_decay = 0;

  Entrant opponent;
  int rating_games = 0;
  int rate_every = 0;
};

// `reference` is a shipped name or a path. Throws `InputError`.
Recipe ReadRecipe(const Library& library, const Node& reference);

}  // namespace ortona

#endif  // ORTONA_AGENTS_NEURAL_RECIPE_H_
