// Armies of other kinds than a platoon. As in generate_army.cc, the prices are the generator's own.

#include <algorithm>

#include "env/generate/generator.h"

namespace ortona {
namespace {

struct Ordnance {
  const char* id;
  int crew, points;  // For each gun.
};
constexpr std::array<Ordnance, 5> kOrdnance = {{{"medium_mortar", 3, 50},
                                                {"heavy_mortar", 4, 65},
                                                {"light_howitzer", 3, 50},
                                                {"medium_howitzer", 4, 75},
                                                {"heavy_howitzer", 5, 115}}};
constexpr int kObserver = 100;
constexpr int kLeastForPlatoon = 400;

constexpr int kGeneral = 122;
constexpr int kCannon = 60;
constexpr int kTrooper = 12;
constexpr int kMusketeer = 4;
constexpr int kVeteranMusketeer = 5;
constexpr int kMostInABattalion = 32;

Node Ranks(const char* unit, const char* weapon, int men) {
  return Node::Table(
      {{"from", unit},
       {"figures", Node::List({Node::Table({{"weapon", weapon}, {"count", men}})})}});
}

}  // namespace

Node GenerateBattleGroup(Random& random, int points) {
  std::vector<Node> attached;
  if (random.Below(2) == 0) {
    attached.push_back(Node::Table({{"from", "observer"}}));
    points -= kObserver;
  }
  for (int batteries = Between(random, 2, 4); batteries > 0; --batteries) {
    const auto& [id, crew, price] = kOrdnance[random.Below(kOrdnance.size())];
    const int guns = std::min(Between(random, 1, 3), (points - kLeastForPlatoon) / price);
    if (guns == 0) continue;
    attached.push_back(Node::Table({{"from", id}, {"guns", guns}, {"crew", guns * crew}}));
    points -= guns * price;
  }
  Node army = GenerateArmy(random, points);
  for (Node& unit : attached) army.Find("units")->Append(std::move(unit));
  if (random.Below(3) == 0)
    army.Set("weapon", Node::Table({{"heavy_mortar", Node::Table({{"gas", true}})}}));
  return army;
}

Node GenerateBrigade(Random& random, int points) {
  Node units = Node::List({Node::Table({{"from", "general"}})});
  points -= kGeneral;
  for (int batteries = Between(random, 0, 3); batteries > 0; --batteries, points -= kCannon)
    units.Append(Node::Table({{"from", "battery"}}));
  for (int squadrons = Between(random, 0, 3); squadrons > 0; --squadrons) {
    const int men = Between(random, 4, 8);
    if (points - men * kTrooper < 200) break;
    units.Append(Ranks("squadron", "sabre", men));
    points -= men * kTrooper;
  }
  const bool are_veterans = random.Below(4) == 0;
  int men = points / (are_veterans ? kVeteranMusketeer : kMusketeer);
  for (int left = (men + kMostInABattalion - 1) / kMostInABattalion; left > 0; --left) {
    Node battalion = Ranks("battalion", "musket", men / left);
    if (are_veterans) battalion.Set("quality", "veteran");
    units.Append(std::move(battalion));
    men -= men / left;
  }
  return Node::Table({{"name", "Brigade"}, {"units", std::move(units)}});
}

}  // namespace ortona
