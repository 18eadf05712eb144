#include "agents/rl/scenario_pool.h"

#include <algorithm>
#include <numeric>

namespace ortona {

int DrawByWeight(std::span<const double> weights, uint64_t bits) {
  double left = std::accumulate(weights.begin(), weights.end(), 0.0) * 0x1p-53 *
                static_cast<double>(bits >> 11);
  int drawn = 0;
  for (int index = 0; index < std::ssize(weights); ++index) {
    if (weights[index] > 0 && left >= 0) drawn = index;
    left -= weights[index];
  }
  return drawn;
}

ScenarioPool::ScenarioPool(const std::vector<Scenarios>& scenarios, std::vector<double> weights,
                           Encoder encoder, PoolOptions options)
    : weights_(std::move(weights)), encoder_(std::move(encoder)), options_(options) {
  for (const Scenarios& one : scenarios) {
    scenarios_.push_back(one.Fitting());
    only_games_.push_back(one.kind == Scenarios::Kind::kOne ? encoder_.Prepare(one.source(0))
                                                            : nullptr);
    generators_ += static_cast<int>(one.kind == Scenarios::Kind::kGenerator);
  }
}

int ScenarioPool::IndexFor(const Episode& episode) const {
  return DrawByWeight(weights_, Combine(Mix(episode.seed), 1));
}

std::shared_ptr<const PreparedGame> ScenarioPool::For(const Episode& episode) {
  const int index = IndexFor(episode);
  const auto& [source, kind] = scenarios_[index];
  if (kind == Scenarios::Kind::kOne) return only_games_[index];
  if (kind == Scenarios::Kind::kFunction || episode.seed >= kFirstTestSeed)
    return encoder_.Prepare(source(episode.seed));
  return FromPool(index, episode);
}

std::shared_ptr<const PreparedGame> ScenarioPool::FromPool(int index, const Episode& episode) {
  const uint64_t oldest = episode.begun_before / options_.turnover;
  const uint64_t number = oldest + ScaleBits(Mix(episode.seed), options_.size);
  const auto find = [&] {
    return std::ranges::find_if(pooled_, [&](const Pooled& one) {
      return one.index == index && one.pool == episode.pool && one.number == number;
    });
  };
  std::unique_lock lock(mutex_);
  if (const auto known = find(); known != pooled_.end()) return known->prepared;
  lock.unlock();
  std::shared_ptr<const PreparedGame> prepared =
      encoder_.Prepare(scenarios_[index].source(Combine(episode.pool, number) % kFirstTestSeed));
  lock.lock();
  if (const auto known = find(); known != pooled_.end()) return known->prepared;
  std::erase_if(pooled_, [&](const Pooled& one) { return one.number < oldest; });
  // Games that were seeded apart have different pools.
  if (std::ssize(pooled_) >= ptrdiff_t{2} * options_.size * generators_) pooled_.pop_front();
  pooled_.push_back({index, episode.pool, number, prepared});
  return prepared;
}

}  // namespace ortona
