#include "agents/inference/dense.h"

#include <algorithm>
#include <span>

#include "env/base/fixed_list.h"
#include "env/base/wide.h"

namespace ortona {
namespace {

// Eight floats at any address. `auto` would forget that they may be unaligned.
// NOLINTNEXTLINE(modernize-use-using)
typedef float Lanes __attribute__((vector_size(32), aligned(4), may_alias));
static_assert(Dense::kBlock * sizeof(float) == 4 * sizeof(Lanes));

struct Term {
  int row;
  float value;
};

// The more sums it keeps going at once, the less each waits for its last addition.
template <int kLanes>
[[gnu::always_inline]] inline void AddBlock(std::span<const Term> terms, const float* weights,
                                            float* out) {
  Lanes sums[kLanes];  // NOLINT(modernize-avoid-c-arrays): std::array would drop the attributes.
  for (int lane = 0; lane < kLanes; ++lane) sums[lane] = reinterpret_cast<Lanes*>(out)[lane];
  for (const auto [row, value] : terms) {
    const Lanes* const columns = reinterpret_cast<const Lanes*>(weights + row);
    for (int lane = 0; lane < kLanes; ++lane) sums[lane] += value * columns[lane];
  }
  for (int lane = 0; lane < kLanes; ++lane) reinterpret_cast<Lanes*>(out)[lane] = sums[lane];
}

// About half of all inputs are zero, and cost nothing.
ORTONA_WIDE void AddProducts(const float* in, int inputs, const float* weights, int outputs,
                             const float* bias, float* out) {
  constexpr int kTermsAtOnce = 256;
  for (int column = 0; column < outputs; ++column) out[column] += bias[column];
  for (int first = 0; first < inputs; first += kTermsAtOnce) {
    FixedList<Term, kTermsAtOnce + 1> terms;
    for (int input = first; input < std::min(inputs, first + kTermsAtOnce); ++input)
      terms.PushIf(in[input] != 0, {input * outputs, in[input]});
    for (int at = 0; at < outputs; at += 3 * Dense::kBlock) {
      const int blocks = (outputs - at) / Dense::kBlock;
      if (blocks == 1) AddBlock<4>(terms, weights + at, out + at);
      if (blocks == 2) AddBlock<8>(terms, weights + at, out + at);
      if (blocks >= 3) AddBlock<12>(terms, weights + at, out + at);
    }
  }
}

}  // namespace

Dense::Dense(const ArrayFile& file, const std::string& name)
    : bias_(file.arrays.at(name + ".bias").values) {
  const Array& weight = file.arrays.at(name + ".weight");
  inputs_ = static_cast<int>(weight.shape[1]);
  bias_.resize((bias_.size() + kBlock - 1) / kBlock * kBlock);
  weights_.resize(inputs_ * bias_.size());
  for (int output = 0; output < weight.shape[0]; ++output) {
    for (int input = 0; input < inputs_; ++input)
      weights_[input * bias_.size() + output] = weight.values[output * inputs_ + input];
  }
}

void Dense::Add(const float* in, float* out) const {
  AddProducts(in, inputs_, weights_.data(), outputs(), bias_.data(), out);
}

}  // namespace ortona
