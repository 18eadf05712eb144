#include "agents/rl/batch.h"

#include <algorithm>
#include <atomic>

#include "agents/api/lockstep.h"
#include "agents/api/stop_token.h"

namespace ortona {

Batch::Batch(std::unique_ptr<ScenarioPool> scenarios, EnvOptions options, int size, int threads)
    : scenarios_(std::move(scenarios)),
      options_(std::move(options)),
      threads_(std::min(size, threads)) {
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

void Batch::Run(std::span<const Command> commands, std::span<const int64_t> actions,
                const Buffers& out) {
  // Counted before any thread starts, so that it does not matter which is first.
  const uint64_t episodes = scenarios_->has_generator() ? EpisodesBegun() : 0;
  // Returns whether it has changed.
  const auto play = [&](int index) {
    EnvInstance& instance = instances_[index];
    out.rewards[index] = 0;
    if (commands[index] == Command::kRestart) {
      instance.Restart(episodes);
      return true;
    }
    if (commands[index] != Command::kAct || !instance.has_started() || instance.is_over())
      return false;
    out.rewards[index] =
        instance.Act(static_cast<int>(std::clamp<int64_t>(actions[index], -1, kMaxActions)));
    return true;
  };
  std::ranges::fill(out.events, 0);
  std::vector<uint8_t> has_changed(is_batched_ ? size() : 0);
  if (is_batched_)
    RunOpponentsInLockstep([&](int index) { has_changed[index] = play(index) ? 1 : 0; });
  // Only the caller's thread knows of its `StopToken`. The step is still finished, but in haste.
  std::atomic<bool> hurries = false;
  // Each member keeps to its own instances, which then stay in its cache.
  threads_.Run([&](int member) {
    std::optional<StopToken> stop_token;
    if (member > 0) stop_token.emplace([&] { return hurries.load(); });
    const int end = size() * (member + 1) / threads_.size();
    for (int index = size() * member / threads_.size(); index < end; ++index) {
      if (index + 2 < end) instances_[index + 2].PrefetchFields();
      if (index + 1 < end) instances_[index + 1].Prefetch();
      if (is_batched_ ? has_changed[index] == 0 : !play(index)) continue;
      Write(index, out);
      if (member == 0 && !options_.opponents.empty() && StopToken::StopRequested()) hurries = true;
    }
  });
}

void Batch::RunOpponentsInLockstep(const std::function<void(int)>& play) {
  constexpr int kMostAtOnce = 64;
  const int members = std::min(size(), kMostAtOnce);
  std::atomic<bool> hurries = false;
  const auto play_share = [&](int member, const std::atomic<bool>&) {
    const StopToken stop_token([&] { return hurries.load(); });
    for (int index = member; index < size(); index += members) play(index);
  };
  RunInLockstep(members, threads_.size(), play_share,
                [&] { hurries = StopToken::StopRequested(); });
}

void Batch::Write(int index, const Buffers& out) {
  EnvInstance& instance = instances_[index];
  const auto row = [&](auto all) {
    const uint32_t width = all.size() / size();
    return all.subspan(size_t{width} * index, width);
  };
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
