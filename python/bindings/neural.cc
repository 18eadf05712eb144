#include <pybind11/numpy.h>

#include "agents/neural/job.h"
#include "agents/neural/neural_agents.h"
#include "agents/neural/trainer.h"
#include "agents/neural/weights.h"
#include "agents/scripted/scripted.h"
#include "env/io/document/formats.h"
#include "env/play/step.h"
#include "python/bindings/bindings.h"

namespace ortona {
namespace {

using namespace pybind11::literals;

// `play(jobs, is_stopped)` takes and gives a list of bytes.
Farm FarmOf(const py::object& play) {
  if (play.is_none()) return nullptr;
  return [&play](const std::vector<std::string>& jobs, const std::atomic<bool>& stop) {
    const py::gil_scoped_acquire gil;
    py::list packed;
    for (const std::string& job : jobs) packed.append(py::bytes(job));
    return play(packed, py::cpp_function([&stop] { return stop.load(); }))
        .cast<std::vector<std::string>>();
  };
}

py::dict Round(Trainer& trainer, const py::object& tick, const py::object& play) {
  const Farm farm = FarmOf(play);
  RoundReport report;
  {
    const py::gil_scoped_release no_gil;
    report = trainer.Round(PythonWatcher(tick), farm);
  }
  const Losses losses = report.losses.value_or(Losses{});
  const auto if_learnt = [&](double loss) {
    return report.losses ? std::optional(loss) : std::nullopt;
  };
  return py::dict("stage"_a = report.is_cloning ? "cloning" : "search",
                  "learning_rate"_a = report.learning_rate,
                  "policy_loss"_a = if_learnt(losses.policy),
                  "value_loss"_a = if_learnt(losses.value));
}

// For each opponent, blue's outcome in each game.
std::vector<std::pair<std::string, std::vector<int>>> Rate(Trainer& trainer,
                                                           const py::object& tick) {
  const py::gil_scoped_release no_gil;
  std::vector<std::pair<std::string, std::vector<int>>> outcomes;
  for (const std::vector<GameResult>& games : trainer.Rate(PythonWatcher(tick))) {
    outcomes.push_back({trainer.recipe().rating.names[outcomes.size()], {}});
    for (const GameResult& game : games) outcomes.back().second.push_back(game.outcome);
  }
  return outcomes;
}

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
  Planner planner(position.game(), TacticianDoctrine());
  std::vector<Candidate> candidates;
  planner.List(position.state, legal, candidates, kBroad);
  Sample sample;
  Encode({.planner = &planner, .state = &position.state, .candidates = candidates}, sample.inputs);
  sample.value =
      Inference(*NetworkFrom(ReadWeights(weights), weights)).Answer(sample.inputs, sample.policy);
  return ArraysOf(Stacked({&sample, 1}));
}

using Floats = py::array_t<float, py::array::c_style | py::array::forcecast>;

void WriteWeights(const std::string& path, int width, const std::map<std::string, Floats>& arrays) {
  ArrayFile file{.metadata = {{"width", std::to_string(width)}}};
  for (const auto& [name, array] : arrays) {
    file.arrays[name] = {{array.shape(), array.shape() + array.ndim()},
                         {array.data(), array.data() + array.size()}};
  }
  WriteSafetensors(path, Describe(*NetworkFrom(file, path), "weights"));
}

void BindNeural(py::module_& module) {
  module.def("find_agent", [](const std::string& spec, const std::string& default_weights) {
    return ValueOrThrow(FindNeuralAgent(spec, default_weights));
  });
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
  py::class_<Recipe>(module, "Recipe")
      .def(py::init([](const std::string& root, const std::string& recipe) {
        return ReadRecipe(Library(root), ParseJson(recipe));
      }))
      .def_property_readonly("rated_players",
                             [](const Recipe& self) {
                               return std::pair(self.rating.agent, self.rating.opponents.front());
                             })
      .def("hash_of_rating_games", HashOfRatingGames);
  using Self = const Trainer&;
  py::class_<Trainer>(module, "Trainer")
      .def(py::init([](const Recipe& recipe, const std::string& folder, bool resumes, int threads,
                       const std::string& device, const std::string& scenario,
                       const std::string& rating) {
        return std::make_unique<Trainer>(
            recipe, folder, TrainerOptions{resumes, threads, device, scenario, rating});
      }))
      .def_property_readonly("minutes", [](Self self) { return self.recipe().minutes; })
      .def_property_readonly("rate_every", [](Self self) { return self.recipe().rating.every; })
      .def_property_readonly("unmodelled", [](Self self) { return self.recipe().unmodelled; })
      .def_property_readonly("counters",
                             [](Self self) {
                               const auto [round, games, steps] = self.counters();
                               return py::dict("round"_a = round, "games"_a = games,
                                               "steps"_a = steps);
                             })
      .def_property_readonly("best_score", &Trainer::best_score)
      .def("round", Round)
      .def("rate", Rate)
      .def("checkpoint", &Trainer::Checkpoint, py::call_guard<py::gil_scoped_release>());
}

}  // namespace
}  // namespace ortona

PYBIND11_MODULE(_neural, module) {
  pybind11::module_::import("ortona._core");
  ortona::TranslateErrors();
  ortona::DecodeInPython();
  ortona::BindNeural(module);
}
