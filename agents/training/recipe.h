// A training recipe, as configs/recipes/standard.toml explains it.

#ifndef ORTONA_AGENTS_TRAINING_RECIPE_H_
#define ORTONA_AGENTS_TRAINING_RECIPE_H_

#include <memory>
#include <string>
#include <vector>

#include "agents/arena/match.h"
#include "agents/training/self_play/self_play.h"
#include "env/io/scenario/library.h"

namespace ortona {

// Among a recipe's opponents, these stand for the network as it is and as it once was.
inline constexpr std::string_view kSelf = "self";
inline constexpr std::string_view kPast = "past";

struct Recipe {
  std::vector<GameSource> scenarios;
  int seed = 0;
  double minutes = 0;
  bool is_second = false;  // Which network a run from random weights makes.
  int width = 0;
  int rounds_of_hearing = 0;
  std::filesystem::path start;  // Weights to go on from, or empty.

  // A round plays `batches` jobs.
  struct Stage {
    int batches = 0;
    SelfPlayOptions play;
    double learning_rate = 0;
    int steps = 0;
    double value_weight = 1;
  };
  int cloning_rounds = 0;
  std::string teacher;  // Whom the second network clones.
  Stage cloning;
  Stage search;
  std::vector<std::string> opponents;
  int past_every = 0;

  int batch_size = 0;
  int buffer_size = 0;
  double weight_decay = 0;
  int halving = 0;  // The rounds of search after which the learning rate is half.
  int cooling = 0;  // Those over which it also falls to a tenth, or 0.
  float averaging = 0;

  struct Rating {
    std::string agent;
    std::vector<std::string> opponents;
    std::vector<std::string> names;  // Of the opponents, with their paths as written.
    GameSource scenario;
    int games = 0;
    int every = 0;
  };
  Rating rating;

  std::vector<std::string> unmodelled;  // Of all its scenarios.
};

// In that round, counted from 0 at the start of the run.
double LearningRate(const Recipe& recipe, int round);

// The seeds of a run that must not meet.
enum SeedUse : uint8_t { kFirstWeights, kJobs, kRatings };

// A hash of the tables and dice that the network is rated on.
uint64_t HashOfRatingGames(const Recipe& recipe);

// `reference` is a shipped name, a path or a table. Throws `InputError`.
Recipe ReadRecipe(const Library& library, const Node& reference);

}  // namespace ortona

#endif  // ORTONA_AGENTS_TRAINING_RECIPE_H_
