// What a bot may ask of a state: places, sight, odds, and what an action means.

#include "agents/features/hazards.h"
#include "env/analysis/forecast.h"
#include "env/io/document/formats.h"
#include "env/io/scenario/notation.h"
#include "env/io/scenario/read_place.h"
#include "env/rules/movement/steering.h"
#include "python/bindings/bindings.h"

namespace ortona {
namespace {

using namespace pybind11::literals;

// `json` is a list of one: a unit's id, a spot's name, or a table with `at` and perhaps `storey`.
SpotId Locate(const StateHandle& self, const std::string& json) {
  const Game& game = self.game();
  const Node place = ParseJson(json).items().front();
  if (place.is_table()) {
    Fields fields(place);
    return ReadPlace(fields, game.board(), self.state.terrain);
  }
  if (const std::optional<SpotId> spot = FindSpot(game.board(), place.AsText())) return *spot;
  const bool names_unit = place.AsText().find(':') != std::string::npos;
  if (!names_unit) return game.board().RoomSpot(ReadName(place, game.map().rooms, "place"));
  const UnitId id = ReadUnitName(place, game);
  if (!Has(self.state.on_table, id)) throw InputError(UnitName(game, id) + " is not on the table");
  return self.state.units[id].spot;
}

py::dict DescribeSpot(const StateHandle& self, SpotId id) {
  const Board& board = self.game().board();
  return py::dict(
      "position"_a = std::pair(ToInches(board.At(id).x), ToInches(board.At(id).y)),
      "storey"_a = board.IsRoom(id) ? std::optional(board.spot(id).storey + 1) : std::nullopt);
}

// The cover that a shot would meet, or nothing if there is no sight.
std::optional<std::string_view> CoverBetween(const StateHandle& self, SpotId from, SpotId to) {
  const View view(self.game(), self.state);
  const Sight sight = view.Look(from, to);
  if (!sight.visible()) return std::nullopt;
  return Name(CoverOfLevel(view.rules(), sight.cover));
}

py::dict OddsOnTable(const StateHandle& self, const std::string& firer_name,
                     const std::string& target_name, std::optional<SpotId> from) {
  const View view(self.game(), self.state);
  const auto on_table = [&](const std::string& name, bool must_be) {
    const Piece piece = view.piece(ReadUnitName(name, self.game()));
    if (must_be ? !view.IsOnTable(piece.id) : !view.IsInPlay(piece.id))
      throw InputError(name + " is not on the table");
    return piece;
  };
  const Piece unit = on_table(firer_name, !from);
  const Piece target = on_table(target_name, true);
  // One that has yet to take its order sheds a pin by obeying it.
  const bool is_ordered = unit.now.order != Order::kNone;
  UnitState now = unit.now;
  if (!is_ordered)
    now.pins = static_cast<uint8_t>(std::max(0, now.pins - view.rules().pins.shed_by_obeying));
  if (from) {
    now.facing = unit.unit.IsVehicle() ? Heading(view, unit, Order::kAdvance, *from)
                                       : NearestFacing(view.At(target) - view.board().At(*from));
    now.spot = *from;
    now.order = Order::kAdvance;
    now.ranged_on = kNoUnit;
  }
  const Forecast forecast = ForecastOf(view, unit.As(now), target, unit.unit.AllArms());
  return OddsDict(forecast.engagement.attack, forecast.odds,
                  is_ordered ? 1 : ChanceToObey(view, unit, Order::kFire));
}

py::dict Decode(const StateHandle& self, Action action) {
  const Board& board = self.game().board();
  if (IsWord(action)) return py::dict("kind"_a = "word");
  if (IsUnit(action)) {
    const UnitId id = ToUnit(self.state.to_move(), action);
    py::dict unit =
        Has(self.state.on_table, id) ? DescribeSpot(self, self.state.units[id].spot) : py::dict();
    unit["kind"] = "unit";
    return unit;
  }
  const bool is_spot = IsSpot(board, action);
  py::dict place =
      DescribeSpot(self, is_spot ? ToSpot(action)
                                 : board.RoomSpot(board.opening(ToOpening(board, action)).room));
  place["kind"] = is_spot ? "spot" : "opening";
  if (is_spot) return place;
  const Point at = board.opening(ToOpening(board, action)).at;
  place["position"] = std::pair(ToInches(at.x), ToInches(at.y));
  return place;
}

// That a mine goes off on the way, if `action` is a legal destination.
double ChanceOfMines(const StateHandle& self, Action action) {
  const View view(self.game(), self.state);
  const Task& task = self.state.choice();
  if (task.kind != TaskKind::kDestination || !(IsUnit(action) || IsSpot(view.board(), action)))
    return 0;
  const SpotId to =
      IsUnit(action) ? view.piece(ToUnit(task.side, action)).now.spot : ToSpot(action);
  const Piece mover = view.piece(task.unit);
  return EstimateHazards(view, mover, MoveModeOf(view, mover), to).stopped;
}

}  // namespace

py::dict OddsDict(const Attack& attack, const AttackOdds& odds, double obeys) {
  int dice = 0;
  for (const Salvo& salvo : attack) dice += salvo.dice;
  const bool rolls_to_hit = !attack.empty() && !attack[0].weapon->flame_hits;
  return py::dict(
      "dice"_a = dice,
      "needed"_a = rolls_to_hit ? std::optional(std::max(2, attack[0].hit.needed)) : std::nullopt,
      "mean_hits"_a = odds.mean_hits, "p_pin"_a = odds.p_pin, "mean_pins"_a = odds.mean_pins,
      "kills"_a = py::tuple(py::cast(odds.kills)), "mean_kills"_a = odds.mean_kills,
      "p_destroyed"_a = odds.p_destroyed, "p_order"_a = obeys);
}

py::dict OddsDict(const AssaultOdds& odds) {
  return py::dict("p_charge"_a = odds.p_charge, "p_defenders_lost"_a = odds.p_defenders_lost,
                  "p_attackers_lost"_a = odds.p_attackers_lost, "mean_cost"_a = odds.mean_cost);
}

void BindQuestions(py::module_& module) {
  module.def("locate", Locate);
  module.def("describe_spot", DescribeSpot);
  module.def("cover_between", CoverBetween);
  module.def("odds_on_table", OddsOnTable);
  module.def("decode", Decode);
  module.def("chance_of_mines", ChanceOfMines);
}

}  // namespace ortona
