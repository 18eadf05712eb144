#include "env/io/scenario/read_unit.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "env/io/scenario/pricing.h"

namespace ortona {
namespace {

constexpr std::string_view kPricedAs = "priced_as";

// The key `arc`: "all", a quarter, or a list of quarters.
Arcs ReadArcs(Fields& fields, Arcs fallback) {
  const Node* names = fields.Optional("arc");
  if (names == nullptr) return fallback;
  Arcs arcs = 0;
  for (const Node& name : names->AsOneOrMore()) {
    const int quarter = name.AsOneOf(Names("all", "front", "right", "rear", "left")) - 1;
    arcs |= quarter < 0 ? kAllRound : Only<Arcs>(quarter);
  }
  return arcs;
}

struct Figure {
  Role role = Role::kSoldier;
  Arm arm;
  std::optional<Arm> one_shot;
};

// Roughly how much a weapon is worth firing when not all of a unit can.
int Danger(const Weapon& weapon) {
  return weapon.shots + (weapon.IsHeavy() ? 12 : 0) + (weapon.team ? 24 : 0);
}

void AddFigures(const Node& list, const Armoury& armoury, std::vector<Figure>& figures) {
  for (const Node& entry : list.AsList(1, kMaxFiguresPerUnit)) {
    Fields fields(entry);
    Figure figure{.role = fields.Choice("role", Role::kSoldier),
                  .arm = armoury.NewArm(fields["weapon"])};
    if (const Node* extra = fields.Optional("one_shot")) {
      figure.one_shot = armoury.NewArm(*extra);
      if (!figure.one_shot->weapon.one_shot) extra->Fail("this is not a one-shot weapon");
    }
    figures.insert(figures.end(), fields.Int("count", 1, kMaxFiguresPerUnit, 1), figure);
    fields.Finish();
  }
}

// `men` and `swap` both work on the last entry of `figures`: the rank and file.
void ChangeFigures(Fields& fields, const Armoury& armoury, std::vector<Figure>& figures) {
  Fields last(fields["figures"].items().back());
  const int fixed = static_cast<int>(figures.size()) - last.Int("count", 1, kMaxFiguresPerUnit, 1);
  if (const Node* men = fields.Optional("men"))
    figures.resize(men->AsInt(std::max(1, fixed), kMaxFiguresPerUnit), Figure(figures.back()));
  const Node* swap = fields.Optional("swap");
  if (swap == nullptr) return;
  std::vector<Figure> others;
  AddFigures(*swap, armoury, others);
  const auto plain = std::ssize(figures) - fixed;
  if (std::ssize(others) > plain)
    swap->Fail(absl::StrCat("this unit has only ", plain, " plain men to swap"));
  for (Figure& figure : others) {
    // A one-shot weapon comes on top of the man's own. Armies stored by Ortona 0.1 stay as they
    // were.
    if (figure.arm.weapon.one_shot && !figure.one_shot && armoury.kit())
      figure.one_shot = std::exchange(figure.arm, figures.back().arm);
  }
  std::ranges::copy(others, figures.end() - std::ssize(others));
}

std::vector<Figure> ReadFigures(Fields& fields, const Armoury& armoury) {
  std::vector<Figure> figures;
  AddFigures(fields["figures"], armoury, figures);
  if (figures.size() > kMaxFiguresPerUnit) {
    fields["figures"].Fail(absl::StrCat("a unit may have ", kMaxFiguresPerUnit,
                                        " figures; this one has ", figures.size()));
  }
  ChangeFigures(fields, armoury, figures);
  std::map<std::string, int> carried;
  for (const Figure& figure : figures) {
    if (figure.role == Role::kSoldier && !figure.arm.weapon.team && !IsNoWeapon(figure.arm.weapon))
      ++carried[figure.arm.weapon.name];
  }
  // Whoever carries something other than the usual weapon is a specialist.
  const auto usual =
      std::ranges::max_element(carried, {}, [](const auto& entry) { return entry.second; });
  for (Figure& figure : figures) {
    if (figure.role != Role::kSoldier) continue;
    if (figure.one_shot) figure.role = Role::kAntiTank;
    if (IsNoWeapon(figure.arm.weapon)) continue;
    if (usual == carried.end() || figure.arm.weapon.name != usual->first)
      figure.role = Role::kGunner;
  }
  std::ranges::stable_sort(figures, {}, [](const Figure& figure) {
    return std::pair(figure.role, -Danger(figure.arm.weapon));
  });
  return figures;
}

// A one-shot weapon does, and so may each mortar of a squad.
bool PicksOwnTarget(const Weapon& weapon) { return weapon.one_shot || weapon.own_target; }

void Issue(Arm arm, int figure, Unit& unit) {
  auto same = std::ranges::find(unit.arms, arm.weapon.name,
                                [](const Arm& other) { return other.weapon.name; });
  if (same == unit.arms.end() || PicksOwnTarget(arm.weapon))
    same = unit.arms.insert(unit.arms.end(), std::move(arm));
  Insert(same->carriers, figure);
}

// Returns what its unarmed men have in place of weapons, for pricing.
std::vector<Arm> ReadSquad(Fields& fields, const Armoury& armoury, Unit& unit) {
  std::vector<Arm> empty_hands;
  unit.rank = fields.Choice("rank", Rank::kNone);
  int index = 0;
  for (const Figure& figure : ReadFigures(fields, armoury)) {
    Insert(unit.figures, index);
    Insert(unit.roles[figure.role], index);
    if (figure.arm.weapon.assault) Insert(unit.assault_armed, index);
    if (IsNoWeapon(figure.arm.weapon)) {
      Insert(unit.unarmed, index);
      Insert(empty_hands.emplace_back(figure.arm).carriers, index);
    } else {
      Issue(figure.arm, index, unit);
    }
    if (figure.one_shot) Issue(*figure.one_shot, index, unit);
    ++index;
  }
  std::ranges::stable_sort(unit.arms, std::greater(), [](const Arm& arm) {
    return std::pair(arm.weapon.one_shot, Danger(arm.weapon));
  });
  unit.most_men = fields.Int("most_men", 1, kMaxFiguresPerUnit, index);
  if ((unit.rank == Rank::kNone) != (unit.roles[Role::kOfficer] == 0))
    fields.node().Fail(R"(an officer needs both a rank and a figure with role = "officer")");
  return empty_hands;
}

void ReadTeam(Fields& fields, const Armoury& armoury, Unit& unit) {
  Arm arm = armoury.NewCrewedArm(fields["weapon"], /*is_on_vehicle=*/false);
  const int guns = fields.Int("guns", 1, kMaxFiguresPerUnit, 1);
  unit.is_team = true;
  arm.arcs = ReadArcs(fields, arm.arcs);
  arm.flak = fields.Flag("flak");
  unit.figures = FirstN<FigureSet>(fields["crew"].AsInt(guns, kMaxFiguresPerUnit));
  unit.roles[Role::kGunner] = arm.carriers = FirstN<FigureSet>(guns);
  unit.roles[Role::kSoldier] = unit.figures & ~arm.carriers;
  unit.arms.push_back(std::move(arm));
}

Arm ReadMount(const Node& node, const Armoury& armoury, const Unit& vehicle) {
  Fields mount(node);
  Arm arm = armoury.NewCrewedArm(mount["weapon"], /*is_on_vehicle=*/true);
  arm.carriers = 1;
  arm.coaxial = mount.Flag("coaxial");
  if (arm.coaxial && vehicle.arms.empty())
    mount["coaxial"].Fail("a coaxial weapon comes after the main gun, which is the first");
  arm.arcs = ReadArcs(mount, arm.coaxial ? vehicle.arms.front().arcs : kAllRound);
  arm.pintle = mount.Flag("pintle");
  arm.flak = mount.Flag("flak");
  arm.in_turret =
      mount.Flag("turret", arm.arcs == kAllRound && !arm.pintle &&
                               (arm.coaxial || (vehicle.arms.empty() && vehicle.capacity == 0)));
  if (const Node* calibre = mount.Optional("he")) armoury.ChangeShell(*calibre, arm.weapon);
  mount.Finish();
  return arm;
}

void ReadVehicle(Fields& fields, const Armoury& armoury, Unit& unit) {
  unit.figures = unit.roles[Role::kSoldier] = 1;
  if (const Node* armour = fields.Optional("armour")) {
    const int value = armour->AsInt(1, 20);
    (value < kLeastArmour ? unit.soft_damage : unit.armour) = value;
    unit.open_topped = fields.Flag("open_topped") && unit.IsArmoured();
  }
  unit.capacity = fields.Int("capacity", 0, 99, 0);
  unit.tow = fields.Choice("tow", Tow::kNone);
  for (const Node& entry : fields.List("weapons", kMaxArmsPerUnit))
    unit.arms.push_back(ReadMount(entry, armoury, unit));
  const int unarmed_capacity = fields.Int("unarmed_capacity", 0, 99, 0);
  unit.capacity = fields.Int("capacity", 0, 99, unit.arms.empty() ? unarmed_capacity : 0);
}

void GroupWeapons(Unit& unit) {
  ArmSet together = 0;
  for (int index = 0; index < std::ssize(unit.arms); ++index) {
    const Arm& arm = unit.arms[index];
    if (unit.IsVehicle() || (PicksOwnTarget(arm.weapon) && !unit.is_team)) {
      unit.weapon_groups.push_back(Only<ArmSet>(index));
    } else {
      Insert(together, index);
    }
    unit.longest_range = std::max({unit.longest_range, arm.weapon.LongestRange(),
                                   arm.after_moving ? arm.after_moving->range : 0});
    unit.has_facing = unit.has_facing || arm.arcs != kAllRound;
    if (arm.weapon.ordnance > 0) Insert(unit.ordnance, index);
    unit.lobs = unit.lobs || arm.weapon.indirect_from.has_value();
    unit.has_launcher = unit.has_launcher || arm.weapon.area > 0;
  }
  if (together != 0) unit.weapon_groups.push_back(together);
}

// Reads all of `unit` but its points, and returns what the price lists ask for it.
Bill Describe(Fields& fields, const Ruleset& rules, const Armoury& armoury, Unit& unit,
              StatusSet form = 0) {
  unit.name = fields.Label("name", "Unit");
  unit.type = fields.Choice("type", UnitType::kInfantry);
  unit.quality = fields.Choice("quality", Quality::kRegular);
  const bool is_on_foot = Has(form, Index(Status::kOnFoot));
  if (is_on_foot && unit.type == UnitType::kCavalry) unit.type = UnitType::kInfantry;
  if (Has(form, Index(Status::kPromoted))) unit.quality = std::max(unit.quality, Quality::kRegular);
  unit.mobility = rules.movement[unit.type];
  unit.has_facing = unit.IsVehicle() || unit.type == UnitType::kGun;
  const bool is_men = !unit.has_facing;

  std::vector<Arm> empty_hands;
  if (unit.IsVehicle()) {
    ReadVehicle(fields, armoury, unit);
  } else if (!is_men ||
             (fields.Optional("figures") == nullptr && fields.Optional("weapon") != nullptr)) {
    ReadTeam(fields, armoury, unit);
  } else {
    empty_hands = ReadSquad(fields, armoury, unit);
  }
  if (unit.type == UnitType::kGun) {
    unit.has_shield = fields.Flag("shield");
    unit.can_move = fields.Flag("can_move", true);
  }
  if (is_men) unit.has_anti_tank_grenades = fields.Flag("anti_tank_grenades");

  if (unit.arms.size() > kMaxArmsPerUnit) {
    fields.node().Fail(absl::StrCat("a unit may have ", kMaxArmsPerUnit,
                                    " kinds of weapon, counting each one-shot weapon"));
  }
  if (!unit.arms.empty()) {
    if (fields.Flag("observer")) unit.calls = Calling::kArtillery;
    if (fields.Flag("air_observer")) {
      if (unit.calls != Calling::kNone)
        fields["air_observer"].Fail("an observer calls either artillery or aircraft");
      unit.calls = Calling::kAir;
    }
    unit.is_observer = unit.calls != Calling::kNone;
    unit.has_radio = fields.Flag("radio", unit.is_observer);
  }
  fields.Optional("unmodelled");
  const auto& tests = rules.tests;
  unit.command = {tests.officer[unit.rank], tests.extra_orders[unit.rank],
                  tests.officer_range[unit.rank]};
  const std::vector<TraitCharge> traits = armoury.ApplyAbilities(fields, unit, is_on_foot);
  GroupWeapons(unit);
  return BillFor(unit, empty_hands, traits, fields, rules, armoury);
}

// Nothing, if `entry` is only a part of a unit, for others to complete.
std::optional<Bill> BillOf(const Node& entry, const Ruleset& rules, const Armoury& armoury) {
  const absl::StatusOr<Bill> bill = Guarded([&] {
    Fields fields(entry);
    Unit unit;
    return Describe(fields, rules, armoury, unit);
  });
  return bill.ok() ? std::optional(*bill) : std::nullopt;
}

Price Total(Bill bill) { return bill.men += bill.kit; }

// `points` and `base_points` are for the unit as it was when they were given: `priced_as`, if it
// has been changed since.
Price PriceOf(Bill bill, const Unit& unit, Fields& fields, const Ruleset& rules,
              const Armoury& armoury) {
  const Node* priced_as = fields.Optional(kPricedAs);
  Node original = (priced_as != nullptr ? *priced_as : Node::Table()).AsTable();
  const auto bill_then = [&] {
    return priced_as != nullptr ? BillOf(original, rules, armoury).value_or(bill) : bill;
  };
  const int base_points = fields.Int("base_points", 0, 10'000, 0);
  if (const Node* points = fields.Optional("points")) {
    Price changes = Total(bill).Beyond(Total(bill_then()));
    if (changes.points > 0) changes.unpriced.push_back("changes to " + unit.name);
    return {points->AsInt(0, 100'000), changes.unpriced};
  }
  if (fields.node().Find("base_points") != nullptr) {
    original.Set("quality", Name(unit.quality));
    bill.kit = bill.kit.Beyond(bill_then().kit);
    bill.kit.points += AtQuality(base_points, unit, rules, armoury);
  }
  return Total(bill);
}

}  // namespace

Unit ReadUnit(Fields& fields, const Ruleset& rules, const Armoury& armoury) {
  Unit unit;
  const Bill bill = Describe(fields, rules, armoury, unit);
  const Price price = PriceOf(bill, unit, fields, rules, armoury);
  unit.points = std::max(0, price.points);
  std::ranges::unique_copy(price.unpriced, std::back_inserter(unit.unpriced));
  const auto has = [&](Perk perk) { return unit.Find(perk) != nullptr; };
  if (!has(Perk::kGreen) && !has(Perk::kMayDismount) && !has(Perk::kBicycles)) return unit;
  for (StatusSet form = 1; form < kNumForms; ++form)
    Describe(fields, rules, armoury, unit.forms.emplace_back(), form);
  return unit;
}

Unit SpotterFor(const Unit& weapon, const Ruleset& rules, const Armoury& armoury) {
  Unit spotter{.name = weapon.name + " spotter",
               .quality = weapon.quality,
               .figures = 1,
               .mobility = rules.movement[UnitType::kInfantry],
               .is_spotter = true};
  spotter.roles[Role::kSoldier] = 1;
  armoury.EquipSpotter(spotter);
  return spotter;
}

void KeepWhatWasPriced(Node& unit, const Node& changes) {
  const std::string_view price = unit.Find("points") != nullptr ? "points" : "base_points";
  if (changes.Find("points") != nullptr || changes.Find(price) != nullptr) {
    unit.Take(kPricedAs);
  } else if (unit.Find(price) != nullptr && unit.Find(kPricedAs) == nullptr) {
    unit.Set(kPricedAs, unit);
  }
}

}  // namespace ortona
