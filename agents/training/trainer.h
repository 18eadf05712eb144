// Clones the tactician, then improves on it by expert iteration (Anthony, Tian
// and Barber, "Thinking fast and slow with deep learning and tree search", 2017).
//
// Whatever stops it, its folder goes on from the last `Checkpoint` exactly as it
// would have. docs/training.md lists the files.

#ifndef ORTONA_AGENTS_TRAINING_TRAINER_H_
#define ORTONA_AGENTS_TRAINING_TRAINER_H_

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "agents/arena/parallel.h"
#include "agents/training/buffer.h"
#include "agents/training/recipe.h"
#include "agents/training/student.h"

namespace ortona {

// From the start of the run.
struct Counters {
  int round = 0;
  int games = 0;
  int steps = 0;
};

struct RoundReport {
  bool is_cloning = false;
  double learning_rate = 0;
  std::optional<Losses> losses;
};

// Plays jobs somewhere else, and returns their samples in the same order.
using RemoteExecutor = std::function<std::vector<std::string>(const std::vector<std::string>& jobs,
                                                              const std::atomic<bool>& stop)>;

struct TrainerOptions {
  bool resumes = false;
  int threads = 1;

  // The checkpoint keeps both of these as notes of the same names.
  std::string scenario;  // What the caller chose in place of the recipe's, if anything.
  std::string rating;    // Differs whenever scores are not comparable: `best` then starts afresh.

  // To play against and be rated by, in place of the recipe's opponents. Not with an executor.
  std::optional<Entrant> rival;
};

// All of it throws `InputError`. After any error, make a new one to go on.
class Trainer {
 public:
  // Refuses a folder that holds a run, unless it is to resume it.
  Trainer(Recipe recipe, std::shared_ptr<Student> student, std::filesystem::path folder,
          TrainerOptions options);

  const Recipe& recipe() const { return recipe_; }
  const Counters& counters() const { return counters_; }
  std::optional<double> best_score() const { return best_score_; }

  // Plays games with the network as it is, and meanwhile learns from earlier
  // ones. The result depends neither on the threads nor on the executor.
  RoundReport Round(const Watcher& watcher, const RemoteExecutor& executor = nullptr);

  // Plays each of the recipe's opponents, and keeps the weights if they are the
  // best yet against the first.
  std::vector<std::vector<GameResult>> Rate(const Watcher& watcher);

  void Checkpoint();

 private:
  void Start();
  void Resume();
  void WriteFirstFiles();
  void WriteCheckpointFile() const;
  void RetireBest();
  std::string JobNumber(int index, bool is_cloning) const;
  Losses Learn(const Recipe::Stage& stage, double learning_rate, const std::atomic<bool>& stop);
  void Average(float memory);
  std::filesystem::path PastFile(int round) const;
  ArrayFile WeightsAt(const std::filesystem::path& path) const;

  Recipe recipe_;
  std::filesystem::path folder_;
  TrainerOptions options_;
  std::shared_ptr<Student> student_;
  ArrayFile average_;  // These weights are the ones that play.
  Buffer buffer_;
  Counters counters_;
  std::optional<double> best_score_;
  bool has_recipes_width_ = false;  // Weights that a run starts from bring their own.
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_TRAINING_TRAINER_H_
