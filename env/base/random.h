// Hashing and random numbers that are the same in every build and on every
// machine, which `std::` distributions and `absl::BitGen` do not promise.
//
// Both are SplitMix64 (Steele, Lea and Flood, "Fast splittable pseudorandom
// number generators", 2014).

#ifndef ORTONA_ENV_BASE_RANDOM_H_
#define ORTONA_ENV_BASE_RANDOM_H_

#include <cstdint>
#include <string_view>

namespace ortona {

inline constexpr uint64_t kGoldenGamma = 0x9e3779b97f4a7c15;

// Scrambles 64 bits, one to one.
constexpr uint64_t Mix(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// Folds `value` into a running hash. Also derives one seed from another.
constexpr uint64_t Combine(uint64_t hash, uint64_t value) {
  return Mix(Mix(hash + kGoldenGamma) ^ value);
}

constexpr uint64_t HashText(std::string_view text, uint64_t hash = 0) {
  for (const char letter : text) hash = Combine(hash, static_cast<uint8_t>(letter));
  return hash;
}

// Maps random bits to 0 ... count - 1, with a bias below count / 2^32.
constexpr int ScaleBits(uint64_t bits, int count) {
  return static_cast<int>(((bits >> 32) * static_cast<uint64_t>(count)) >> 32);
}

// A stream of random numbers, for agents and tests. The rules use `Dice`.
class Random {
 public:
  constexpr explicit Random(uint64_t seed) : counter_(Mix(seed)) {}

  constexpr uint64_t Bits() { return Mix(counter_ += kGoldenGamma); }
  constexpr int Below(int count) { return ScaleBits(Bits(), count); }

  // Strictly between 0 and 1.
  constexpr float Fraction() { return (static_cast<float>(Bits() >> 41) + 0.5F) / (1 << 23); }

 private:
  uint64_t counter_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_BASE_RANDOM_H_
