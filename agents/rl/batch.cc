#include "agents/rl/batch.h"

#include <algorithm>
#include <atomic>

#include "agents/core/patience.h"

namespace ortona {

Batch::Batch(std::unique_ptr<Stages> stages, SlotOptions options, int size, int threads)
    : stages_(std::move(stages)), options_(std::move(options)), crew_(std::min(size, threads)) {
  slots_.reserve(size);
  while (std::ssize(slots_) < size) slots_.emplace_back(*stages_, options_);
}

uint64_t Batch::EpisodesBegun() const {
  uint64_t episodes = 0;
  for (const Slot& slot : slots_) episodes += slot.episodes();
  return episodes;
}

void Batch::Run(std::span<const Command> commands, std::span<const int64_t> actions,
                const Buffers& out) {
  // Counted before any thread starts, so that it does not matter which is first.
  const uint64_t episodes = stages_->is_generated() ? EpisodesBegun() : 0;
  // Only the caller's thread knows of its patience. The step is still finished, but in haste.
  std::atomic<bool> hurries = false;
  // Each member keeps to its own slots, which then stay in its cache.
  crew_.Run([&](int member) {
    std::optional<Patience> patience;
    if (member > 0) patience.emplace([&] { return hurries.load(); });
    const int end = size() * (member + 1) / crew_.size();
    for (int index = size() * member / crew_.size(); index < end; ++index) {
      if (index + 2 < end) slots_[index + 2].PrefetchFields();
      if (index + 1 < end) slots_[index + 1].Prefetch();
      Slot& slot = slots_[index];
      out.rewards[index] = 0;
      if (commands[index] == Command::kRestart) {
        slot.Restart(episodes);
      } else if (commands[index] == Command::kAct && slot.has_started() && !slot.is_over()) {
        out.rewards[index] =
            slot.Act(static_cast<int>(std::clamp<int64_t>(actions[index], -1, kMaxActions)));
      } else {
        continue;
      }
      Write(index, out);
      if (member == 0 && options_.opponent && Patience::HasRunOut()) hurries = true;
    }
  });
}

void Batch::Write(int index, const Buffers& out) {
  Slot& slot = slots_[index];
  const auto row = [&](auto all) {
    const uint32_t width = all.size() / size();
    return all.subspan(size_t{width} * index, width);
  };
  slot.Show(row(out.observations), row(out.masks));
  out.over[index] = slot.is_over();
  out.forfeited[index] = slot.has_forfeited();
  out.outcomes[index] = static_cast<int8_t>(slot.outcome());
  out.viewers[index] = static_cast<int8_t>(slot.viewer());
  out.learners[index] = static_cast<int8_t>(slot.learner());
}

}  // namespace ortona
