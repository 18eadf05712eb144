#include "agents/neural/inference.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ortona {
namespace {

using Activations = std::array<float, kMaxNetworkWidth>;

void Rectify(float* values, int count) {
  for (int index = 0; index < count; ++index) values[index] = std::max(values[index], 0.0F);
}

// Unlike `std::tanh` it is the same everywhere. Lambert's continued fraction.
float Tanh(float x) {
  const double squared = std::min(static_cast<double>(x) * x, 81.0);
  double rest = 41;
  for (int odd = 39; odd >= 1; odd -= 2) rest = odd + squared / rest;
  return static_cast<float>(std::clamp(x / rest, -1.0, 1.0));
}

}  // namespace

Inference::Inference(int width, const ArrayFile& file)
    : width_(width),
      unit_in_(file, "unit_in"),
      unit_out_(file, "unit_out"),
      global_in_(file, "global_in"),
      pooled_in_(file, "pooled_in"),
      value_hidden_(file, "value_hidden"),
      value_out_(file, "value_out"),
      candidate_in_(file, "candidate_in"),
      candidate_direct_(file, "candidate_direct"),
      actor_in_(file, "actor_in"),
      target_in_(file, "target_in"),
      context_in_(file, "context_in"),
      candidate_hidden_(file, "candidate_hidden"),
      candidate_out_(file, "candidate_out") {}

float Inference::Answer(const Inputs& inputs, std::vector<float>& logits) const {
  const int stride = unit_out_.outputs();
  const int rows = 2 * inputs.rows_per_side;
  thread_local std::vector<float> encoded;  // The row after the last stands for no unit.
  thread_local std::vector<float> pooled;
  encoded.assign(static_cast<size_t>(rows + 1) * stride, 0);
  pooled.assign(static_cast<size_t>(4) * width_, 0);
  Activations hidden;
  for (int row = 0; row < rows; ++row) {
    const float* const unit = &inputs.units[row * inputs.units.size() / rows];
    if (unit[Index(UnitFeature::kInPlay)] == 0) continue;
    float* const code = &encoded[static_cast<size_t>(row) * stride];
    unit_in_.Set(unit, hidden.data());
    Rectify(hidden.data(), width_);
    unit_out_.Add(hidden.data(), code);
    Rectify(code, width_);
    float* const sums = &pooled[row < inputs.rows_per_side ? 0 : 2 * width_];
    for (int index = 0; index < width_; ++index) {
      sums[index] += code[index] / kUnitsInASum;
      sums[width_ + index] = std::max(sums[width_ + index], code[index]);
    }
  }
  Activations context;
  pooled_in_.Set(pooled.data(), context.data());
  global_in_.Add(inputs.globals.data(), context.data());
  Rectify(context.data(), width_);

  Activations out;
  Activations shared;
  logits.clear();
  if (!inputs.actors.empty()) context_in_.Set(context.data(), shared.data());
  const auto code_of = [&](int row) {
    return &encoded[static_cast<size_t>(row < 0 ? rows : row) * stride];
  };
  Activations of_actor;
  for (size_t index = 0; index < inputs.actors.size(); ++index) {
    if (index == 0 || inputs.actors[index] != inputs.actors[index - 1]) {
      std::copy_n(shared.begin(), stride, of_actor.begin());
      actor_in_.Add(code_of(inputs.actors[index]), of_actor.data());
    }
    const float* const factors =
        &inputs.candidates[index * inputs.candidates.size() / inputs.actors.size()];
    std::copy_n(of_actor.begin(), stride, out.begin());
    candidate_in_.Add(factors, out.data());
    target_in_.Add(code_of(inputs.targets[index]), out.data());
    Rectify(out.data(), width_);
    candidate_hidden_.Set(out.data(), hidden.data());
    Rectify(hidden.data(), width_ / 2);
    candidate_out_.Set(hidden.data(), out.data());
    candidate_direct_.Add(factors, out.data());
    logits.push_back(kLogitScale * out[0]);
  }

  value_hidden_.Set(context.data(), hidden.data());
  Rectify(hidden.data(), width_);
  value_out_.Set(hidden.data(), out.data());
  return Tanh(out[0]);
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
