#include "agents/neural/neural_agents.h"
#include "agents/neural/trainer.h"
#include "python/bindings/bindings.h"

namespace ortona {
namespace {

using namespace pybind11::literals;

py::dict Round(Trainer& trainer, const py::object& tick) {
  RoundReport report;
  {
    const py::gil_scoped_release no_gil;
    report = trainer.Round(PythonWatcher(tick));
  }
  const Losses losses = report.losses.value_or(Losses{});
  const auto if_learnt = [&](double loss) {
    return report.losses ? std::optional(loss) : std::nullopt;
  };
  return py::dict("round"_a = report.round, "games"_a = report.games, "steps"_a = report.steps,
                  "stage"_a = report.is_cloning ? "cloning" : "search",
                  "policy_loss"_a = if_learnt(losses.policy),
                  "value_loss"_a = if_learnt(losses.value));
}

void BindNeural(py::module_& module) {
  module.def("find_agent", [](const std::string& spec, const std::string& default_weights) {
    return ValueOrThrow(FindNeuralAgent(spec, default_weights));
  });
  using Self = const Trainer&;
  py::class_<Trainer>(module, "Trainer")
      .def(py::init([](const std::string& root, const std::string& recipe,
                       const std::string& folder, bool resumes, int threads) {
        return std::make_unique<Trainer>(ReadRecipe(Library(root), recipe), folder, resumes,
                                         threads);
      }))
      .def_property_readonly("minutes", [](Self self) { return self.recipe().minutes; })
      .def_property_readonly("rate_every", [](Self self) { return self.recipe().rate_every; })
      .def_property_readonly("opponent", [](Self self) { return self.recipe().opponent.name; })
      .def_property_readonly(
          "scenario", [](Self self) { return self.recipe().games.front()->scenario().expanded; })
      .def_property_readonly("unmodelled",
                             [](Self self) {
                               std::vector<std::string> rules;
                               for (const auto& game : self.recipe().games)
                                 rules.insert(rules.end(), game->scenario().unmodelled.begin(),
                                              game->scenario().unmodelled.end());
                               return rules;
                             })
      .def_property_readonly("best_score", &Trainer::best_score)
      .def("round", Round)
      .def("rate", [](Trainer& self, const py::object& tick) {
        const py::gil_scoped_release no_gil;
        return self.Rate(PythonWatcher(tick));
      });
}

}  // namespace
}  // namespace ortona

PYBIND11_MODULE(_neural, module) {
  pybind11::module_::import("ortona._core");
  ortona::TranslateErrors();
  ortona::BindNeural(module);
}
