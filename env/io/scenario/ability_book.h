// The traits and abilities that one army can use, and how they become effects on its units.

#ifndef ORTONA_ENV_IO_SCENARIO_ABILITY_BOOK_H_
#define ORTONA_ENV_IO_SCENARIO_ABILITY_BOOK_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "env/io/document/fields.h"
#include "env/io/scenario/read_ability.h"
#include "env/model/unit.h"

namespace ortona {

inline constexpr size_t kMostTraits = 64;
inline constexpr size_t kMostDefinitions = 1000;

// A trait that a unit must pay for.
struct TraitCharge {
  std::string name;
  std::optional<TraitPrice> price;
  bool is_army_wide = false;
};

// The abilities that a unit or weapon has been given, by their numbers in the book. Each counts
// once, however many lists give it.
struct Grants {
  std::vector<int> listed;          // By a list of `traits`, and charged for as such.
  std::vector<int> flagged;         // By a flag such as `recce`, and priced as kit.
  bool is_on_foot = false;          // The unit has left whatever it rode.
  bool is_apart_from_army = false;  // It has none of the army's traits.
  bool is_main_gun = false;         // The weapon is the first of a vehicle's.
};

class AbilityBook {
 public:
  // Reads every definition, used or not. Conditions may name any of `weapons`.
  AbilityBook(const Node& rules, const Node& army, std::span<const std::string> weapons);

  // Reads the key `traits`, and each of `flags`, which attach the [ability] of the same name.
  Grants ReadGrants(Fields& fields, std::span<const std::string_view> flags) const;

  // Adds the [ability] of that name, if the ruleset has one.
  void Imply(std::string_view name, Grants& grants) const;

  // Gives `unit` the effects of `grants` and of the army's traits, where their fixed conditions
  // hold.
  void Equip(const Grants& grants, Unit& unit) const;
  // Likewise for a weapon of `unit`, which conditions know by the name `carried`.
  void Equip(const Unit& unit, const Grants& grants, std::string_view carried,
             Weapon& weapon) const;

  std::vector<TraitCharge> ChargesFor(const Unit& unit, const Grants& grants) const;

 private:
  void AddListed(const Node& owner, std::vector<int>& listed) const;
  std::vector<int> AbilitiesOf(const Grants& grants) const;
  std::vector<const Clause*> ClausesFor(const Unit& unit, const Grants& grants) const;
  bool Suits(const Clause& clause, const Unit& unit, bool is_on_foot = false) const;

  std::string nation_;
  // The traits come first, so in a list of `traits` one hides an ability of the same name.
  std::vector<std::string> names_;
  std::vector<Ability> abilities_;
  int num_traits_ = 0;
  std::vector<int> army_wide_;
  std::optional<int> free_;  // The first national trait that the army lists.
};

// Adds those of `more` that `numbers` lacks.
void AddNew(std::span<const int> more, std::vector<int>& numbers);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_ABILITY_BOOK_H_
