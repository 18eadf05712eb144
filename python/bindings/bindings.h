// What the binding files share. The public API is the Python in python/ortona/.

#ifndef ORTONA_PYTHON_BINDINGS_BINDINGS_H_
#define ORTONA_PYTHON_BINDINGS_BINDINGS_H_

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "agents/arena/parallel.h"
#include "env/base/error.h"
#include "env/model/game.h"
#include "env/play/observation.h"

namespace ortona {

namespace py = pybind11;

struct GameHandle {
  explicit GameHandle(std::shared_ptr<const Game> loaded)
      : game(std::move(loaded)), observer(*game) {}

  std::shared_ptr<const Game> game;
  Observer observer;
};

struct StateHandle {
  const Game& game() const { return *owner->game; }

  std::shared_ptr<GameHandle> owner;
  State state;
};

template <typename T>
T ValueOrThrow(absl::StatusOr<T> result) {
  if (!result.ok()) throw InputError(std::string(result.status().message()));
  return *std::move(result);
}

// Makes this module raise `ortona.InputError` for ours.
inline void TranslateErrors() {
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const InputError& error) {
      const py::object text = py::bytes(error.what()).attr("decode")("utf-8", "replace");
      py::set_error(py::module_::import("ortona._errors").attr("InputError"), text);
    }
  });
}

// For work that runs without the GIL: stops it on Ctrl-C, and calls `progress`
// unless that is None. `progress` must outlive the watcher.
inline Watcher PythonWatcher(py::handle progress) {
  return [progress](int done) {
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    if (!progress.is_none()) progress(done);
  };
}

void BindGame(py::module_& module);
void BindState(py::module_& module);
void BindArena(py::module_& module);

}  // namespace ortona

#endif  // ORTONA_PYTHON_BINDINGS_BINDINGS_H_
