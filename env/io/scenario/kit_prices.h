// The `[kit]` table of a catalogue: the prices of all but men, weapons and traits.
//
// Members are named as in configs/units/kit_prices.toml, where they are explained.

#ifndef ORTONA_ENV_IO_SCENARIO_KIT_PRICES_H_
#define ORTONA_ENV_IO_SCENARIO_KIT_PRICES_H_

#include <vector>

#include "env/base/names.h"
#include "env/io/document/node.h"
#include "env/model/types.h"

namespace ortona {

// A vehicle that a lower roll damages is soft.
inline constexpr int kLeastArmour = 7;

struct KitPrices {
  int officer_weapon, horse, observer, radio, spotter;
  int crew, gun_crew, shield, immobile;
  EnumArray<UnitType, int> hull;
  std::vector<int> armour;  // From `kLeastArmour` up.
  int armour_step, soft_step, open_topped, seat, recce, slow_percent_off, vehicle_crew;
  int front_mount, all_round_mount, coaxial_percent, shell_hit;
  int air_observer, tow;
  bool troops_scale_alike;
};

KitPrices ReadKitPrices(const Node& node);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_KIT_PRICES_H_
