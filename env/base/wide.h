// Wider vector instructions on the machines that have them.
//
// A function marked ORTONA_WIDE is compiled twice, and the loader picks one. Both
// give the same results, since multiply-adds are never fused. Clang fails to link
// the templates that such a function uses, so there it is compiled once.

#ifndef ORTONA_ENV_BASE_WIDE_H_
#define ORTONA_ENV_BASE_WIDE_H_

#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__SANITIZE_THREAD__) && \
    !defined(__clang__)
#define ORTONA_WIDE [[gnu::target_clones("avx2", "default")]]
#else
#define ORTONA_WIDE
#endif

namespace ortona {

// How many numbers the packs of simd.h hold.
inline constexpr int kPackSize = 8;
constexpr int InWholePacks(int count) { return (count + kPackSize - 1) / kPackSize * kPackSize; }

}  // namespace ortona

#endif  // ORTONA_ENV_BASE_WIDE_H_
