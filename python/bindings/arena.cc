#include <mutex>

#include "agents/arena/bench.h"
#include "agents/arena/match.h"
#include "agents/arena/roster.h"
#include "env/io/formats.h"
#include "env/io/load.h"
#include "env/play/step.h"
#include "python/bindings/bindings.h"

namespace ortona {
namespace {

using namespace pybind11::literals;

class AgentHandle {
 public:
  AgentHandle(const AgentMaker& maker, uint64_t seed) : agent_(maker.make(seed)) {}

  // Takes a copy, since another thread may step the original meanwhile.
  int Act(StateHandle position) {  // NOLINT(performance-unnecessary-value-param)
    if (position.state.is_over())
      throw InputError("the game is over, so there is nothing to decide");
    const py::gil_scoped_release no_gil;
    const std::scoped_lock lock(mutex_);
    last_game_ = position.owner;
    ActionList legal;
    ListLegalActions(position.game(), position.state, legal);
    return agent_->Act(position.game(), position.state, legal);
  }

 private:
  std::mutex mutex_;
  std::shared_ptr<GameHandle> last_game_;  // The agent keeps what it knows of this.
  std::unique_ptr<Agent> agent_;
};

using Player = std::pair<std::string, AgentMaker>;

// `scenario` extends "generated", which each pair replaces with a seed of its own.
GameSource Generated(const std::string& root, const std::string& scenario) {
  return [library = Library(root), changes = ParseJson(scenario)](uint64_t seed) {
    Node document = changes;
    document.Set("extend", "generated:" + std::to_string(seed));
    return ValueOrThrow(LoadGame(library, document));
  };
}

struct SourceHandle {
  GameSource source;
};

py::list Match(const SourceHandle& games_to_play, const Player& a, const Player& b, int games,
               uint64_t seed, int threads, const std::string& replays, int first_replay,
               const py::object& progress) {
  std::vector<GameResult> results;
  {
    const py::gil_scoped_release no_gil;
    results = PlayMatch(games_to_play.source, {a.first, a.second}, {b.first, b.second},
                        {games, seed, threads, replays, first_replay}, PythonWatcher(progress));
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
  const Speed speed = MeasureSpeed(*handle.game, seconds, seed);
  return py::dict("steps_per_s"_a = speed.steps_per_s,
                  "activations_per_s"_a = speed.activations_per_s,
                  "games_per_s"_a = speed.games_per_s, "copy_ns"_a = speed.copy_ns,
                  "precompute_ms"_a = speed.precompute_ms);
}

}  // namespace

void BindArena(py::module_& module) {
  py::class_<AgentMaker>(module, "AgentMaker").def(py::init([](const std::string& spec) {
    return ValueOrThrow(FindAgent(spec));
  }));
  py::class_<AgentHandle>(module, "Agent")
      .def(py::init<const AgentMaker&, uint64_t>())
      .def("act", &AgentHandle::Act);
  py::class_<SourceHandle>(module, "GameSource")
      .def_static("always",
                  [](const GameHandle& handle) { return SourceHandle{Always(handle.game)}; })
      .def_static("generated", [](const std::string& root, const std::string& scenario) {
        return SourceHandle{Generated(root, scenario)};
      });
  module.def("match", Match);
  module.def("record", Record);
  module.def("bench", Bench);
  module.attr("EVENT_KINDS") = kNames<EventKind>;
}

}  // namespace ortona
