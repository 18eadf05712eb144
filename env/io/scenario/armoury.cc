#include "env/io/scenario/armoury.h"

#include <algorithm>
#include <utility>

#include "env/io/document/fields.h"
#include "env/io/scenario/merge.h"
#include "env/io/scenario/read_ruleset.h"

namespace ortona {
namespace {

// Each attaches the [ability] of the same name.
constexpr auto kWeaponFlags = Names("sniper");
constexpr auto kVehicleFlags = Names("recce", "slow");

// `State` has one counter of uses for each unit, and room for only so many pending choices.
void CheckChoices(const Unit& unit, const Node& entry) {
  constexpr int kMostChoices = 3;
  for (const Effect& effect : unit.effects) {
    if (effect.OffersChoice() &&
        std::ranges::count(unit.effects, effect.trigger, &Effect::trigger) > kMostChoices)
      entry.Fail("a unit may have 3 effects that offer a choice at one trigger");
  }
  if (std::ranges::count_if(unit.effects, [](const Effect& it) { return it.uses > 0; }) > 1)
    entry.Fail("a unit may have only one effect with limited uses");
}

// Read under either system, so that no mistake goes unreported.
void ReadOrdnance(Fields& fields, bool has_tokens, Weapon& weapon) {
  Weapon with_tokens = weapon;
  with_tokens.ordnance = fields.Int("ordnance", 0, 12, 0);
  if (with_tokens.ordnance == 0) return;
  with_tokens.bombard = fields.Int("bombard", 0, 10, 0);
  if (const Node* dial_in = fields.Optional("dial_in")) {
    with_tokens.dial_in = dial_in->AsList(2, 2)[0].AsInt(0, 99);
    with_tokens.battery_dial_in = dial_in->items()[1].AsInt(0, 99);
  }
  with_tokens.setting_up = fields.Flag("setting_up");
  with_tokens.gas = fields.Flag("gas");
  if (with_tokens.gas && weapon.smoke == 0)
    fields["gas"].Fail("gas needs smoke, which says how wide a cloud is");
  if (has_tokens) weapon = with_tokens;
}

void ReadExplosives(Fields& fields, const Node& shells, bool has_tokens, Weapon& weapon) {
  if (const Node* calibre = fields.Optional("he")) {
    Shell shell = FindShell(shells, *calibre);
    shell.pen = fields.Int("he_pen", 0, 12, shell.pen);
    weapon.shell = shell;
    weapon.direct = fields.Flag("direct", true);
    if (const Node* from = fields.Optional("indirect_from")) {
      const Node* to = fields.Optional("indirect_to");
      weapon.indirect_to = to != nullptr ? to->AsLength(1, Inches(120)) : weapon.range;
      weapon.indirect_from = from->AsLength(0, weapon.indirect_to);
      if (const Node* area = fields.Optional("area")) weapon.area = area->AsLength(0, Inches(24));
    }
    if (!weapon.direct && !weapon.indirect_from)
      fields.node().Fail("a weapon with direct = false needs indirect_from");
    weapon.smoke = fields.Int("smoke", 0, 24, 0);
    ReadOrdnance(fields, has_tokens, weapon);
  } else if (const Node* flames = fields.Optional("flame_hits")) {
    weapon.flame_hits = flames->AsDice();
    weapon.runs_dry = fields.Int("runs_dry", 0, 6, 0);
  }
}

// Either price stands in for the other.
WeaponPrice ReadWeaponPrice(Fields& fields) {
  const Node* carried = fields.Optional("points");
  const Node* crewed = fields.Optional("crewed_points");
  if (carried == nullptr && crewed == nullptr) return {};
  return {.carried = (carried != nullptr ? carried : crewed)->AsInt(-100, 1000),
          .crewed = (crewed != nullptr ? crewed : carried)->AsInt(-100, 1000)};
}

}  // namespace

Armoury::Armoury(const Node& rules, const Node& army)
    : Armoury(rules, army, Definitions(rules, army, "weapon")) {}

Armoury::Armoury(const Node& rules, const Node& army, const Node& weapons)
    : has_tokens_(Fields(rules)["artillery"].As<Artillery>() == Artillery::kTokens),
      shells_(Definitions(rules, Node::Table(), "shell")),
      weapon_names_(weapons.keys().begin(), weapons.keys().end()),
      abilities_(rules, army, weapon_names_) {
  for (const Node* table : {&weapons, &std::as_const(shells_)}) {
    if (table->keys().size() > kMostDefinitions) table->Fail("more than 1000 definitions");
  }
  for (const Node& shell : shells_.items()) ReadShell(shell);
  for (size_t i = 0; i < weapon_names_.size(); ++i) {
    weapons_.push_back(ReadWeapon(weapon_names_[i], weapons.items()[i]));
  }
  for (size_t i = 0; i < weapons_.size(); ++i) {
    const std::optional<int> other = weapons_[i].after_moving;
    if (other && IsNoWeapon(weapons_[*other].weapon))
      weapons.items()[i].Find("after_moving")->Fail("this must name a weapon that has a range");
  }
  if (const Node kit = Definitions(rules, army, "kit"); !kit.keys().empty())
    kit_ = ReadKitPrices(kit);
}

int Armoury::FindWeapon(const Node& name) const {
  return name.AsOneOf(std::vector<std::string_view>(weapon_names_.begin(), weapon_names_.end()),
                      "weapon");
}

Armoury::Entry Armoury::ReadWeapon(const std::string& name, const Node& node) const {
  Fields fields(node);
  Entry entry;
  Weapon& weapon = entry.weapon;
  weapon.name = name;
  entry.price = ReadWeaponPrice(fields);
  fields.Flag(kReplace);
  if (fields.Flag("unarmed") && fields.Optional("range") == nullptr) {
    weapon.shots = 0;
    fields.Finish();
    return entry;
  }
  weapon.range = fields["range"].AsLength(1, Inches(120));
  weapon.shots = fields.Int("shots", 1, 12, 1);
  entry.vehicle_shots = fields.Int("vehicle_shots", 1, 12, weapon.shots);
  weapon.pins_firer = fields.Int("pins_firer", 0, 6, 0);
  weapon.pen = fields.Int("pen", 0, 12, 0);
  weapon.assault = fields.Flag("assault");
  weapon.team = fields.Flag("team");
  weapon.fixed = fields.Flag("fixed");
  weapon.shaped_charge = fields.Flag("shaped_charge");
  weapon.one_shot = fields.Flag("one_shot");
  weapon.any_target = fields.Flag("any_target");
  weapon.own_target = fields.Flag("own_target");
  weapon.anti_tank = fields.Flag("anti_tank", weapon.shaped_charge);
  weapon.back_blast = fields.Flag("back_blast", weapon.shaped_charge);
  ReadExplosives(fields, shells_, has_tokens_, weapon);
  if (const Node* other = fields.Optional("after_moving")) {
    entry.after_moving = FindWeapon(*other);
    if (const Node* least = fields.Optional("least_range"))
      weapon.least_range = least->AsLength(0, weapon.range);
  }
  entry.grants = abilities_.ReadGrants(fields, kWeaponFlags);
  fields.Finish();
  return entry;
}

Arm Armoury::NewArm(const Node& name) const {
  const Entry& entry = weapons_[FindWeapon(name)];
  Arm arm{.weapon = entry.weapon, .arcs = entry.weapon.fixed ? kFrontArc : kAllRound};

  if (entry.after_moving) arm.after_moving = weapons_[*entry.after_moving].weapon;
  return arm;
}

void Armoury::ChangeShell(const Node& calibre, Weapon& weapon) const {
  if (!weapon.shell) calibre.Fail(weapon.name + " fires no shells");
  weapon.shell = FindShell(shells_, calibre);
}

Arm Armoury::NewCrewedArm(const Node& name, bool is_on_vehicle) const {
  Arm arm = NewArm(name);
  if (IsNoWeapon(arm.weapon)) name.Fail("only a figure of a squad can be unarmed");
  if (is_on_vehicle) arm.weapon.shots = weapons_[FindWeapon(name)].vehicle_shots;
  return arm;
}

const Weapon& Armoury::Usual(const Weapon& weapon) const {
  return weapons_[FindWeapon(weapon.name)].weapon;
}

const WeaponPrice& Armoury::PriceOf(const Weapon& weapon) const {
  return weapons_[FindWeapon(weapon.name)].price;
}

void Armoury::EquipSpotter(Unit& spotter) const {
  Grants grants{.is_apart_from_army = true};
  abilities_.Imply("spotter", grants);
  abilities_.Equip(grants, spotter);
}

std::vector<TraitCharge> Armoury::ApplyAbilities(Fields& fields, Unit& unit,
                                                 bool is_on_foot) const {
  Grants own = abilities_.ReadGrants(
      fields, unit.IsVehicle() ? kVehicleFlags : std::span<const std::string_view>());
  own.is_on_foot = is_on_foot;
  if (unit.type == UnitType::kCavalry) abilities_.Imply("cavalry", own);
  if (unit.is_observer) abilities_.Imply("observer", own);

  Grants all = own;
  for (Arm& arm : unit.arms) {
    const Grants& carried = weapons_[FindWeapon(arm.weapon.name)].grants;
    AddNew(carried.listed, all.listed);
    AddNew(carried.flagged, all.flagged);
    // An arm keeps its traits after moving, but a flag stays with the weapon that has it.
    const auto equip = [&](Weapon& weapon) {
      Grants grants = own;
      grants.is_main_gun = unit.IsVehicle() && &arm == &unit.arms.front();
      AddNew(carried.listed, grants.listed);
      AddNew(weapons_[FindWeapon(weapon.name)].grants.flagged, grants.flagged);
      abilities_.Equip(unit, grants, arm.weapon.name, weapon);
    };
    equip(arm.weapon);
    if (arm.after_moving) equip(*arm.after_moving);
  }
  abilities_.Equip(all, unit);
  CheckChoices(unit, fields.node());
  return abilities_.ChargesFor(unit, all);
}

}  // namespace ortona
