// The weapons, traits and prices that one army can use, read from its ruleset and its list.

#ifndef ORTONA_ENV_IO_SCENARIO_ARMOURY_H_
#define ORTONA_ENV_IO_SCENARIO_ARMOURY_H_

#include <optional>
#include <string>
#include <vector>

#include "env/io/document/node.h"
#include "env/io/scenario/ability_book.h"
#include "env/io/scenario/kit_prices.h"
#include "env/model/unit.h"
#include "env/model/weapon.h"

namespace ortona {

// Neither is set for a weapon that has no price.
struct WeaponPrice {
  std::optional<int> carried;  // By a man of a squad.
  std::optional<int> crewed;   // As a team's weapon, or a vehicle's.
};

// What an unarmed figure carries. It has a price, but never becomes an arm of his unit.
inline bool IsNoWeapon(const Weapon& weapon) { return weapon.shots == 0; }

class Armoury {
 public:
  // Reads every definition, used or not, so that no mistake goes unreported.
  Armoury(const Node& rules, const Node& army);

  // An arm of the weapon that `name` names, with no carriers yet.
  Arm NewArm(const Node& name) const;
  // Likewise, for a team or a vehicle.
  Arm NewCrewedArm(const Node& name, bool is_on_vehicle) const;

  // Has `weapon` fire the shell that `calibre` names, in place of its usual one.
  void ChangeShell(const Node& calibre, Weapon& weapon) const;

  // Gives a unit and its arms the effects of the ruleset's traits, the army's, its weapons' and
  // those that its own `fields` name. Returns what it must pay for.
  std::vector<TraitCharge> ApplyAbilities(Fields& fields, Unit& unit, bool is_on_foot) const;

  // He has the ruleset's [ability.spotter], and no traits.
  void EquipSpotter(Unit& spotter) const;

  // `weapon` as the catalogue has it.
  const Weapon& Usual(const Weapon& weapon) const;
  const WeaponPrice& PriceOf(const Weapon& weapon) const;

  // A scenario stored by Ortona 0.1 has none: `base_points` is then the whole price of all kit.
  const std::optional<KitPrices>& kit() const { return kit_; }

 private:
  struct Entry {
    Weapon weapon;
    WeaponPrice price;
    int vehicle_shots = 1;
    std::optional<int> after_moving;
    Grants grants;
  };

  Armoury(const Node& rules, const Node& army, const Node& weapons);

  int FindWeapon(const Node& name) const;
  Entry ReadWeapon(const std::string& name, const Node& node) const;

  bool has_tokens_;
  Node shells_;
  std::optional<KitPrices> kit_;
  std::vector<std::string> weapon_names_;
  AbilityBook abilities_;
  std::vector<Entry> weapons_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_ARMOURY_H_
