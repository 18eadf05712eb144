#include "agents/scripted/shortlist.h"
#include "env/io/fields.h"
#include "env/io/formats.h"
#include "env/io/load.h"
#include "env/play/action_features.h"
#include "env/play/planes.h"
#include "env/rules/deployment.h"
#include "env/rules/morale.h"
#include "python/bindings/bindings.h"

namespace ortona {
namespace {

using namespace pybind11::literals;

py::tuple PointTuple(Point point) { return py::make_tuple(ToInches(point.x), ToInches(point.y)); }

py::tuple RectTuple(const Box& box) {
  const Point size = box.high - box.low;
  return py::make_tuple(ToInches(box.low.x), ToInches(box.low.y), ToInches(size.x),
                        ToInches(size.y));
}

py::list DescribeRooms(const Map& map) {
  py::list rooms;
  for (const Room& room : map.rooms) {
    rooms.append(py::dict("name"_a = room.name, "building"_a = room.building,
                          "storey"_a = room.storey + 1, "rect"_a = RectTuple(room.floor),
                          "furniture"_a = room.furniture));
  }
  return rooms;
}

py::list DescribeOpenings(const Map& map) {
  py::list openings;
  for (const Opening& opening : map.openings) {
    openings.append(
        py::dict("name"_a = opening.name, "kind"_a = Name(opening.kind), "room"_a = opening.room,
                 "beyond"_a = opening.IsOuter() ? std::nullopt : std::optional(opening.beyond),
                 "at"_a = PointTuple(opening.at), "outward"_a = Name(opening.outward)));
  }
  return openings;
}

py::dict DescribeMap(const Game& game) {
  const Map& map = game.map();
  py::list terrain;
  for (const Feature& feature : map.features) {
    py::list points;
    for (const Point point : feature.points) points.append(PointTuple(point));
    terrain.append(py::dict("type"_a = Name(feature.terrain), "points"_a = points,
                            "width"_a = ToInches(feature.width), "cover"_a = feature.cover));
  }
  py::list buildings;
  for (const Building& building : map.buildings) {
    buildings.append(py::dict("name"_a = building.name, "rect"_a = RectTuple(building.footprint),
                              "storeys"_a = building.storeys,
                              "material"_a = Name(building.material), "cover"_a = building.cover));
  }
  py::list zones;
  for (const Zone& zone : map.zones)
    zones.append(py::dict("rect"_a = RectTuple(zone.area), "edge"_a = Name(zone.edge)));
  py::list objectives;
  for (const Objective& objective : map.objectives) {
    objectives.append(py::dict("name"_a = objective.name, "at"_a = PointTuple(objective.at),
                               "radius"_a = ToInches(game.rules().mission.objective_range)));
  }
  return py::dict("name"_a = map.name, "width"_a = ToInches(map.width),
                  "depth"_a = ToInches(map.depth), "terrain"_a = terrain, "buildings"_a = buildings,
                  "rooms"_a = DescribeRooms(map), "openings"_a = DescribeOpenings(map),
                  "objectives"_a = objectives, "zones"_a = zones,
                  "north_corner"_a = Name(map.north_corner));
}

py::dict Describe(const GameHandle& handle) {
  const Game& game = *handle.game;
  return py::dict(
      "name"_a = game.scenario().name, "description"_a = game.scenario().description,
      "armies"_a = py::make_tuple(game.army(0).name, game.army(1).name),
      "victory"_a = Name(game.mission().victory), "turns"_a = game.mission().turns,
      "attacker"_a = game.mission().attacker, "unmodelled"_a = game.scenario().unmodelled,
      "has_tokens"_a = game.rules().artillery == Artillery::kTokens, "map"_a = DescribeMap(game));
}

py::dict FeatureNames() {
  return py::dict("units"_a = kNames<UnitFeature>, "markers"_a = kNames<MarkerFeature>,
                  "tokens"_a = kNames<TokenFeature>, "rooms"_a = kNames<RoomFeature>,
                  "openings"_a = kNames<OpeningFeature>, "terrain"_a = kNames<TerrainFeature>,
                  "global"_a = GlobalFeatureNames(), "planes"_a = kNames<Plane>,
                  "actions"_a = kNames<ActionFeature>, "shortlist"_a = ShortlistFeatureNames());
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
                            .aspect = fields["facing"].As<Aspect>()};

  const bool indirect = fields["indirect"].AsBool() || !firer.unit.arms[0].weapon.direct;
  if (firer.unit.ordnance != 0)
    throw InputError(
        R"(under artillery = "tokens" this weapon fires at tokens, not at units, so it has no odds of its own)");
  const ArmsBearing bearing = Bearing(firer, target, situation);
  const Attack attack = PlanAttack(game.rules(), firer, target, situation,
                                   {indirect ? bearing.indirect : bearing.direct, indirect});
  const AttackOdds odds = OddsOf(game.rules(), attack, target, false, 0);
  const Bonus bonus = TestBonus(firer, TraitRoll::kOrderTest, false);
  const double obeys = firer.now.pins == 0
                           ? 1
                           : ChanceToPass(TestValue(game.rules(), firer, bonus, 0), bonus.reroll);
  return OddsDict(attack, odds, obeys);
}

}  // namespace

void BindGame(py::module_& module) {
  py::class_<GameHandle, std::shared_ptr<GameHandle>>(module, "Game")
      .def_property_readonly("expanded",
                             [](const GameHandle& self) { return self.game->scenario().expanded; })
      .def_property_readonly("hash", [](const GameHandle& self) { return self.game->hash(); })
      .def_property_readonly("num_actions",
                             [](const GameHandle& self) { return NumActions(self.game->board()); })
      .def("describe", Describe)
      .def("odds", Odds);

  module.def("load_game", [](const std::string& root, const std::string& json) {
    return std::make_shared<GameHandle>(ValueOrThrow(LoadGame(Library(root), ParseJson(json))));
  });
  module.def("restore_game", [](const std::string& expanded) {
    return std::make_shared<GameHandle>(ValueOrThrow(RestoreGame(expanded)));
  });
  module.def("shipped", [](const std::string& root, const std::string& kind) {
    return Library(root).Shipped(kind);
  });
  module.def("write_file",
             [](const std::string& path, const std::string& text) { WriteFile(path, text); });
  module.def("feature_names", FeatureNames);
}

}  // namespace ortona
