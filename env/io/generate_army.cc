#include <span>
#include <vector>

#include "env/io/generator.h"
#include "env/io/merge.h"
#include "env/io/read_ruleset.h"
#include "env/io/read_unit.h"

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

// Two plain squads take up the last points, whatever they are in this range.
constexpr int kLeastForSquads = 130;
constexpr int kMostForSquads = 230;

class Recruiter {
 public:
  Recruiter(Random& random, const Node& rules, int points)
      : random_(random),
        rules_(ReadRuleset(rules)),
        armoury_(rules, Node::Table()),
        catalogue_(Definitions(rules, Node::Table(), "unit")),
        left_(points) {}

  // Takes one of `choices`, of any quality, if it leaves enough for the squads.
  void Consider(const Choices& choices) {
    Node entry = Node::Table({{"from", choices[random_.Below(static_cast<int>(choices.size()))]}});
    entry.Set("quality", std::array{"inexperienced", "regular", "regular", "regular",
                                    "veteran"}[random_.Below(5)]);
    const Unit unit = Read(entry);
    if (left_ - unit.points < kLeastForSquads) return;
    if (unit.has_facing && unit.arms[0].weapon.indirect_from && random_.Below(2) == 0) {
      entry.Set("spotter", true);
      if (left_ - Read(entry).points < kLeastForSquads) entry.Take("spotter");
    }
    left_ -= entry.Find("spotter") != nullptr ? Read(entry).points : unit.points;
    units_.Append(std::move(entry));
  }

  // Likewise, a squad that starts in a transport.
  void ConsiderMounted(const char* squad, const char* carrier) {
    const Node transport = Node::Table({{"from", carrier}, {"name", "Transport"}});
    const Node riders = Node::Table({{"from", squad}, {"aboard", "Transport"}});
    const int points = Read(transport).points + Read(riders).points;
    if (left_ - points < kLeastForSquads) return;
    left_ -= points;
    units_.Append(transport);
    units_.Append(riders);
  }

  bool HasPointsToSpare() const { return left_ > kMostForSquads; }

  // SMGs make up the odd points.
  Node Finish() {
    const int smg = armoury_.PriceOf(armoury_.NewArm("smg").weapon).carried.value_or(0);
    int smgs = 0;
    while (smgs < 9 && (left_ - smgs * smg) % rules_.points.rifleman != 0) ++smgs;
    const int men = (left_ - smgs * smg) / rules_.points.rifleman;
    AddSquad((men + 1) / 2, (smgs + 1) / 2);
    AddSquad(men / 2, smgs / 2);
    return units_;
  }

 private:
  Unit Read(const Node& entry) const {
    const Node inlined = FromCatalogue(catalogue_, entry);
    Fields fields(inlined);
    return ReadUnit(fields, rules_, armoury_);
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
  Ruleset rules_;
  Armoury armoury_;
  Node catalogue_;
  int left_;
  Node units_ = Node::List();
};

}  // namespace

Node GenerateArmy(Random& random, const Node& rules, int points) {
  const Nation& nation = Nations()[random.Below(static_cast<int>(Nations().size()))];
  Recruiter recruiter(random, rules, points);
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
