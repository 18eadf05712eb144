#include "env/io/scenario/read_army.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_cat.h"
#include "env/io/document/fields.h"
#include "env/io/scenario/armoury.h"
#include "env/io/scenario/read_arrival.h"
#include "env/io/scenario/read_place.h"
#include "env/io/scenario/read_unit.h"
#include "env/rules/kernel/placement.h"

namespace ortona {
namespace {

// `spotter = true`, or a table that gives its place.
std::optional<Unit> ReadSpotter(const Node* node, const Unit& weapon, const Ruleset& rules,
                                const Armoury& armoury, const Board* board, Muster& muster) {
  if (node == nullptr || (!node->is_table() && !node->AsBool())) return std::nullopt;
  if (std::ranges::none_of(weapon.arms,
                           [](const Arm& arm) { return arm.weapon.indirect_from.has_value(); })) {
    node->Fail("only a weapon that fires indirectly has a spotter");
  }
  Unit spotter = SpotterFor(weapon, rules, armoury);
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
  const bool is_gun = unit.type == UnitType::kGun;
  if (is_gun && !transport->Takes(unit))
    name.Fail(absl::StrCat(transport->name, " cannot tow this gun: it needs tow = ",
                           unit.can_move ? "\"light\"" : "\"heavy\""));
  if (!is_gun && unit.type != UnitType::kInfantry) name.Fail("only infantry rides in a transport");
  if (unit.place || unit.arrival != Arrival::kDeployed)
    name.Fail("a passenger comes with its transport, so it takes neither at nor arrives");
  unit.carrier = id;
  int men = 0;
  int alike = 0;
  for (const Unit& other : army.units) {
    if (other.carrier != id || other.type != unit.type) continue;
    men += Count(other.figures);
    ++alike;
  }
  if (is_gun || (transport->capacity == 0 && transport->Takes(unit))) {
    if (alike > 1)
      name.Fail(
          absl::StrCat(transport->name, " takes only one ", is_gun ? "gun" : "squad of riders"));
    return;
  }
  if (men > transport->capacity)
    name.Fail(absl::StrCat(transport->name, " carries ", transport->capacity, " men, not ", men));
}

// Any tank may have to carry a squad that can ride on one.
void MakeRoomForRiders(Army& army) {
  if (std::ranges::none_of(army.units,
                           [](const Unit& it) { return it.Find(Perk::kRidesTanks) != nullptr; }))
    return;
  for (Unit& unit : army.units)
    unit.takes_riders = unit.type == UnitType::kTracked && unit.IsEnclosed() && unit.capacity == 0;
}

// A unit keeps its place in the army, whatever it becomes.
void CompleteForms(Unit& unit) {
  for (Unit& form : unit.forms) {
    form.name = unit.name;
    form.points = unit.points;
    form.unpriced = unit.unpriced;
    form.takes_riders = unit.takes_riders;
    form.spotter = unit.spotter;
    form.arrival = unit.arrival;
    form.starts_hidden = unit.starts_hidden;
    form.place = unit.place;
    form.facing = unit.facing;
    form.carrier = unit.carrier;
  }
}

// Takes the entries of one list, each of which gives one unit or several.
class Roster {
 public:
  Roster(Side side, const Ruleset& rules, const Armoury& armoury, const Board* board,
         Muster& muster)
      : side_(side), rules_(rules), armoury_(armoury), board_(board), muster_(muster) {}

  // Adds nothing if it throws.
  void Add(const Node& entry) {
    const size_t units = army_.units.size();
    const size_t passengers = passengers_.size();
    const Muster before = muster_;
    try {
      Read(entry);
    } catch (const InputError&) {
      army_.units.resize(units);
      names_.resize(units);
      passengers_.resize(passengers);
      muster_ = before;
      throw;
    }
  }

  void SeatPassengers(Mistakes& mistakes) {
    for (const auto& passenger : passengers_)
      mistakes.Try([&] { Seat(*passenger.second, side_, passenger.first, army_); });
  }

  Army& army() { return army_; }

 private:
  void Read(const Node& entry) {
    Fields fields(entry);
    Unit unit = ReadUnit(fields, rules_, armoury_);
    for (int copies = fields.Int("count", 1, kMaxUnitsPerSide, 1); copies > 0; --copies) {
      ReadArrival(fields, rules_, board_, muster_, unit);
      if (const Node* aboard = fields.Optional("aboard"))
        passengers_.emplace_back(army_.units.size(), aboard);
      Enlist(entry, unit);
      if (auto spotter = ReadSpotter(fields.Optional("spotter"), army_.units.back(), rules_,
                                     armoury_, board_, muster_)) {
        army_.units.back().spotter = UnitOf(side_, static_cast<int>(army_.units.size()));
        Enlist(entry, std::move(*spotter));
      }
    }
    // A column of a spreadsheet says no for every unit, even one that could not have it.
    for (const std::string_view key : {"anti_tank_grenades", "radio"}) {
      const Node* flag = entry.Find(key);
      if (flag != nullptr && *flag == Node(false)) fields.Optional(key);
    }
    fields.Finish();
  }

  void Enlist(const Node& entry, Unit unit) {
    muster_.figures += Count(unit.figures);
    if (army_.units.size() == kMaxUnitsPerSide)
      entry.Fail(absl::StrCat("a side may have ", kMaxUnitsPerSide, " units, spotters included"));
    if (muster_.figures > kMaxFigures)
      entry.Fail(absl::StrCat("a game may have ", kMaxFigures, " figures in all"));
    unit.name = UniqueName(unit.name, names_);
    army_.units.push_back(std::move(unit));
  }

  Side side_;
  const Ruleset& rules_;
  const Armoury& armoury_;
  const Board* board_;
  Muster& muster_;
  Army army_;
  std::vector<std::string> names_;
  std::vector<std::pair<int, const Node*>> passengers_;
};

// Nothing if a definition is past reading.
std::optional<Armoury> ReadArmoury(const Node& rules, const Node& army, Mistakes& mistakes) {
  std::optional<Armoury> armoury;
  if (mistakes.Try([&] { armoury.emplace(rules, army); })) return armoury;
  mistakes.Read(Node::List({rules, army}),
                [&](const Node& both) { armoury.emplace(both.items()[0], both.items()[1]); });
  return armoury;
}

}  // namespace

Army ReadArmy(const Node& node, Side side, const Node& rules_node, const Ruleset& rules,
              const Board* board, Muster& muster, Mistakes& mistakes) {
  std::string name;
  std::span<const Node> entries;
  const Node* read = mistakes.Read(node, [&](const Node& it) {
    Fields top(it);
    name = top.Label("name", side == 0 ? "Blue" : "Red");
    entries = top["units"].AsList(1, kMaxUnitsPerSide);
    for (const std::string_view key :
         {"nation", "edition", "weapon", "trait", "traits", "kit", "unmodelled"})
      top.Optional(key);
    top.Finish();
  });
  if (read == nullptr) return {};
  const std::optional<Armoury> armoury = ReadArmoury(rules_node, *read, mistakes);
  if (!armoury) return {};

  Roster roster(side, rules, *armoury, board, muster);
  bool has_all = true;
  for (const Node& entry : entries) {
    has_all &= !mistakes.IsGap(entry) &&
               mistakes.Read(entry, [&](const Node& it) { roster.Add(it); }) != nullptr;
  }
  Army& army = roster.army();
  MakeRoomForRiders(army);
  if (has_all) roster.SeatPassengers(mistakes);
  for (Unit& unit : army.units) CompleteForms(unit);
  army.name = name;
  if (mistakes.empty() && board != nullptr)
    mistakes.Try([&] { CheckRoomToDeploy(node, army, rules, *board, board->map().zones[side]); });
  return std::move(army);
}

void CheckUnits(std::span<const Node> units, Node army, const Node& other, const Node& rules_node,
                const Ruleset& rules, Mistakes& mistakes) {
  for (const std::string_view sort : {"weapon", "trait"}) {
    const Node* theirs = other.Find(sort);
    if (theirs == nullptr) continue;
    Node& own = army.Find(sort) != nullptr ? *army.Find(sort) : army.Set(sort, Node::Table());
    for (size_t i = 0; own.is_table() && i < theirs->keys().size(); ++i) {
      if (own.Find(theirs->keys()[i]) == nullptr) own.Set(theirs->keys()[i], theirs->items()[i]);
    }
  }
  const std::optional<Armoury> armoury = ReadArmoury(rules_node, army, mistakes);
  if (!armoury) return;
  for (const Node& unit : units) {
    Muster muster;
    Roster roster(0, rules, *armoury, nullptr, muster);
    mistakes.Read(unit, [&](const Node& it) { roster.Add(it); });
  }
}

}  // namespace ortona
