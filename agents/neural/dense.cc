#include "agents/neural/dense.h"

#include <algorithm>

#include "env/base/fixed_list.h"
#include "env/base/wide.h"

namespace ortona {
namespace {

// Eight floats at any address. `auto` would forget that they may be unaligned.
// NOLINTNEXTLINE(modernize-use-using)
typedef float Lanes __attribute__((vector_size(32), aligned(4), may_alias));
static_assert(Dense::kBlock * sizeof(float) == 4 * sizeof(Lanes));

// About half of all inputs are zero, and cost nothing.
ORTONA_WIDE void AddProducts(const float* in, int inputs, const float* weights, int outputs,
                             const float* bias, float* out) {
  struct Term {
    int row;
    float value;
  };
  constexpr int kTermsAtOnce = 256;
  for (int column = 0; column < outputs; ++column) out[column] += bias[column];
  for (int first = 0; first < inputs; first += kTermsAtOnce) {
    FixedList<Term, kTermsAtOnce + 1> terms;
    for (int input = first; input < std::min(inputs, first + kTermsAtOnce); ++input)
      terms.PushIf(in[input] != 0, {input * outputs, in[input]});
    for (int block = 0; block < outputs; block += Dense::kBlock) {
      Lanes* const sums = reinterpret_cast<Lanes*>(out + block);
      Lanes a = sums[0], b = sums[1], c = sums[2], d = sums[3];
      for (const auto [row, value] : terms) {
        const Lanes* const columns = reinterpret_cast<const Lanes*>(weights + row + block);
        a += value * columns[0];
        b += value * columns[1];
        c += value * columns[2];
        d += value * columns[3];
      }
      sums[0] = a, sums[1] = b, sums[2] = c, sums[3] = d;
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

void Dense::Set(const float* in, float* out) const {
  std::fill_n(out, outputs(), 0.0F);
  Add(in, out);
}

void Dense::Add(const float* in, float* out) const {
  AddProducts(in, inputs_, weights_.data(), outputs(), bias_.data(), out);
}

}  // namespace ortona
