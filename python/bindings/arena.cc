#include "agents/arena/bench.h"
#include "agents/arena/match.h"
#include "env/io/formats.h"
#include "python/bindings/bindings.h"

namespace ortona {
namespace {

using namespace pybind11::literals;

using Player = std::pair<std::string, AgentMaker>;

struct SourceHandle {
  GameSource source;
};

py::list Match(const SourceHandle& games_to_play, const Player& a, const Player& b, int games,
               uint64_t seed, int threads, int first_pair, const std::string& replays,
               int first_replay, const py::object& progress) {
  std::vector<GameResult> results;
  {
    const py::gil_scoped_release no_gil;
    results = PlayMatch(games_to_play.source, {a.first, a.second}, {b.first, b.second},
                        {games, seed, threads, first_pair, replays, first_replay},
                        PythonWatcher(progress));
  }
  py::list list;
  for (const GameResult& result : results) {
    list.append(py::dict("outcome"_a = result.outcome, "points"_a = result.points,
                         "events"_a = result.events.values, "setup"_a = result.setup,
                         "signature"_a = result.signature, "unmodelled"_a = result.unmodelled));
  }
  return list;
}

std::string Record(const GameHandle& handle, const Player& blue, const Player& red, uint64_t seed) {
  const py::none no_progress;
  const py::gil_scoped_release no_gil;
  std::string replay;
  const auto play = [&](int, const std::atomic<bool>& stop) {
    replay = PlayGame(*handle.game, {blue.first, blue.second}, {red.first, red.second}, 0, seed,
                      true, stop)
                 .replay;
  };
  RunInParallel(1, 1, play, PythonWatcher(no_progress));
  return replay;
}

py::dict Bench(const GameHandle& handle, double seconds, uint64_t seed) {
  Speed speed{};
  WithoutGil([&] { speed = MeasureSpeed(*handle.game, seconds, seed); });
  return py::dict("steps_per_s"_a = speed.steps_per_s,
                  "activations_per_s"_a = speed.activations_per_s,
                  "games_per_s"_a = speed.games_per_s, "copy_ns"_a = speed.copy_ns,
                  "precompute_ms"_a = speed.precompute_ms);
}

}  // namespace

void BindArena(py::module_& module) {
  py::class_<SourceHandle>(module, "GameSource")
      .def_static("always",
                  [](const GameHandle& handle) { return SourceHandle{Always(handle.game)}; })
      .def_static("generated", [](const std::string& root, const std::string& scenario) {
        return SourceHandle{Generated(Library(root), ParseJson(scenario))};
      });
  module.def("match", Match);
  module.def("record", Record);
  module.def("bench", Bench);
  module.attr("EVENT_KINDS") = kNames<EventKind>;
}

}  // namespace ortona
