#include <map>
#include <vector>

#include "env/generate/generator.h"
#include "env/model/types.h"

namespace ortona {
namespace {

using Choices = std::vector<const char*>;

struct Nation {
  const char* id;
  const char* platoon;
  const char* trait;
  Choices squads;
  const char* anti_tank;
  Choices tanks;
  const char* carrier;
};

const std::vector<Nation>& Nations() {
  static const std::vector<Nation> kNations = {
      {"us",
       "US platoon",
       "fire_and_manoeuvre",
       {"us_rifle_squad", "us_rifle_squad", "us_engineer_squad"},
       "bazooka_team",
       {"stuart", "sherman", "sherman"},
       "half_track"},
      {"german",
       "German platoon",
       "fast_machine_guns",
       {"grenadier_squad", "grenadier_squad", "pioneer_squad"},
       "panzerschreck_team",
       {"panzer_iv", "panzer_iv", "tiger"},
       "half_track"},
      {"british",
       "British platoon",
       "steady_under_fire",
       {"british_section", "british_section", "commando_section"},
       "piat_team",
       {"stuart", "cromwell", "churchill"},
       "half_track"},
      {"canadian",
       "Canadian platoon",
       "house_clearers",
       {"british_section", "british_section", "assault_pioneer_section"},
       "piat_team",
       {"stuart", "sherman", "sherman"},
       "truck"},
      {"soviet",
       "Soviet platoon",
       "no_step_back",
       {"soviet_rifle_squad", "soviet_rifle_squad", "smg_squad", "cossack_troop"},
       "at_rifle_team",
       {"t34", "t34", "su76"},
       "truck"}};
  return kNations;
}

// Stored positions and states name generated scenarios by their seeds, so a seed must always give
// the same units with the same men. The generator therefore shops at prices of its own, by quality,
// which do not follow the catalogue's.
const std::map<std::string_view, std::array<int, 3>>& Budget() {
  static const std::map<std::string_view, std::array<int, 3>> kBudget = {
      {"armoured_car", {76, 95, 114}},
      {"assault_pioneer_section", {84, 108, 132}},
      {"at_rifle_team", {21, 30, 39}},
      {"bazooka_team", {42, 60, 78}},
      {"british_section", {93, 123, 153}},
      {"captain", {102, 120, 138}},
      {"churchill", {240, 300, 360}},
      {"commando_section", {62, 85, 108}},
      {"cossack_troop", {67, 96, 125}},
      {"cromwell", {156, 195, 234}},
      {"first_lieutenant", {67, 85, 103}},
      {"flamethrower_team", {35, 50, 65}},
      {"grenadier_squad", {91, 118, 145}},
      {"half_track", {71, 89, 107}},
      {"heavy_at_gun", {88, 110, 132}},
      {"heavy_mortar", {46, 65, 85}},
      {"hmg_team", {49, 70, 91}},
      {"light_at_gun", {40, 50, 60}},
      {"light_howitzer", {40, 50, 60}},
      {"light_mortar", {28, 40, 52}},
      {"medic", {16, 23, 30}},
      {"medium_at_gun", {60, 75, 90}},
      {"medium_howitzer", {60, 75, 90}},
      {"medium_mortar", {35, 50, 65}},
      {"mmg_team", {35, 50, 65}},
      {"observer", {70, 100, 130}},
      {"panzer_iv", {188, 235, 282}},
      {"panzerschreck_team", {56, 80, 104}},
      {"piat_team", {28, 40, 52}},
      {"pioneer_squad", {81, 105, 129}},
      {"rifle_squad", {70, 100, 130}},
      {"second_lieutenant", {42, 60, 78}},
      {"sherman", {156, 195, 234}},
      {"smg_squad", {96, 120, 144}},
      {"sniper_team", {35, 50, 65}},
      {"soviet_rifle_squad", {100, 133, 166}},
      {"stuart", {92, 115, 138}},
      {"su76", {80, 100, 120}},
      {"t34", {156, 195, 234}},
      {"tiger", {316, 395, 474}},
      {"truck", {31, 39, 47}},
      {"us_engineer_squad", {80, 104, 128}},
      {"us_rifle_squad", {78, 108, 138}}};
  return kBudget;
}
constexpr int kRifleman = 10;
constexpr int kSmg = 3;

// Two plain squads take up the last points, whatever they are in this range.
constexpr int kLeastForSquads = 130;
constexpr int kMostForSquads = 230;

class Recruiter {
 public:
  Recruiter(Random& random, int points) : random_(random), left_(points) {}

  // Takes one of `choices`, of any quality, if it leaves enough for the squads.
  void Consider(const Choices& choices) {
    const std::string_view id = choices[random_.Below(static_cast<int>(choices.size()))];
    const int quality = std::array{0, 1, 1, 1, 2}[random_.Below(5)];
    if (!Spend(Budget().at(id)[quality])) return;
    Node entry = Node::Table({{"from", id}, {"quality", kNames<Quality>[quality]}});
    if (id == "observer") entry.Set("men", 2);
    if (id == "hmg_team") entry.Set("crew", 3);
    if (id == "light_at_gun") entry.Set("crew", 2);
    if (id == "medium_mortar" || id == "heavy_mortar" || id == "su76" || id.ends_with("howitzer"))
      entry.Set("spotter", random_.Below(2) == 0);
    units_.Append(std::move(entry));
  }

  // Likewise, a squad that starts in a transport.
  void ConsiderMounted(const char* squad, const char* carrier) {
    constexpr int kRegular = Index(Quality::kRegular);
    if (!Spend(Budget().at(squad)[kRegular] + Budget().at(carrier)[kRegular])) return;
    units_.Append(Node::Table({{"from", carrier}, {"name", "Transport"}}));
    units_.Append(Node::Table({{"from", squad}, {"aboard", "Transport"}}));
  }

  bool HasPointsToSpare() const { return left_ > kMostForSquads; }

  // SMGs make up the odd points.
  Node Finish() {
    int smgs = 0;
    while (smgs < 9 && (left_ - smgs * kSmg) % kRifleman != 0) ++smgs;
    const int men = (left_ - smgs * kSmg) / kRifleman;
    AddSquad((men + 1) / 2, (smgs + 1) / 2);
    AddSquad(men / 2, smgs / 2);
    return units_;
  }

 private:
  bool Spend(int points) {
    if (left_ - points < kLeastForSquads) return false;
    left_ -= points;
    return true;
  }

  void AddSquad(int men, int smgs) {
    Node figures =
        Node::List({Node::Table({{"role", "nco"}, {"weapon", smgs > 0 ? "smg" : "rifle"}})});
    if (smgs > 1) figures.Append(Node::Table({{"weapon", "smg"}, {"count", smgs - 1}}));
    if (const int rifles = men - std::max(1, smgs); rifles > 0)
      figures.Append(Node::Table({{"weapon", "rifle"}, {"count", rifles}}));
    units_.Append(Node::Table({{"name", "Section"}, {"figures", figures}}));
  }

  Random& random_;
  int left_;
  Node units_ = Node::List();
};

}  // namespace

Node GenerateArmy(Random& random, int points) {
  const Nation& nation = Nations()[random.Below(static_cast<int>(Nations().size()))];
  Recruiter recruiter(random, points);
  recruiter.Consider({"second_lieutenant", "second_lieutenant", "first_lieutenant", "captain"});
  recruiter.Consider({nation.squads[0]});
  if (random.Below(3) == 0) recruiter.ConsiderMounted(nation.squads[0], nation.carrier);
  const std::vector<Choices> support = {
      {nation.anti_tank},
      nation.tanks,
      {"mmg_team", "mmg_team", "hmg_team"},
      {"light_mortar", "medium_mortar", "heavy_mortar"},
      {"light_at_gun", "medium_at_gun", "heavy_at_gun", "light_howitzer", "medium_howitzer"},
      {"sniper_team", "flamethrower_team"},
      {"armoured_car", "observer", "medic"}};
  for (const Choices& choices : support) {
    if (random.Below(5) < 3) recruiter.Consider(choices);
  }
  Choices squads = nation.squads;
  squads.push_back("rifle_squad");
  while (recruiter.HasPointsToSpare()) recruiter.Consider(squads);
  return Node::Table({{"name", nation.platoon},
                      {"nation", nation.id},
                      {"traits", Node::List({nation.trait})},
                      {"units", recruiter.Finish()}});
}

}  // namespace ortona
