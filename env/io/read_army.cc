#include "env/io/read_army.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "env/io/armoury.h"
#include "env/io/fields.h"
#include "env/io/read_place.h"
#include "env/io/read_unit.h"
#include "env/rules/placement.h"

namespace ortona {
namespace {

void ReadArrival(Fields& fields, const Ruleset& rules, const Board& board, Muster& muster,
                 Unit& unit) {
  unit.arrival = fields.Choice("arrives", Arrival::kDeployed);
  if (unit.arrival != Arrival::kDeployed && !unit.can_move)
    fields["arrives"].Fail("this gun cannot move, so it must be deployed");
  const Node* at = fields.Optional("at");
  if (at == nullptr) return;
  if (unit.arrival != Arrival::kDeployed)
    at->Fail("a unit that arrives later has no place on the table");
  const SpotId place = ReadPlace(fields, board);
  if (!CanStandOn(rules, board, kUntouched, unit, place))
    at->Fail(absl::StrCat(unit.name, " cannot stand here"));
  const bool may_share = board.IsRoom(place) && rules.buildings == Buildings::kRooms;
  if (!may_share && std::ranges::count(muster.places, place, &Muster::Place::spot) > 0)
    at->Fail("another unit already stands here");
  muster.places.push_back({place, at});
  unit.place = place;
  if (const Node* facing = fields.Optional("facing")) unit.facing = facing->As<Facing>();
}

Unit SpotterFor(const Unit& weapon) {
  Unit spotter{.name = weapon.name + " spotter",
               .quality = weapon.quality,
               .figures = 1,
               .is_spotter = true};
  spotter.roles[Role::kSoldier] = 1;
  return spotter;
}

// `spotter = true`, or a table that gives its place.
std::optional<Unit> ReadSpotter(const Node* node, const Unit& weapon, const Ruleset& rules,
                                const Board& board, Muster& muster) {
  if (node == nullptr || (!node->is_table() && !node->AsBool())) return std::nullopt;
  if (std::ranges::none_of(weapon.arms,
                           [](const Arm& arm) { return arm.weapon.indirect_from.has_value(); })) {
    node->Fail("only a weapon that fires indirectly has a spotter");
  }
  Unit spotter = SpotterFor(weapon);
  if (node->is_table()) {
    Fields fields(*node);
    ReadArrival(fields, rules, board, muster, spotter);
    if (spotter.arrival != Arrival::kDeployed) node->Fail("a spotter is always deployed");
    fields.Finish();
  }
  return spotter;
}

// Puts unit number `index` in the transport that `name` names.
void Seat(const Node& name, Side side, int index, Army& army) {
  Unit& unit = army.units[index];
  const auto transport = army.units.begin() + ReadName(name, army.units, "unit");
  const UnitId id = UnitOf(side, static_cast<int>(transport - army.units.begin()));
  if (unit.type != UnitType::kInfantry) name.Fail("only infantry rides in a transport");
  if (unit.place || unit.arrival != Arrival::kDeployed)
    name.Fail("a passenger comes with its transport, so it takes neither at nor arrives");
  unit.carrier = id;
  int men = 0;
  for (const Unit& other : army.units) men += other.carrier == id ? Count(other.figures) : 0;
  if (men > transport->capacity)
    name.Fail(absl::StrCat(transport->name, " carries ", transport->capacity, " men, not ", men));
}

void CheckRoomToDeploy(const Node& node, const Army& army, const Ruleset& rules, const Board& board,
                       const Box& zone) {
  const auto deploys = [](const Unit& unit) {
    return !unit.place && unit.arrival == Arrival::kDeployed && unit.carrier == kNoUnit;
  };
  for (const Unit& unit : army.units) {
    if (!deploys(unit)) continue;
    int places = 0;
    for (int spot = 0; spot < board.num_spots(); ++spot) {
      if (zone.Contains(board.At(spot)) && CanStandOn(rules, board, kUntouched, unit, spot))
        ++places;
    }
    if (places < std::ranges::count_if(army.units, deploys)) {
      node.Fail(absl::StrCat("the deployment zone is too small for this army: ", unit.name, " has ",
                             places, " places"));
    }
  }
}

}  // namespace

Army ReadArmy(const Node& node, Side side, const Node& rules_node, const Ruleset& rules,
              const Board& board, Muster& muster) {
  Fields top(node);
  const Armoury armoury(rules_node, node);
  Army army{.name = top.Label("name", side == 0 ? "Blue" : "Red")};
  std::vector<std::string> names;
  std::vector<std::pair<int, const Node*>> passengers;
  const auto enlist = [&](const Node& entry, Unit unit) {
    muster.figures += Count(unit.figures);
    if (army.units.size() == kMaxUnitsPerSide)
      entry.Fail(absl::StrCat("a side may have ", kMaxUnitsPerSide, " units, spotters included"));
    if (muster.figures > kMaxFigures)
      entry.Fail(absl::StrCat("a game may have ", kMaxFigures, " figures in all"));
    unit.name = UniqueName(unit.name, names);
    army.units.push_back(std::move(unit));
  };
  for (const Node& entry : top["units"].AsList(1, kMaxUnitsPerSide)) {
    Fields fields(entry);
    Unit unit = ReadUnit(fields, rules, armoury);
    for (int copies = fields.Int("count", 1, kMaxUnitsPerSide, 1); copies > 0; --copies) {
      ReadArrival(fields, rules, board, muster, unit);
      if (const Node* aboard = fields.Optional("aboard"))
        passengers.emplace_back(army.units.size(), aboard);
      enlist(entry, unit);
      if (auto spotter =
              ReadSpotter(fields.Optional("spotter"), army.units.back(), rules, board, muster)) {
        army.units.back().spotter = UnitOf(side, static_cast<int>(army.units.size()));
        enlist(entry, std::move(*spotter));
      }
    }
    fields.Finish();
  }
  for (const auto& [index, transport] : passengers) Seat(*transport, side, index, army);
  for (const std::string_view key : {"nation", "weapon", "trait", "traits", "kit", "unmodelled"})
    top.Optional(key);
  top.Finish();
  CheckRoomToDeploy(node, army, rules, board, board.map().zones[side].area);
  return army;
}

}  // namespace ortona
