#include "env/io/scenario/ability_book.h"

#include <algorithm>
#include <array>

#include "env/io/scenario/merge.h"

namespace ortona {
namespace {

template <typename T>
bool Admits(const std::vector<T>& admitted, const T& value) {
  return admitted.empty() || std::ranges::find(admitted, value) != admitted.end();
}

void ChangeRange(Length change, Weapon& weapon) {
  weapon.range = std::clamp(weapon.range + change, 1, Inches(120));
  if (!weapon.indirect_from) return;
  weapon.indirect_to = std::clamp(weapon.indirect_to + change, 1, Inches(120));
  weapon.indirect_from = std::min(*weapon.indirect_from, weapon.indirect_to);
}

void ChangeMobility(const MobilityChange& change, Mobility& mobility) {
  mobility.advance = change.advance.value_or(mobility.advance);
  mobility.run = change.run.value_or(mobility.run);
  mobility.rough = change.rough.value_or(mobility.rough);
  mobility.obstacles = change.obstacles.value_or(mobility.obstacles);
  mobility.road_factor = change.road_factor.value_or(mobility.road_factor);
  mobility.reverse_percent = change.reverse_percent.value_or(mobility.reverse_percent);
}

void AddCommand(const Leadership& more, Leadership& command) {
  command = {command.morale + more.morale, command.orders + more.orders, command.range + more.range,
             std::max(command.followers, more.followers)};
}

}  // namespace

void AddNew(std::span<const int> more, std::vector<int>& numbers) {
  for (const int number : more) {
    if (std::ranges::find(numbers, number) == numbers.end()) numbers.push_back(number);
  }
}

AbilityBook::AbilityBook(const Node& rules, const Node& army,
                         std::span<const std::string> weapons) {
  if (const Node* nation = army.Find("nation")) nation_ = nation->AsName();
  const std::vector<std::string_view> weapon_names(weapons.begin(), weapons.end());
  std::vector<Node> superseded;
  const auto add = [&](const Node& table) {
    if (table.keys().size() > kMostDefinitions) table.Fail("more than 1000 definitions");
    names_.insert(names_.end(), table.keys().begin(), table.keys().end());
    for (const Node& it : table.items()) {
      abilities_.push_back(ReadAbility(it, rules, weapon_names));
      if (const Node* other = it.Find("instead_of")) superseded.push_back(*other);
    }
  };
  add(Definitions(rules, army, "trait"));
  num_traits_ = static_cast<int>(names_.size());
  add(Definitions(rules, Node::Table(), "ability"));
  const std::vector<std::string_view> names(names_.begin(), names_.end());
  for (const Node& name : superseded) name.AsOneOf(names, "trait");

  AddListed(rules, army_wide_);
  std::vector<int> own;
  AddListed(army, own);
  AddNew(own, army_wide_);
  const auto national =
      std::ranges::find_if(own, [&](int it) { return abilities_[it].is_national; });
  if (national != own.end()) free_ = *national;
}

void AbilityBook::AddListed(const Node& owner, std::vector<int>& listed) const {
  for (const Node& name : Fields(owner).List("traits", kMostTraits)) {
    const std::vector<std::string_view> names(names_.begin(), names_.end());
    AddNew(std::array{name.AsOneOf(names, "trait")}, listed);
  }
}

Grants AbilityBook::ReadGrants(Fields& fields, std::span<const std::string_view> flags) const {
  Grants grants;
  for (const std::string_view flag : flags) {
    if (!fields.Flag(flag)) continue;
    const auto found = std::find(names_.begin() + num_traits_, names_.end(), flag);
    if (found == names_.end()) fields[flag].Fail("the ruleset does not define this ability");
    grants.flagged.push_back(static_cast<int>(found - names_.begin()));
  }
  fields.Optional("traits");
  AddListed(fields.node(), grants.listed);
  return grants;
}

void AbilityBook::Imply(std::string_view name, Grants& grants) const {
  const auto found = std::find(names_.begin() + num_traits_, names_.end(), name);
  if (found != names_.end())
    AddNew(std::array{static_cast<int>(found - names_.begin())}, grants.flagged);
}

bool AbilityBook::Suits(const Clause& clause, const Unit& unit, bool is_on_foot) const {
  if (clause.is_mounted == is_on_foot || clause.is_officer == (unit.rank == Rank::kNone))
    return false;
  const auto is_named = [&](const Arm& arm) { return Admits(clause.weapons, arm.weapon.name); };
  return Admits(clause.qualities, unit.quality) && Admits(clause.types, unit.type) &&
         Admits(clause.nations, nation_) &&
         (clause.weapons.empty() || std::ranges::any_of(unit.arms, is_named));
}

std::vector<int> AbilityBook::AbilitiesOf(const Grants& grants) const {
  std::vector<int> given = grants.is_apart_from_army ? std::vector<int>() : army_wide_;
  AddNew(grants.listed, given);
  AddNew(grants.flagged, given);
  std::vector<int> kept;
  for (const int number : given) {
    const auto supersedes = [&](int other) {
      return other != number && abilities_[other].instead_of == names_[number];
    };
    if (std::ranges::none_of(given, supersedes)) kept.push_back(number);
  }
  return kept;
}

std::vector<const Clause*> AbilityBook::ClausesFor(const Unit& unit, const Grants& grants) const {
  std::vector<const Clause*> clauses;
  for (const int number : AbilitiesOf(grants)) {
    for (const Clause& clause : abilities_[number].clauses) {
      if (Suits(clause, unit, grants.is_on_foot)) clauses.push_back(&clause);
    }
  }
  return clauses;
}

void AbilityBook::Equip(const Unit& unit, const Grants& grants, std::string_view carried,
                        Weapon& weapon) const {
  Length further = 0;
  for (const Clause* clause : ClausesFor(unit, grants)) {
    const Effect& effect = clause->effect;
    if (!IsOfWeapon(effect.trigger) || !Admits(clause->weapons, std::string(carried)) ||
        clause->is_main_gun == !grants.is_main_gun)
      continue;
    if (effect.trigger == Trigger::kRange) {
      further += effect.distance;
    } else {
      weapon.effects.push_back(effect);
    }
  }
  ChangeRange(further, weapon);
}

void AbilityBook::Equip(const Grants& grants, Unit& unit) const {
  const auto gives_grenades = [&](int it) { return abilities_[it].gives_anti_tank_grenades; };
  if (unit.IsTroops() && unit.type != UnitType::kGun &&
      std::ranges::any_of(AbilitiesOf(grants), gives_grenades))
    unit.has_anti_tank_grenades = true;
  for (const Clause* clause : ClausesFor(unit, grants)) {
    const Effect& effect = clause->effect;
    if (clause->aura > 0) {
      (clause->is_on_enemies ? unit.auras_on_enemies : unit.auras)
          .push_back({effect.trigger, effect.bonus.modifier, clause->aura});
    } else if (effect.trigger == Trigger::kMove) {
      unit.move_limit = {std::min(unit.move_limit.advance, effect.move_limit.advance),
                         std::min(unit.move_limit.run, effect.move_limit.run)};
    } else if (effect.trigger == Trigger::kMobility) {
      ChangeMobility(clause->mobility, unit.mobility);
    } else if (effect.trigger == Trigger::kCommand) {
      AddCommand(clause->command, unit.command);
    } else if (effect.trigger == Trigger::kPerk) {
      Insert(unit.perks, Index(effect.perk));
    }
    if (clause->aura == 0 && !IsOfWeapon(effect.trigger)) unit.effects.push_back(effect);
  }
}

std::vector<TraitCharge> AbilityBook::ChargesFor(const Unit& unit, const Grants& grants) const {
  std::vector<int> all = army_wide_;
  AddNew(grants.listed, all);
  std::vector<TraitCharge> charges;
  for (const int number : all) {
    const Ability& ability = abilities_[number];
    const bool is_army_wide = std::ranges::find(army_wide_, number) != army_wide_.end();
    const auto suits = [&](const Clause& clause) { return Suits(clause, unit); };
    if (number != free_ && (!is_army_wide || std::ranges::any_of(ability.clauses, suits)))
      charges.push_back({names_[number], ability.price, is_army_wide});
  }
  return charges;
}

}  // namespace ortona
