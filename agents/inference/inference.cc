#include "agents/inference/inference.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

namespace ortona {
namespace {

// Unlike `std::tanh` it is the same everywhere. Lambert's continued fraction.
float Tanh(float x) {
  const double squared = std::min(static_cast<double>(x) * x, 81.0);
  double rest = 41;
  for (int odd = 39; odd >= 1; odd -= 2) rest = odd + squared / rest;
  return static_cast<float>(std::clamp(x / rest, -1.0, 1.0));
}

constexpr std::array<float, kMaxNetworkWidth> kZeroRow{};

}  // namespace

// The activations of one position. Its memory serves the next.
class Inference::Pass {
 public:
  void Run(const Inference& network, const Inputs& inputs) {
    inputs_ = &inputs;
    const EnumArray<Activation, int>& columns = network.architecture_.columns;
    const auto take = [&](Activation input, const std::vector<float>& values) {
      Matrix& matrix = matrices_[input];
      matrix.rows.clear();
      for (size_t at = 0; at < values.size(); at += columns[input])
        matrix.rows.push_back(input == Activation::kUnits && values[at] == 0 ? nullptr
                                                                             : &values[at]);
    };
    take(Activation::kUnits, inputs.units);
    take(Activation::kGlobals, inputs.globals);
    take(Activation::kCandidates, inputs.candidates);
    for (const Architecture::Step& step : network.architecture_.steps)
      step.operation == Operation::kPool ? Pool(step) : Sum(step, network.layers_);
  }

  const std::vector<const float*>& RowsOf(Activation activation) const {
    return matrices_[activation].rows;
  }

 private:
  struct Matrix {
    std::vector<const float*> rows;  // Null for a row that holds no unit.
    std::vector<float> values;
  };

  const float* InputOf(const Architecture::Term& term, int row) const {
    const std::vector<const float*>& rows = RowsOf(term.input);
    if (term.gather == Gather::kSame) return rows[row];
    if (term.gather == Gather::kSide) return rows[row / inputs_->rows_per_side];
    if (term.gather == Gather::kMover) return rows[0];
    const int unit = (term.gather == Gather::kActor ? inputs_->actors : inputs_->targets)[row];
    return unit < 0 || rows[unit] == nullptr ? kZeroRow.data() : rows[unit];
  }

  // The first terms often read the same as for the row before, and then their sum is kept.
  void Sum(const Architecture::Step& step, const std::vector<Dense>& layers) {
    const std::span terms(step.terms);
    const auto own = std::ranges::find(terms, Gather::kSame, &Architecture::Term::gather);
    const size_t shared = own - terms.begin();
    const size_t stride = layers[Index(own->layer)].outputs();
    Matrix& matrix = matrices_[step.output];
    matrix.rows = RowsOf(own->input);
    matrix.values.resize(std::max(matrix.values.size(), matrix.rows.size() * stride));
    shared_sums_.resize(std::max(shared_sums_.size(), shared * stride));
    shared_inputs_.assign(shared, nullptr);
    for (int row = 0; row < std::ssize(matrix.rows); ++row) {
      if (matrix.rows[row] == nullptr) continue;
      const float* so_far = kZeroRow.data();
      bool is_stale = false;
      for (size_t index = 0; index < shared; ++index) {
        const float* const input = InputOf(terms[index], row);
        float* const sum = &shared_sums_[index * stride];
        is_stale |= std::exchange(shared_inputs_[index], input) != input;
        if (is_stale) {
          std::copy_n(so_far, stride, sum);
          layers[Index(terms[index].layer)].Add(input, sum);
        }
        so_far = sum;
      }
      float* const out = &matrix.values[row * stride];
      std::copy_n(so_far, stride, out);
      for (const Architecture::Term& term : terms.subspan(shared))
        layers[Index(term.layer)].Add(InputOf(term, row), out);
      if (step.operation == Operation::kRelu) {
        for (float& value : std::span(out, step.columns)) value = std::max(value, 0.0F);
      }
      matrix.rows[row] = out;
    }
  }

  // The two rows overlap: the values are the mover's sum, the other side's and the mover's again.
  void Pool(const Architecture::Step& step) {
    const size_t width = step.columns / 2;
    const std::vector<const float*>& units = RowsOf(step.pooled);
    Matrix& matrix = matrices_[step.output];
    matrix.values.assign(3 * width, 0);
    for (size_t row = 0; row < units.size(); ++row) {
      const float* const unit = units[row];
      if (unit == nullptr) continue;
      float* const sum = &matrix.values[row / inputs_->rows_per_side * width];
      for (size_t column = 0; column < width; ++column) sum[column] += unit[column] / kUnitsInASum;
    }
    std::copy_n(matrix.values.data(), width, &matrix.values[2 * width]);
    matrix.rows = {matrix.values.data(), &matrix.values[width]};
  }

  const Inputs* inputs_ = nullptr;
  EnumArray<Activation, Matrix> matrices_;
  std::vector<const float*> shared_inputs_;
  std::vector<float> shared_sums_;
};

Inference::Inference(const Network& network) : architecture_(network.width()) {
  for (const std::string_view name : kNames<Layer>)
    layers_.emplace_back(network.Arrays(), std::string(name));
  for (Architecture::Step& step : architecture_.steps)
    std::ranges::stable_sort(step.terms, {}, &Architecture::Term::gather);
}

float Inference::Answer(const Inputs& inputs, std::vector<float>& logits) const {
  thread_local Pass pass;
  pass.Run(*this, inputs);
  logits.clear();
  for (const float* score : pass.RowsOf(Activation::kScores))
    logits.push_back(kLogitScale * *score);
  const std::vector<const float*>& standings = pass.RowsOf(Activation::kStandings);
  return Tanh(*standings[0] - *standings[1]);
}

void NetworkEvaluator::Evaluate(std::span<Query* const> queries) {
  thread_local Inputs inputs;
  for (Query* query : queries) {
    Encode(*query, inputs);
    const float value = network_->Answer(inputs, query->logits);
    query->value = query->state->to_move() == 0 ? value : -value;
  }
}

}  // namespace ortona
