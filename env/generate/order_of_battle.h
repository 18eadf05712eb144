// What the generator may pick for each nation in second and third edition, and what it pays.
//
// Stored positions name generated scenarios by their seeds, so a seed must always give the same
// units. These lists and prices therefore stay as they are when the catalogues change.

#ifndef ORTONA_ENV_GENERATE_ORDER_OF_BATTLE_H_
#define ORTONA_ENV_GENERATE_ORDER_OF_BATTLE_H_

#include <cstdint>
#include <string_view>
#include <vector>

namespace ortona {

using UnitNames = std::vector<std::string_view>;

struct OrderOfBattle {
  std::string_view nation, title;
  UnitNames traits;
  std::vector<UnitNames> optional_traits;  // It takes one of each list.
  std::string_view line_squad;
  UnitNames other_squads, anti_tank, guns, cars, tanks, transports;
  UnitNames extras;  // Each comes with the first platoon, and takes none of its places.
};

// How the generator may vary a unit.
enum class Variation : uint8_t {
  kNone,
  kSquad,    // By its number of men. A regular squad by its quality too.
  kTeam,     // By its quality, at 70% and 130%,
  kMachine,  // or at 80% and 120%.
};

struct Offer {
  int points = 0;
  Variation variation = Variation::kNone;
  // For a squad.
  int men = 0, most_men = 0, points_per_man = 0;
};

std::vector<OrderOfBattle> OrdersOfBattle(int edition);

Offer OfferOf(std::string_view unit, int edition);

}  // namespace ortona

#endif  // ORTONA_ENV_GENERATE_ORDER_OF_BATTLE_H_
