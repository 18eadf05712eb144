// Clones the tactician, then improves on it by expert iteration (Anthony, Tian
// and Barber, "Thinking fast and slow with deep learning and tree search", 2017).
//
// It keeps three files in its folder: initial.safetensors, best.safetensors by
// the recipe's rating, and checkpoint.safetensors, written after every round.

#ifndef ORTONA_AGENTS_NEURAL_TRAINER_H_
#define ORTONA_AGENTS_NEURAL_TRAINER_H_

#include <deque>
#include <filesystem>
#include <memory>
#include <optional>

#include "agents/arena/parallel.h"
#include "agents/neural/learner.h"
#include "agents/neural/recipe.h"

namespace ortona {

struct RoundReport {
  int round = 0;  // These three count from the start of the run.
  int games = 0;
  int steps = 0;
  bool is_cloning = false;
  std::optional<Losses> losses;
};

class Trainer {
 public:
  // Refuses a folder that holds a run, unless it is to resume it. Throws `InputError`.
  Trainer(Recipe recipe, std::filesystem::path folder, bool resumes, int threads);

  const Recipe& recipe() const { return recipe_; }
  std::optional<double> best_score() const { return best_score_; }

  // Plays games with the network as it is, and meanwhile learns from earlier
  // ones. The result does not depend on the number of threads.
  RoundReport Round(const Watcher& watcher);

  // Scores the network alone against the recipe's opponent, and keeps it if it is the best yet.
  double Rate(const Watcher& watcher);

 private:
  void Resume();
  void Checkpoint() const;
  Losses Learn(const Recipe::Stage& stage, uint64_t seed, const std::atomic<bool>& stop);

  Recipe recipe_;
  std::filesystem::path folder_;
  int threads_;
  std::shared_ptr<Network> network_;
  std::unique_ptr<Learner> learner_;
  std::deque<Sample> buffer_;
  int round_ = 0;
  int games_ = 0;
  int steps_ = 0;
  std::optional<double> best_score_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_NEURAL_TRAINER_H_
