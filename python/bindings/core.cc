#include "python/bindings/bindings.h"

PYBIND11_MODULE(_core, module) {
  ortona::TranslateErrors();
  ortona::BindGame(module);
  ortona::BindState(module);
  ortona::BindArena(module);
}
