#include <cmath>

#include "python/bindings/bindings.h"

namespace ortona {

py::object ToPython(const Node& node) {
  switch (node.kind()) {
    case Node::Kind::kNull:
      return py::none();
    case Node::Kind::kBool:
      return py::bool_(node.AsBool());
    case Node::Kind::kNumber: {
      const double number = node.AsNumber();
      return number == std::floor(number) ? py::cast(std::llround(number)) : py::cast(number);
    }
    case Node::Kind::kText:
      return py::str(node.AsText());
    case Node::Kind::kList: {
      py::list list;
      for (const Node& item : node.items()) list.append(ToPython(item));
      return list;
    }
    case Node::Kind::kTable:
      break;
  }
  py::dict table;
  for (size_t i = 0; i < node.keys().size(); ++i)
    table[py::str(node.keys()[i])] = ToPython(node.items()[i]);
  return table;
}

}  // namespace ortona

PYBIND11_MODULE(_core, module) {
  ortona::TranslateErrors();
  ortona::DecodeInPython();
  ortona::BindGame(module);
  ortona::BindState(module);
  ortona::BindQuestions(module);
  ortona::BindAgents(module);
  ortona::BindArena(module);
  ortona::BindTabletop(module);
  ortona::BindNetworks(module);
  ortona::BindLayouts(module);
  ortona::BindModels(module);
  ortona::BindSecond(module);
  ortona::BindTrainer(module);
  ortona::BindBatch(module);
  module.attr("TORCH_VERSION") = ORTONA_TORCH_VERSION;
}
