#include "agents/features/estimator.h"

#include <algorithm>

#include "env/base/lazy_array.h"

namespace ortona {

static void AddRangeLimits(const Unit& unit, std::vector<Length>& limits) {
  for (const Arm& arm : unit.arms) {
    limits.insert(limits.end(), {arm.weapon.range, arm.weapon.range / 2});
    if (arm.weapon.indirect_from)
      limits.insert(limits.end(), {*arm.weapon.indirect_from - 1, arm.weapon.indirect_to});
    if (arm.weapon.least_range > 0) limits.push_back(arm.weapon.least_range - 1);
    if (arm.after_moving)
      limits.insert(limits.end(), {arm.after_moving->range, arm.after_moving->range / 2});
  }
}

RangeBands::RangeBands(const Game& game) {
  for (const int id : Members(game.units())) {
    std::vector<Length>& limits = limits_[id];
    limits = {game.rules().to_hit.point_blank_range};
    AddRangeLimits(game.unit(id), limits);
    for (const Unit& form : game.unit(id).forms) AddRangeLimits(form, limits);
    std::ranges::sort(limits);
    limits.erase(std::ranges::unique(limits).begin(), limits.end());
    for (int inches = 0; inches <= kLongest; ++inches) {
      const uint8_t band = Count(id, Inches(inches));
      by_inch_[id][inches] = band == Count(id, Inches(inches - 1) + 1) ? band : kVaries;
    }
  }
}

uint8_t RangeBands::Count(UnitId unit, Length range) const {
  return std::ranges::count_if(limits_[unit], [&](Length limit) { return range > limit; });
}

Estimator::Estimator(const Game& game, const RangeBands& bands)
    : rules_(game.rules()), bands_(bands), hash_(game.hash()) {
  thread_local const LazyArray<Memo> memos(size_t{1} << kMemoBits);
  memos_ = memos.data();
}

ExpectedDamage Estimator::WorkOut(const Piece& firer, const Piece& target, Situation situation,
                                  ArmSet arms) const {
  const ArmsBearing bearing = Bearing(firer, target, situation);
  const auto damage = [&](ArmSet bears, bool indirect) {
    if ((arms & bears) == 0) return ExpectedDamage{};
    return EstimateDamage(rules_, firer, target, situation,
                          {static_cast<ArmSet>(arms & bears), indirect});
  };
  const ExpectedDamage direct = damage(bearing.direct, false);
  const ExpectedDamage indirect = damage(bearing.indirect, true);
  return indirect.loss > direct.loss || direct.pins == 0 ? indirect : direct;
}

}  // namespace ortona
