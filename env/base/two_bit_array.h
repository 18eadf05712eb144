// An array of numbers from 0 to 3, packed two bits to each.

#ifndef ORTONA_ENV_BASE_TWO_BIT_ARRAY_H_
#define ORTONA_ENV_BASE_TWO_BIT_ARRAY_H_

#include <array>
#include <cstdint>

#include "env/base/bits.h"
#include "env/base/random.h"

namespace ortona {

template <int kSize>
class TwoBitArray {
 public:
  static constexpr int kMost = 3;

  int operator[](int index) const {
    return static_cast<int>(words_[index / kPerWord] >> Shift(index) & kMost);
  }
  void Set(int index, int value) {
    words_[index / kPerWord] ^= static_cast<uint64_t>((*this)[index] ^ value) << Shift(index);
  }

  // Calls `visit(index)` for each number that is not 0, in rising order. Only the first
  // `count` can be.
  template <typename Visit>
  void ForEach(Visit visit, size_t count = kSize) const {
    constexpr uint64_t kLowBits = 0x5555555555555555;
    for (int word = 0; word * kPerWord < static_cast<int>(count); ++word) {
      for (const int bit : Members((words_[word] | words_[word] >> 1) & kLowBits))
        visit(word * kPerWord + bit / 2);
    }
  }

  // Where only the first `count` can be other than 0.
  bool Differs(const TwoBitArray& other, size_t count) const {
    uint64_t difference = 0;
    for (size_t word = 0; word * kPerWord < count; ++word)
      difference |= words_[word] ^ other.words_[word];
    return difference != 0;
  }
  uint64_t Hash(uint64_t hash, size_t count) const {
    for (size_t word = 0; word * kPerWord < count; ++word) hash = Mix(hash ^ words_[word]) + word;
    return hash;
  }
  bool operator==(const TwoBitArray&) const = default;

 private:
  static constexpr int kPerWord = 32;
  static_assert(kSize % kPerWord == 0);

  static constexpr int Shift(int index) { return 2 * (index % kPerWord); }

  std::array<uint64_t, kSize / kPerWord> words_{};
};

}  // namespace ortona

#endif  // ORTONA_ENV_BASE_TWO_BIT_ARRAY_H_
