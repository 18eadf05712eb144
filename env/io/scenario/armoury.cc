#include "env/io/scenario/armoury.h"

#include <algorithm>
#include <utility>

#include "env/io/document/fields.h"
#include "env/io/scenario/merge.h"
#include "env/io/scenario/read_ruleset.h"

namespace ortona {
namespace {

constexpr size_t kMostDefinitions = 1000;

int IndexOf(const std::vector<std::string>& names, const Node& name, std::string_view what) {
  return name.AsOneOf(std::vector<std::string_view>(names.begin(), names.end()), what);
}

bool UsesWeapon(TraitRoll roll) { return roll == TraitRoll::kHit || roll == TraitRoll::kDamage; }
bool IsTest(TraitRoll roll) {
  return roll == TraitRoll::kOrderTest || roll == TraitRoll::kMoraleTest;
}

// The circumstances that are known when a roll is made.
Circumstances KnownTo(TraitRoll roll) {
  using enum Circumstance;
  const Circumstances of_unit = When(true, kPinned) | When(true, kInBuilding);
  if (IsTest(roll)) return of_unit;
  if (roll != TraitRoll::kAssault) return ~When(true, kCharging);
  return of_unit | When(true, kCharging) | When(true, kTargetDown) | When(true, kTargetIsVehicle);
}

template <typename T>
bool Admits(const std::vector<T>& admitted, const T& value) {
  return admitted.empty() || std::ranges::find(admitted, value) != admitted.end();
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
    if (const Node* from = fields.Optional("indirect_from"))
      weapon.indirect_from = from->AsLength(0, weapon.range);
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
    : has_tokens_(Fields(rules)["artillery"].As<Artillery>() == Artillery::kTokens),
      shells_(Definitions(rules, Node::Table(), "shell")) {
  const Node weapons = Definitions(rules, army, "weapon");
  const Node traits = Definitions(rules, army, "trait");
  for (const Node* table : {&weapons, &traits, &std::as_const(shells_)}) {
    if (table->keys().size() > kMostDefinitions) table->Fail("more than 1000 definitions");
  }
  if (const Node* nation = army.Find("nation")) nation_ = nation->AsName();
  weapon_names_.assign(weapons.keys().begin(), weapons.keys().end());
  trait_names_.assign(traits.keys().begin(), traits.keys().end());
  for (const Node& shell : shells_.items()) ReadShell(shell);
  for (const Node& trait : traits.items()) traits_.push_back(ReadTrait(trait));
  for (size_t i = 0; i < weapon_names_.size(); ++i) {
    weapons_.push_back(ReadWeapon(weapon_names_[i], weapons.items()[i]));
  }
  for (const Node* part : {&rules, &army})
    AddTraits(Fields(*part).List("traits", kMostTraits), army_traits_);
  for (const Node& name : Fields(army).List("traits", kMostTraits)) {
    const int trait = IndexOf(trait_names_, name, "trait");
    if (!free_trait_ && traits_[trait].is_national) free_trait_ = trait;
  }
  if (const Node kit = Definitions(rules, army, "kit"); !kit.keys().empty())
    kit_ = ReadKitPrices(kit);
}

int Armoury::FindWeapon(const Node& name) const { return IndexOf(weapon_names_, name, "weapon"); }

// A trait counts once, however many lists give it.
void Armoury::AddTraits(std::span<const Node> names, std::vector<int>& traits) const {
  for (const Node& name : names) {
    const int trait = IndexOf(trait_names_, name, "trait");
    if (std::ranges::find(traits, trait) == traits.end()) traits.push_back(trait);
  }
}

void Armoury::ReadConditions(const Node& node, Trait& trait) const {
  Fields when(node);
  const auto each = [&](std::string_view key) {
    const Node* values = when.Optional(key);
    return values != nullptr ? values->AsOneOrMore() : std::span<const Node>();
  };
  for (const Node& item : each("quality")) trait.qualities.push_back(item.As<Quality>());
  for (const Node& item : each("type")) trait.types.push_back(item.As<UnitType>());
  for (const Node& item : each("nation")) trait.nations.push_back(item.AsName());
  for (const Node& item : each("weapon")) trait.weapons.push_back(weapon_names_[FindWeapon(item)]);
  for (int index = 0; index < kCount<Circumstance>; ++index) {
    const Node* holds = when.Optional(kNames<Circumstance>[index]);
    if (holds == nullptr) continue;
    Insert(holds->AsBool() ? trait.effect.required : trait.effect.excluded, index);
    for (const TraitRoll roll : trait.rolls) {
      if (!Has(KnownTo(roll), index))
        holds->Fail("this condition does not apply to the roll " + std::string(Name(roll)));
    }
  }
  when.Finish();
}

Armoury::Trait Armoury::ReadTrait(const Node& node) const {
  Fields fields(node);
  Trait trait;
  for (const Node& roll : fields["roll"].AsOneOrMore()) trait.rolls.push_back(roll.As<TraitRoll>());
  if (const Node* when = fields.Optional("when")) ReadConditions(*when, trait);
  const Bonus bonus{.modifier = fields.Int("modifier", -12, 12, 0),
                    .extra_dice = fields.Int("extra_dice", -6, 6, 0),
                    .ignore_pins = fields.Int("ignore_pins", 0, 12, 0),
                    .reroll = fields.Flag("reroll")};
  trait.effect.bonus = bonus;
  if (const Node* range = fields.Optional("aura")) {
    trait.aura = range->AsLength(1, Inches(48));
    const bool is_plain = bonus.extra_dice == 0 && bonus.ignore_pins == 0 && !bonus.reroll &&
                          (trait.effect.required | trait.effect.excluded) == 0;
    const auto is_helped = [](TraitRoll roll) { return roll == TraitRoll::kSave || IsTest(roll); };
    if (!is_plain || bonus.modifier <= 0 || !std::ranges::all_of(trait.rolls, is_helped))
      range->Fail(
          "an aura gives only a positive modifier, to save, order_test or morale_test, at all "
          "times");
  }
  if (fields.Optional("points") != nullptr || fields.Optional("points_per_man") != nullptr) {
    trait.price = {.for_unit = fields.Int("points", -1000, 1000, 0),
                   .per_man = fields.Int("points_per_man", -100, 1000, 0)};
  }
  trait.is_national = fields.Flag("national");
  fields.Finish();
  for (const TraitRoll roll : trait.rolls) {
    const std::string name(Name(roll));
    if (bonus.extra_dice != 0 && roll != TraitRoll::kHit && roll != TraitRoll::kAssault) {
      fields["extra_dice"].Fail("only the rolls hit and assault take extra dice, not " + name);
    }
    if (bonus.ignore_pins != 0 && roll != TraitRoll::kHit && !IsTest(roll)) {
      fields["ignore_pins"].Fail("pins do not modify the roll " + name);
    }
    if (!trait.weapons.empty() && !UsesWeapon(roll))
      fields["when"].Fail("no weapon takes part in the roll " + name);
  }
  return trait;
}

Armoury::Entry Armoury::ReadWeapon(const std::string& name, const Node& node) const {
  Fields fields(node);
  Entry entry;
  Weapon& weapon = entry.weapon;
  weapon.name = name;
  weapon.range = fields["range"].AsLength(1, Inches(120));
  weapon.shots = fields.Int("shots", 1, 12, 1);
  weapon.pen = fields.Int("pen", 0, 12, 0);
  entry.price = ReadWeaponPrice(fields);
  weapon.assault = fields.Flag("assault");
  weapon.team = fields.Flag("team");
  weapon.fixed = fields.Flag("fixed");
  weapon.shaped_charge = fields.Flag("shaped_charge");
  weapon.one_shot = fields.Flag("one_shot");
  weapon.anti_tank = fields.Flag("anti_tank", weapon.shaped_charge);
  weapon.sniper = fields.Flag("sniper");
  weapon.back_blast = fields.Flag("back_blast", weapon.shaped_charge);
  ReadExplosives(fields, shells_, has_tokens_, weapon);
  if (const Node* other = fields.Optional("after_moving")) entry.after_moving = FindWeapon(*other);
  AddTraits(fields.List("traits", kMostTraits), entry.traits);
  fields.Finish();
  return entry;
}

Arm Armoury::NewArm(const Node& name) const {
  const Entry& entry = weapons_[FindWeapon(name)];
  Arm arm{.weapon = entry.weapon, .front_only = entry.weapon.fixed};
  if (entry.after_moving) arm.after_moving = weapons_[*entry.after_moving].weapon;
  return arm;
}

void Armoury::ChangeShell(const Node& calibre, Weapon& weapon) const {
  if (!weapon.shell) calibre.Fail(weapon.name + " fires no shells");
  weapon.shell = FindShell(shells_, calibre);
}

const Weapon& Armoury::Usual(const Weapon& weapon) const {
  return weapons_[FindWeapon(weapon.name)].weapon;
}

const WeaponPrice& Armoury::PriceOf(const Weapon& weapon) const {
  return weapons_[FindWeapon(weapon.name)].price;
}

bool Armoury::Suits(const Trait& trait, const Unit& unit) const {
  const auto is_named = [&](const Arm& arm) { return Admits(trait.weapons, arm.weapon.name); };
  return Admits(trait.qualities, unit.quality) && Admits(trait.types, unit.type) &&
         Admits(trait.nations, nation_) &&
         (trait.weapons.empty() || std::ranges::any_of(unit.arms, is_named));
}

void Armoury::Apply(const Trait& trait, const Unit& unit, const Arm* arm, Effects& effects) const {
  if (!Suits(trait, unit)) return;
  if (arm != nullptr && !Admits(trait.weapons, arm->weapon.name)) return;
  for (const TraitRoll roll : trait.rolls) {
    if (UsesWeapon(roll) != (arm != nullptr)) continue;
    effects.push_back(trait.effect);
    effects.back().roll = roll;
  }
}

std::vector<TraitCharge> Armoury::ApplyTraits(std::span<const Node> own, Unit& unit) const {
  std::vector<int> shared = army_traits_;
  AddTraits(own, shared);
  std::vector<int> all = shared;
  for (Arm& arm : unit.arms) {
    std::vector<int> traits = shared;
    for (const int trait : weapons_[FindWeapon(arm.weapon.name)].traits) {
      if (std::ranges::find(traits, trait) == traits.end()) traits.push_back(trait);
      if (std::ranges::find(all, trait) == all.end()) all.push_back(trait);
    }
    for (const int trait : traits) Apply(traits_[trait], unit, &arm, arm.effects);
  }
  std::vector<TraitCharge> charges;
  for (const int index : all) {
    const Trait& trait = traits_[index];
    const bool is_army_wide = std::ranges::find(army_traits_, index) != army_traits_.end();
    if (index != free_trait_ && (!is_army_wide || Suits(trait, unit)))
      charges.push_back({trait_names_[index], trait.price, is_army_wide});
    Effects effects;
    Apply(trait, unit, nullptr, trait.aura > 0 ? effects : unit.effects);
    for (const Effect& effect : effects)
      unit.auras.push_back({effect.roll, effect.bonus.modifier, trait.aura});
  }
  return charges;
}

}  // namespace ortona
