// What the binding files share. The public API is the Python in python/ortona/.

#ifndef ORTONA_PYTHON_BINDINGS_BINDINGS_H_
#define ORTONA_PYTHON_BINDINGS_BINDINGS_H_

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "agents/api/stop_token.h"
#include "agents/arena/parallel.h"
#include "agents/inference/safetensors.h"
#include "env/analysis/assault_odds.h"
#include "env/analysis/odds.h"
#include "env/base/error.h"
#include "env/io/document/node.h"
#include "env/io/document/text.h"
#include "env/model/game.h"
#include "env/observe/observation.h"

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

// Calls a function of the package that turns a user's file into text.
template <typename... More>
std::string TextFromPython(const char* module, const char* function, const std::string& bytes,
                           const std::string& file, More... more) {
  const py::gil_scoped_acquire gil;
  const py::object name = py::bytes(file).attr("decode")("utf-8", "replace");
  try {
    const py::object text =
        py::module_::import(module).attr(function)(py::bytes(bytes), name, more...);
    return text.cast<std::string>();
  } catch (const py::error_already_set& error) {
    if (!error.matches(PyExc_ValueError)) throw;
    throw InputError(py::str(error.value()).cast<std::string>());
  }
}

// Makes this module read users' files as the rest of the package does.
inline void DecodeInPython() {
  SetDecoder([](const std::string& bytes, const std::string& file) {
    return TextFromPython("ortona._text", "decoded", bytes, file);
  });
  SetImporter([](const std::string& bytes, const std::string& file, int edition) {
    return TextFromPython("ortona._lists.files", "imported", bytes, file, edition);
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

// Runs `work` without the GIL. On Ctrl-C it is asked to hurry, and the error is raised when it
// ends.
template <typename Work>
void WithoutGil(Work work) {
  using Clock = std::chrono::steady_clock;
  std::optional<py::error_already_set> interruption;
  {
    const py::gil_scoped_release no_gil;
    const StopToken stop_token([&, checked = Clock::now()]() mutable {
      if (interruption || Clock::now() - checked < std::chrono::milliseconds(100))
        return interruption.has_value();
      checked = Clock::now();
      const py::gil_scoped_acquire gil;
      if (PyErr_CheckSignals() != 0) interruption.emplace();
      return interruption.has_value();
    });
    work();
  }
  if (interruption) throw std::move(*interruption);
}

// A Python object that any thread may copy or drop.
using Shared = std::shared_ptr<py::object>;
inline Shared Share(py::object object) {
  return {new py::object(std::move(object)), [](py::object* held) {
            const py::gil_scoped_acquire gil;
            delete held;
          }};
}

template <typename T>
using Ndarray = py::array_t<T, py::array::c_style | py::array::forcecast>;

// Its pages take no memory until they are written to.
template <typename T>
Ndarray<T> Zeros(const std::vector<int>& dimensions) {
  return py::module_::import("numpy").attr("zeros")(dimensions, py::dtype::of<T>());
}

template <typename T>
std::span<T> ValuesOf(Ndarray<T>& array) {
  return {array.mutable_data(), static_cast<size_t>(array.size())};
}

// The name, start and shape of each array that has any values.
py::list PartsOf(const std::vector<Part>& parts);

using NamedArrays = std::map<std::string, Ndarray<float>>;
py::dict ArraysOf(const ArrayFile& file);
ArrayFile FileOf(const NamedArrays& arrays);

// As `json.loads` would give it.
py::object ToPython(const Node& node);

py::dict OddsDict(const Attack& attack, const AttackOdds& odds, double obeys);
py::dict OddsDict(const AssaultOdds& odds);

void BindGame(py::module_& module);
void BindState(py::module_& module);
void BindArena(py::module_& module);
void BindAgents(py::module_& module);
void BindQuestions(py::module_& module);
void BindTabletop(py::module_& module);
void BindNetworks(py::module_& module);
void BindLayouts(py::module_& module);
void BindModels(py::module_& module);
void BindSecond(py::module_& module);
void BindTrainer(py::module_& module);
void BindBatch(py::module_& module);

}  // namespace ortona

#endif  // ORTONA_PYTHON_BINDINGS_BINDINGS_H_
