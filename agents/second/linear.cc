#include "agents/second/linear.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "env/base/simd.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace ortona {
namespace {

// The length that each row and each output's weights are scaled to. No element is then larger, and
// no sum of their products passes 32 bits.
constexpr float kWholeLength = 32'000;
// Adding this leaves a number's nearest whole one in the low bits of the float.
constexpr float kRounder = 3 << 22;

// Rows of whole numbers, each with what 1 stands for in it.
struct WholeRows {
  std::vector<int16_t> values;
  std::vector<float> units;
  ptrdiff_t stride = 0;
};

// `inputs` is at least one pack. A row's last pack may overlap the one before, which only makes
// the row seem longer.
ORTONA_WIDE void RoundPacks(RowSpan in, int inputs, WholeRows& rows) {
  using Shorts [[gnu::vector_size(kPackSize * sizeof(int16_t))]] = int16_t;
  const ptrdiff_t last = inputs - kPackSize;
  float* const units = rows.units.data();
  for (ptrdiff_t row = 0; row < in.rows; ++row) {
    const float* const values = in.first + row * in.stride;
    FloatPack sums = Load(values + last) * Load(values + last);
#pragma GCC unroll 4
    for (ptrdiff_t first = 0; first < last; first += kPackSize)
      sums += Load(values + first) * Load(values + first);
    sums += __builtin_shufflevector(sums, sums, 4, 5, 6, 7, 0, 1, 2, 3);
    sums += __builtin_shufflevector(sums, sums, 2, 3, 0, 1, 6, 7, 4, 5);
    units[row] = std::sqrt(sums[0] + sums[1] + 1e-12F) * (1 / kWholeLength);
  }
  for (ptrdiff_t row = 0; row < in.rows; ++row) {
    const float* const values = in.first + row * in.stride;
    int16_t* const out = rows.values.data() + row * rows.stride;
    const float scale = 1 / units[row];
    const auto round = [&](ptrdiff_t first) __attribute__((always_inline)) {
      const auto shorts = __builtin_convertvector(
          reinterpret_cast<IntPack>(Load(values + first) * scale + kRounder), Shorts);
      std::memcpy(out + first, &shorts, sizeof(shorts));
    };
#pragma GCC unroll 4
    for (ptrdiff_t first = 0; first < last; first += kPackSize) round(first);
    round(last);
    out[inputs] = 0;  // It may be half of a pair.
  }
}

void Round(RowSpan in, int inputs, WholeRows& rows) {
  rows.stride = InWholePacks(std::max(inputs, kPackSize) + 1);
  rows.values.resize(std::max<size_t>(rows.values.size(), in.rows * rows.stride));
  rows.units.resize(std::max<size_t>(rows.units.size(), in.rows));
  if (inputs >= kPackSize) return RoundPacks(in, inputs, rows);
  std::vector<float> padded(static_cast<size_t>(in.rows) * kPackSize);
  for (ptrdiff_t row = 0; row < in.rows; ++row)
    std::copy_n(in.first + row * in.stride, inputs, &padded[row * kPackSize]);
  RoundPacks({padded.data(), in.rows, kPackSize}, kPackSize, rows);
}

template <int kLanes>
struct Lanes {
  using Floats [[gnu::vector_size(kLanes * sizeof(float)), gnu::may_alias]] = float;
  using Ints [[gnu::vector_size(kLanes * sizeof(int32_t)), gnu::may_alias]] = int32_t;
};

// Each lane of `weights` and `pair` holds two numbers of 16 bits. Their products go to `sums`.
inline void AddProducts(const Lanes<4>::Ints& weights, int32_t pair, Lanes<4>::Ints& sums) {
#if defined(__x86_64__)
  sums += reinterpret_cast<Lanes<4>::Ints>(
      _mm_madd_epi16(reinterpret_cast<__m128i>(weights), _mm_set1_epi32(pair)));
#else
  sums += (weights << 16 >> 16) * (pair << 16 >> 16) + (weights >> 16) * (pair >> 16);
#endif
}

#if defined(__x86_64__)
[[gnu::target("avx2")]] inline void AddProducts(const Lanes<8>::Ints& weights, int32_t pair,
                                                Lanes<8>::Ints& sums) {
  sums += reinterpret_cast<Lanes<8>::Ints>(
      _mm256_madd_epi16(reinterpret_cast<__m256i>(weights), _mm256_set1_epi32(pair)));
}
[[gnu::target("avx512vnni")]] inline void AddProducts(const Lanes<16>::Ints& weights, int32_t pair,
                                                      Lanes<16>::Ints& sums) {
  sums = reinterpret_cast<Lanes<16>::Ints>(_mm512_dpwssd_epi32(reinterpret_cast<__m512i>(sums),
                                                               reinterpret_cast<__m512i>(weights),
                                                               _mm512_set1_epi32(pair)));
}
#endif

// Of some rows and one panel of outputs.
struct Product {
  const int16_t* in;
  const float* in_units;
  ptrdiff_t in_stride;
  int pairs;  // Of inputs.
  const Linear::Line* panel;
  int outputs;
  float* out;
  ptrdiff_t out_stride;
  bool adds;
  bool is_rectified;
};

// Two vectors of outputs for `kRows` rows, all kept in registers.
template <int kLanes, int kRows>
inline void MultiplyTile(const Product& job, ptrdiff_t row, int column) {
  using Floats = Lanes<kLanes>::Floats;
  using Ints = Lanes<kLanes>::Ints;
  const int16_t* const in = job.in + row * job.in_stride;
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a template would drop the vector's attributes.
  Ints sums[kRows][2] = {};
  for (ptrdiff_t pair = 0; pair < job.pairs; ++pair) {
    const auto* weights = reinterpret_cast<const Ints*>(&job.panel[2 + pair].words[column]);
#pragma GCC unroll 8
    for (int line = 0; line < kRows; ++line) {
      int32_t both = 0;
      std::memcpy(&both, in + line * job.in_stride + 2 * pair, sizeof(both));
      AddProducts(weights[0], both, sums[line][0]);
      AddProducts(weights[1], both, sums[line][1]);
    }
  }
  const auto* biases = reinterpret_cast<const Floats*>(&job.panel[0].words[column]);
  const auto* units = reinterpret_cast<const Floats*>(&job.panel[1].words[column]);
#pragma GCC unroll 8
  for (int line = 0; line < kRows; ++line) {
    auto* const out = reinterpret_cast<Floats*>(job.out + (row + line) * job.out_stride + column);
#pragma GCC unroll 2
    for (int half = 0; half < 2; ++half) {
      Floats total = __builtin_convertvector(sums[line][half], Floats) *
                         (units[half] * job.in_units[row + line]) +
                     biases[half];
      if (job.adds) total += out[half];
      out[half] = job.is_rectified ? (total > 0 ? total : 0) : total;
    }
  }
}

template <int kLanes, int kRows>
inline void MultiplyRows(const Product& job, int row, int rows) {
  for (; row + kRows <= rows; row += kRows) {
    for (int column = 0; column < job.outputs; column += 2 * kLanes)
      MultiplyTile<kLanes, kRows>(job, row, column);
  }
  if constexpr (kRows > 1) MultiplyRows<kLanes, kRows - 1>(job, row, rows);
}

[[gnu::flatten]] void MultiplyByFours(Product job, int rows) { MultiplyRows<4, 4>(job, 0, rows); }

#if defined(__x86_64__)
[[gnu::flatten, gnu::target("avx2")]] void MultiplyByEights(Product job, int rows) {
  MultiplyRows<8, 5>(job, 0, rows);
}
[[gnu::flatten, gnu::target("avx512vnni")]] void MultiplyBySixteens(Product job, int rows) {
  MultiplyRows<16, 8>(job, 0, rows);
}
#endif

auto WidestMultiply() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512vnni")) return MultiplyBySixteens;
  if (__builtin_cpu_supports("avx2")) return MultiplyByEights;
#endif
  return MultiplyByFours;
}

}  // namespace

Linear::Linear(const Array& weight, const Array& bias)
    : inputs_(static_cast<int>(weight.shape[1])),
      outputs_(static_cast<int>(weight.shape[0])),
      lines_(Matrix::Padded(outputs_) / Matrix::kPanel * LinesInAPanel()) {
  WholeRows whole;
  Round({weight.values.data(), outputs_, inputs_}, inputs_, whole);
  for (int output = 0; output < outputs_; ++output) {
    Line* const panel = &lines_[output / Matrix::kPanel * LinesInAPanel()];
    const int column = output % Matrix::kPanel;
    panel[0].words[column] = std::bit_cast<int32_t>(bias.values[output]);
    panel[1].words[column] = std::bit_cast<int32_t>(whole.units[output]);
    for (int input = 0; input < inputs_; input += 2) {
      std::memcpy(&panel[2 + input / 2].words[column], &whole.values[output * whole.stride + input],
                  sizeof(int32_t));
    }
  }
}

void Linear::Set(RowSpan in, Matrix& out, Finish finish) const {
  out.Resize(in.rows, outputs_);
  Apply(in, out[0], false, finish, inputs_);
}

void Linear::Add(RowSpan in, float* out, Finish finish, int inputs) const {
  Apply(in, out, true, finish, inputs < 0 ? inputs_ : inputs);
}

void Linear::Apply(RowSpan in, float* out, bool adds, Finish finish, int inputs) const {
  static const auto kMultiply = WidestMultiply();
  thread_local WholeRows whole;
  Round(in, inputs, whole);
  for (int first = 0; first < outputs_; first += Matrix::kPanel) {
    kMultiply({whole.values.data(), whole.units.data(), whole.stride, (inputs + 1) / 2,
               &lines_[first / Matrix::kPanel * LinesInAPanel()],
               std::min(Matrix::kPanel, outputs_ - first), out + first, Matrix::Padded(outputs_),
               adds, finish == Finish::kRelu},
              in.rows);
  }
}

}  // namespace ortona
