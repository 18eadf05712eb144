// What the browser table, the viewer and the adviser ask of the engine.

#include "agents/api/agent.h"
#include "agents/search/advice.h"
#include "env/analysis/forecast.h"
#include "env/analysis/reasons.h"
#include "env/io/document/formats.h"
#include "env/io/records/correction.h"
#include "env/io/records/event_json.h"
#include "env/io/records/ruling.h"
#include "env/io/records/scene.h"
#include "env/io/scenario/notation.h"
#include "env/play/endings.h"
#include "env/play/pause.h"
#include "env/rules/shooting/attack.h"
#include "env/rules/shooting/shooting.h"
#include "python/bindings/bindings.h"

namespace ortona {
namespace {

using namespace pybind11::literals;

View ViewOf(const StateHandle& self) { return {self.game(), self.state}; }

py::object NameOf(const Game& game, UnitId unit) {
  return unit == kNoUnit ? py::object(py::none()) : py::str(UnitName(game, unit));
}

// What the choice at hand is about, besides its unit.
py::dict ChoiceContext(const StateHandle& self) {
  const Task& task = self.state.choice();
  py::list weapons;
  if (task.kind == TaskKind::kTarget) {
    const Piece firer = ViewOf(self).piece(task.unit);
    for (const int arm :
         Members(Manned(ViewOf(self), firer, firer.unit.weapon_groups[task.amount])))
      weapons.append(firer.unit.arms[arm].weapon.name);
  }
  const Impact& shell = self.state.impact;
  return py::dict("other"_a = NameOf(self.game(), task.target), "amount"_a = task.amount,
                  "weapons"_a = weapons, "drift"_a = std::pair(shell.direction, shell.distance),
                  "may_correct"_a = MayCorrect(self.state));
}

py::object Foreseen(const StateHandle& self, Action action) {
  const std::optional<Forecast> forecast = ForecastOf(ViewOf(self), action);
  if (!forecast) return py::none();
  const auto& [attack, situation] = forecast->engagement;
  py::list salvos;
  for (const Salvo& salvo : attack) {
    salvos.append(ToPython(EventNode(
        self.game(), SalvoEvent(self.game(), forecast->firer, forecast->target, salvo, 0))));
  }
  return py::dict("target"_a = NameOf(self.game(), forecast->target), "salvos"_a = salvos,
                  "range"_a = ToInches(situation.range), "cover"_a = Name(situation.cover),
                  "odds"_a = OddsDict(attack, forecast->odds, 1),
                  "if_down"_a = forecast->if_down
                                    ? py::object(OddsDict(attack, *forecast->if_down, 1))
                                    : py::none());
}

py::object Paused(const StateHandle& self, Action action, const std::vector<int>& rolls) {
  const std::optional<Pause> pause = PauseOf(self.game(), self.state, action, rolls);
  if (!pause) return py::none();
  const auto convert = [&](const Event& event) { return ToPython(EventNode(self.game(), event)); };
  py::list events;
  for (const Event& event : pause->events) events.append(convert(event));
  return py::dict("scene"_a = ToPython(SceneOf(View(self.game(), pause->state))),
                  "events"_a = events, "purpose"_a = Name(pause->roll.purpose),
                  "unit"_a = NameOf(self.game(), pause->roll.unit),
                  "sides"_a = pause->roll.outcomes, "together"_a = pause->together,
                  "next"_a = pause->next ? convert(*pause->next) : py::none());
}

py::list Endings(StateHandle self, Action action, const std::vector<int>& rolls) {
  std::vector<Ending> endings;
  WithoutGil([&] { endings = EndingsOf(self.game(), self.state, action, rolls); });
  py::list list;
  for (const Ending& ending : endings) {
    py::list events;
    for (const Event& event : ending.events) events.append(ToPython(EventNode(self.game(), event)));
    list.append(py::dict("rolls"_a = ending.rolls, "events"_a = events, "doomed"_a = ending.doomed,
                         "picked"_a = ending.picked, "times"_a = ending.times));
  }
  return list;
}

py::dict OptionDict(const Game& game, Side side, const Option& option) {
  const Plan& plan = option.plan;
  const auto named = [&](std::optional<Action> action) {
    return action ? ActionName(game, side, *action) : std::nullopt;
  };
  py::dict merits;
  for (int factor = 0; factor < kCount<Factor>; ++factor)
    merits[py::cast(kNames<Factor>[factor])] = option.merits.values[factor];
  return py::dict(
      "unit"_a = NameOf(game, plan.unit),
      "order"_a = plan.order == Order::kNone ? std::nullopt : std::optional(Name(plan.order)),
      "hole"_a = named(plan.hole), "destination"_a = named(plan.destination),
      "special"_a = named(plan.special), "target"_a = NameOf(game, plan.target),
      "prior"_a = option.prior, "value"_a = option.value, "error"_a = option.error,
      "was_played"_a = option.was_played, "merits"_a = merits);
}

// `played` is empty, or the decisions of the activation that began at `position`.
py::list Advice(const AgentMaker& adviser, StateHandle position, int count, int samples,
                uint64_t seed, const std::vector<std::pair<StateHandle, Action>>& played) {
  if (!adviser.evaluator)
    throw InputError("an adviser must be an agent that searches, such as zero or mcts");
  if (position.state.is_over()) throw InputError("the game is over, so there is nothing to advise");
  if (!IsActivationChoice(position.state))
    throw InputError("advice is about a unit, its order or its move, and none is being chosen");
  AdviceOptions options{count, samples};
  std::vector<Decision> decisions;
  decisions.reserve(played.size());
  for (const auto& [before, action] : played) decisions.push_back({before.state, action});
  if (!decisions.empty()) options.played = PlanBehind(position.game(), decisions);
  std::vector<Option> advice;
  WithoutGil([&] {
    advice = Advise(*adviser.proposer(position.game()), position.state, *adviser.evaluator(),
                    options, seed);
  });
  py::list list;
  for (const Option& option : advice)
    list.append(OptionDict(position.game(), position.state.to_move(), option));
  return list;
}

}  // namespace

void BindTabletop(py::module_& module) {
  using Self = const StateHandle&;
  module.def("choice_context", ChoiceContext);
  module.def("forecast", Foreseen);
  module.def("assault_forecast", [](Self self, Action action) {
    const std::optional<AssaultOdds> odds = AssaultForecastOf(ViewOf(self), action);
    return odds ? std::optional(OddsDict(*odds)) : std::nullopt;
  });
  module.def("pause", Paused);
  module.def("endings", Endings);
  module.def("advise", Advice);
  module.def("why_not", [](Self self, Action action) { return WhyNot(ViewOf(self), action); });
  module.def("chance_to_obey", [](Self self, Action order) {
    const UnitId unit = self.state.choice().unit;
    if (unit == kNoUnit || order > Say(Order::kDown)) throw InputError("no order is being chosen");
    return ChanceToObey(ViewOf(self), ViewOf(self).piece(unit), ToOrder(order));
  });
  module.def("corrected", [](Self self, const std::string& json) {
    return StateHandle{self.owner, Corrected(self.game(), self.state, ParseJson(json))};
  });
  module.def("overruled", [](Self self, const std::string& json) {
    return StateHandle{self.owner, Overruled(self.game(), self.state, ParseJson(json))};
  });
  module.def("scene_changes", [](Self before, Self after) {
    return ToPython(SceneChanges(SceneOf(ViewOf(before)), SceneOf(ViewOf(after))));
  });
  module.attr("FIRST_SPOT_ACTION") = kFirstSpotAction;
}

}  // namespace ortona
