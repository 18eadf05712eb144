// Weights files, samples and the architecture. None of it needs libtorch.

#include <pybind11/numpy.h>

#include "agents/inference/inference.h"
#include "agents/inference/weights.h"
#include "agents/scripted/planner.h"
#include "agents/training/self_play/job.h"
#include "env/play/step.h"
#include "python/bindings/bindings.h"

namespace ortona {
namespace {

using namespace pybind11::literals;

// The state as one sample, whose policy holds the logits of `weights`.
py::dict Answer(const StateHandle& position, const std::string& weights) {
  if (position.state.is_over() || !IsActivationChoice(position.state))
    throw InputError(
        "the network is asked only where a unit, its order or its destination is chosen");
  ActionList legal;
  ListLegalActions(position.game(), position.state, legal);
  Planner planner(position.game(), TacticianWeights());
  std::vector<Candidate> candidates;
  planner.List(position.state, legal, candidates, kBroad);
  Sample sample;
  Encode({.game = &planner.game(), .state = &position.state, .candidates = candidates},
         sample.inputs);
  sample.value =
      Inference(*NetworkFrom(ReadWeights(weights), weights)).Answer(sample.inputs, sample.policy);
  return ArraysOf(Stacked({&sample, 1}));
}

void WriteWeights(const std::string& path, int width, const NamedArrays& arrays) {
  ArrayFile file = FileOf(arrays);
  file.metadata["width"] = std::to_string(width);
  WriteSafetensors(path, Describe(*NetworkFrom(file, path), "weights"));
}

// The inputs and outputs of each layer.
py::dict LayerShapes(int width) {
  const Architecture architecture(width);
  py::dict shapes;
  for (int index = 0; index < kCount<Layer>; ++index) {
    const auto [inputs, outputs] = architecture.layers.values[index];
    shapes[py::cast(kNames<Layer>[index])] = py::make_tuple(inputs, outputs);
  }
  return shapes;
}

// They are the same at any width.
py::list ArchitectureSteps() {
  const Architecture architecture(2);
  py::list steps;
  for (const Architecture::Step& step : architecture.steps) {
    py::list terms;
    for (const auto& [layer, input, gather] : step.terms)
      terms.append(py::make_tuple(Name(layer), Name(input), Name(gather)));
    steps.append(py::make_tuple(Name(step.output), Name(step.operation), terms, Name(step.pooled)));
  }
  return steps;
}

}  // namespace

py::dict ArraysOf(const ArrayFile& file) {
  py::dict arrays;
  for (const auto& [name, array] : file.arrays)
    arrays[name.c_str()] = py::array_t<float>(array.shape, array.values.data());
  return arrays;
}

ArrayFile FileOf(const NamedArrays& arrays) {
  ArrayFile file;
  for (const auto& [name, array] : arrays) {
    file.arrays[name] = {{array.shape(), array.shape() + array.ndim()},
                         {array.data(), array.data() + array.size()}};
  }
  return file;
}

void BindNetworks(py::module_& module) {
  module.def("answer", Answer);
  module.def("input_names", [] {
    return py::dict("units"_a = InputNames(InputKind::kUnit),
                    "globals"_a = InputNames(InputKind::kGlobal),
                    "candidates"_a = InputNames(InputKind::kCandidate));
  });
  module.def("read_weights", [](const std::string& path) {
    return ArraysOf(NetworkFrom(ReadWeights(path), path)->Arrays());
  });
  module.def("write_weights", WriteWeights);
  module.def("read_samples", [](const std::string& path) {
    return ArraysOf(Stacked(Unstacked(ReadSafetensors(path), path)));
  });
  module.def("read_notes", [](const std::string& path) { return ReadSafetensors(path).metadata; });
  module.def("layer_shapes", LayerShapes);
  module.def("architecture_steps", ArchitectureSteps);
  module.attr("LOGIT_SCALE") = kLogitScale;
  module.attr("UNITS_IN_A_SUM") = kUnitsInASum;
}

}  // namespace ortona
