#include "agents/neural/network.h"

#include <ATen/Parallel.h>

#include <algorithm>
#include <cmath>

#include "agents/neural/model.h"
#include "env/base/error.h"
#include "env/base/random.h"

namespace ortona {
namespace {

// The rows of all positions, stacked.
struct Batch {
  explicit Batch(std::span<const Inputs* const> positions) : size(std::ssize(positions)) {
    const int64_t width = NumInputs(InputKind::kUnit);
    for (const Inputs* inputs : positions) rows = std::max<int64_t>(rows, inputs->rows_per_side);
    units.resize(size * 2 * rows * width);
    for (int64_t i = 0; i < size; ++i) {
      const Inputs& inputs = *positions[i];
      const int64_t own_rows = inputs.rows_per_side;
      for (const Side side : {0, 1}) {
        std::copy_n(inputs.units.begin() + side * own_rows * width, own_rows * width,
                    units.begin() + (2 * i + side) * rows * width);
      }
      globals.insert(globals.end(), inputs.globals.begin(), inputs.globals.end());
      candidates.insert(candidates.end(), inputs.candidates.begin(), inputs.candidates.end());
      owners.insert(owners.end(), inputs.actors.size(), i);
      // The row after the last stands for no unit.
      const auto stacked = [&](int row) {
        return row < 0 ? size * 2 * rows : (2 * i + row / own_rows) * rows + row % own_rows;
      };
      std::ranges::transform(inputs.actors, std::back_inserter(actors), stacked);
      std::ranges::transform(inputs.targets, std::back_inserter(targets), stacked);
    }
  }

  int64_t size;
  int64_t rows = 0;
  std::vector<float> units, globals, candidates;
  std::vector<int64_t> owners, actors, targets;
};

}  // namespace

Model::Model(int width)
    : unit_in(register_module("unit_in", torch::nn::Linear(NumInputs(InputKind::kUnit), width))),
      unit_out(register_module("unit_out", torch::nn::Linear(width, width))),
      global_in(
          register_module("global_in", torch::nn::Linear(NumInputs(InputKind::kGlobal), width))),
      pooled_in(register_module("pooled_in", torch::nn::Linear(4 * width, width))),
      value_hidden(register_module("value_hidden", torch::nn::Linear(width, width))),
      value_out(register_module("value_out", torch::nn::Linear(width, 2))),
      candidate_in(register_module("candidate_in",
                                   torch::nn::Linear(NumInputs(InputKind::kCandidate), width))),
      candidate_direct(register_module("candidate_direct",
                                       torch::nn::Linear(NumInputs(InputKind::kCandidate), 1))),
      actor_in(register_module("actor_in", torch::nn::Linear(width, width))),
      target_in(register_module("target_in", torch::nn::Linear(width, width))),
      context_in(register_module("context_in", torch::nn::Linear(width, width))),
      candidate_hidden(register_module("candidate_hidden", torch::nn::Linear(width, width / 2))),
      candidate_out(register_module("candidate_out", torch::nn::Linear(width / 2, 1))) {}

Outputs Model::Forward(std::span<const Inputs* const> positions) {
  const Batch batch(positions);
  const auto on_device = [&](const auto& values) { return at::tensor(values).to(device()); };
  const torch::Tensor units = on_device(batch.units).view({batch.size * 2 * batch.rows, -1});
  const torch::Tensor in_play = units.narrow(1, Index(UnitFeature::kInPlay), 1);
  const torch::Tensor encoded = unit_out(unit_in(units).relu()).relu() * in_play;  // [B 2 R, W]
  const torch::Tensor by_side = encoded.view({batch.size, 2, batch.rows, -1});
  const torch::Tensor pooled =
      at::cat({by_side.sum(2) / kUnitsInASum, by_side.amax(2)}, 2).flatten(1);  // [B, 4 W]
  const torch::Tensor context =
      (pooled_in(pooled) + global_in(on_device(batch.globals).view({batch.size, -1}))).relu();
  const torch::Tensor heads = value_out(value_hidden(context).relu());
  Outputs outputs{.values = heads.select(1, 0).tanh(), .margins = heads.select(1, 1)};
  if (batch.owners.empty()) return outputs;

  const torch::Tensor factors = on_device(batch.candidates).view({std::ssize(batch.owners), -1});
  const torch::Tensor or_nobody = at::constant_pad_nd(encoded, {0, 0, 0, 1});
  const torch::Tensor hidden = candidate_in(factors) +
                               actor_in(or_nobody).index_select(0, on_device(batch.actors)) +
                               target_in(or_nobody).index_select(0, on_device(batch.targets)) +
                               context_in(context).index_select(0, on_device(batch.owners));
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

void UseOneTorchThread() {
  thread_local bool is_done = false;
  if (std::exchange(is_done, true)) return;
  at::get_num_threads();  // Makes torch set up this thread first, or it would undo the next line.
  at::set_num_threads(1);
}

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
  for (auto& parameter : model_->named_parameters()) {
    const auto found = file.arrays.find(parameter.key());
    if (found == file.arrays.end() || parameter.value().sizes() != found->second.shape) {
      throw InputError("the array " + parameter.key() + " is missing or has the wrong shape");
    }
    parameter.value().copy_(ToTensor(found->second));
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
