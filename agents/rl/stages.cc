#include "agents/rl/stages.h"

#include <algorithm>

#include "env/base/error.h"
#include "env/base/random.h"
#include "env/model/action.h"

namespace ortona {
namespace {

// The generator's bounds, but for a rare table, which the pool passes over.
constexpr Shape kGeneratedShape{.units_per_side = 16,
                                .markers = 28,
                                .tokens = kMaxTokens,
                                .rooms = 96,
                                .openings = 512,
                                .terrain = 32};
constexpr int kGeneratedDoorsteps = 80;
constexpr int kMostTries = 100;

}  // namespace

Stages::Stages(std::shared_ptr<const Game> game)
    : sample_(std::make_shared<Stage>(std::move(game), Shape{})),
      num_actions_(NumActions(sample_->game->board())) {}

// A scenario may replace the generator's map or armies by larger ones of its own.
Stages::Stages(Generator generator, PoolOptions options)
    : generator_(std::move(generator)),
      options_(options),
      sample_(std::make_shared<Stage>(generator_(0), kGeneratedShape)) {
  const Board& board = sample_->game->board();
  const Shape& shape = sample_->observer.shape();
  num_actions_ =
      std::max(NumActions(board), kFirstSpotAction + board.first_doorstep() + kGeneratedDoorsteps +
                                      shape.rooms + shape.openings);
}

std::shared_ptr<const Stage> Stages::For(uint64_t pool, uint64_t seed, uint64_t episode) {
  if (!generator_) return sample_;
  if (seed < kFirstTestSeed) {
    const uint64_t number = episode / options_.turnover + ScaleBits(Mix(seed), options_.size);
    seed = Combine(pool, number) % kFirstTestSeed;
  }
  const auto find = [&] {
    return std::ranges::find(recent_, seed, &decltype(recent_)::value_type::first);
  };
  std::unique_lock lock(mutex_);
  if (const auto known = find(); known != recent_.end()) return known->second;
  lock.unlock();
  std::shared_ptr<const Stage> stage = Generate(seed);
  lock.lock();
  if (find() == recent_.end()) recent_.emplace_back(seed, stage);
  // Slots drift apart, so some still want boards that others have left behind.
  if (std::ssize(recent_) > 2 * options_.size) recent_.pop_front();
  return stage;
}

std::shared_ptr<const Stage> Stages::Generate(uint64_t seed) const {
  const Shape& shape = sample_->observer.shape();
  for (int attempt = 0; attempt < kMostTries; ++attempt) {
    auto stage = std::make_shared<const Stage>(generator_(seed), shape);
    if (stage->observer.shape() == shape && NumActions(stage->game->board()) <= num_actions_)
      return stage;
    seed = (seed < kFirstTestSeed ? 0 : kFirstTestSeed) + Mix(seed) % kFirstTestSeed;
  }
  throw InputError("these generated scenarios are larger than the bounds that they are padded to");
}

}  // namespace ortona
