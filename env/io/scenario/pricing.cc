#include "env/io/scenario/pricing.h"

#include <algorithm>
#include <iterator>

namespace ortona {
namespace {

int Percentage(int points, int percent) { return (points * percent + 50) / 100; }

int Rifleman(const Unit& unit, const Ruleset& rules) {
  return Percentage(rules.points.rifleman, rules.points.men_percent[unit.quality]);
}

Price Times(int count, const std::optional<int>& points, const std::string& name) {
  if (points) return {count * *points, {}};
  return {0, std::vector<std::string>(count, name)};
}

bool TroopsScaleAlike(const Armoury& armoury) {
  return armoury.kit() && armoury.kit()->troops_scale_alike;
}

// The price of an officer or an observer, at the quality of `unit`.
int Specialist(int points, const Unit& unit, const Ruleset& rules, const Armoury& armoury) {
  return TroopsScaleAlike(armoury) ? AtQuality(points, unit, rules, armoury)
                                   : points + rules.points.officer_quality[unit.quality];
}

Price SquadPrice(const Unit& unit, std::span<const Arm> empty_hands, const Ruleset& rules,
                 const Armoury& armoury) {
  const FigureSet officers = unit.roles[Role::kOfficer];
  const int officer = Specialist(rules.points.officer[unit.rank], unit, rules, armoury);
  Price price{Count(officers) * officer + Count(unit.figures & ~officers) * Rifleman(unit, rules),
              {}};
  const auto add = [&](const Arm& arm) {
    std::optional<int> points = armoury.PriceOf(arm.weapon).carried;
    const FigureSet allowed = arm.weapon.one_shot ? 0 : arm.carriers & officers;
    price += Times(Count(arm.carriers & ~allowed), points, arm.weapon.name);
    if (!armoury.kit()) return;
    if (const int included = armoury.kit()->officer_weapon; points && included != 0)
      points = std::max(0, *points - included);
    price += Times(Count(allowed), points, arm.weapon.name);
  };
  std::ranges::for_each(unit.arms, add);
  std::ranges::for_each(empty_hands, add);
  return price;
}

Price TeamPrice(const Unit& unit, const KitPrices& kit, const Armoury& armoury) {
  const Arm& arm = unit.arms.front();
  const int guns = Count(arm.carriers);
  std::optional<int> weapon = armoury.PriceOf(arm.weapon).crewed;
  if (weapon) weapon = std::max(1, *weapon);  // Even a second rifle is a gain.
  Price price = Times(guns, weapon, arm.weapon.name);
  price.points += Count(unit.figures) * (unit.type == UnitType::kGun ? kit.gun_crew : kit.crew);
  if (unit.has_shield) price.points += guns * kit.shield;
  if (!unit.can_move) price.points += guns * kit.immobile;
  return price;
}

int ArmourPrice(const Unit& unit, const KitPrices& kit) {
  if (!unit.IsArmoured())
    return unit.soft_damage == 0 ? 0 : (unit.soft_damage - kLeastArmour + 1) * kit.soft_step;
  const int listed = std::min<int>(unit.armour - kLeastArmour, std::ssize(kit.armour) - 1);
  const int beyond = unit.armour - kLeastArmour - listed;
  return kit.armour[listed] + beyond * kit.armour_step + (unit.open_topped ? kit.open_topped : 0);
}

Price VehiclePrice(const Unit& unit, Fields& fields, const KitPrices& kit, const Armoury& armoury) {
  Price price{kit.hull[unit.type] + ArmourPrice(unit, kit) + unit.capacity * kit.seat, {}};
  if (fields.Flag("recce")) price.points += kit.recce;
  if (unit.tow != Tow::kNone) price.points += kit.tow;
  for (const Arm& arm : unit.arms) {
    Price mounted = Times(1, armoury.PriceOf(arm.weapon).crewed, arm.weapon.name);
    mounted.points += arm.arcs != kAllRound ? kit.front_mount : kit.all_round_mount;
    const std::optional<Shell>& usual = armoury.Usual(arm.weapon).shell;
    if (usual && arm.weapon.shell) {
      mounted.points +=
          (arm.weapon.shell->hits.TwiceMean() - usual->hits.TwiceMean()) * kit.shell_hit / 2;
    }
    if (arm.coaxial) mounted.points = Percentage(mounted.points, kit.coaxial_percent);
    price += mounted;
  }
  if (fields.Flag("slow")) price.points -= Percentage(price.points, kit.slow_percent_off);
  return price;
}

}  // namespace

Price& Price::operator+=(const Price& other) {
  points += other.points;
  for (const std::string& name : other.unpriced)
    unpriced.insert(std::ranges::upper_bound(unpriced, name), name);
  return *this;
}

Price Price::Beyond(const Price& other) const {
  Price more{std::max(0, points - other.points), {}};
  std::ranges::set_difference(unpriced, other.unpriced, std::back_inserter(more.unpriced));
  return more;
}

int AtQuality(int points, const Unit& unit, const Ruleset& rules, const Armoury& armoury) {
  const bool is_machine =
      unit.IsVehicle() || (unit.type == UnitType::kGun && !TroopsScaleAlike(armoury));
  return Percentage(
      points, (is_machine ? rules.points.machine_percent : rules.points.men_percent)[unit.quality]);
}

Bill BillFor(const Unit& unit, std::span<const Arm> empty_hands,
             std::span<const TraitCharge> traits, Fields& fields, const Ruleset& rules,
             const Armoury& armoury) {
  Bill bill;
  if (unit.IsTroops() && !unit.is_team) bill.men = SquadPrice(unit, empty_hands, rules, armoury);
  if (unit.has_anti_tank_grenades)
    bill.men.points += rules.points.anti_tank_grenades * Count(unit.figures);
  if (!armoury.kit()) return {.men = {bill.men.points, {}}};

  const KitPrices& kit = *armoury.kit();
  if (unit.IsVehicle()) bill.kit = VehiclePrice(unit, fields, kit, armoury);
  if (unit.is_team) bill.kit = TeamPrice(unit, kit, armoury);
  bill.kit.points += fields.Int("extra_points", -10'000, 10'000, 0);
  bill.kit.points = AtQuality(std::max(0, bill.kit.points), unit, rules, armoury);

  const int men = unit.IsVehicle() ? kit.vehicle_crew : Count(unit.figures);
  bill.kit.points += men * fields.Int("points_per_man", -100, 1000, 0);
  if (unit.type == UnitType::kCavalry) bill.kit.points += men * kit.horse;
  if (unit.is_observer) {
    const int observer = unit.calls == Calling::kAir ? kit.air_observer : kit.observer;
    bill.kit.points +=
        std::max(0, Specialist(observer, unit, rules, armoury) - Rifleman(unit, rules));
  } else if (unit.has_radio) {
    bill.kit.points += kit.radio;
  }
  const Node* spotter = fields.Optional("spotter");
  if (spotter != nullptr && (spotter->is_table() || spotter->AsBool()))
    bill.men.points += kit.spotter;
  for (const auto& [name, price, is_army_wide] : traits) {
    std::optional<int> points;
    if (price)
      points =
          AtQuality(price->for_unit, unit, rules, armoury) + men * price->per_man + price->flat;
    (is_army_wide ? bill.men : bill.kit) += Times(1, points, name);
  }
  return bill;
}

}  // namespace ortona
