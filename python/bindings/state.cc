#include <pybind11/numpy.h>

#include "env/io/document/formats.h"
#include "env/io/records/event_json.h"
#include "env/io/records/scene.h"
#include "env/io/records/state_json.h"
#include "env/io/scenario/notation.h"
#include "env/io/scenario/position.h"
#include "env/io/scenario/read_place.h"
#include "env/observe/action_features.h"
#include "env/observe/planes.h"
#include "env/play/step.h"
#include "env/rules/kernel/secrets.h"
#include "env/rules/missions/mission.h"
#include "python/bindings/bindings.h"

namespace ortona {
namespace {

using namespace pybind11::literals;
using Floats = py::array_t<float>;

std::span<float> Values(Floats& array) {
  return {array.mutable_data(), static_cast<size_t>(array.size())};
}

std::vector<int> LegalActions(const StateHandle& self) {
  ActionList legal;
  ListLegalActions(self.game(), self.state, legal);
  return {legal.begin(), legal.end()};
}

// Returns how it went and, if they are wanted, the events as JSON.
std::pair<int, std::string> StepState(StateHandle& self, Action action, Dice& dice, bool reports) {
  EventLog log;
  const StepResult result = Step(self.game(), self.state, action, dice, reports ? &log : nullptr);
  if (!reports) return {Index(result), ""};
  Node events = Node::List();
  for (const Event& event : log.events) events.Append(EventNode(self.game(), event));
  return {Index(result), ToJson(events)};
}

py::dict Observe(const StateHandle& self, Side viewer, bool planes, bool actions) {
  const Observer& observer = self.owner->observer;
  Floats all(observer.size());
  observer.Write(self.state, viewer, Values(all));
  py::dict parts;
  for (const Part& part : observer.Parts())
    parts[part.name.c_str()] = Floats(part.dimensions, all.data() + part.at, all);
  if (planes) {
    Floats images({kCount<Plane>, self.game().board().rows(), self.game().board().columns()});
    WritePlanes(self.game(), self.state, viewer, Values(images));
    parts["planes"] = images;
  }
  if (actions) {
    ActionList legal;
    ListLegalActions(self.game(), self.state, legal);
    Floats features({legal.size(), kCount<ActionFeature>});
    WriteActionFeatures(self.game(), self.state, legal, Values(features));
    parts["actions"] = features;
  }
  return parts;
}

py::tuple Wanted(const Dice& dice, const GameHandle& handle) {
  const Roll roll = dice.wanted().value_or(Roll{});
  py::list weights;
  for (int outcome = 1; outcome <= roll.outcomes; ++outcome) weights.append(roll.Weight(outcome));
  return py::make_tuple(
      Name(roll.purpose),
      roll.unit == kNoUnit ? std::nullopt : std::optional(UnitName(*handle.game, roll.unit)),
      py::tuple(weights));
}

}  // namespace

void BindState(py::module_& module) {
  py::class_<Dice>(module, "Dice")
      .def_static("seeded", &Dice::Seeded)
      .def_static("given", &Dice::Given)
      .def("add", &Dice::Add)
      .def("unused", &Dice::Unused)
      .def("wanted", Wanted);

  using Self = const StateHandle&;
  py::class_<StateHandle>(module, "State")
      .def(py::init([](const std::shared_ptr<GameHandle>& owner) {
        return StateHandle{owner, NewState(*owner->game)};
      }))
      .def_static("from_json",
                  [](const std::shared_ptr<GameHandle>& owner, const std::string& json) {
                    return StateHandle{owner, ValueOrThrow(StateFromJson(*owner->game, json))};
                  })
      .def_static("from_position",
                  [](const std::shared_ptr<GameHandle>& owner, const std::string& json) {
                    return StateHandle{owner, ReadPosition(*owner->game, ParseJson(json))};
                  })
      .def_readonly("game", &StateHandle::owner)
      .def_property_readonly(
          "actor",
          [](Self self) {
            const UnitId actor = self.state.choice().unit;
            return actor == kNoUnit ? std::nullopt : std::optional(UnitName(self.game(), actor));
          })
      .def_property_readonly("is_over", [](Self self) { return self.state.is_over(); })
      .def_property_readonly("to_move", [](Self self) { return self.state.to_move(); })
      .def_property_readonly("outcome", [](Self self) { return self.state.Return(0); })
      .def_property_readonly("turn", [](Self self) { return self.state.turn; })
      .def_property_readonly("choice", [](Self self) { return Name(self.state.choice().kind); })
      .def_property_readonly(
          "bag",
          [](Self self) { return std::pair(self.state.DiceInBag(0), self.state.DiceInBag(1)); })
      .def("victory_points", [](Self self) { return VictoryPoints(View(self.game(), self.state)); })
      .def("copy", [](Self self) { return self; })
      .def("seen_by",
           [](Self self, Side side) {
             return StateHandle{self.owner, AsSeenBy(self.state, side == 0 ? 0 : 1)};
           })
      .def("equals", [](Self self, Self other) { return self.state == other.state; })
      .def("hash", [](Self self) { return self.state.Hash(); })
      .def("to_json", [](Self self) { return StateToJson(self.game(), self.state); })
      .def("action_name",
           [](Self self, int action) {
             return ActionName(self.game(), self.state.to_move(), action);
           })
      .def("find_action",
           [](Self self, const std::string& name) {
             return FindAction(self.game(), self.state.to_move(), name);
           })
      .def("legal_actions", LegalActions)
      .def("step", StepState)
      .def("observe", Observe)
      .def("unit",
           [](Self self, const std::string& name) {
             return ToPython(
                 UnitNode(View(self.game(), self.state), ReadUnitName(name, self.game())));
           })
      .def("units",
           [](Self self) {
             py::list units;
             for (const int id : Members(self.game().units()))
               units.append(ToPython(UnitNode(View(self.game(), self.state), id)));
             return units;
           })
      .def("scene", [](Self self) { return ToPython(SceneOf(View(self.game(), self.state))); });
}

}  // namespace ortona
