// What a learner is shown of a single state, and policies that play from that.

#include <bit>

#include "agents/rl/event_counts.h"
#include "agents/rl/policy_agent.h"
#include "agents/scripted/planner.h"
#include "agents/scripted/shortlist.h"
#include "env/io/scenario/notation.h"
#include "env/play/step.h"
#include "python/bindings/bindings.h"

namespace ortona {
namespace {

using namespace pybind11::literals;

ActionList LegalIn(const StateHandle& position) {
  ActionList legal;
  ListLegalActions(position.game(), position.state, legal);
  return legal;
}

// Empty where shortlist mode would not ask.
std::vector<Candidate> ShortlistIn(const StateHandle& position, int size) {
  std::vector<Candidate> rows;
  if (size == 0 || position.state.is_over() || !IsActivationChoice(position.state)) return rows;
  Planner planner(position.game(), TacticianWeights());
  Shortlist(planner, position.state, LegalIn(position), size, rows);
  return rows;
}

py::list ShortlistDicts(const StateHandle& position, int size) {
  const auto name = [&](UnitId unit) {
    return unit == kNoUnit ? std::nullopt : std::optional(UnitName(position.game(), unit));
  };
  py::list rows;
  for (const auto& [plan, factors, score] : ShortlistIn(position, size)) {
    py::dict named;
    for (int index = 0; index < kCount<Factor>; ++index)
      named[py::cast(kNames<Factor>[index])] = factors.values[index];
    rows.append(py::dict(
        "first"_a = plan.first, "unit"_a = name(plan.unit),
        "order"_a = plan.order == Order::kNone ? std::nullopt : std::optional(Name(plan.order)),
        "target"_a = name(plan.target), "hole"_a = plan.hole, "destination"_a = plan.destination,
        "special"_a = plan.special, "factors"_a = named,
        "plan"_a = py::tuple(py::cast(plan.Pack()))));
  }
  return rows;
}

// Keeps the last game that it has prepared.
class EncoderHandle {
 public:
  EncoderHandle(const Frame& frame, const LayoutOptions& options) : encoder_(frame, options) {}

  const Encoder& encoder() const { return encoder_; }

  const PreparedGame& Prepared(const StateHandle& position) {
    if (!last_ || last_->game != position.owner->game)
      last_ = encoder_.Prepare(position.owner->game);
    return *last_;
  }

  py::tuple Encode(const StateHandle& position, Side viewer) {
    Ndarray<float> row = Zeros<float>({encoder_.size()});
    Ndarray<bool> mask = Zeros<bool>({encoder_.num_actions()});
    const PreparedGame& prepared = Prepared(position);
    std::vector<Candidate> shortlist;
    std::vector<Action> offered;
    if (position.state.is_over()) {
      mask.mutable_at(0) = true;
    } else if (viewer == position.state.to_move()) {
      shortlist = ShortlistIn(position, encoder_.options().shortlist);
      encoder_.Offer(prepared, LegalIn(position), shortlist, offered);
    }
    encoder_.Write({prepared, position.state, viewer == 0 ? 0 : 1, offered, shortlist},
                   ValuesOf(row));
    for (const Action id : offered) mask.mutable_at(id) = true;
    return py::make_tuple(row, mask);
  }

 private:
  Encoder encoder_;
  std::shared_ptr<const PreparedGame> last_;
};

// The names of the columns of the base layout, as it is padded.
std::map<std::string, std::vector<std::string>> BaseFeatures(const EncoderHandle& handle) {
  std::map<std::string, std::vector<std::string>> names;
  for (const Part& part : handle.encoder().parts()) {
    if (!part.features.empty()) names[part.name] = part.features;
  }
  return names;
}

// `ask(parts, rows, masks, games)` gives a legal action for each row.
AgentMaker PythonPolicy(py::object ask, const LayoutOptions& options,
                        const std::optional<Frame>& frame) {
  const auto policy = [ask = Share(std::move(ask))](std::span<PolicyQuestion* const> questions) {
    const py::gil_scoped_acquire gil;
    const Encoder& encoder = questions[0]->encoder;
    const int size = static_cast<int>(questions.size());
    Ndarray<float> rows = Zeros<float>({size, encoder.size()});
    Ndarray<bool> masks = Zeros<bool>({size, encoder.num_actions()});
    Ndarray<int64_t> games(size);
    for (int index = 0; index < size; ++index) {
      const PolicyQuestion& question = *questions[index];
      encoder.Write(question.decision,
                    {rows.mutable_data(index), static_cast<size_t>(encoder.size())});
      for (const Action id : question.decision.offered) masks.mutable_at(index, id) = true;
      games.mutable_at(index) = static_cast<int64_t>(question.game);
    }
    const auto answers =
        (*ask)(PartsOf(encoder.parts()), rows, masks, games).cast<Ndarray<int64_t>>();
    for (int index = 0; index < size; ++index)
      questions[index]->answer = static_cast<int>(answers.at(index));
  };
  return PolicyAgent(policy, options, frame);
}

}  // namespace

py::list PartsOf(const std::vector<Part>& parts) {
  py::list list;
  for (const Part& part : parts) {
    if (part.dimensions[0] > 0)
      list.append(py::make_tuple(part.name, part.at, py::tuple(py::cast(part.dimensions))));
  }
  return list;
}

void BindLayouts(py::module_& module) {
  using Bytes = std::array<uint8_t, sizeof(Frame)>;
  py::class_<Frame>(module, "Frame")
      .def("joined", &Frame::With)
      .def(py::pickle(
          [](const Frame& self) { return py::make_tuple(std::bit_cast<Bytes>(self)); },
          [](const py::tuple& saved) { return std::bit_cast<Frame>(saved[0].cast<Bytes>()); }));
  py::class_<LayoutOptions>(module, "LayoutOptions")
      .def(py::init<bool, bool, int, bool, bool, bool>());
  py::class_<EncoderHandle>(module, "Encoder")
      .def(py::init<const Frame&, const LayoutOptions&>())
      .def_property_readonly(
          "parts", [](const EncoderHandle& self) { return PartsOf(self.encoder().parts()); })
      .def_property_readonly("num_actions",
                             [](const EncoderHandle& self) { return self.encoder().num_actions(); })
      .def("encode", &EncoderHandle::Encode)
      .def("base_features", BaseFeatures)
      .def("action_id", [](EncoderHandle& self, const StateHandle& position, int action) {
        return self.Prepared(position).ids.ToBatch(action);
      });
  module.def("policy_agent", PythonPolicy);
  module.def("shortlist", ShortlistDicts);
  module.def("next_in_plan", [](const StateHandle& position, const Plan::Packed& plan) {
    return Plan::Unpack(plan).Next(position.game(), position.state, LegalIn(position));
  });
  module.def("entity_features", EntityColumnNames);
  module.attr("TALLIES") = kNames<Tally>;
}

}  // namespace ortona
