// Estimates of damage that are remembered, since agents ask the same thing of many spots.

#ifndef ORTONA_AGENTS_FEATURES_ESTIMATOR_H_
#define ORTONA_AGENTS_FEATURES_ESTIMATOR_H_

#include <array>
#include <cstdint>
#include <span>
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
  // A range's band is the number of these that it is beyond.
  std::span<const Length> LimitsOf(UnitId unit) const { return limits_[unit]; }

 private:
  static constexpr int kLongest = (kMaxWidth + kMaxDepth) / kInch;
  static constexpr uint8_t kVaries = UINT8_MAX;

  uint8_t Count(UnitId unit, Length range) const;

  std::array<std::vector<Length>, kMaxUnits> limits_;
  std::array<std::array<uint8_t, kLongest + 1>, kMaxUnits> by_inch_{};  // Rounded up.
};

// All of a `Situation` that may differ from one spot to the next, in one number. The usual
// situations have small numbers.
struct SituationCode {
  // Where each part starts. The cover is at 0.
  static constexpr int kBand = 2;
  static constexpr int kAspect = 9;
  static constexpr int kBlindArcs = 11;
  static constexpr int kOpenings = 15;
  static constexpr int kUnseen = 20;
  static constexpr int kPlunging = 21;
  static constexpr int kNextDoor = 22;
  static constexpr int kInside = 23;
  static constexpr int kBombproof = 24;
  static constexpr int kRestarts = 25;

  static uint32_t Of(const Piece& firer, const Piece& target, const Situation& situation,
                     unsigned band) {
    const auto at = [](int place, auto value) { return static_cast<uint32_t>(value) << place; };
    const bool has_aspect = target.unit.has_facing || target.unit.has_shield;
    return at(0, situation.cover) | at(kBand, band) |
           at(kAspect, has_aspect ? situation.aspect : Aspect::kFront) |
           at(kBlindArcs, firer.unit.has_facing ? situation.arcs ^ kAllRound : 0) |
           at(kOpenings, situation.openings) | at(kUnseen, !situation.is_seen) |
           at(kPlunging, situation.is_plunging) | at(kNextDoor, situation.is_next_door) |
           at(kInside, situation.target_inside) | at(kBombproof, situation.is_bombproof) |
           at(kRestarts, situation.restarts_ranging);
  }
};

// For the thread that made it. What it remembers belongs to that thread, and
// changes no answer.
class Estimator {
 public:
  Estimator(const Game& game, const RangeBands& bands);

  const RangeBands& bands() const { return bands_; }

  // The damage of those of `arms` that bear, by the better of direct and indirect fire.
  [[gnu::always_inline]] ExpectedDamage Shoot(const Piece& firer, const Piece& target,
                                              Situation situation, ArmSet arms) const {
    const uint64_t pair = KeyOf(firer, target, arms & situation.usable, situation.aid);
    const uint32_t code =
        SituationCode::Of(firer, target, situation, bands_.Of(firer.id, situation.range));
    Memo& memo = MemoOf(pair, code);
    if (memo.key != (pair ^ code)) [[unlikely]]
      memo = {pair ^ code, WorkOut(firer, target, situation, arms)};
    return memo.damage;
  }
  // The same, without the cache.
  ExpectedDamage WorkOut(const Piece& firer, const Piece& target, Situation situation,
                         ArmSet arms) const;

  // A hash of all else that decides a shot.
  [[gnu::always_inline]] uint64_t KeyOf(const Piece& firer, const Piece& target, ArmSet arms,
                                        int aid) const {
    uint64_t facts = 0;
    const auto add = [&](int bits, auto value) {
      facts = facts << bits | static_cast<uint64_t>(value);
    };
    add(6, firer.id);
    add(6, target.id);
    add(8, firer.now.pins);
    add(3, firer.now.ranged_on == target.id ? firer.now.ranging : 0);
    add(1, firer.HasAdvanced());
    add(1, target.now.order == Order::kDown);
    add(1, target.now.order == Order::kAdvance || target.now.order == Order::kRun);
    add(8, static_cast<uint8_t>(aid));
    add(16, arms & firer.unit.AllArms());
    const uint64_t figures = uint64_t{firer.now.figures} << 32 | target.now.figures;
    const uint64_t statuses = uint64_t{firer.now.statuses} << 32 | target.now.statuses;
    const uint64_t rare =
        (statuses | firer.now.spent) == 0 ? 0 : Combine(statuses, firer.now.spent);
    return Mix(facts ^ Mix(figures + hash_) ^ rare);
  }
  // What `Shoot` has given for that key and that code, or null.
  const ExpectedDamage* Recall(uint64_t pair, uint32_t code) const {
    const Memo& memo = MemoOf(pair, code);
    return memo.key == (pair ^ code) ? &memo.damage : nullptr;
  }

 private:
  static constexpr int kMemoBits = 16;

  struct Memo {
    uint64_t key;
    ExpectedDamage damage;
  };

  // One pair's shots at each range and in each cover lie side by side.
  Memo& MemoOf(uint64_t pair, uint32_t code) const {
    const uint64_t place = (pair >> 40) + code + uint64_t{code >> SituationCode::kAspect} * 0x9E37;
    return memos_[place % (size_t{1} << kMemoBits)];
  }

  const Ruleset& rules_;
  const RangeBands& bands_;
  uint64_t hash_;
  Memo* memos_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_ESTIMATOR_H_
