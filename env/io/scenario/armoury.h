// The weapons, traits and prices that one army can use, read from its ruleset and its list.

#ifndef ORTONA_ENV_IO_SCENARIO_ARMOURY_H_
#define ORTONA_ENV_IO_SCENARIO_ARMOURY_H_

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "env/io/document/node.h"
#include "env/io/scenario/kit_prices.h"
#include "env/model/trait.h"
#include "env/model/unit.h"
#include "env/model/weapon.h"

namespace ortona {

inline constexpr size_t kMostTraits = 64;

// Neither is set for a weapon that has no price.
struct WeaponPrice {
  std::optional<int> carried;  // By a man of a squad.
  std::optional<int> crewed;   // As a team's weapon, or a vehicle's.
};

struct TraitPrice {
  int for_unit = 0;  // At regular quality.
  int per_man = 0;
};

// A trait that a unit must pay for.
struct TraitCharge {
  std::string name;
  std::optional<TraitPrice> price;
  bool is_army_wide = false;
};

class Armoury {
 public:
  // Reads every definition, used or not, so that no mistake goes unreported.
  Armoury(const Node& rules, const Node& army);

  // An arm of the weapon that `name` names, with no carriers yet.
  Arm NewArm(const Node& name) const;

  // Has `weapon` fire the shell that `calibre` names, in place of its usual one.
  void ChangeShell(const Node& calibre, Weapon& weapon) const;

  // Gives a unit and its arms the effects of the ruleset's traits, the army's,
  // its weapons' and `own`, as far as their fixed conditions hold for it.
  std::vector<TraitCharge> ApplyTraits(std::span<const Node> own, Unit& unit) const;

  // `weapon` as the catalogue has it.
  const Weapon& Usual(const Weapon& weapon) const;
  const WeaponPrice& PriceOf(const Weapon& weapon) const;

  // A scenario stored by Ortona 0.1 has none: `base_points` is then the whole price of all kit.
  const std::optional<KitPrices>& kit() const { return kit_; }

 private:
  struct Trait {
    std::vector<TraitRoll> rolls;
    Effect effect;
    Length aura = 0;  // If set, it helps friends this near.
    // An empty list admits all.
    std::vector<Quality> qualities;
    std::vector<UnitType> types;
    std::vector<std::string> nations;
    std::vector<std::string> weapons;
    std::optional<TraitPrice> price;
    bool is_national = false;
  };
  struct Entry {
    Weapon weapon;
    WeaponPrice price;
    std::optional<int> after_moving;
    std::vector<int> traits;
  };

  int FindWeapon(const Node& name) const;
  void AddTraits(std::span<const Node> names, std::vector<int>& traits) const;
  Trait ReadTrait(const Node& node) const;
  void ReadConditions(const Node& node, Trait& trait) const;
  Entry ReadWeapon(const std::string& name, const Node& node) const;
  bool Suits(const Trait& trait, const Unit& unit) const;
  void Apply(const Trait& trait, const Unit& unit, const Arm* arm, Effects& effects) const;

  bool has_tokens_;
  Node shells_;
  std::optional<KitPrices> kit_;
  std::string nation_;
  std::vector<std::string> weapon_names_;
  std::vector<std::string> trait_names_;
  std::vector<Entry> weapons_;
  std::vector<Trait> traits_;
  std::vector<int> army_traits_;
  std::optional<int> free_trait_;  // The first national trait that the army lists.
};

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_ARMOURY_H_
