#include "agents/training/trainer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agents/arena/roster.h"
#include "agents/inference/weights.h"
#include "agents/training/self_play/job.h"
#include "env/base/random.h"

namespace ortona {
namespace {

constexpr std::string_view kInitialFile = "initial.safetensors";
constexpr std::string_view kLatestFile = "latest.safetensors";
constexpr std::string_view kBestFile = "best.safetensors";
constexpr std::string_view kCheckpointFile = "checkpoint.safetensors";
constexpr std::string_view kSamplesFolder = "samples";
constexpr std::string_view kPastFolder = "past";
// A checkpoint's own arrays are the average, so that it plays as a weights file.
constexpr std::string_view kLearning = "learning.";
constexpr double kMillion = 1e6;
// Lessons are drawn in runs, so that the value can learn from the changes between them.
constexpr int kLessonsTogether = 8;
constexpr int kStepsDrawnAtOnce = 64;

std::string RoundName(int round) {
  return absl::StrCat("round-", absl::Dec(round, absl::kZeroPad6));
}

}  // namespace

Trainer::Trainer(Recipe recipe, std::shared_ptr<Student> student, std::filesystem::path folder,
                 TrainerOptions options)
    : recipe_(std::move(recipe)),
      folder_(std::move(folder)),
      options_(std::move(options)),
      student_(std::move(student)),
      buffer_(folder_ / kSamplesFolder, "") {
  recipe_.cloning.play.keeps_states = recipe_.search.play.keeps_states = student_->ReadsStates();
  recipe_.cloning.play.makes_lessons = recipe_.search.play.makes_lessons = student_->TakesLessons();
  if (options_.rival) recipe_.rating.names = {options_.rival->name};
  options_.resumes ? Resume() : Start();
}

void Trainer::Start() {
  std::error_code error;
  if (exists(folder_ / kCheckpointFile, error) || exists(folder_ / kBestFile, error)) {
    throw InputError(absl::StrCat(folder_.string(),
                                  " already holds a run: resume it, or choose another folder"));
  }
  average_ = recipe_.start.empty() ? student_->FirstWeights(recipe_) : WeightsAt(recipe_.start);
  for (const std::string_view part : {kSamplesFolder, kPastFolder}) {
    create_directories(folder_ / part, error);
    if (error)
      throw InputError(
          absl::StrCat(folder_.string(), ": cannot make this folder: ", error.message()));
  }
  student_->Begin(average_, recipe_.weight_decay);
  has_recipes_width_ = recipe_.start.empty() && average_.metadata.contains("width");
  WriteCheckpointFile();  // First, so that a folder with any file of a run can be resumed.
  WriteFirstFiles();
}

void Trainer::WriteFirstFiles() {
  WriteSafetensors(folder_ / kInitialFile, average_);
  Checkpoint();
}

void Trainer::Resume() {
  const std::filesystem::path path = folder_ / kCheckpointFile;
  const ArrayFile file = student_->Read(path);
  average_ = student_->WeightsIn(file, path);
  has_recipes_width_ = file.metadata.contains("has_recipes_width");
  if (has_recipes_width_ && recipe_.start.empty() &&
      NumberIn(file, "width", path) != recipe_.width) {
    throw InputError(absl::StrCat(path.string(), ": its network has width ",
                                  NumberIn(file, "width", path), ", and the recipe's ",
                                  recipe_.width));
  }
  counters_ = {NumberIn(file, "round", path), NumberIn(file, "games", path),
               NumberIn(file, "steps", path)};
  if (file.metadata.contains("best_score_ppm"))
    best_score_ = NumberIn(file, "best_score_ppm", path) / kMillion;
  student_->Begin(student_->WeightsIn(Under(file, kLearning), path), recipe_.weight_decay);
  student_->Restore(file, counters_.steps);
  buffer_ = Buffer(folder_ / kSamplesFolder, NoteIn(file, "samples", path),
                   file.metadata.contains("turn") ? NumberIn(file, "turn", path) : 0);
  if (std::error_code error; counters_.round == 0 && !exists(folder_ / kInitialFile, error))
    WriteFirstFiles();
  const auto rating = file.metadata.find("rating");
  if (best_score_ && (rating == file.metadata.end() || rating->second != options_.rating))
    RetireBest();
}

void Trainer::RetireBest() {
  const std::filesystem::path best = folder_ / kBestFile;
  const std::filesystem::path kept =
      folder_ / kPastFolder /
      absl::StrCat("best-until-", RoundName(counters_.round), ".safetensors");
  if (std::error_code error; exists(best, error) && !exists(kept, error))
    WriteSafetensors(kept, ReadSafetensors(best));
  best_score_.reset();
  WriteCheckpointFile();
}

void Trainer::Checkpoint() {
  WriteSafetensors(folder_ / kLatestFile, average_);
  if (counters_.round % recipe_.past_every == 0)
    WriteSafetensors(PastFile(counters_.round), average_);
  WriteCheckpointFile();
  buffer_.Sweep();
}

void Trainer::WriteCheckpointFile() const {
  ArrayFile file = average_;
  file.metadata["kind"] = "checkpoint";
  PutUnder(student_->Learnt(), kLearning, file);
  student_->Store(file);
  file.metadata["round"] = absl::StrCat(counters_.round);
  file.metadata["games"] = absl::StrCat(counters_.games);
  file.metadata["steps"] = absl::StrCat(counters_.steps);
  file.metadata["samples"] = buffer_.FileNames();
  file.metadata["turn"] = absl::StrCat(buffer_.turn());
  file.metadata["scenario"] = options_.scenario;
  file.metadata["rating"] = options_.rating;
  if (has_recipes_width_) file.metadata["has_recipes_width"] = "yes";
  if (best_score_)
    file.metadata["best_score_ppm"] = absl::StrCat(std::lround(*best_score_ * kMillion));
  WriteSafetensors(folder_ / kCheckpointFile, file);
}

std::filesystem::path Trainer::PastFile(int round) const {
  return folder_ / kPastFolder / (RoundName(round) + ".safetensors");
}

ArrayFile Trainer::WeightsAt(const std::filesystem::path& path) const {
  return student_->WeightsIn(student_->Read(path), path);
}

std::string Trainer::JobNumber(int index, bool is_cloning) const {
  Random random(Combine(Combine(Combine(recipe_.seed, kJobs), counters_.round), index));
  const auto any_of = [&](const auto& all) {
    return all[random.Below(static_cast<int>(all.size()))];
  };
  const std::shared_ptr<const Game> game = any_of(recipe_.scenarios)(random.Bits());
  if (is_cloning)
    return Packed({*game, recipe_.cloning.play, random.Bits(), nullptr, recipe_.teacher});

  Job job{*game, recipe_.search.play, random.Bits(), &average_, any_of(recipe_.opponents)};
  ArrayFile past;
  if (job.opponent == kSelf) job.opponent = "";
  if (job.opponent == kPast) {
    // From the later half of the run. If the recipe has changed, that round may not have been kept.
    const int kept = counters_.round / recipe_.past_every;
    const std::filesystem::path path =
        PastFile((kept - random.Below(kept / 2 + 1)) * recipe_.past_every);
    if (std::error_code error; exists(path, error)) job.past = &(past = WeightsAt(path));
    job.opponent = "policy";
  }
  return Packed(job);
}

Losses Trainer::Learn(const Recipe::Stage& stage, double learning_rate,
                      const std::atomic<bool>& stop) {
  const int steps = stage.steps;
  const int together = student_->TakesLessons() ? kLessonsTogether : 1;
  const size_t size = recipe_.batch_size;
  std::vector<const Sample*> drawn;
  Losses mean;
  for (int step = 0; step < steps && !stop; ++step, ++counters_.steps) {
    const int place = step % kStepsDrawnAtOnce;
    if (place == 0)
      drawn = buffer_.Draw(std::min(kStepsDrawnAtOnce, steps - step) * size, together);
    const auto batch = std::span(drawn).subspan(place * size, size);
    const Losses losses = student_->Learn(batch, learning_rate, stage.value_weight,
                                          Combine(recipe_.seed, counters_.steps));
    mean.policy += losses.policy / steps;
    mean.value += losses.value / steps;
    mean.margin += losses.margin / steps;
  }
  if (!std::isfinite(mean.policy + mean.value + mean.margin))
    throw InputError("training has diverged: lower the recipe's learning_rate, and resume");
  return mean;
}

void Trainer::Average(float memory) {
  for (const ArrayFile learnt = student_->Learnt(); const auto& [name, array] : learnt.arrays) {
    std::vector<float>& values = average_.arrays.at(name).values;
    for (size_t i = 0; i < values.size(); ++i)
      values[i] = memory * values[i] + (1 - memory) * array.values[i];
  }
}

RoundReport Trainer::Round(const Watcher& watcher, const RemoteExecutor& executor) {
  const int searched = counters_.round - recipe_.cloning_rounds;
  RoundReport report{.is_cloning = searched < 0};
  const Recipe::Stage& stage = report.is_cloning ? recipe_.cloning : recipe_.search;
  report.learning_rate = LearningRate(recipe_, counters_.round);

  const auto name_of = [&](int index) {
    return absl::StrCat(RoundName(counters_.round + 1), "-", absl::Dec(index, absl::kZeroPad3),
                        ".safetensors");
  };
  std::vector<std::vector<Sample>> played(stage.batches);
  const auto store = [&](int index, const std::string& bytes, const std::atomic<bool>& stop) {
    if (!stop) played[index] = buffer_.Store(name_of(index), bytes);
  };
  const auto work = [&](int task, const std::atomic<bool>& stop) {
    if (task == 0) {
      if (buffer_.size() > 0) report.losses = Learn(stage, report.learning_rate, stop);
    } else if (!executor) {
      const auto judge_with = [&](const ArrayFile& weights) {
        return student_->JudgeWith(weights);
      };
      std::optional<AgentMaker> rival;
      if (options_.rival && !report.is_cloning) rival = options_.rival->maker;
      store(task - 1, PlayJob(JobNumber(task - 1, report.is_cloning), judge_with, stop, rival),
            stop);
    } else {
      std::vector<std::string> files(stage.batches);
      for (int index = 0; index < stage.batches; ++index)
        files[index] = JobNumber(index, report.is_cloning);
      files = executor(files, stop);
      for (int index = 0; index < std::ssize(files); ++index) store(index, files[index], stop);
    }
  };
  RunInParallel(executor ? 2 : 1 + stage.batches, executor ? 2 : options_.threads, work, watcher);

  for (int index = 0; index < stage.batches; ++index)
    buffer_.Add(name_of(index), std::move(played[index]));
  ++counters_.round;
  counters_.games += stage.batches * stage.play.games;
  buffer_.Trim(recipe_.buffer_size);
  // Early on the weights change fast, and an average would lag behind them.
  Average(std::min(recipe_.averaging, static_cast<float>(std::max(0, searched)) /
                                          static_cast<float>(std::max(0, searched) + 10)));
  return report;
}

std::vector<std::vector<GameResult>> Trainer::Rate(const Watcher& watcher) {
  const Recipe::Rating& rating = recipe_.rating;
  const Entrant learner{rating.agent, AgentWith(rating.agent, student_->JudgeWith(average_))};
  const MatchOptions options{
      .games = rating.games, .seed = Combine(recipe_.seed, kRatings), .threads = options_.threads};
  const Judge fixed = student_->JudgeWith(WeightsAt(folder_ / kInitialFile));
  std::vector<std::vector<GameResult>> matches;
  matches.reserve(rating.opponents.size());
  for (const std::string& name :
       options_.rival ? std::vector{options_.rival->name} : rating.opponents) {
    const Entrant opponent =
        options_.rival ? *options_.rival : Entrant{name, AgentWith(name, fixed)};
    matches.push_back(PlayMatch(rating.scenario, learner, opponent, options, watcher));
  }
  // Rounded as a checkpoint stores it.
  const double score = std::round(ScoreOf(matches.front()) * kMillion) / kMillion;
  if (!best_score_ || score >= *best_score_) {
    best_score_ = score;
    WriteSafetensors(folder_ / kBestFile, average_);
  }
  return matches;
}

}  // namespace ortona
