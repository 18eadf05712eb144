#include "agents/neural/network.h"

#include <torch/utils.h>

#include <algorithm>
#include <cmath>

#include "agents/neural/model.h"
#include "env/base/error.h"
#include "env/base/random.h"

namespace ortona {
namespace {

// The used rows of all positions, stacked.
struct Batch {
  explicit Batch(std::span<const Inputs* const> positions) {
    const ptrdiff_t width = NumInputs(InputKind::kUnit);
    size_t most_units = 0;
    for (const Inputs* inputs : positions) most_units += inputs->units.size();
    units.reserve(most_units);
    // The first row stands for no unit.
    std::array<int64_t, 1 + 2 * kMostRowsPerSide> stacked{};
    for (int64_t i = 0; i < std::ssize(positions); ++i) {
      const Inputs& inputs = *positions[i];
      for (int row = 0; row < 2 * inputs.rows_per_side; ++row) {
        const auto first = inputs.units.begin() + row * width;
        stacked[1 + row] = 0;
        if (*first == 0) continue;
        units.insert(units.end(), first, first + width);
        sides.push_back(2 * i + row / inputs.rows_per_side);
        stacked[1 + row] = std::ssize(sides);
      }
      globals.insert(globals.end(), inputs.globals.begin(), inputs.globals.end());
      candidates.insert(candidates.end(), inputs.candidates.begin(), inputs.candidates.end());
      movers.insert(movers.end(), inputs.actors.size(), 2 * i);
      for (const int row : inputs.actors) actors.push_back(stacked[1 + row]);
      for (const int row : inputs.targets) targets.push_back(stacked[1 + row]);
    }
  }

  std::vector<float> units, globals, candidates;
  std::vector<int64_t> sides;  // Of each unit, among the 2 B.
  std::vector<int64_t> movers, actors, targets;
};

}  // namespace

Layer::Layer(torch::nn::Module& owner, const std::string& name, int64_t inputs, int64_t outputs) {
  const auto module = owner.register_module(name, std::make_shared<torch::nn::Module>());
  weight = module->register_parameter("weight", at::zeros({outputs, inputs}, at::kFloat));
  bias = module->register_parameter("bias", at::zeros({outputs}, at::kFloat));
}

torch::Tensor Layer::operator()(const torch::Tensor& rows) const {
  return at::addmm(bias, rows, weight.t());
}

Model::Model(int width)
    : unit_in(*this, "unit_in", NumInputs(InputKind::kUnit), width),
      unit_global_in(*this, "unit_global_in", NumInputs(InputKind::kGlobal), width),
      unit_out(*this, "unit_out", width, width),
      global_in(*this, "global_in", NumInputs(InputKind::kGlobal), width),
      pooled_in(*this, "pooled_in", 2 * width, width),
      value_hidden(*this, "value_hidden", width, width),
      value_out(*this, "value_out", width, 2),
      candidate_in(*this, "candidate_in", NumInputs(InputKind::kCandidate), width),
      candidate_direct(*this, "candidate_direct", NumInputs(InputKind::kCandidate), 1),
      actor_in(*this, "actor_in", width, width),
      target_in(*this, "target_in", width, width),
      context_in(*this, "context_in", width, width),
      candidate_hidden(*this, "candidate_hidden", width, width / 2),
      candidate_out(*this, "candidate_out", width / 2, 1) {}

Outputs Model::Forward(std::span<const Inputs* const> positions) {
  const Batch batch(positions);
  const int64_t size = std::ssize(positions);
  const auto indices = [&](const auto& all) { return at::tensor(all).to(device()); };
  const auto rows = [&](const std::vector<float>& all, InputKind kind) {
    return at::tensor(all).view({-1, NumInputs(kind)}).to(device());
  };
  const torch::Tensor globals = rows(batch.globals, InputKind::kGlobal);  // [2 B, G]
  const torch::Tensor sides = indices(batch.sides);
  const torch::Tensor encoded = unit_out(unit_in(rows(batch.units, InputKind::kUnit))
                                             .add_(unit_global_in(globals).index_select(0, sides))
                                             .relu_())
                                    .relu_();  // [U, W]
  const torch::Tensor sums = at::zeros({2 * size, encoded.size(1)}, encoded.options())
                                 .index_add(0, sides, encoded)
                                 .view({size, 2, -1}) /
                             kUnitsInASum;
  const torch::Tensor pooled = at::cat({sums, sums.flip(1)}, 2).view({2 * size, -1});
  const torch::Tensor context = (pooled_in(pooled) + global_in(globals)).relu();  // [2 B, W]
  const torch::Tensor standings = value_out(value_hidden(context).relu()).view({size, 2, 2});
  const torch::Tensor heads = standings.select(1, 0) - standings.select(1, 1);
  Outputs outputs{.values = heads.select(1, 0).tanh(), .margins = heads.select(1, 1)};
  if (batch.movers.empty()) return outputs;

  const auto codes_of = [&](const std::vector<int64_t>& units) {
    const torch::Tensor row = indices(units);
    return encoded.index_select(0, (row - 1).clamp_min(0)) * (row > 0).unsqueeze(1);
  };
  const torch::Tensor factors = rows(batch.candidates, InputKind::kCandidate);
  const torch::Tensor hidden = candidate_in(factors) + actor_in(codes_of(batch.actors)) +
                               target_in(codes_of(batch.targets)) +
                               context_in(context).index_select(0, indices(batch.movers));
  outputs.logits =
      (candidate_out(candidate_hidden(hidden.relu()).relu()) + candidate_direct(factors))
          .squeeze(1) *
      kLogitScale;
  return outputs;
}

Array ToArray(const torch::Tensor& tensor) {
  const torch::Tensor dense = tensor.detach().cpu().contiguous();
  const float* values = dense.const_data_ptr<float>();
  return {dense.sizes().vec(), {values, values + dense.numel()}};
}

torch::Tensor ToTensor(const Array& array) { return at::tensor(array.values).view(array.shape); }

Network::Network(int width, uint64_t seed) : width_(width), model_(std::make_shared<Model>(width)) {
  // PyTorch's own scheme, but from our seed rather than its global generator.
  const torch::NoGradGuard no_gradients;
  Random random(seed);
  for (torch::Tensor& parameter : model_->parameters()) {
    Array array = ToArray(parameter);
    const float bound =
        parameter.dim() == 1 ? 0 : 1 / std::sqrt(static_cast<float>(parameter.size(1)));
    for (float& value : array.values) value = bound * (2 * random.Fraction() - 1);
    parameter.copy_(ToTensor(array));
  }
}

Network::Network(int width, const ArrayFile& file)
    : width_(width), model_(std::make_shared<Model>(width)) {
  const torch::NoGradGuard no_gradients;
  auto parameters = model_->named_parameters();
  for (auto& parameter : parameters) {
    const auto found = file.arrays.find(parameter.key());
    if (found == file.arrays.end() || parameter.value().sizes() != found->second.shape) {
      throw InputError("the array " + parameter.key() + " is missing or has the wrong shape");
    }
    parameter.value().copy_(ToTensor(found->second));
  }
  // A checkpoint holds more than the network. In a weights file, more is another network.
  const auto kind = file.metadata.find("kind");
  if (kind == file.metadata.end() || kind->second != "weights") return;
  for (const auto& [name, array] : file.arrays) {
    if (!parameters.contains(name))
      throw InputError("the array " + name + " is of a layer that the engine's network lacks");
  }
}

std::pair<std::vector<float>, std::vector<float>> Network::Forward(
    std::span<const Inputs* const> positions) const {
  const Outputs outputs = model_->Forward(positions);
  return {ToArray(outputs.values).values, ToArray(outputs.logits).values};
}

ArrayFile Network::Arrays() const {
  ArrayFile file;
  for (const auto& parameter : model_->named_parameters())
    file.arrays[parameter.key()] = ToArray(parameter.value());
  return file;
}

}  // namespace ortona
