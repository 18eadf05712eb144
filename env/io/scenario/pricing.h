// What a unit costs (rule 12.3).
//
// A unit's price has two parts. Its *men* are a squad's figures with their weapons and grenades, a
// spotter, and the army's traits. Its *kit* is all else: a team, a gun or a vehicle, horses, a
// radio, its own traits. `base_points` stands in for the kit, and `points` for both.

#ifndef ORTONA_ENV_IO_SCENARIO_PRICING_H_
#define ORTONA_ENV_IO_SCENARIO_PRICING_H_

#include <span>
#include <string>
#include <vector>

#include "env/io/document/fields.h"
#include "env/io/scenario/armoury.h"
#include "env/model/ruleset.h"
#include "env/model/unit.h"

namespace ortona {

struct Price {
  int points = 0;
  std::vector<std::string> unpriced;  // A name for each thing that `points` leaves out.

  Price& operator+=(const Price& other);
  // What this has over `other`: never less than nothing.
  Price Beyond(const Price& other) const;
};

struct Bill {
  Price men;
  Price kit;
};

// Goes by the price lists alone, and reads only those keys of `fields` that add to them.
// `empty_hands` are what its unarmed men have in place of weapons.
Bill BillFor(const Unit& unit, std::span<const Arm> empty_hands,
             std::span<const TraitCharge> traits, Fields& fields, const Ruleset& rules,
             const Armoury& armoury);

// A price at regular quality, at that of `unit`.
int AtQuality(int points, const Unit& unit, const Ruleset& rules, const Armoury& armoury);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_PRICING_H_
