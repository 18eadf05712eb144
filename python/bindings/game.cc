#include "agents/scripted/shortlist.h"
#include "env/generate/generator.h"
#include "env/io/document/fields.h"
#include "env/io/document/formats.h"
#include "env/io/load.h"
#include "env/io/records/scene.h"
#include "env/io/scenario/edition.h"
#include "env/observe/action_features.h"
#include "env/observe/planes.h"
#include "env/rules/assault/assault.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/missions/deployment.h"
#include "env/rules/morale/morale.h"
#include "env/rules/orders/orders.h"
#include "python/bindings/bindings.h"

namespace ortona {
namespace {

using namespace pybind11::literals;

py::dict NamesOfFeatures(const GameHandle& self) {
  py::dict names;
  for (const Part& part : LayoutOf(Shape::Of(*self.game)))
    names[py::str(part.name)] = part.features;
  names["planes"] = kNames<Plane>;
  names["actions"] = kNames<ActionFeature>;
  names["shortlist"] = ShortlistFeatureNames();
  return names;
}

// What the page needs to put each choice to a player, by the choice's name.
py::dict ChoiceTexts() {
  const auto named = [](std::optional<Word> word) {
    return word ? std::optional(Name(*word)) : std::nullopt;
  };
  py::dict choices;
  for (const Choice& choice : Rule::book().tasks.values) {
    if (choice.list == nullptr) continue;
    py::dict labels;
    for (const auto& [word, text] : choice.labels) {
      if (!text.empty()) labels[py::cast(Name(word))] = text;
    }
    const auto& [title, always, never] = choice.standing;
    choices[py::cast(Name(choice.kind))] =
        py::dict("question"_a = choice.question, "labels"_a = labels, "title"_a = title,
                 "always"_a = named(always), "never"_a = named(never));
  }
  return choices;
}

std::map<std::string_view, std::string_view> EventSentences() {
  std::map<std::string_view, std::string_view> sentences;
  for (int kind = 0; kind < kCount<EventKind>; ++kind)
    sentences[kNames<EventKind>[kind]] = Rule::book().events.values[kind].sentence;
  return sentences;
}

// Blue's first unit shoots at red's, in the situation given rather than on the table.
py::dict Odds(const GameHandle& handle, const std::string& json) {
  const Game& game = *handle.game;
  const Node question = ParseJson(json);
  Fields fields(question);
  State state = NewState(game);
  const UnitId red = UnitOf(1, 0);
  state.units[0].pins = static_cast<uint8_t>(fields["pins"].AsInt(0, 99));
  state.units[0].order = fields["moved"].AsBool() ? Order::kAdvance : Order::kFire;
  state.units[red].order = fields["down"].AsBool() ? Order::kDown : Order::kNone;
  const Piece firer = View(game, state).piece(0);
  const Piece target = View(game, state).piece(red);
  const Situation situation{.range = fields["range"].AsLength(0, Inches(200)),
                            .cover = fields["cover"].As<Cover>(),
                            .aspect = fields["facing"].As<Aspect>(),
                            .target_inside = fields["inside"].AsBool()};

  const bool indirect = fields["indirect"].AsBool() || !firer.unit.arms[0].weapon.direct;
  if (firer.unit.ordnance != 0)
    throw InputError(
        R"(under artillery = "tokens" this weapon fires at tokens, not at units, so it has no odds of its own)");
  const ArmsBearing bearing = Bearing(firer, target, situation);
  const Attack attack = PlanAttack(game.rules(), firer, target, situation,
                                   {indirect ? bearing.indirect : bearing.direct, indirect});
  const AttackOdds odds = OddsOf(game.rules(), attack, target, situation.target_inside, {});
  return OddsDict(attack, odds, ChanceToObey(View(game, state), firer, firer.now.order));
}

// Blue's first unit assaults red's. Without `first`, they strike as they would in the open.
py::dict OddsOfCharge(const GameHandle& handle, const std::optional<std::string>& first,
                      bool has_advanced) {
  State state = NewState(*handle.game);
  const UnitId red = UnitOf(1, 0);
  if (has_advanced) state.units[red].order = Order::kAdvance;
  const View view(*handle.game, state);
  const Initiative initiative =
      first ? Node(*first).As<Initiative>() : InitiativeAgainst(view.rules(), false);
  return OddsDict(OddsOfAssault(view, view.piece(0), view.piece(red), initiative));
}

// For blue's first unit.
std::pair<int, double> OddsOfTest(const GameHandle& handle, int pins, int modifier) {
  State state = NewState(*handle.game);
  state.units[0].pins = static_cast<uint8_t>(pins);
  const View view(*handle.game, state);
  const Piece piece = view.piece(0);
  const int most = PinsToRout(handle.game->rules(), piece) - 1;
  if (pins > most)
    throw InputError("with more than " + std::to_string(most) + " pins it has routed");
  return {
      TestValue(view, piece, Trigger::kOrderTest, modifier),
      TestToObey(view, piece, Order::kFire) ? OddsOfOrderTest(view, piece, modifier).Total() : 1};
}

}  // namespace

void BindGame(py::module_& module) {
  py::class_<GameHandle, std::shared_ptr<GameHandle>>(module, "Game")
      .def_property_readonly("expanded",
                             [](const GameHandle& self) { return self.game->scenario().expanded; })
      .def_property_readonly("hash", [](const GameHandle& self) { return self.game->hash(); })
      .def_property_readonly("num_actions",
                             [](const GameHandle& self) { return NumActions(self.game->board()); })
      .def("facts", [](const GameHandle& self) { return ToPython(FactsOf(*self.game)); })
      .def("feature_names", NamesOfFeatures)
      .def("odds", Odds)
      .def("assault_odds", OddsOfCharge)
      .def("order_odds", OddsOfTest);

  module.def("load_game", [](const std::string& root, const std::string& json) {
    return std::make_shared<GameHandle>(ValueOrThrow(LoadGame(Library(root), ParseJson(json))));
  });
  module.def("load_sealed",
             [](const std::string& root, const std::string& json, const Library::Files& files) {
               return std::make_shared<GameHandle>(
                   ValueOrThrow(LoadGame(Library(root, files), ParseJson(json))));
             });
  module.def("restore_game", [](const std::string& expanded) {
    return std::make_shared<GameHandle>(ValueOrThrow(RestoreGame(expanded)));
  });
  module.def("shipped", [](const std::string& root, const std::string& kind) {
    return Library(root).Shipped(kind);
  });
  module.def(
      "expand_part",
      [](const std::string& root, const std::string& kind, const std::string& json, int edition) {
        return ToJson(Library(root).ExpandPart(kind, ParseJson(json), edition));
      },
      py::arg("root"), py::arg("kind"), py::arg("reference"), py::arg("edition") = 0);
  module.def("expand_sealed", [](const std::string& root, const std::string& kind,
                                 const std::string& json, const Library::Files& files) {
    return ToJson(Library(root, files).ExpandPart(kind, ParseJson(json)));
  });
  module.def("generated_army", [](int edition, int points, uint64_t seed) {
    Random random(seed);
    return ToJson(edition == 1 ? GenerateArmy(random, points)
                               : GenerateForce(random, edition, points));
  });
  // An army that cannot be read is left for `load_game` to report.
  module.def("ruleset_of_army", [](const std::string& root, const std::string& army) {
    return Guarded([&] { return RulesetOf(EditionOfArmy(Library(root).ExpandPart("army", army))); })
        .value_or(kDefaultRuleset);
  });
  module.def("write_file", [](const std::string& path, const std::string& text) {
    const py::gil_scoped_release no_gil;  // A pipe waits for its reader.
    WriteFile(path, text);
  });
  module.def("choice_texts", ChoiceTexts);
  module.def("event_sentences", EventSentences);
}

}  // namespace ortona
