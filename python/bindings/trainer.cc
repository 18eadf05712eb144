// Recipes and the trainer.

#include "agents/training/trainer.h"

#include "env/io/document/formats.h"
#include "python/bindings/bindings.h"

namespace ortona {
namespace {

using namespace pybind11::literals;

// `play(jobs, is_stopped)` takes and gives a list of bytes.
RemoteExecutor ExecutorOf(const py::object& play) {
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
  const RemoteExecutor executor = ExecutorOf(play);
  RoundReport report;
  {
    const py::gil_scoped_release no_gil;
    report = trainer.Round(PythonWatcher(tick), executor);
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

}  // namespace

void BindTrainer(py::module_& module) {
  py::class_<Recipe>(module, "Recipe")
      .def(py::init([](const std::string& root, const std::string& recipe) {
        return ReadRecipe(Library(root), ParseJson(recipe));
      }))
      .def_property_readonly("rated_players",
                             [](const Recipe& self) {
                               return std::pair(self.rating.agent, self.rating.opponents.front());
                             })
      .def_readonly("is_second", &Recipe::is_second)
      .def_property_readonly("start", [](const Recipe& self) { return self.start.string(); })
      .def("hash_of_rating_games", HashOfRatingGames);
  using Self = const Trainer&;
  py::class_<Trainer>(module, "Trainer")
      .def(py::init([](const Recipe& recipe, const std::shared_ptr<Student>& student,
                       const std::string& folder, bool resumes, int threads,
                       const std::string& scenario, const std::string& rating,
                       const std::optional<std::pair<std::string, AgentMaker>>& rival) {
        TrainerOptions options{
            .resumes = resumes, .threads = threads, .scenario = scenario, .rating = rating};
        if (rival) options.rival = {rival->first, rival->second};
        return std::make_unique<Trainer>(recipe, student, folder, std::move(options));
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

}  // namespace ortona
