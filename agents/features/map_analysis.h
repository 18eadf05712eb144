// What an agent knows of a table before the game starts.

#ifndef ORTONA_AGENTS_FEATURES_MAP_ANALYSIS_H_
#define ORTONA_AGENTS_FEATURES_MAP_ANALYSIS_H_

#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <span>
#include <vector>

#include "agents/features/estimator.h"
#include "agents/features/spot_packs.h"
#include "env/model/game.h"

namespace ortona {

// A part of the table that a mission may send one side to.
enum class Region : uint8_t { kFarZone, kFarEdge, kOwnEdge, kNeutralQuarters, kEnemyQuarter };

// Get one from `Game::Derived`. Threads may share it.
class MapAnalysis {
 public:
  explicit MapAnalysis(const Game& game);

  const RangeBands& bands() const { return bands_; }

  // How far a unit of this type must go from `spot` to be at a goal. The goals
  // are the objectives, and then in an envelopment the defender's zone.
  template <typename Spots>
  ORTONA_INLINE Spots::Floats InchesTo(UnitType type, int goal, const Spots& spots) const
    requires(!std::integral<Spots>)
  {
    return spots.Read(&inches_[type][goal * x_.size()]);
  }
  float InchesTo(UnitType type, int goal, SpotId spot) const {
    return InchesTo(type, goal, OneSpot{spot});
  }
  int zone() const { return static_cast<int>(goals_) - 1; }
  float InchesToZone(UnitType type, SpotId spot) const { return InchesTo(type, zone(), spot); }

  template <typename Spots>
  ORTONA_INLINE auto SquaredDistances(const Spots& spots, Point point) const {
    const auto east = spots.Read(x_.data()) - point.x;
    const auto north = spots.Read(y_.data()) - point.y;
    return east * east + north * north;
  }
  const Length* x() const { return x_.data(); }
  const Length* y() const { return y_.data(); }
  // 1 for a spot outdoors, and 0 for a room.
  const float* outdoors() const { return outdoors_.data(); }

  // By spot, how far a unit of this type must go to be in a region. They are worked out when first
  // asked for, like the next.
  std::span<const float> InchesTo(UnitType type, Side side, Region region) const;
  // The same to be within `reach` of `point`, but up to 6 too short, since near points share them.
  // `reach` is the same in every call.
  std::span<const float> RoughInchesTo(UnitType type, Point point, Length reach) const;

  // The share of the ground worth watching that `unit` could shoot at from `spot`.
  float Overwatch(UnitId unit, SpotId spot) const {
    const std::atomic_ref cell(overwatch_[unit][spot]);
    float share = cell.load(std::memory_order_relaxed);
    if (share < 0) cell.store(share = CountOverwatch(unit, spot), std::memory_order_relaxed);
    return share;
  }

  // From 0 in the open to 1 out of sight, as seen from where the enemy is likely to be.
  float Shelter(Side side, SpotId spot) const { return shelter_[side][spot]; }
  const float* shelter(Side side) const { return shelter_[side].data(); }

 private:
  // Fills in `inches_` for its type.
  void Measure(const Unit& unit);
  float CountOverwatch(UnitId unit, SpotId spot) const;
  template <typename IsGoal>
  std::span<const float> Remembered(UnitType type, int slot, IsGoal is_goal) const;

  const Game& game_;
  RangeBands bands_;
  size_t goals_;
  // The tables by spot are in whole packs.
  std::vector<Length> x_, y_;
  std::vector<float> outdoors_;
  EnumArray<UnitType, std::vector<float>> inches_;
  // For each side: the objectives and the enemy's ways to them.
  std::array<std::vector<SpotId>, 2> watched_;
  std::array<std::vector<float>, 2> shelter_;
  mutable std::array<std::vector<float>, kMaxUnits> overwatch_;  // Negative until asked for.
  EnumArray<UnitType, const Unit*> walkers_;                     // One unit of each type.
  // For each type: the regions of both sides, and then the cells of the table.
  mutable std::vector<std::atomic<const float*>> slots_;
  mutable std::deque<std::vector<float>> remembered_;
  mutable std::mutex mutex_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_MAP_ANALYSIS_H_
