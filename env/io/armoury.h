// The weapons and traits that one army can use, read from its ruleset and its list.

#ifndef ORTONA_ENV_IO_ARMOURY_H_
#define ORTONA_ENV_IO_ARMOURY_H_

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "env/io/node.h"
#include "env/model/trait.h"
#include "env/model/unit.h"
#include "env/model/weapon.h"

namespace ortona {

inline constexpr size_t kMostTraits = 64;

class Armoury {
 public:
  // Reads every definition, used or not, so that no mistake goes unreported.
  Armoury(const Node& rules, const Node& army);

  // An arm of the weapon that `name` names, with no carriers yet.
  Arm NewArm(const Node& name) const;

  // Gives a unit and its arms the effects of the ruleset's traits, the army's,
  // its weapons' and `own`, as far as their fixed conditions hold for it.
  void ApplyTraits(std::span<const Node> own, Unit& unit) const;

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
  };
  struct Entry {
    Weapon weapon;
    std::optional<int> after_moving;
    std::vector<int> traits;
  };

  int FindWeapon(const Node& name) const;
  void AddTraits(std::span<const Node> names, std::vector<int>& traits) const;
  Trait ReadTrait(const Node& node) const;
  void ReadConditions(const Node& node, Trait& trait) const;
  Entry ReadWeapon(const std::string& name, const Node& node, const Node& shells) const;
  void Apply(const Trait& trait, const Unit& unit, const Arm* arm, Effects& effects) const;

  bool has_tokens_;
  std::string nation_;
  std::vector<std::string> weapon_names_;
  std::vector<std::string> trait_names_;
  std::vector<Entry> weapons_;
  std::vector<Trait> traits_;
  std::vector<int> army_traits_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_IO_ARMOURY_H_
