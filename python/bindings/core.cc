#include "python/bindings/bindings.h"

PYBIND11_MODULE(_core, module) {
  ortona::TranslateErrors();
  ortona::BindGame(module);
  ortona::BindState(module);
  ortona::BindQuestions(module);
  ortona::BindAgents(module);
  ortona::BindArena(module);
  ortona::BindBatch(module);
  module.attr("TORCH_VERSION") = ORTONA_TORCH_VERSION;
}
