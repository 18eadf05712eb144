// Estimates of damage that are remembered, since agents ask the same thing of many spots.

#ifndef ORTONA_AGENTS_FEATURES_ESTIMATOR_H_
#define ORTONA_AGENTS_FEATURES_ESTIMATOR_H_

#include <array>
#include <cstdint>
#include <vector>

#include "agents/features/estimates.h"
#include "env/base/random.h"

namespace ortona {

// Tells apart any two ranges that a rule treats differently for a unit.
class RangeBands {
 public:
  explicit RangeBands(const Game& game);

  unsigned Of(UnitId unit, Length range) const {
    const uint8_t band = by_inch_[unit][std::min((range + kInch - 1) / kInch, kLongest)];
    return band != kVaries ? band : Count(unit, range);
  }

 private:
  static constexpr int kLongest = (kMaxWidth + kMaxDepth) / kInch;
  static constexpr uint8_t kVaries = UINT8_MAX;

  uint8_t Count(UnitId unit, Length range) const;

  std::array<std::vector<Length>, kMaxUnits> limits_;
  std::array<std::array<uint8_t, kLongest + 1>, kMaxUnits> by_inch_{};  // Rounded up.
};

// For the thread that made it. What it remembers belongs to that thread, and
// changes no answer.
class Estimator {
 public:
  Estimator(const Game& game, const RangeBands& bands);

  // The damage of those of `arms` that bear, by the better of direct and indirect fire.
  [[gnu::always_inline]] ExpectedDamage Shoot(const Piece& firer, const Piece& target,
                                              Situation situation, ArmSet arms) const {
    const uint64_t key = KeyOf(firer, target, situation, arms);
    Memo& memo = memos_[key >> (64 - kMemoBits)];
    if (memo.key != key) [[unlikely]]
      memo = {key, WorkOut(firer, target, situation, arms)};
    return memo.damage;
  }
  // The same, without the cache.
  ExpectedDamage WorkOut(const Piece& firer, const Piece& target, Situation situation,
                         ArmSet arms) const;

 private:
  static constexpr int kMemoBits = 15;

  struct Memo {
    uint64_t key = 0;
    ExpectedDamage damage;
  };

  [[gnu::always_inline]] uint64_t KeyOf(const Piece& firer, const Piece& target,
                                        const Situation& situation, ArmSet arms) const {
    uint64_t facts = 0;
    int used = 0;
    const auto add = [&](int bits, auto value) {
      facts |= static_cast<uint64_t>(value) << used;
      used += bits;
    };
    add(7, bands_.Of(firer.id, situation.range));
    add(6, firer.id);
    add(6, target.id);
    add(7, firer.now.pins);
    add(3, firer.now.ranged_on == target.id && !situation.restarts_ranging ? firer.now.ranging : 0);
    add(2, situation.cover);
    add(2, target.unit.has_facing || target.unit.has_shield ? Index(situation.aspect) : 0);
    add(5, situation.openings);
    add(1, firer.HasAdvanced());
    add(1, target.now.order == Order::kDown);
    add(1, target.now.order == Order::kAdvance || target.now.order == Order::kRun);
    add(1, situation.is_seen);
    add(1, situation.is_plunging);
    add(1, situation.is_next_door);
    add(4, firer.unit.has_facing ? situation.arcs : kAllRound);
    add(1, situation.target_inside);
    add(1, situation.is_bombproof);
    add(8, static_cast<uint8_t>(situation.aid));
    const uint64_t firers = uint64_t{firer.now.figures} << 32 | firer.now.spent;
    const uint64_t rest = uint64_t{target.now.figures} << 32 | (arms & situation.usable);
    const uint64_t statuses = uint64_t{firer.now.statuses} << 32 | target.now.statuses;
    return Mix(facts ^ Mix(firers + hash_) ^ Mix(rest + kGoldenGamma) ^
               (statuses == 0 ? 0 : Mix(statuses))) |
           1;
  }

  const Ruleset& rules_;
  const RangeBands& bands_;
  uint64_t hash_;
  Memo* memos_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_ESTIMATOR_H_
