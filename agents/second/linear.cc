#include "agents/second/linear.h"

#include <algorithm>
#include <cstring>

namespace ortona {
namespace {

struct Product {
  const float* in;
  ptrdiff_t in_stride;
  int inputs;
  const float* panel;
  float* out;
  ptrdiff_t out_stride;
  bool adds;
  bool is_rectified;
};

template <int kLanes>
struct VectorOf {
  using Type [[gnu::vector_size(kLanes * sizeof(float)), gnu::may_alias]] = float;
};

// Two vectors of outputs for `kRows` rows, all kept in registers.
template <int kLanes, int kRows>
[[gnu::always_inline]] inline void MultiplyTile(const Product& job, ptrdiff_t row, int column) {
  using Vector = VectorOf<kLanes>::Type;
  const auto* weights = reinterpret_cast<const Vector*>(job.panel + column);
  const float* const in = job.in + row * job.in_stride;
  const auto out = [&](int line) {
    return reinterpret_cast<Vector*>(job.out + (row + line) * job.out_stride + column);
  };
  // NOLINTBEGIN(modernize-avoid-c-arrays): a template would drop the vector's attributes.
  Vector left[kRows];
  Vector right[kRows];
  // NOLINTEND(modernize-avoid-c-arrays)
#pragma GCC unroll 8
  for (int line = 0; line < kRows; ++line) {
    left[line] = job.adds ? weights[0] + out(line)[0] : weights[0];
    right[line] = job.adds ? weights[1] + out(line)[1] : weights[1];
  }
  for (int input = 0; input < job.inputs; ++input) {
    weights += Matrix::kPanel / kLanes;
#pragma GCC unroll 8
    for (int line = 0; line < kRows; ++line) {
      left[line] += weights[0] * in[line * job.in_stride + input];
      right[line] += weights[1] * in[line * job.in_stride + input];
    }
  }
#pragma GCC unroll 8
  for (int line = 0; line < kRows; ++line) {
    out(line)[0] = job.is_rectified ? (left[line] > 0 ? left[line] : 0) : left[line];
    out(line)[1] = job.is_rectified ? (right[line] > 0 ? right[line] : 0) : right[line];
  }
}

template <int kLanes, int kRows>
[[gnu::always_inline]] inline void MultiplyRows(const Product& job, int row, int rows) {
  for (; row + kRows <= rows; row += kRows) {
    for (int column = 0; column < Matrix::kPanel; column += 2 * kLanes)
      MultiplyTile<kLanes, kRows>(job, row, column);
  }
  if constexpr (kRows > 1) MultiplyRows<kLanes, kRows - 1>(job, row, rows);
}

void MultiplyPlainly(Product job, int rows) { MultiplyRows<4, 4>(job, 0, rows); }

#if defined(__x86_64__)
[[gnu::target("avx2,fma")]] void MultiplyByEights(Product job, int rows) {
  MultiplyRows<8, 6>(job, 0, rows);
}
[[gnu::target("avx512f")]] void MultiplyBySixteens(Product job, int rows) {
  MultiplyRows<16, 8>(job, 0, rows);
}
#endif

auto WidestMultiply() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f")) return MultiplyBySixteens;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return MultiplyByEights;
#endif
  return MultiplyPlainly;
}

}  // namespace

Linear::Linear(const Array& weight, const Array& bias)
    : inputs_(static_cast<int>(weight.shape[1])), outputs_(static_cast<int>(weight.shape[0])) {
  panels_.Resize(Matrix::Padded(outputs_) / Matrix::kPanel * (inputs_ + 1), Matrix::kPanel);
  for (ptrdiff_t output = 0; output < outputs_; ++output) {
    const ptrdiff_t first = output / Matrix::kPanel * (inputs_ + 1);
    panels_[first][output % Matrix::kPanel] = bias.values[output];
    for (int input = 0; input < inputs_; ++input)
      panels_[first + 1 + input][output % Matrix::kPanel] = weight.values[output * inputs_ + input];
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
  const int stride = Matrix::Padded(outputs_);
  for (ptrdiff_t panel = 0; panel < stride / Matrix::kPanel; ++panel) {
    kMultiply({in.first, in.stride, inputs, panels_[panel * (inputs_ + 1)],
               out + panel * Matrix::kPanel, stride, adds, finish == Finish::kRelu},
              in.rows);
  }
}

}  // namespace ortona
