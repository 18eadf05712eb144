#include "agents/rl/scenario_pool.h"

#include <algorithm>

#include "env/base/error.h"
#include "env/base/random.h"
#include "env/generate/generator.h"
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

// Which later columns a generated game has depends on its armies, its table and its mission. So
// if the first has any, each is given them all.
std::shared_ptr<const PreparedGame> PrepareFirst(std::shared_ptr<const Game> game,
                                                 const Lattice& lattice) {
  Shape shape = kGeneratedShape;
  if (Extras::Of(*game) != Extras{}) shape.extras = Extras::All();
  return std::make_shared<PreparedGame>(std::move(game), shape, lattice);
}

}  // namespace

ScenarioPool::ScenarioPool(std::shared_ptr<const Game> game)
    : lattice_(game->board().lattice()),
      sample_(std::make_shared<PreparedGame>(std::move(game), Shape{}, lattice_)),
      num_actions_(NumActions(sample_->game->board())) {}

// A scenario may replace the generator's map or armies by larger ones of its own.
ScenarioPool::ScenarioPool(Source generator, PoolOptions options)
    : generator_(std::move(generator)),
      options_(options),
      lattice_(generator_(SeedOfLargestTable())->board().lattice()),
      sample_(PrepareFirst(generator_(0), lattice_)) {
  const Shape& shape = sample_->observer.shape();
  num_actions_ = std::max(sample_->ids.ToBatch(NumActions(sample_->game->board())),
                          kFirstSpotAction + lattice_.rows * lattice_.columns +
                              kGeneratedDoorsteps + shape.rooms + shape.openings);
}

std::shared_ptr<const PreparedGame> ScenarioPool::For(const Episode& episode) {
  if (!generator_) return sample_;
  if (episode.seed >= kFirstTestSeed) return Generate(episode.seed);
  const uint64_t oldest = episode.begun_before / options_.turnover;
  const uint64_t number = oldest + ScaleBits(Mix(episode.seed), options_.size);
  const auto find = [&] {
    return std::ranges::find_if(pooled_, [&](const Pooled& one) {
      return one.pool == episode.pool && one.number == number;
    });
  };
  std::unique_lock lock(mutex_);
  if (const auto known = find(); known != pooled_.end()) return known->prepared;
  lock.unlock();
  std::shared_ptr<const PreparedGame> prepared =
      Generate(Combine(episode.pool, number) % kFirstTestSeed);
  lock.lock();
  if (const auto known = find(); known != pooled_.end()) return known->prepared;
  std::erase_if(pooled_, [&](const Pooled& one) { return one.number < oldest; });
  // Games that were seeded apart have different pools.
  if (std::ssize(pooled_) >= 2 * options_.size) pooled_.pop_front();
  pooled_.push_back({episode.pool, number, prepared});
  return prepared;
}

std::shared_ptr<const PreparedGame> ScenarioPool::Generate(uint64_t seed) const {
  const Shape& shape = sample_->observer.shape();
  for (int attempt = 0; attempt < kMostTries; ++attempt) {
    auto prepared = std::make_shared<const PreparedGame>(generator_(seed), shape, lattice_);
    const Board& board = prepared->game->board();
    if (board.rows() <= lattice_.rows && board.columns() <= lattice_.columns &&
        prepared->observer.shape() == shape &&
        prepared->ids.ToBatch(NumActions(board)) <= num_actions_)
      return prepared;
    seed = SeedLike(seed, Mix(seed));
  }
  throw InputError("these generated scenarios are larger than the bounds that they are padded to");
}

}  // namespace ortona
