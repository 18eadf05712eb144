// Weights files, samples, self-play and the architecture. None of it needs libtorch.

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

py::bytes Play(const std::string& job) {
  const py::none no_progress;
  std::string samples;
  {
    const py::gil_scoped_release no_gil;
    RunInParallel(
        1, 1, [&](int, const std::atomic<bool>& stop) { samples = PlayJob(job, stop); },
        PythonWatcher(no_progress));
  }
  return {samples};
}

py::dict ArraysOf(const ArrayFile& file) {
  py::dict arrays;
  for (const auto& [name, array] : file.arrays)
    arrays[name.c_str()] = py::array_t<float>(array.shape, array.values.data());
  return arrays;
}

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

using DenseFloats = py::array_t<float, py::array::c_style | py::array::forcecast>;

void WriteWeights(const std::string& path, int width,
                  const std::map<std::string, DenseFloats>& arrays) {
  ArrayFile file{.metadata = {{"width", std::to_string(width)}}};
  for (const auto& [name, array] : arrays) {
    file.arrays[name] = {{array.shape(), array.shape() + array.ndim()},
                         {array.data(), array.data() + array.size()}};
  }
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

void BindNetworks(py::module_& module) {
  module.def("play_job", Play);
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
  module.def("read_notes", [](const std::string& path) { return ReadWeights(path).metadata; });
  module.def("layer_shapes", LayerShapes);
  module.def("architecture_steps", ArchitectureSteps);
  module.attr("LOGIT_SCALE") = kLogitScale;
  module.attr("UNITS_IN_A_SUM") = kUnitsInASum;
}

}  // namespace ortona
