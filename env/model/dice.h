// The source of every roll: a seed, or a list of given rolls.
//
// A seeded roll is a hash of the seed and of what the roll is for: turn, unit,
// purpose and a count that `State` keeps. So seeded dice never change, no key
// comes up twice in a game, and two lines of play share their luck as far as
// they can.
//
// Given rolls are used in order. When they run out, `Step` commits nothing and
// `wanted()` describes the next one; add it and step again. That serves rule
// tests, explicit chance nodes and a player's real dice alike.

#ifndef ORTONA_ENV_MODEL_DICE_H_
#define ORTONA_ENV_MODEL_DICE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "env/base/names.h"
#include "env/base/random.h"
#include "env/model/state.h"
#include "env/model/types.h"
#include "env/model/vocabulary.h"

namespace ortona {

constexpr Stream StreamOf(Purpose purpose) {
  if (purpose < Purpose::kHit) return Stream::kTests;
  if (purpose < Purpose::kDamage) return Stream::kHits;
  return purpose < Purpose::kBag ? Stream::kDamage : Stream::kOther;
}

// One roll. Its outcomes are numbered from 1: the faces of a die, or for the
// bag 1 for a blue die and 2 for a red one.
struct Roll {
  Purpose purpose = Purpose::kBag;
  UnitId unit = kNoUnit;
  uint16_t turn = 0;
  uint16_t index = 0;
  int outcomes = 6;
  std::array<int, 2> bag{};  // The dice of each side, for a draw.

  int Weight(int outcome) const { return purpose == Purpose::kBag ? bag[outcome - 1] : 1; }

  uint64_t Key() const {
    return uint64_t{turn} << 32 | uint64_t{unit} << 24 | static_cast<uint64_t>(purpose) << 16 |
           index;
  }
};

class Dice {
 public:
  static constexpr int kFaces = 6;

  static Dice Seeded(uint64_t seed) { return Dice(seed, {}); }
  // Number `index` of a series, for a search. Each alone is fair, but in each six running
  // every die shows every face once, so that their mean varies less: a Latin hypercube.
  // Those six share their draws from the bag.
  static Dice Stratified(uint64_t seed, int index) {
    Dice dice = Seeded(Combine(seed, index / kFaces));
    dice.stratum_ = index % kFaces;
    return dice;
  }
  static Dice Given(std::vector<int> rolls) { return Dice(std::nullopt, std::move(rolls)); }

  std::optional<uint64_t> seed() const { return seed_; }

  // Stratified dice only. If not, the rest of its six would have gone the same way.
  bool has_thrown_a_die() const { return used_ > 0; }

  // Given rolls only.
  void Add(int outcome) { given_.push_back(outcome); }
  std::vector<int> Unused() const {
    return {given_.begin() + static_cast<std::ptrdiff_t>(used_), given_.end()};
  }
  // The roll that the last step lacked, or for which it met an impossible outcome.
  const std::optional<Roll>& wanted() const { return wanted_; }

  int Throw(const Roll& roll) {
    if (!seed_) return TakeGiven(roll);
    const uint64_t bits = Combine(*seed_, roll.Key());
    if (stratum_ >= 0 && roll.outcomes == kFaces) {
      used_ = 1;
      return Shuffled(bits)[stratum_];
    }
    if (roll.purpose != Purpose::kBag) return 1 + ScaleBits(bits, roll.outcomes);
    return ScaleBits(bits, roll.bag[0] + roll.bag[1]) < roll.bag[0] ? 1 : 2;
  }

  // Runs `attempt()`, which throws some dice, then puts them back. Returns
  // whether every roll was there.
  template <typename Attempt>
  bool Rehearse(Attempt attempt) {
    const size_t used = used_;
    wanted_.reset();
    attempt();
    ran_out_ = used_ == given_.size();
    used_ = used;
    return !wanted_;
  }
  // After a failed rehearsal: whether `wanted()` was missing, not impossible.
  bool ran_out() const { return ran_out_; }

 private:
  Dice(std::optional<uint64_t> seed, std::vector<int> given)
      : seed_(seed), given_(std::move(given)) {}

  static std::array<int, kFaces> Shuffled(uint64_t bits) {
    std::array<int, kFaces> faces = {1, 2, 3, 4, 5, 6};
    for (int left = kFaces; left > 1; bits /= left--)
      std::swap(faces[left - 1], faces[bits % left]);
    return faces;
  }

  // After the first failure it gives 1s, so that the rehearsal can end.
  int TakeGiven(const Roll& roll) {
    if (wanted_) return 1;
    if (used_ < given_.size() && given_[used_] >= 1 && given_[used_] <= roll.outcomes) {
      return given_[used_++];
    }
    wanted_ = roll;
    return 1;
  }

  std::optional<uint64_t> seed_;
  int stratum_ = -1;
  std::vector<int> given_;
  size_t used_ = 0;
  std::optional<Roll> wanted_;
  bool ran_out_ = false;
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_DICE_H_
