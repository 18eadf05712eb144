// Learning for the engine's own network: all of Ortona that needs libtorch.

#include "agents/training/libtorch/network_student.h"
#include "python/bindings/bindings.h"

PYBIND11_MODULE(_neural, module) {
  pybind11::module_::import("ortona._core");
  ortona::TranslateErrors();
  module.def("network_student", [](const std::string& device) {
    return std::shared_ptr<ortona::Student>(ortona::NetworkStudent(device));
  });
}
