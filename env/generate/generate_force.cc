// Draws a force of second or third edition, which keeps to that edition's platoons.

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "env/generate/generator.h"
#include "env/generate/order_of_battle.h"
#include "env/model/types.h"

namespace ortona {
namespace {

// Observations of generated games have room for this many a side, spotters included.
constexpr int kMostUnitsDrawn = 16;
constexpr int kMostPointsUnspent = 10;
constexpr int kLeastMenOfSquad = 7;
constexpr int kSpotterPoints = 10;
constexpr int kCommandVehiclePoints = 10;
constexpr int kSeats = 12;
constexpr int kPointsPerQuality = 3;  // For each man.

struct Purchase {
  Node entry;
  int points = 0;
  int units = 1;
  // Of a squad that may grow.
  int men = 0, most_men = 0, points_per_man = 0;
};
using Purchases = std::vector<Purchase>;

class ForceBuilder {
 public:
  ForceBuilder(Random& random, int edition, const OrderOfBattle& nation, int points)
      : random_(random), edition_(edition), nation_(nation), left_(points) {}

  // Nothing, if it could not spend its points.
  std::optional<Node> Build() && {
    if (!Buy({Draw(edition_ == 2 ? UnitNames{"second_lieutenant", "first_lieutenant"}
                                 : UnitNames{"platoon_commander"}),
              Draw({nation_.line_squad}), Draw({nation_.line_squad})}))
      return std::nullopt;
    for (const std::string_view extra : nation_.extras) Buy({Draw({extra})});
    edition_ == 2 ? Reinforce() : AddPlatoons();
    FillSquads();
    if (left_ > kMostPointsUnspent) return std::nullopt;
    Node units = Node::List();
    for (Purchase& purchase : bought_) {
      if (purchase.men > 0) purchase.entry.Set("men", purchase.men);
      units.Append(std::move(purchase.entry));
    }
    return units;
  }

 private:
  bool OneIn(int chances) { return random_.Below(chances) == 0; }

  Purchase Draw(const UnitNames& choices) {
    const std::string_view name = choices[random_.Below(static_cast<int>(choices.size()))];
    const Offer offer = OfferOf(name, edition_);
    Purchase purchase{.entry = Node::Table({{"from", name}}), .points = offer.points};
    if (offer.variation == Variation::kNone) return purchase;
    const int step = std::array{-1, 0, 0, 0, 1}[random_.Below(5)];
    if (offer.variation == Variation::kSquad) {
      const bool is_line = name == nation_.line_squad;
      purchase.men = std::min(offer.men, kLeastMenOfSquad);
      purchase.most_men = offer.most_men;
      purchase.points_per_man = offer.points_per_man + (is_line ? step * kPointsPerQuality : 0);
      purchase.points += purchase.men * purchase.points_per_man - offer.men * offer.points_per_man;
      if (!is_line) return purchase;
    } else {
      const int percent = 100 + step * (offer.variation == Variation::kTeam ? 30 : 20);
      purchase.points = (offer.points * percent + 50) / 100;
    }
    purchase.entry.Set("quality", kNames<Quality>[Index(Quality::kRegular) + step]);
    const bool lobs =
        name == "medium_mortar" || name == "heavy_mortar" || name.ends_with("howitzer");
    // An inexperienced crew cannot use a spotter.
    if (lobs && step >= 0 && OneIn(2)) {
      purchase.entry.Set("spotter", true);
      purchase.points += kSpotterPoints;
      ++purchase.units;
    }
    return purchase;
  }

  // All of them, or none.
  bool Buy(const Purchases& purchases) {
    int points = 0;
    int units = 0;
    for (const Purchase& purchase : purchases) {
      points += purchase.points;
      units += purchase.units;
    }
    if (points > left_ || units_ + units > kMostUnitsDrawn) return false;
    left_ -= points;
    units_ += units;
    bought_.insert(bought_.end(), purchases.begin(), purchases.end());
    return true;
  }

  // `passenger`, and a vehicle that it starts aboard.
  Purchases Carried(Purchase passenger, const UnitNames& vehicles, const std::string& name) {
    Purchase vehicle = Draw(vehicles);
    vehicle.entry.Set("name", name);
    passenger.entry.Set("aboard", name);
    passenger.most_men = std::min(passenger.most_men, kSeats);
    return {std::move(passenger), std::move(vehicle)};
  }

  // A heavy gun cannot move without a tow.
  Purchases DrawGun() {
    Purchase gun = Draw(nation_.guns);
    const std::string name = gun.entry.Find("from")->AsName();
    const bool is_heavy = name == "heavy_at_gun" || name == "heavy_howitzer";
    if (!is_heavy && !OneIn(3)) return {std::move(gun)};
    return Carried(std::move(gun), {is_heavy ? "tractor" : "jeep"}, "Tow");
  }

  void BuySquads(int most) {
    if (OneIn(2)) {
      Buy(Carried(Draw({nation_.line_squad}), nation_.transports, "Transport"));
      --most;
    }
    for (; most > 0; --most) {
      if (!OneIn(3)) Buy({Draw(nation_.other_squads)});
    }
  }

  // Second edition's one platoon.
  void Reinforce() {
    if (!OneIn(4)) Buy({Draw(nation_.tanks)});
    BuySquads(3);
    if (OneIn(2)) Buy(DrawGun());
    for (const UnitNames& choices :
         std::vector<UnitNames>{nation_.anti_tank,
                                {"mmg_team", "mmg_team", "hmg_team"},
                                {"light_mortar", "medium_mortar", "heavy_mortar"},
                                nation_.cars,
                                {"sniper_team"},
                                {"observer", "air_observer"},
                                {"flamethrower_team"},
                                {"medic"}}) {
      if (OneIn(2)) Buy({Draw(choices)});
    }
  }

  // Third edition's: the rest of the rifle platoon, then the others. Each starts with its
  // commander.
  void AddPlatoons() {
    BuySquads(2);
    for (const UnitNames& choices : std::vector<UnitNames>{nation_.anti_tank,
                                                           {"sniper_team"},
                                                           {"observer", "air_observer"},
                                                           {"light_mortar"},
                                                           {"medic"}}) {
      if (OneIn(3)) Buy({Draw(choices)});
    }
    if (!OneIn(4)) {
      Purchase leader = Draw(OneIn(4) ? nation_.cars : nation_.tanks);
      leader.entry.Set("traits", Node::List({"command_vehicle"}));
      leader.points += kCommandVehiclePoints;
      Buy({leader, Draw(OneIn(2) ? nation_.cars : nation_.tanks)});
    }
    if (OneIn(2)) {
      Buy({Draw({"platoon_commander"}), Draw({"mmg_team", "mmg_team", "hmg_team"}),
           Draw({"mmg_team", "medium_mortar", "heavy_mortar"})});
    }
    if (OneIn(2)) {
      Purchases battery = DrawGun();
      battery.insert(battery.begin(), Draw({"platoon_commander"}));
      Buy(battery);
    }
  }

  // A man at a time, to each squad in turn.
  void FillSquads() {
    for (int before = left_ + 1; left_ < before;) {
      before = left_;
      for (Purchase& squad : bought_) {
        if (squad.men >= squad.most_men || squad.points_per_man > left_) continue;
        ++squad.men;
        left_ -= squad.points_per_man;
      }
    }
  }

  Random& random_;
  int edition_;
  const OrderOfBattle& nation_;
  int left_;
  int units_ = 0;
  Purchases bought_;
};

}  // namespace

Node GenerateForce(Random& random, int edition, int points) {
  const std::vector<OrderOfBattle> nations = OrdersOfBattle(edition);
  const OrderOfBattle& nation = nations[random.Below(static_cast<int>(nations.size()))];
  Node traits = Node::List();
  for (const std::string_view trait : nation.traits) traits.Append(trait);
  for (const UnitNames& choices : nation.optional_traits)
    traits.Append(choices[random.Below(static_cast<int>(choices.size()))]);
  std::optional<Node> units;
  while (!units) units = ForceBuilder(random, edition, nation, points).Build();
  return Node::Table(
      {{"name", nation.title}, {"nation", nation.nation}, {"traits", traits}, {"units", *units}});
}

}  // namespace ortona
