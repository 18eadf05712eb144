#include "agents/rl/batch.h"

#include <algorithm>
#include <atomic>

#include "agents/api/lockstep.h"
#include "agents/api/stop_token.h"

namespace ortona {
namespace {

template <typename T>
std::span<T> RowOf(std::span<T> all, int rows, int row) {
  const size_t width = all.size() / rows;
  return all.subspan(width * row, width);
}

}  // namespace

Batch::Batch(std::unique_ptr<ScenarioPool> scenarios, EnvOptions options, int size, int threads)
    : scenarios_(std::move(scenarios)),
      options_(std::move(options)),
      threads_(std::min(size, threads)),
      shares_(threads_.size()) {
  instances_.reserve(size);
  while (std::ssize(instances_) < size) instances_.emplace_back(*scenarios_, options_);
  for (const std::optional<AgentMaker>& opponent : options_.opponents)
    is_batched_ |= size > 1 && opponent && opponent->is_batched;
}

uint64_t Batch::EpisodesBegun() const {
  uint64_t episodes = 0;
  for (const EnvInstance& instance : instances_) episodes += instance.episodes();
  return episodes;
}

bool Batch::Play(const BatchStep& step, int job, uint64_t episodes, const Buffers& out) {
  const int index = step.first + job;
  EnvInstance& instance = instances_[index];
  out.rewards[index] = 0;
  std::ranges::fill(RowOf(out.events, size(), index), 0);
  if (step.commands[job] == Command::kRestart) {
    instance.Restart(episodes);
    return true;
  }
  if (step.commands[job] != Command::kAct || !instance.has_started() || instance.is_over())
    return false;
  out.rewards[index] =
      instance.Act(static_cast<int>(std::clamp<int64_t>(step.actions[job], -1, kMaxActions)));
  return true;
}

void Batch::Run(const BatchStep& step, const Buffers& out) {
  const auto count = static_cast<int>(step.commands.size());
  // Counted before any thread starts, so that it does not matter which is first.
  const uint64_t episodes = scenarios_->has_generator() ? EpisodesBegun() : 0;
  std::vector<uint8_t> has_changed(is_batched_ ? count : 0);
  if (is_batched_)
    RunOpponentsInLockstep(
        count, [&](int job) { has_changed[job] = Play(step, job, episodes, out) ? 1 : 0; });
  // Only the caller's thread knows of its `StopToken`. The step is still finished, but in haste.
  std::atomic<bool> hurries = false;
  shares_.Deal(count);
  threads_.Run([&](int member) {
    std::optional<StopToken> stop_token;
    if (member > 0) stop_token.emplace([&] { return hurries.load(); });
    for (ortona::Run jobs = shares_.Take(member); jobs.first < jobs.end;
         jobs = shares_.Take(member)) {
      for (int job = jobs.first; job < jobs.end; ++job) {
        const int index = step.first + job;
        if (job + 2 < jobs.end) instances_[index + 2].PrefetchFields();
        if (job + 1 < jobs.end) instances_[index + 1].Prefetch();
        if (is_batched_ ? has_changed[job] == 0 : !Play(step, job, episodes, out)) continue;
        Write(index, out);
        if (!step.observations.empty()) {
          std::ranges::copy(RowOf(out.observations, size(), index),
                            RowOf(step.observations, count, job).begin());
          std::ranges::copy(RowOf(out.masks, size(), index), RowOf(step.masks, count, job).begin());
        }
        if (member == 0 && !options_.opponents.empty() && StopToken::StopRequested())
          hurries = true;
      }
    }
  });
}

void Batch::RunOpponentsInLockstep(int count, const std::function<void(int)>& play) {
  constexpr int kMostAtOnce = 64;
  const int members = std::min(count, kMostAtOnce);
  std::atomic<bool> hurries = false;
  const auto play_share = [&](int member, const std::atomic<bool>&) {
    const StopToken stop_token([&] { return hurries.load(); });
    for (int job = member; job < count; job += members) play(job);
  };
  RunInLockstep(members, threads_.size(), play_share,
                [&] { hurries = StopToken::StopRequested(); });
}

void Batch::Write(int index, const Buffers& out) {
  EnvInstance& instance = instances_[index];
  const auto row = [&](auto all) { return RowOf(all, size(), index); };
  instance.Show(row(out.observations), row(out.masks));
  out.over[index] = instance.is_over();
  out.forfeited[index] = instance.has_forfeited();
  out.outcomes[index] = static_cast<int8_t>(instance.outcome());
  out.viewers[index] = static_cast<int8_t>(instance.viewer());
  out.learners[index] = static_cast<int8_t>(instance.learner());
  if (!out.draws.empty())
    std::ranges::copy(std::array{instance.scenario(), instance.opponent()}, row(out.draws).begin());
  if (const EventCounts* const events = instance.events()) {
    const auto red = std::ranges::copy(events->Of(0), row(out.events).begin()).out;
    std::ranges::copy(events->Of(1), red);
  }
}

}  // namespace ortona
