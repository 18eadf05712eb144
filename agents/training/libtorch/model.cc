#include "agents/training/libtorch/model.h"

#include <array>
#include <string>
#include <vector>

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

Model::Model(const Network& network) : width_(network.width()), architecture_(width_) {
  for (int index = 0; index < kCount<Layer>; ++index) {
    const std::string name(kNames<Layer>[index]);
    const auto module = register_module(name, std::make_shared<torch::nn::Module>());
    const auto parameter = [&](const char* part) {
      return module->register_parameter(
          part, ToTensor(network.Arrays().arrays.at(name + "." + part)).clone());
    };
    layers_.values[index] = {parameter("weight"), parameter("bias")};
  }
}

Network Model::ToNetwork() const {
  ArrayFile file;
  for (const auto& parameter : named_parameters())
    file.arrays[parameter.key()] = ToArray(parameter.value());
  return {width_, file};
}

Outputs Model::Forward(std::span<const Inputs* const> positions) const {
  const Batch batch(positions);
  const int64_t size = std::ssize(positions);
  const auto on_device = [&](const auto& all) { return at::tensor(all).to(device()); };
  EnumArray<Activation, torch::Tensor> matrices;
  const auto take = [&](Activation input, const std::vector<float>& values) {
    matrices[input] = on_device(values).view({-1, architecture_.columns[input]});
  };
  take(Activation::kUnits, batch.units);
  take(Activation::kGlobals, batch.globals);
  take(Activation::kCandidates, batch.candidates);
  const torch::Tensor sides = on_device(batch.sides);

  const auto apply = [&](const Architecture::Term& term) {
    const torch::Tensor& input = matrices[term.input];
    const auto layer = [&](const torch::Tensor& rows) {
      return at::addmm(layers_[term.layer].bias, rows, layers_[term.layer].weight.t());
    };
    if (term.gather == Gather::kSame) return layer(input);
    if (term.gather == Gather::kSide) return layer(input).index_select(0, sides);
    if (term.gather == Gather::kMover) return layer(input).index_select(0, on_device(batch.movers));
    const torch::Tensor row =
        on_device(term.gather == Gather::kActor ? batch.actors : batch.targets);
    return layer(input.index_select(0, (row - 1).clamp_min(0)) * (row > 0).unsqueeze(1));
  };
  const auto pool = [&](const torch::Tensor& units) {
    const torch::Tensor sums = at::zeros({2 * size, units.size(1)}, units.options())
                                   .index_add(0, sides, units)
                                   .view({size, 2, -1}) /
                               kUnitsInASum;
    return at::cat({sums, sums.flip(1)}, 2).view({2 * size, -1});
  };
  for (const Architecture::Step& step : architecture_.steps) {
    torch::Tensor& output = matrices[step.output];
    if (step.operation == Operation::kPool) output = pool(matrices[step.pooled]);
    for (const Architecture::Term& term : step.terms)
      output = output.defined() ? output.add_(apply(term)) : apply(term);
    if (step.operation == Operation::kRelu) output.relu_();
  }

  const torch::Tensor standings = matrices[Activation::kStandings].view({size, 2, 2});
  const torch::Tensor heads = standings.select(1, 0) - standings.select(1, 1);
  return {.values = heads.select(1, 0).tanh(),
          .margins = heads.select(1, 1),
          .logits = matrices[Activation::kScores].squeeze(1) * kLogitScale};
}

Array ToArray(const torch::Tensor& tensor) {
  const torch::Tensor dense = tensor.detach().cpu().contiguous();
  const float* values = dense.const_data_ptr<float>();
  return {dense.sizes().vec(), {values, values + dense.numel()}};
}

torch::Tensor ToTensor(const Array& array) { return at::tensor(array.values).view(array.shape); }

}  // namespace ortona
