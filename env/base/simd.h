// Eight numbers at a time, in the vector types of g++ and Clang.
//
//   const IntPack east = Load(&xs[first]) - centre.x;
//   for (const int lane : Members(BitsOf(east * east <= limit))) ...
//
// Use them in a function marked ORTONA_WIDE. Its two forms pass a pack in different ways, so a
// pack is only ever a local variable, or an argument of an ORTONA_INLINE function.

#ifndef ORTONA_ENV_BASE_SIMD_H_
#define ORTONA_ENV_BASE_SIMD_H_

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "env/base/bits.h"
#include "env/base/wide.h"

#ifdef __SSE2__
#include <smmintrin.h>
#endif

#define ORTONA_INLINE [[gnu::always_inline]] inline

namespace ortona {

// A comparison gives an `IntPack` with -1 where it holds and 0 elsewhere.
using IntPack [[gnu::vector_size(4 * kPackSize)]] = int32_t;
using FloatPack [[gnu::vector_size(4 * kPackSize)]] = float;

ORTONA_INLINE IntPack Load(const int32_t* values) {
  IntPack pack;
  std::memcpy(&pack, values, sizeof(pack));
  return pack;
}
ORTONA_INLINE FloatPack Load(const float* values) {
  FloatPack pack;
  std::memcpy(&pack, values, sizeof(pack));
  return pack;
}
ORTONA_INLINE void Store(IntPack pack, int32_t* values) {
  std::memcpy(values, &pack, sizeof(pack));
}
ORTONA_INLINE void Store(FloatPack pack, float* values) {
  std::memcpy(values, &pack, sizeof(pack));
}

ORTONA_INLINE FloatPack ToFloats(IntPack pack) { return __builtin_convertvector(pack, FloatPack); }
ORTONA_INLINE IntPack Truncated(FloatPack pack) { return __builtin_convertvector(pack, IntPack); }

ORTONA_INLINE float ToFloats(int number) { return static_cast<float>(number); }

// As `std::max` and `std::min`. The second, or both, may be one number.
template <typename Pack, typename Other>
ORTONA_INLINE Pack Max(Pack a, Other b) {
  return a < b ? b : a;
}
template <typename Pack, typename Other>
ORTONA_INLINE Pack Min(Pack a, Other b) {
  return b < a ? b : a;
}
ORTONA_INLINE IntPack Abs(IntPack pack) { return pack < 0 ? -pack : pack; }

// The lanes in which a comparison holds, as a set.
ORTONA_INLINE uint32_t BitsOf(IntPack holds) {
#ifdef __SSE2__
  return _mm_movemask_ps(
             __builtin_bit_cast(__m128, __builtin_shufflevector(holds, holds, 0, 1, 2, 3))) |
         _mm_movemask_ps(
             __builtin_bit_cast(__m128, __builtin_shufflevector(holds, holds, 4, 5, 6, 7)))
             << 4;
#else
  uint32_t bits = 0;
  for (int lane = 0; lane < kPackSize; ++lane) bits |= (holds[lane] & 1) << lane;
  return bits;
#endif
}
ORTONA_INLINE bool IsAny(IntPack pack) {
  const auto either = __builtin_shufflevector(pack, pack, 0, 1, 2, 3) |
                      __builtin_shufflevector(pack, pack, 4, 5, 6, 7);
#ifdef __SSE4_1__
  return _mm_testz_si128(__builtin_bit_cast(__m128i, either),
                         __builtin_bit_cast(__m128i, either)) == 0;
#else
  return (either[0] | either[1] | either[2] | either[3]) != 0;
#endif
}
// The other way round from `BitsOf`. Only the lowest eight bits count.
ORTONA_INLINE IntPack MaskOf(uint64_t bits) {
  return (IntPack{1, 2, 4, 8, 16, 32, 64, 128} & static_cast<int32_t>(bits)) != 0;
}

// The square roots, rounded up, of numbers that are not negative. They are exact.
ORTONA_INLINE IntPack RootsRoundedUp(IntPack squares) {
  std::array<float, kPackSize> roots;
  Store(ToFloats(squares), roots.data());
#pragma GCC unroll 1
  for (float& root : roots) root = std::sqrt(root);
  const IntPack nearest = Truncated(Load(roots.data()) + 0.5F);
  return nearest - (nearest * nearest < squares);
}
ORTONA_INLINE int RootsRoundedUp(int square) {
  const auto root = static_cast<int>(std::sqrt(static_cast<double>(square)));
  return root + static_cast<int>(root * root < square);
}

}  // namespace ortona

#endif  // ORTONA_ENV_BASE_SIMD_H_
