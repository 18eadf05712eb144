#include "agents/arena/bench.h"
#include "agents/arena/match.h"
#include "agents/arena/study.h"
#include "agents/rl/frame.h"
#include "env/io/document/formats.h"
#include "python/bindings/bindings.h"

namespace ortona {
namespace {

using namespace pybind11::literals;

using Player = std::pair<std::string, AgentMaker>;

// `make(seed)` gives a game.
Scenarios FromFunction(py::object make) {
  return {[make = Share(std::move(make))](uint64_t seed) {
            const py::gil_scoped_acquire gil;
            return (*make)(seed).cast<const GameHandle&>().game;
          },
          Scenarios::Kind::kFunction};
}

py::dict ResultDict(const GameResult& result) {
  py::list units;
  for (const UnitRecord& unit : result.accounts.units) {
    py::dict row("side"_a = unit.side, "unit"_a = unit.name, "points"_a = unit.points,
                 "unpriced"_a = unit.is_unpriced, "figures"_a = unit.figures,
                 "kills"_a = unit.kills, "points_destroyed"_a = unit.points_destroyed,
                 "pins_given"_a = unit.pins_given, "pins_taken"_a = unit.pins_taken,
                 "figures_lost"_a = unit.figures_lost, "survived"_a = unit.survived);
    for (int order = 1; order < kCount<Order>; ++order)
      row[py::cast(kNames<Order>[order])] = unit.orders.values[order];
    units.append(row);
  }
  py::list happenings;
  for (const auto& [side, is_loss, at, amount] : result.accounts.happenings)
    happenings.append(py::make_tuple(side, is_loss, ToInches(at.x), ToInches(at.y), amount));
  return py::dict("outcome"_a = result.outcome, "luck"_a = result.luck, "points"_a = result.points,
                  "events"_a = result.events.values, "setup"_a = result.setup,
                  "signature"_a = result.signature, "unmodelled"_a = result.unmodelled,
                  "armies"_a = result.armies, "units"_a = units, "happenings"_a = happenings);
}

py::list Match(const Scenarios& games_to_play, const Player& a, const Player& b, int games,
               uint64_t seed, int threads, int first_pair, const std::string& replays,
               int first_replay, const py::object& progress, bool is_study, bool counts_seeds,
               int pairs_at_once, const std::optional<AgentMaker>& luck_judge) {
  std::vector<GameResult> results;
  {
    const py::gil_scoped_release no_gil;
    results =
        PlayMatch(games_to_play.source, {a.first, a.second}, {b.first, b.second},
                  {games, seed, threads, first_pair, replays, first_replay, !is_study, is_study,
                   counts_seeds, pairs_at_once, luck_judge ? luck_judge->evaluator : nullptr},
                  PythonWatcher(progress));
  }
  py::list list;
  for (const GameResult& result : results) list.append(ResultDict(result));
  return list;
}

py::object SpecAndFile(const std::optional<Study::Player>& player) {
  if (!player) return py::none();
  return py::make_tuple(player->spec, player->file);
}

py::dict StudyDict(const std::string& root, const std::string& json, const py::function& fault_of) {
  const Study study = ReadStudy(Library(root), ParseJson(json), [&](const Study::Player& player) {
    return fault_of(player.spec, player.file).cast<std::string>();
  });
  py::list agents;
  for (const Study::Player& player : study.agents) agents.append(SpecAndFile(player));
  py::dict variables;
  for (const auto& [name, labels] : study.variables) variables[py::str(name)] = labels;
  py::list cells;
  for (const Study::Cell& cell : study.cells) {
    cells.append(py::dict(
        "levels"_a = cell.levels,
        "source"_a = Scenarios{cell.source, cell.is_generated ? Scenarios::Kind::kGenerator
                                                              : Scenarios::Kind::kOne},
        "is_generated"_a = cell.is_generated,
        "agents"_a = py::make_tuple(SpecAndFile(cell.agents[0]), SpecAndFile(cell.agents[1])),
        "seed"_a = cell.seed));
  }
  return py::dict("name"_a = study.name, "description"_a = study.description,
                  "games"_a = study.games, "seed"_a = study.seed, "agents"_a = agents,
                  "watched"_a = study.watched, "adapt"_a = study.adapt, "variables"_a = variables,
                  "cells"_a = cells);
}

std::string Record(const GameHandle& handle, const Player& blue, const Player& red, uint64_t seed) {
  const py::none no_progress;
  const py::gil_scoped_release no_gil;
  std::string replay;
  const auto play = [&](int, const std::atomic<bool>& stop) {
    replay = PlayGame(*handle.game, {blue.first, blue.second}, {red.first, red.second}, 0, seed,
                      {.replay = true}, stop)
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
  py::class_<Scenarios>(module, "GameSource")
      .def_static("always", [](const GameHandle& handle) { return Scenarios{Always(handle.game)}; })
      .def_static("generated",
                  [](const std::string& root, const std::string& scenario) {
                    return Scenarios{Generated(Library(root), ParseJson(scenario)),
                                     Scenarios::Kind::kGenerator};
                  })
      .def_static("function", FromFunction)
      .def_property_readonly(
          "is_one", [](const Scenarios& self) { return self.kind == Scenarios::Kind::kOne; })
      .def("frame", &Scenarios::Bounds)
      .def("fitting", &Scenarios::Fitting)
      .def("game_of_pair", [](const Scenarios& self, uint64_t seed, int pair) {
        return std::make_shared<GameHandle>(GameOfPair(self.source, seed, pair));
      });
  module.def("is_generated",
             [](const std::string& scenario) { return IsGenerated(ParseJson(scenario)); });
  module.def("match", Match, "source"_a, "a"_a, "b"_a, "games"_a, "seed"_a, py::kw_only(),
             "threads"_a = 1, "first_pair"_a = 0, "replays"_a = "", "first_replay"_a = 1,
             "progress"_a = py::none(), "is_study"_a = false, "counts_seeds"_a = false,
             "pairs_at_once"_a = MatchOptions().pairs_at_once, "luck_judge"_a = py::none());
  module.def("opening_values", [](const Scenarios& games, const AgentMaker& judge, uint64_t seed,
                                  int first_pair, int pairs, int threads) {
    const py::gil_scoped_release no_gil;
    return OpeningValues(games.source, judge.evaluator, {2 * pairs, seed, threads, first_pair});
  });
  module.def("read_study", StudyDict);
  module.def("record", Record);
  module.def("bench", Bench);
  module.attr("EVENT_KINDS") = kNames<EventKind>;
}

}  // namespace ortona
