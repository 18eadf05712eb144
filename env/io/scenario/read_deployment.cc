#include "env/io/scenario/read_deployment.h"

#include "env/io/document/fields.h"

namespace ortona {

// Lays the terms of `table`, if there is one, over `set_up`.
static void ReadSetUp(const Node* table, SetUp& set_up) {
  if (table == nullptr) return;
  Fields fields(*table);
  set_up.is_first_wave = fields.Flag("first_wave", set_up.is_first_wave);
  set_up.deployed = fields.Int("deployed", 0, kMaxUnitsPerSide, set_up.deployed);
  if (const Node* reserves = fields.Optional("reserves")) {
    set_up.least_reserves = reserves->AsList(2, 2)[0].AsInt(0, 100);
    set_up.most_reserves = reserves->items()[1].AsInt(set_up.least_reserves, 100);
  }
  set_up.entrance = fields.Choice("enters", set_up.entrance);
  set_up.may_outflank = fields.Flag("outflank", set_up.may_outflank);
  set_up.deploys_forward = fields.Flag("forward", set_up.deploys_forward);
  set_up.is_hidden = fields.Flag("hidden", set_up.is_hidden);
  set_up.bombards = fields.Flag("bombards", set_up.bombards);
  fields.Finish();
}

void ReadDeployment(const Node& node, Mission& mission) {
  Fields fields(node);
  mission.has_deployment = true;
  for (const Side side : {0, 1}) {
    ReadSetUp(fields.Optional("both"), mission.set_up[side]);
    const Node* own = fields.Optional(side == mission.attacker ? "attacker" : "defender");
    ReadSetUp(own, mission.set_up[side]);
    mission.is_one_sided = mission.is_one_sided || own != nullptr;
  }
  if (const Node* turn = fields.Optional("reserve_turn"))
    mission.reserve_turn = turn->AsInt(1, kMaxTurns);
  fields.Finish();
}

}  // namespace ortona
