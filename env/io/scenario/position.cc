#include "env/io/scenario/position.h"

#include "absl/strings/str_cat.h"
#include "env/io/document/fields.h"
#include "env/io/document/mistakes.h"
#include "env/io/scenario/mission_progress.h"
#include "env/io/scenario/notation.h"
#include "env/io/scenario/read_place.h"
#include "env/io/scenario/statuses.h"
#include "env/io/scenario/table_state.h"
#include "env/rules/kernel/arrivals.h"
#include "env/rules/missions/deployment.h"
#include "env/rules/missions/mission.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/morale/morale.h"
#include "env/rules/movement/transports.h"

namespace ortona {
namespace {

enum class Others : uint8_t { kUnchanged, kLost };

enum class Presence : uint8_t { kInPlay, kLost, kExited, kWreck };

class PositionReader {
 public:
  explicit PositionReader(const Game& game) : game_(game), state_(Mustered(game)) {}

  State Read(const Node& node) {
    Fields fields(node);
    state_.phase = Phase::kOrders;
    Mistakes mistakes;
    mistakes.Try([&] { state_.turn = fields.Int("turn", 1, game_.mission().MostTurns(), 1); });
    mistakes.Try([&] { state_.dial = fields.Int("dial", 0, 999, 0); });
    bool loses_others = false;
    mistakes.Try(
        [&] { loses_others = fields.Choice("others", Others::kUnchanged) == Others::kLost; });
    const bool has_table = mistakes.Try([&] {
      ReadTableState(fields, game_, state_);
      ReadMissionProgress(fields, game_, state_);
    });
    mistakes.Try([&] { ReadUnits(fields.List("units", kMaxUnits), mistakes); });
    for (const std::string_view key : {"to_move", "bag"}) fields.Optional(key);
    if (has_table) mistakes.Try([&] { fields.Finish(); });
    mistakes.ThrowIfAny();

    for (const int id : Members(state_.in_play)) {
      const UnitId weapon = WeaponOf(id);
      if ((entries_[id] == nullptr && loses_others) ||
          (weapon != kNoUnit && !Has(state_.in_play, weapon) && entries_[id] == nullptr))
        Remove(id);
    }
    for (const int id : Members(state_.on_table & ~state_.split)) Lodge(id);
    for (const int id : Members(state_.in_play))
      mistakes.Try([&] { Check(id, entries_[id] != nullptr ? *entries_[id] : node); });
    mistakes.Try([&] { SettleMissionProgress(node, game_, state_); });
    mistakes.Try([&] { FillBag(fields); });
    mistakes.ThrowIfAny();
    return state_;
  }

 private:
  UnitId WeaponOf(int spotter) const {
    for (const int id : Members(game_.units())) {
      if (game_.unit(id).spotter == spotter) return static_cast<UnitId>(id);
    }
    return kNoUnit;
  }

  void Remove(int id) {
    state_.units[id] = {};
    Put(game_, state_, id, Placement::Together(0));
    Erase(state_.in_play, id);
    Erase(state_.on_table, id);
  }

  void ReadUnits(std::span<const Node> entries, Mistakes& mistakes) {
    for (const Node& entry : entries) {
      const State state = state_;
      const auto listed = entries_;
      mistakes.Read(entry, [&](const Node& it) {
        state_ = state;
        entries_ = listed;
        ReadUnit(it);
      });
    }
  }

  void ReadUnit(const Node& entry) {
    Fields fields(entry);
    const UnitId id = ReadUnitName(fields["name"], game_);
    if (entries_[id] != nullptr) entry.Fail(UnitName(game_, id) + " is listed twice");
    entries_[id] = &entry;
    const Presence status = fields.Choice("status", Presence::kInPlay);
    if (status == Presence::kInPlay) {
      ReadLosses(fields, id);
      ReadCondition(fields, id);
      ReadWhere(fields, id);
    } else {
      Remove(id);
    }
    if (status == Presence::kWreck) ReadWreck(fields, id);
    if (status == Presence::kExited) {
      if (!game_.mission().MayExit(SideOf(id)))
        fields["status"].Fail(
            "only the attacker in an envelopment, or another side that scores for exits, can leave "
            "the table");
      Insert(state_.exited, id);
    }
    fields.Finish();
  }

  void ReadWreck(Fields& fields, int id) {
    if (!game_.rules().wrecks || !game_.unit(id).IsVehicle())
      fields["status"].Fail("only a vehicle leaves a wreck, and only under the rule wrecks = true");
    UnitState& now = state_.units[id];
    now.spot = ReadSpot(fields);
    if (game_.board().IsRoom(now.spot)) fields["at"].Fail("a wreck cannot be in a building");
    now.facing = fields.Choice("facing", now.facing);
    now.Set(Status::kWreck);
    Insert(state_.wrecks, id);
  }

  void ReadLosses(Fields& fields, int id) {
    FigureSet& figures = state_.units[id].figures;
    for (const Node& role : fields.List("dead", kMaxFiguresPerUnit)) {
      const FigureSet figure = PickOf(view_.piece(id), role.As<Role>());
      if (figure == 0 || figure == figures)
        role.Fail(R"(the unit cannot lose this figure and go on; a lost unit has status = "lost")");
      figures &= ~figure;
    }
    figures = Survivors(figures,
                        Count(figures) - fields.Int("figures", 1, Count(figures), Count(figures)));
  }

  void ReadCondition(Fields& fields, int id) {
    const Unit& unit = game_.unit(id);
    UnitState& now = state_.units[id];
    now.statuses |= ReadStatuses(fields, game_);
    if (now.Is(Status::kWreck)) fields["statuses"].Fail(R"(a wreck has status = "wreck")");
    now.pins = static_cast<uint8_t>(
        fields.Int("pins", 0, PinsToRout(game_.rules(), view_.piece(id)) - 1, 0));
    now.facing = fields.Choice("facing", now.facing);
    if (!unit.is_spotter) now.order = fields.Choice("order", Order::kNone);
    if (unit.IsVehicle()) now.immobilised = fields.Flag("immobilised");
    if (fields.Flag("spent")) {
      for (const Arm& arm : unit.arms) now.spent |= arm.weapon.CanBeSpent() ? arm.carriers : 0;
      if (unit.is_observer) Insert(state_.called, id);
    }
    if (const Node* target = fields.Optional("ranged_on")) {
      now.ranged_on = ReadUnitName(*target, game_);
      now.ranging = static_cast<uint8_t>(
          fields["ranging"].AsInt(game_.rules().ranging.best, game_.rules().ranging.first));
    }
    now.aim = static_cast<uint8_t>(fields.Int("aim", 0, game_.rules().tokens.most_aim, 0));
    if (fields.Flag("indirect") && unit.ordnance != 0) Insert(state_.laid, id);
    now.officers_lost = static_cast<uint8_t>(fields.Int("officers_lost", 0, kMaxFiguresPerUnit, 0));
    now.lost_this_turn = static_cast<uint8_t>(
        fields.Int("lost_this_turn", 0, Count(unit.figures & ~now.figures), 0));
    if (fields.Flag("tested")) Insert(state_.tested, id);
  }

  SpotId ReadSpot(Fields& fields) const { return ReadPlace(fields, game_.board(), state_.terrain); }

  void ReadWhere(Fields& fields, int id) {
    UnitState& now = state_.units[id];
    if (const Node* transport = fields.Optional("aboard")) {
      now.carrier = ReadUnitName(*transport, game_);
      Put(game_, state_, id, Placement::Together(0));
      return Erase(state_.on_table, id);
    }
    if (fields.Optional("at") == nullptr)
      return Put(game_, state_, id, PlacementOf(view_, view_.piece(id)));
    Placement placement = Placement::Together(ReadSpot(fields));
    FigureSet leading = now.figures;
    for (const Node& node : fields.List("detached", kMaxFiguresPerUnit)) {
      Fields group(node);
      const SpotId spot = ReadSpot(group);
      const FigureSet rest = Survivors(leading, group["figures"].AsInt(1, kMaxFiguresPerUnit));
      group.Finish();
      if (rest == 0) node.Fail("this leaves nobody at the unit's own place");
      if (game_.rules().buildings != Buildings::kRooms)
        node.Fail(R"(a unit is in one place unless buildings = "rooms")");
      for (const int figure : Members(leading & ~rest)) placement.places[figure] = spot;
      leading = rest;
    }
    now.carrier = kNoUnit;
    Put(game_, state_, id, placement);
    Insert(state_.on_table, id);
  }

  // Sends those for whom a room has no space into the next.
  void Lodge(int id) {
    const Piece piece = view_.piece(id);
    if (const auto lodged = Occupancy(view_, piece).Lodge(piece.now.spot))
      Put(game_, state_, id, *lodged);
  }

  void Check(int id, const Node& entry) const {
    const Piece piece = view_.piece(id);
    const std::string name = UnitName(game_, id);
    if (piece.now.ranged_on != kNoUnit && !view_.IsInPlay(piece.now.ranged_on))
      entry.Fail(name + " is ranged on a unit that is lost");
    if (view_.IsAboard(id)) {
      const int carrier = piece.now.carrier;
      if (SideOf(carrier) != piece.side() || !view_.IsInPlay(carrier) ||
          !HasRoomFor(view_, carrier, piece))
        entry.Fail(absl::StrCat(UnitName(game_, carrier), " cannot carry ", name));
    } else if (!view_.IsOnTable(id)) {
      if (piece.unit.arrival == Arrival::kDeployed && !piece.now.Is(Status::kFirstWave) &&
          !IsInReserve(view_, piece))
        entry.Fail(
            name +
            R"( has no place: give it one with at, or status = "lost", or say others = "lost")");
    } else {
      const Placement placement = PlacementOf(view_, piece);
      if (const std::string why = WhyNotPlaced(view_, piece); !why.empty()) entry.Fail(why);
      if (!IsInFormation(view_, piece.now.figures, placement))
        entry.Fail(name +
                   " is out of formation: it may be on two storeys, and with figures outside its "
                   "places must adjoin");
    }
    if (piece.now.Is(Status::kOrderPlaced) && piece.now.order == Order::kNone)
      entry.Fail(name + " has the status order_placed, so it needs an order");
    if (!view_.IsOnTable(id) && piece.now.order == Order::kAmbush)
      entry.Fail(name + " is not on the table, so it cannot lie in ambush");
  }

  void FillBag(Fields& fields) {
    state_.waiting = 0;
    UnitSet placed = 0;
    for (const int id : Members(state_.in_play & game_.combatants())) {
      if (state_.units[id].order == Order::kNone) Insert(state_.waiting, id);
      if (state_.units[id].order != Order::kNone && game_.with(Perk::kSlowLoad) != 0)
        Insert(state_.acted, SideOf(id));
      if (state_.units[id].Is(Status::kOrderPlaced)) Insert(placed, id);
      if (state_.units[id].order != Order::kNone && game_.rules().artillery == Artillery::kTokens)
        Insert(state_.may_set_up, SideOf(id));
    }
    for (const Side side : {0, 1}) {
      if (IsWipedOut(view_, side))
        fields.node().Fail(std::string(kSideNames[side]) +
                           " has no units left, so the game is over");
    }
    if (const Node* mover = fields.Optional("to_move")) {
      const Side side = mover->AsOneOf(kSideNames);
      if (placed != 0)
        mover->Fail("no die is drawn until the orders that are placed have been carried out");
      if ((state_.waiting & AllOf(side)) == 0)
        mover->Fail("all the units of this side have orders, so it has no die to draw");
      state_.pending[0] = {.kind = TaskKind::kUnit, .side = static_cast<uint8_t>(side)};
    }
    const Node* bag = fields.Optional("bag");
    if (bag == nullptr) return;
    const auto dice = [&](Side side) { return bag->AsList(2, 2)[side].AsInt(0, kMaxUnitsPerSide); };
    if (dice(0) != state_.DiceInBag(0) || dice(1) != state_.DiceInBag(1)) {
      bag->Fail(absl::StrCat("the units without orders make a bag of [", state_.DiceInBag(0), ", ",
                             state_.DiceInBag(1), "], not counting a die that has been drawn"));
    }
  }

  const Game& game_;
  State state_;
  View view_{game_, state_};
  std::array<const Node*, kMaxUnits> entries_{};
};

}  // namespace

std::string WhyNotPlaced(const View& view, const Piece& piece) {
  if (Occupancy(view, piece).Fits(PlacementOf(view, piece))) return "";
  const Game& game = view.game();
  const std::string name = UnitName(game, piece.id);
  for (const Group& group : view.GroupsOf(piece)) {
    const std::string place = SpotName(game.board(), group.spot);
    if (!CanStandOn(game.rules(), game.board(), view.state().terrain, piece.unit, group.spot))
      return absl::StrCat(name, " cannot stand at ", place);
    const UnitSet others =
        view.UnitsWhere([&](SpotId spot) { return spot == group.spot; }) & ~Only<UnitSet>(piece.id);
    if (others != 0)
      return absl::StrCat(name, " and ", UnitName(game, Lowest(others)), " are both at ", place,
                          ", which cannot hold them");
  }
  return absl::StrCat(name, " has more figures than there is space for at ",
                      SpotName(game.board(), piece.now.spot));
}

State ReadPosition(const Game& game, const Node& node) { return PositionReader(game).Read(node); }

}  // namespace ortona
