#include "agents/neural/trainer.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agents/neural/neural_agents.h"
#include "agents/neural/weights.h"

namespace ortona {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kInitialFile = "initial.safetensors";
constexpr std::string_view kBestFile = "best.safetensors";
constexpr std::string_view kCheckpointFile = "checkpoint.safetensors";
constexpr double kMillion = 1e6;

// The seeds of a run that must not meet.
enum Use : uint8_t { kWeights, kRounds, kRating };

}  // namespace

Trainer::Trainer(Recipe recipe, fs::path folder, bool resumes, int threads)
    : recipe_(std::move(recipe)), folder_(std::move(folder)), threads_(threads) {
  if (resumes) {
    Resume();
    return;
  }
  std::error_code error;
  if (fs::exists(folder_ / kCheckpointFile, error) || fs::exists(folder_ / kBestFile, error)) {
    throw InputError(absl::StrCat(folder_.string(),
                                  " already holds a run: resume it, or choose another folder"));
  }
  fs::create_directories(folder_, error);
  if (error)
    throw InputError(
        absl::StrCat(folder_.string(), ": cannot make this folder: ", error.message()));
  network_ = std::make_shared<Network>(recipe_.width, Combine(recipe_.seed, kWeights));
  learner_ = std::make_unique<Learner>(*network_, recipe_.weight_decay);
  WriteSafetensors(folder_ / kInitialFile, Describe(*network_, "weights"));
  Checkpoint();
}

void Trainer::Resume() {
  const fs::path path = folder_ / kCheckpointFile;
  const ArrayFile file = ReadWeights(path);
  network_ = NetworkFrom(file, path);
  if (network_->width() != recipe_.width) {
    throw InputError(absl::StrCat(path.string(), ": its network has width ", network_->width(),
                                  ", and the recipe's ", recipe_.width));
  }
  round_ = NumberIn(file, "round", path);
  games_ = NumberIn(file, "games", path);
  steps_ = NumberIn(file, "steps", path);
  if (file.metadata.contains("best_score_ppm"))
    best_score_ = NumberIn(file, "best_score_ppm", path) / kMillion;
  learner_ = std::make_unique<Learner>(*network_, recipe_.weight_decay);
  learner_->Restore(file, steps_);
}

void Trainer::Checkpoint() const {
  ArrayFile file = Describe(*network_, "checkpoint");
  learner_->Store(file);
  file.metadata["round"] = absl::StrCat(round_);
  file.metadata["games"] = absl::StrCat(games_);
  file.metadata["steps"] = absl::StrCat(steps_);
  if (best_score_)
    file.metadata["best_score_ppm"] = absl::StrCat(std::lround(*best_score_ * kMillion));
  WriteSafetensors(folder_ / kCheckpointFile, file);
}

Losses Trainer::Learn(const Recipe::Stage& stage, uint64_t seed, const std::atomic<bool>& stop) {
  Random random(seed);
  std::vector<const Sample*> batch(recipe_.batch_size);
  Losses mean;
  for (int step = 0; step < stage.steps && !stop; ++step, ++steps_) {
    for (const Sample*& sample : batch)
      sample = &buffer_[random.Below(static_cast<int>(buffer_.size()))];
    const Losses losses = learner_->Learn(batch, stage.learning_rate);
    mean.policy += losses.policy / stage.steps;
    mean.value += losses.value / stage.steps;
    mean.margin += losses.margin / stage.steps;
  }
  return mean;
}

RoundReport Trainer::Round(const Watcher& watcher) {
  RoundReport report{.is_cloning = round_ < recipe_.cloning_rounds};
  const Recipe::Stage& stage = report.is_cloning ? recipe_.cloning : recipe_.search;
  const uint64_t seed = Combine(Combine(recipe_.seed, kRounds), round_);
  std::shared_ptr<const Inference> frozen;
  if (!report.is_cloning) frozen = std::make_shared<Inference>(*network_);

  std::vector<std::vector<Sample>> fresh(stage.batches);
  const auto work = [&](int job, const std::atomic<bool>& stop) {
    if (job > 0) {
      const Game& game = *recipe_.games[(round_ * stage.batches + job - 1) % recipe_.games.size()];
      fresh[job - 1] = SelfPlay(game, frozen, stage.play, Combine(seed, job), stop);
    } else if (!buffer_.empty()) {
      report.losses = Learn(stage, Combine(seed, job), stop);
    }
  };
  RunInParallel(1 + stage.batches, threads_, work, watcher);

  for (std::vector<Sample>& samples : fresh)
    std::ranges::move(samples, std::back_inserter(buffer_));
  while (std::ssize(buffer_) > recipe_.buffer_size) buffer_.pop_front();
  report.round = ++round_;
  report.games = games_ += stage.batches * stage.play.games;
  report.steps = steps_;
  Checkpoint();
  return report;
}

double Trainer::Rate(const Watcher& watcher) {
  const Entrant policy{"policy", PolicyAgent(*network_)};
  const MatchOptions options{
      .games = recipe_.rating_games, .seed = Combine(recipe_.seed, kRating), .threads = threads_};
  const double score =
      ScoreOf(PlayMatch(Always(recipe_.games.front()), policy, recipe_.opponent, options, watcher));
  if (!best_score_ || score >= *best_score_) {
    best_score_ = score;
    WriteSafetensors(folder_ / kBestFile, Describe(*network_, "weights"));
    Checkpoint();
  }
  return score;
}

}  // namespace ortona
